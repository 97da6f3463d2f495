from soliracer_client.protocol import requests

from ..core.features import Feature
from ..races.hooks import check_entry, race_finished
from . import inviting
from .standing_bots import stand, standing_bots
from .store import SCHEMA

INVITATIONS = Feature(
    name="invitations",
    schema=SCHEMA,
    requests={
        requests.Stand: stand,
        requests.Invite: inviting.invite,
        requests.Uninvite: inviting.uninvite,
        requests.Decline: inviting.decline,
    },
    bulk_requests={
        requests.GetBots: standing_bots,
        requests.GetInvitations: inviting.invitations,
        requests.GetInvitees: inviting.invitees,
    },
    hooks=[race_finished.calls(inviting.drop_invitations), check_entry.calls(inviting.take_up)],
    notices={
        inviting.InvitationSent: inviting.tell_invited,
        inviting.InvitationWithdrawn: inviting.tell_withdrawal,
        inviting.InvitationDeclined: inviting.tell_sender,
    },
)
