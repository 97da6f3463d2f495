from ..core.chores import Chore
from ..core.features import Feature
from ..db.migrations import Schema
from .stock import CHORE, DealStock

_VERSION_1 = (
    """CREATE TABLE deals (
        id {serial},
        rules TEXT NOT NULL,
        seed TEXT NOT NULL,
        solution TEXT NOT NULL
    )""",
)
_VERSION_2 = (
    "ALTER TABLE deals ADD COLUMN reserved INTEGER NOT NULL DEFAULT 0",
    # From `klondike draw=3 redeals=None undo=True` to `Rules.key`.
    """UPDATE deals SET rules = replace(replace(replace(replace(replace(rules,
        ' draw=', ' {"draw":'), ' redeals=', ',"redeals":'), 'None', 'null'),
        ' undo=True', ',"undo":true}'), ' undo=False', ',"undo":false}')""",
)

DEALS = Feature(
    name="deals",
    # A restored stock would deal again what has been played since.
    schema=Schema([_VERSION_1, _VERSION_2], not_backed_up=["deals"]),
    chores=[Chore(CHORE, lambda site: site.get(DealStock).refill())],
)
