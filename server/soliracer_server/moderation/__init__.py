"""Moderation without a shell: reports, the actions of moderators, and their log."""
