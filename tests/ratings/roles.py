"""Who may send each request of this feature."""

from tests.support.roles import ANYONE, Rule, other

RULES = [Rule("ladder", ANYONE), Rule("profile", ANYONE, fields={"player": other})]
