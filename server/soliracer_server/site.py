"""What the parts of one running server share."""

from . import limits
from .live.peer import Peer
from .live.rooms import Rooms
from .live.seasons import Seasons
from .metrics import Metrics
from .settings import Settings
from .store.database import Database
from .store.group_commit import GroupCommit
from .throttle import AddressThrottle
from .workers.deal_stock import DealStock


class Site:
    def __init__(self, settings: Settings, db: Database) -> None:
        self.settings = settings
        self.db = db
        self.now = settings.clock or db.now
        self.public_url = settings.public_url
        self.limits = limits.published(settings.rate_limits)
        self.metrics = Metrics()
        self.commits = GroupCommit(db, self.metrics)
        self.rooms = Rooms(db)
        self.deals = DealStock(db, self.metrics)
        self.peers: set[Peer] = set()
        self.seasons = Seasons(db)
        self.draining = False
        self.outage_logged_at = float("-inf")

        def throttle(rate: limits.Rate, what: str) -> AddressThrottle:
            return AddressThrottle(rate if settings.rate_limits else None, what)

        self.new_players = throttle(limits.NEW_PLAYERS_PER_ADDRESS, "new players")
        self.wrong_codes = throttle(limits.WRONG_CODES_PER_ADDRESS, "wrong codes")
        self.api_gets = throttle(limits.API_GETS_PER_ADDRESS, "requests")
        self.metrics.connections.set_function(lambda: len(self.peers))
        self.metrics.races_in_memory.set_function(lambda: len(self.rooms))
