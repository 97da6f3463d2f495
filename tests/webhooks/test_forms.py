"""Addresses as they are pasted, and names as each service gets them. Nothing here is sent."""

import json
import re
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from soliracer_server.cli.app import command_line
from soliracer_server.core.limits import LEAGUE_NAME_LENGTH, NAME_LENGTH
from soliracer_server.core.refusal import Refusal
from soliracer_server.cups.limits import CUP_NAME_LENGTH
from soliracer_server.webhooks.addresses import WebhookSettings, read_address, service_at
from soliracer_server.webhooks.limits import WEBHOOK_TABLE_ROWS
from soliracer_server.webhooks.news import News, Placing
from soliracer_server.webhooks.services import request_for
from soliracer_server.webhooks.store import WebhookRow

HOSTS = ["https://discord.com", "https://hooks.slack.com:443", "http://chat.test:81"]
SITE = SimpleNamespace(options=lambda _: WebhookSettings(webhook_hosts=HOSTS))
SITE_URL = "https://cards.test"
DISCORD = "https://discord.com/api/webhooks/1/SeCret"


@pytest.mark.parametrize(
    "typed",
    [
        f"\ufeff {DISCORD}\r\n",
        f"<{DISCORD}>",
        f"{DISCORD}#top",
        "discord.com/api/webhooks/1/SeCret",
        "HTTPS://Discord.com:443/api/webhooks/1/SeCret",
    ],
)
def test_a_pasted_address_is_cleaned(typed):
    assert str(read_address(SITE, typed)) == DISCORD


def test_the_host_tells_the_service():
    typed = (DISCORD, "hooks.slack.com/services/T/B/x", "http://chat.test:81/discord.com")
    assert [service_at(read_address(SITE, it)) for it in typed] == ["discord", "slack", "json"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "one line"),
        (f"{DISCORD} {DISCORD}", "one line"),
        (DISCORD + "x" * 1000, "at most 1,000"),
        (f"{DISCORD}\0", "not a web address"),
        ("https://discord.com:SeCret/", "not a web address"),
        ("https://discord.com@other.test/SeCret", "user name"),
        ("http://discord.com/SeCret", "posts only to discord.com, hooks.slack.com, http://chat"),
        ("https://discord.com.other.test/SeCret", "posts only to"),
        ("https://discord.com:8443/SeCret", "posts only to"),
        ("http://chat.test/SeCret", "posts only to"),
        ("ftp://discord.com/SeCret", "posts only to"),
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(typed, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read_address(SITE, typed)
    assert "SeCret" not in str(refusal.value)


def test_the_flag_takes_hosts_and_repeats_no_address(tmp_path):
    flags = ["--db", str(tmp_path / "site.db"), "--port", "0", "--webhook-hosts", DISCORD]
    result = CliRunner().invoke(command_line(), ["serve", *flags])
    assert result.exit_code != 0
    assert "no path" in result.output
    assert "SeCret" not in result.output


def result(names, title="Thursday", winners=1, **more):
    rows = [Placing(rank=1, player="p", name=name, bot=False, points=2.5) for name in names]
    fields = {"url": "https://cards.test/c/x", "player_count": len(rows), "standings": rows, **more}
    return News(
        id="x",
        event="cup_finished",
        league="l",
        league_name=title,
        game="forty-thieves-3",
        cup_name=title,
        winner_count=winners,
        **fields,
    )


def body(service, news):
    return json.loads(
        request_for(WebhookRow(league="l", url=DISCORD, service=service), news, SITE_URL).read()
    )


def slack_texts(news, kind="plain_text"):
    texts = [block["text"] for block in body("slack", news)["blocks"]]
    return [text["text"] for text in texts if text["type"] == kind]


def test_a_result_reads_well_and_keeps_discords_thread():
    news = result(["Ada", "Bo"], winners=2, player_count=12)
    assert body("discord", news)["content"].splitlines() == [
        "`Thursday`, Forty Thieves (3 deck): `Ada` and `Bo` share `Thursday`.",
        "#1 `Ada`, 2.5 points",
        "#1 `Bo`, 2.5 points",
        "and 10 more",
        "https://cards.test/c/x",
    ]
    for pasted in (DISCORD, DISCORD.replace("/api/", "/api/v6/")):
        in_thread = WebhookRow(league="l", url=f"{pasted}?thread_id=7", service="discord")
        request = request_for(in_thread, news, SITE_URL)
        assert request.url.raw_path == b"/api/v10/webhooks/1/SeCret?thread_id=7&wait=true"
        assert re.fullmatch(rf"DiscordBot \({SITE_URL}, \d\S*\)", request.headers["User-Agent"])


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<!channel> <@1> &lt;", "[a](https://a.test)", "www.a.test", "` **b** `", "a\\"],
)
def test_a_name_is_never_a_mention_a_link_or_markup(name):
    news, plain = result([name, name], name), result(["x", "x"], "x")
    discord, span = body("discord", news), re.compile("`[^`]+`")
    assert discord["allowed_mentions"] == {"parse": []}
    assert span.sub("", discord["content"]) == span.sub("", body("discord", plain)["content"])
    assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)|[.:@][a-z/]", "".join(slack_texts(news)))
    assert slack_texts(news, "mrkdwn") == ["<https://cards.test/c/x>"]
    assert body("slack", news)["text"] == "A cup has finished"
    assert body("json", news)["standings"][0]["name"] == name


@pytest.mark.parametrize("letter", ["😀", "&", "."])
def test_the_longest_result_fits_each_service(letter):
    title = letter * max(LEAGUE_NAME_LENGTH, CUP_NAME_LENGTH)
    url = f"https://{'h' * 253}:65535/c/{'c' * 14}"
    news = result([letter * NAME_LENGTH] * WEBHOOK_TABLE_ROWS, title, 3, player_count=1000, url=url)
    for row in news.standings:
        row.bot, row.points = True, 19_999.99
    assert len(body("discord", news)["content"].encode("utf-16-le")) <= 2 * 2000
    assert all(len(text.encode("utf-16-le")) <= 2 * 3000 for text in slack_texts(news))
