from ..core.limits import Rate

LISTED_BOTS = 50
INVITATIONS_SHOWN = 10
INVITEES_SHOWN = 20
INVITATIONS_SENT = Rate(per_s=0.1, burst=20)
INVITATIONS_TO_ONE_PERSON = Rate(per_s=0.05, burst=10)
