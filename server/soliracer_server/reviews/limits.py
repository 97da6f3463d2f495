from ..core.limits import Rate

REVIEW_S = 10
REVIEW_HINTS_S = 40
REVIEWS_WAITING = 200
REVIEWS_PER_ADDRESS = 20
REVIEWS_ASKED = Rate(per_s=0.05, burst=30)
HINTS_ASKED = Rate(per_s=5, burst=50)
PRACTICE_MOVES = Rate(per_s=100, burst=20_000)
JOBS_WAITING = 2
