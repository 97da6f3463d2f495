from ..core.limits import Rate

PASSKEYS_PER_PLAYER = 10
CHALLENGE_S = 300
ACCOUNT_CHANGES_PER_ADDRESS = Rate(per_s=0.5, burst=200)
