"""The limits of chat."""

from ..core.limits import Rate

LINE_LENGTH = 300
LINES_SHOWN = 100
LINE_KEPT_DAYS = 7
MUTED_PER_CHAT = 200
NAME_FIXED_S = 24 * 3600

# --no-rate-limits lifts the rest.
LINES_PER_PLAYER = Rate(per_s=0.5, burst=8)
LINES_PER_CHAT = Rate(per_s=5, burst=100)
CHAT_CHANGES_PER_PLAYER = Rate(per_s=0.5, burst=20)
