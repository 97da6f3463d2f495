"""Races as one server sees them: who follows each, and a cache of what the database holds."""
