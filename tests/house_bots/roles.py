"""Who may send each request of this feature."""

from tests.support.roles import HOST, Rule, lobby

RULES = [Rule("add_bot", HOST, lobby)]
