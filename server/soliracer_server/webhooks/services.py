"""News in the form that each service takes. Whatever a person has typed passes through `quote`."""

import html
import re
from collections.abc import Callable
from importlib.metadata import version

import msgspec
from httpx import URL, Request

from soliracer_engine import rules_for

from ..core.words import moment, plural
from .news import News, Placing
from .store import PostEvent, WebhookRow

_VERSION = version("soliracer")
_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
# A path with no version gets v6, which counts its waits in milliseconds.
_DISCORD_API = re.compile(r"^/api(/v\d+)?/")
_DISCORD_SUPPRESS_EMBEDS = 1 << 2
_WORD_JOINER = "\u2060"
# Slack reads markup in a notification's text, so that holds no names.
_SLACK_NOTIFICATIONS: dict[PostEvent, str] = {
    "test": "A test from Soliracer",
    "cup_starting": "A cup is about to start",
    "cup_moved": "A cup has moved",
    "cup_cancelled": "A cup is cancelled",
    "cup_finished": "A cup has finished",
    "daily_finished": "The daily has closed",
}
Quote = Callable[[str], str]

WINNERS_NAMED = 3
_WHY_CANCELLED = {
    "organiser": "an organiser has called it off",
    "no_entrants": "nobody had entered",
    "series_stopped": "its series was stopped",
    "league_ended": "the league has ended",
}


def request_for(webhook: WebhookRow, news: News, site_url: str) -> Request:
    url, agent = URL(webhook.url), f"Soliracer/{_VERSION}"
    body: object = news
    if webhook.service == "discord":
        url = url.copy_with(path=_DISCORD_API.sub("/api/v10/", url.path))
        agent = f"DiscordBot ({site_url}, {_VERSION})"
        # Without `wait`, Discord reports no failure to save the message.
        url, body = url.copy_set_param("wait", "true"), _for_discord(news)
    elif webhook.service == "slack":
        body = _for_slack(news)
    return Request(
        "POST", url, headers=_HEADERS | {"User-Agent": agent}, content=msgspec.json.encode(body)
    )


def _as_code(name: str) -> str:
    """Discord finds no link, mention or markup in a code span, which only a backtick can end."""
    return "`" + name.replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}") + "`"


def _for_discord(news: News) -> dict[str, object]:
    lines = [_headline(news, _as_code), *_table(news, _as_code), news.url]
    return {
        "content": "\n".join(filter(None, lines)),
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_SUPPRESS_EMBEDS,
    }


def _as_slack_text(name: str) -> str:
    """An unseen character breaks up whatever Slack's apps might take for an address."""
    return html.escape(re.sub("[.:@]", rf"\g<0>{_WORD_JOINER}", name), quote=False)


def _for_slack(news: News) -> dict[str, object]:
    parts = [_headline(news, _as_slack_text), "\n".join(_table(news, _as_slack_text))]
    texts = [{"type": "plain_text", "text": part, "emoji": False} for part in parts if part]
    if news.url:
        texts.append({"type": "mrkdwn", "text": f"<{news.url}>", "verbatim": True})
    return {
        "text": _SLACK_NOTIFICATIONS[news.event],
        "blocks": [{"type": "section", "text": text} for text in texts],
        "unfurl_links": False,
    }


def _headline(news: News, quote: Quote) -> str:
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


def _table(news: News, quote: Quote) -> list[str]:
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
