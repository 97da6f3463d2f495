"""Who may send each request of this feature."""

from tests.support.roles import (
    ANYONE,
    HOST,
    MEMBERS,
    NOBODY,
    ORGANISER,
    READERS,
    Rule,
    daily,
    league_cup,
    lobby,
    other,
    reads,
)

HELLO = {"text": "Hello"}

RULES = [
    reads("chat", ANYONE, lobby),
    reads("say", ANYONE, lobby, HELLO),
    reads("mute_in_chat", HOST, lobby, {"player": other}),
    Rule("switch_chat", HOST, lobby, {"on": False}),
    reads("say", NOBODY, daily, HELLO),
    reads("chat", READERS, league_cup),
    reads("say", MEMBERS, league_cup, HELLO),
    reads("mute_in_chat", ORGANISER, league_cup, {"player": other}),
    Rule("switch_chat", ORGANISER, league_cup, {"on": False}),
]
