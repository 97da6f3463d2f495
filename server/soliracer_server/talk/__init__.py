"""Chat in races and cups."""
