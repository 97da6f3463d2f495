"""News in the form that each service takes, with every name as mere text."""

import html
import re
from importlib.metadata import version

import msgspec
from httpx import URL, Request

from . import wording
from .news import News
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
    lines = [wording.headline(news, _as_code), *wording.table(news, _as_code), news.url]
    return {
        "content": "\n".join(filter(None, lines)),
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_SUPPRESS_EMBEDS,
    }


def _as_slack_text(name: str) -> str:
    """An unseen character breaks up whatever Slack's apps might take for an address."""
    return html.escape(re.sub("[.:@]", rf"\g<0>{_WORD_JOINER}", name), quote=False)


def _for_slack(news: News) -> dict[str, object]:
    parts = [wording.headline(news, _as_slack_text), "\n".join(wording.table(news, _as_slack_text))]
    texts = [{"type": "plain_text", "text": part, "emoji": False} for part in parts if part]
    if news.url:
        texts.append({"type": "mrkdwn", "text": f"<{news.url}>", "verbatim": True})
    return {
        "text": _SLACK_NOTIFICATIONS[news.event],
        "blocks": [{"type": "section", "text": text} for text in texts],
        "unfurl_links": False,
    }
