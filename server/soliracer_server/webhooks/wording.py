"""News in words. Whatever a person has typed passes through `quote`."""

from collections.abc import Callable

from soliracer_engine import rules_for

from ..core.words import moment, plural
from .news import News, Placing

Quote = Callable[[str], str]

WINNERS_NAMED = 3
_WHY_CANCELLED = {
    "organiser": "an organiser has called it off",
    "no_entrants": "nobody had entered",
    "series_stopped": "its series was stopped",
    "league_ended": "the league has ended",
}


def headline(news: News, quote: Quote) -> str:
    league = quote(news.league_name)
    if news.event == "test":
        return f"This is a test. Soliracer will post the cups and dailies of {league} here."
    count = len(set(news.games))
    game = f"{count} games" if count > 1 else rules_for(news.game or "").title
    if news.event == "daily_finished":
        return f"{league}, {game}, {news.day}: {_verdict(news, quote)} the daily."
    cup = quote(news.cup_name or "")
    if news.event == "cup_finished":
        return f"{league}, {game}: {_verdict(news, quote)} {cup}."
    start = moment(news.starts_at or 0, news.time_zone or "UTC")
    if news.event == "cup_cancelled":
        why = _WHY_CANCELLED[news.why_cancelled or "organiser"]
        return f"{league}, {game}: {cup} of {start} is cancelled, since {why}."
    verb = "has moved, and now starts" if news.event == "cup_moved" else "starts"
    return f"{league}, {game}: {cup} {verb} {start}."


def table(news: News, quote: Quote) -> list[str]:
    lines = [f"#{row.rank} {_who(row, quote)}{_result(row, news.format)}" for row in news.standings]
    more = (news.player_count or 0) - len(lines)
    return [*lines, f"and {more:,} more"] if more else lines


def _verdict(news: News, quote: Quote) -> str:
    count = news.winner_count or 0
    if count > WINNERS_NAMED:
        return f"{count:,} players share"
    names = " and ".join(_who(row, quote) for row in news.standings[:count])
    return f"{names} share" if count > 1 else f"{names or 'nobody'} wins"


def _who(row: Placing, quote: Quote) -> str:
    return quote(row.name) + (" (bot)" if row.bot else "")


def _result(row: Placing, cup_format: str | None) -> str:
    if cup_format == "knockout":
        return f", out in round {row.out}" if row.out else ""
    if row.score is not None:
        return f", {plural(row.score, 'card')}"
    return f", {plural(row.points or 0, 'point')}"
