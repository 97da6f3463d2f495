"""Token buckets, for one connection, or for each address or player."""

import math
import re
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

    def spend(self, count: float = 1) -> None:
        """It may go into debt."""
        self._full_at = max(self._full_at, time.monotonic()) + count * self._interval_s

    def refund(self) -> None:
        self._full_at -= self._interval_s

    def check(self, what: str) -> None:
        """Refuse, with "Too many `what`", unless a token is there."""
        wait_s = self.wait_s()
        if wait_s > 0:
            reason = "_".join(("too_many", *re.findall("[a-z]+", what.lower())))
            raise Refusal(
                "rate_limited",
                reason,
                f"Too many {what}: try again in {{wait_s}} s.",
                wait_s=math.ceil(wait_s),
                retry_after_ms=math.ceil(wait_s * 1000),
            )


class Throttle:
    """A bucket for each key. With no `rate`, it allows everything."""

    def __init__(self, rate: Rate | None, what: str) -> None:
        self._rate = rate
        self._what = what
        self._buckets: dict[str, Bucket] = {}

    def check(self, key: str) -> None:
        if key in self._buckets:
            self._buckets[key].check(self._what)

    def bucket(self, key: str) -> Bucket:
        assert self._rate
        # Moved to the end, so that the first is always the one unused for longest.
        bucket = self._buckets.pop(key, Bucket(self._rate))
        self._buckets[key] = bucket
        if len(self._buckets) > MOST_KEYS:
            del self._buckets[next(iter(self._buckets))]
        return bucket

    def spend(self, key: str, count: float = 1) -> None:
        if self._rate:
            self.bucket(key).spend(count)

    def take(self, key: str, count: float = 1) -> None:
        self.check(key)
        self.spend(key, count)

    def refund(self, key: str) -> None:
        if key in self._buckets:
            self._buckets[key].refund()
