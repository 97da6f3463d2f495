"""Leagues: a tournament a day, members, and a season a month."""
