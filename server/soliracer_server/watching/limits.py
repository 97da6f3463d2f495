"""The limits of watching."""

from ..core.limits import Rate

BOARDS_PER_CONNECTION = 16
BOARDS_PER_SERVER = 2_000
OVERLAY_ROWS = 20
MOVES_CAUGHT_UP = Rate(per_s=1_000, burst=40_000)
