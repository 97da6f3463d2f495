"""Who may send each request of this feature."""

from tests.support.roles import ANYONE, NOBODY, Rule

RULES = [
    Rule("hello", NOBODY, fields={"protocol": 1, "name": "Twice"}),
    Rule("rename", ANYONE, fields={"name": "Renamed"}),
    Rule("ping", ANYONE),
    Rule("block", ANYONE, fields={"player": "nobody", "blocked": False}),
    Rule("blocks", ANYONE),
]
