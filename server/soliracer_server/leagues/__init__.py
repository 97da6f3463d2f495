"""Leagues: a deal a day, members, and a season a month."""
