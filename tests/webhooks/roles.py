"""Who may send each request of this feature."""

from tests.support.roles import ORGANISER, league, reads

RULES = [
    reads("set_webhook", ORGANISER, league, {"url": lambda cast, wire: cast.club.receiver.url}),
    reads("webhook", ORGANISER, league),
    reads("test_webhook", ORGANISER, league),
    reads("remove_webhook", ORGANISER, league),
]
