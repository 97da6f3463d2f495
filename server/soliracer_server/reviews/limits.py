from ..core.limits import Rate

REVIEW_S = 10
REVIEWS_WAITING = 20
REVIEWS_ASKED = Rate(per_s=0.05, burst=30)
HINTS_WAITING = 20
HINTS_ASKED = Rate(per_s=5, burst=50)
RECORDS_WAITING = 20
