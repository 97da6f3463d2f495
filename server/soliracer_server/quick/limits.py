from ..core.limits import Rate

PLAYERS_PER_QUICK_RACE = 6
QUICK_SEATS = Rate(per_s=0.2, burst=30)
