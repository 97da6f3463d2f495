"""Start-up and shutdown, and the one list of features."""
