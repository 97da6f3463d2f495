"""The rows and SQL of races and their attempts."""
