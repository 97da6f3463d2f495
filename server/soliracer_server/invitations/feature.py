from soliracer_client.protocol import requests

from ..core.features import Feature
from ..races.hooks import race_finished
from . import inviting
from .standing_bots import stand, standing_bots
from .store import SCHEMA

INVITATIONS = Feature(
    name="invitations",
    schema=SCHEMA,
    requests={
        requests.Stand: stand,
        requests.Invite: inviting.invite,
        requests.Decline: inviting.decline,
    },
    bulk_requests={requests.GetBots: standing_bots},
    hooks=[race_finished.calls(inviting.drop_invitations)],
    notices={
        inviting.InvitationSent: inviting.tell_invited,
        inviting.InvitationDeclined: inviting.tell_sender,
    },
)
