"""What the parts of one running server share."""

from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import Any, ParamSpec, Protocol, TypeVar

from ..db.database import Database
from ..db.group_commit import GroupCommit
from ..db.shared_transactions import SharedTransactions
from . import limits
from .chores import Chores
from .fair_queue import FairQueue
from .features import Feature
from .hooks import Hook
from .metrics import Metrics
from .notices import Notices
from .peer import Peer
from .presence import Presence
from .settings import Settings
from .throttle import Throttle
from .topics import Topics

T = TypeVar("T")
P = ParamSpec("P")

BULK_REQUESTS_AT_ONCE = 2


class _Getter(Protocol):
    def __call__(self, service: Callable[["Site"], T], /) -> T: ...


class _Services(dict[Callable[["Site"], Any], Any]):
    def __init__(self, site: "Site") -> None:
        self._site = site

    def __missing__(self, service: Callable[["Site"], T]) -> T:
        made = self[service] = service(self._site)
        return made


class Site:
    def __init__(self, settings: Settings, db: Database, features: Sequence[Feature]) -> None:
        self.settings = settings
        self.db = db
        self.features = features
        self.now = settings.clock or db.now
        self.started_at = self.now()
        self.public_url = settings.public_url
        self.limits = limits.published(settings.rate_limits)
        self.metrics = Metrics()
        self.shared = SharedTransactions(db)
        self.peers: set[Peer] = set()
        self.chores = Chores(self)
        self.notices = Notices(self)
        self.presence = Presence(db, self.notices)
        self.commits = GroupCommit(
            db, self.metrics.note_commit, lambda: self.presence.servers, self.peers
        )
        self.topics = Topics(self.presence)
        self.bulk_requests = FairQueue(BULK_REQUESTS_AT_ONCE)
        self.closing = AsyncExitStack()
        """What services must close, after the chores have stopped."""
        self.draining = False
        self.outage_logged_at = float("-inf")
        self.get: _Getter = _Services(self).__getitem__
        """This server's one instance of a feature's class, made when it is first asked for."""
        self._throttles: dict[str, Throttle] = {}
        self._hooks = [hooked for feature in features for hooked in feature.hooks]
        self.metrics.connections.set_function(lambda: len(self.peers))

    def options(self, kind: type[T]) -> T:
        """A feature's own settings."""
        assert isinstance(self.settings, kind)
        return self.settings

    def throttle(self, rate: limits.Rate, what: str) -> Throttle:
        """The one for `what`, which follows "Too many". `--no-rate-limits` lifts it."""
        if what not in self._throttles:
            self._throttles[what] = Throttle(rate if self.settings.rate_limits else None, what)
        return self._throttles[what]

    async def run(self, hook: Hook[P, T], *args: P.args, **kwargs: P.kwargs) -> list[T]:
        """What each listener returns, in the order of the features."""
        return [
            await listener(self, *args, **kwargs) for each, listener in self._hooks if each is hook
        ]
