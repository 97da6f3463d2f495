"""The limits of webhooks."""

from ..core.limits import Rate

WEBHOOK_ADDRESS_LENGTH = 1_000
WEBHOOK_ANSWER_S = 10
WEBHOOK_TRIES = 20
WEBHOOK_POST_HOURS = 24
WEBHOOK_POSTS_WAITING = 100
WEBHOOK_POSTS_AT_ONCE = 16
# With the longest names, this many fit in Discord's 2,000 characters and Slack's 3,000.
WEBHOOK_TABLE_ROWS = 10

# --no-rate-limits lifts it.
WEBHOOK_CHANGES_PER_ADDRESS = Rate(per_s=0.1, burst=20)
