"""Asking a player into a lobby, and the bots that stand by to be asked."""
