"""The limits of cups."""

from ..core.limits import Rate

CUP_NAME_LENGTH = 60
ENTRANTS_PER_CUP = 1_000
REMOVED_PER_CUP = 10_000
CUP_DAYS_AHEAD = 366
CUP_DEAL_WAIT_S = 120
CUP_PAUSE_HOURS = 24
UNPLAYED_CUPS_PER_SERIES = 30
CUP_RECORD_MIB = 32

# --no-rate-limits lifts the rest.
CUPS_PER_ORGANISER = 20
CUP_CHANGES_PER_PLAYER = Rate(per_s=0.2, burst=40)
NEW_CUPS_PER_ADDRESS = Rate(per_s=0.01, burst=100)
