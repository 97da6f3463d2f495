"""Who may send each request of this feature."""

from tests.support.roles import ANYONE, Rule

RULES = [Rule("quick", ANYONE)]
