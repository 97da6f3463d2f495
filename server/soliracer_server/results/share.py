"""A result to paste into a chat. It tells the score and the pace, and nothing of the cards."""

from soliracer_client.protocol.replies import Standing

BAR_LENGTH = 10


def share_text(heading: str, row: Standing, cards: int, field: int, url: str | None) -> str:
    # Any card shows, and only a win fills it.
    filled = max(row.score * BAR_LENGTH // cards, min(row.score, 1))
    minutes, seconds = divmod(row.score_ms // 1000, 60)
    lines = [
        f"Soliracer · {heading}",
        "🟩" * filled + "⬜" * (BAR_LENGTH - filled) + (" 🏆" if row.status == "won" else ""),
        f"{row.score}/{cards} cards in {minutes}:{seconds:02} · rank {row.rank} of {field}",
    ]
    return "\n".join([*lines, url] if url else lines)
