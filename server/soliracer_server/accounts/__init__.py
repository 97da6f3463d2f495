"""Keeping an identity, still with no sign-up: passkeys, signing out, and a player's own data."""
