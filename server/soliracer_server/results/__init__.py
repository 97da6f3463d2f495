"""Reading races: lists, tables, charts, replays and records."""
