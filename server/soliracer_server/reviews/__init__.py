"""Learning from a game: reviews, practice from any position, hints, and records from a file."""
