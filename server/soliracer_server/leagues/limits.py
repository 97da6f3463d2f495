"""The limits of leagues, beside those that `welcome` publishes."""

from ..core.limits import Rate

ORGANISERS_PER_LEAGUE = 10

# --no-rate-limits lifts the rest.
NEW_LEAGUES_PER_ADDRESS = Rate(per_s=0.01, burst=100)
REHEARSALS_PER_PLAYER = Rate(per_s=0.5, burst=40)
