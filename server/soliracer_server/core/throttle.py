"""Token buckets, for one connection, or for each address or player."""

import math
import time

from .limits import Rate
from .refusal import Refusal

MOST_KEYS = 100_000


class Bucket:
    __slots__ = ("_full_at", "_interval_s", "_slack_s")

    def __init__(self, rate: Rate) -> None:
        self._interval_s = 1 / rate.per_s
        self._slack_s = (rate.burst - 1) / rate.per_s
        self._full_at = 0.0

    def wait_s(self) -> float:
        """How long until a token is there; not positive if one is."""
        return self._full_at - self._slack_s - time.monotonic()

    def spend(self) -> None:
        self._full_at = max(self._full_at, time.monotonic()) + self._interval_s

    def refund(self) -> None:
        self._full_at -= self._interval_s

    def check(self, what: str) -> None:
        """Refuse, with "Too many `what`", unless a token is there."""
        wait_s = self.wait_s()
        if wait_s > 0:
            message = f"Too many {what}: try again in {math.ceil(wait_s)} s."
            raise Refusal("rate_limited", message, retry_after_ms=math.ceil(wait_s * 1000))


class Throttle:
    """A bucket for each key. With no `rate`, it allows everything."""

    def __init__(self, rate: Rate | None, what: str) -> None:
        self._rate = rate
        self._what = what
        self._buckets: dict[str, Bucket] = {}

    def check(self, key: str) -> None:
        if key in self._buckets:
            self._buckets[key].check(self._what)

    def spend(self, key: str) -> None:
        if self._rate is None:
            return
        # Moved to the end, so that the first is always the one unused for longest.
        bucket = self._buckets.pop(key, Bucket(self._rate))
        self._buckets[key] = bucket
        bucket.spend()
        if len(self._buckets) > MOST_KEYS:
            del self._buckets[next(iter(self._buckets))]

    def take(self, key: str) -> None:
        self.check(key)
        self.spend(key)

    def refund(self, key: str) -> None:
        if key in self._buckets:
            self._buckets[key].refund()
