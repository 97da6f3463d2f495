from ..core.features import Feature
from ..core.timers import Timer
from ..db.migrations import Schema
from .stock import DealStock

_VERSION_1 = (
    """CREATE TABLE deals (
        id {serial},
        rules TEXT NOT NULL,
        seed TEXT NOT NULL,
        solution TEXT NOT NULL
    )""",
)

DEALS = Feature(
    name="deals",
    # A restored stock would deal again what has been played since.
    schema=Schema([_VERSION_1], not_backed_up=["deals"]),
    timers=[Timer("deals", 0.2, lambda site: site.get(DealStock).refill())],
)
