"""Who may send each request of this feature."""

from functools import partial

from tests.support import roles
from tests.support.roles import ANYONE, NOBODY, RACERS, READERS, other, reads

WHOSE = {"player": other}

RULES = [
    reads("spectate", ANYONE - RACERS, partial(roles.running, show_boards_s=0), WHOSE),
    reads("spectate", NOBODY, roles.running, WHOSE),
    reads("spectate", ANYONE, roles.finished, WHOSE),
    reads("spectate", NOBODY, roles.daily, WHOSE),
    reads("spectate", READERS, roles.past_daily, WHOSE),
    reads("unspectate", ANYONE, roles.running, WHOSE),
]
