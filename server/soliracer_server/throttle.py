"""Token buckets, for one connection or for each address."""

import math
import time

from .limits import Rate
from .refusal import Refusal

MOST_ADDRESSES = 100_000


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


class AddressThrottle:
    """With no `rate`, it allows everything."""

    def __init__(self, rate: Rate | None, what: str) -> None:
        self._rate = rate
        self._what = f"{what} from your address"
        self._buckets: dict[str, Bucket] = {}

    def check(self, address: str) -> None:
        if address in self._buckets:
            self._buckets[address].check(self._what)

    def spend(self, address: str) -> None:
        if self._rate is None:
            return
        # Moved to the end, so that the first is always the one unused for longest.
        bucket = self._buckets.pop(address, Bucket(self._rate))
        self._buckets[address] = bucket
        bucket.spend()
        if len(self._buckets) > MOST_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]

    def take(self, address: str) -> None:
        self.check(address)
        self.spend(address)

    def refund(self, address: str) -> None:
        if address in self._buckets:
            self._buckets[address].refund()
