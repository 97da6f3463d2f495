"""Laying partial standings over whole ones, as the protocol's page tells a client to."""


def tables(messages):
    """After each `race` or `standings`: its code, and the table that a client then holds."""
    held = {}
    for message in messages:
        if message.get("type") not in ("race", "standings"):
            continue
        code, rows = message["race"], message["standings"]
        if message.get("partial"):
            changes = {row["player"]: row for row in rows}
            rows = [row | changes.get(row["player"], {}) for row in held[code]]
            rows.sort(key=lambda row: (row["rank"] is None, row["rank"]))
        held[code] = rows
        yield code, rows
