"""Opponents that the server plays."""
