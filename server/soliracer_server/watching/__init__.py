"""Live boards for spectators, and the overlay for streams."""
