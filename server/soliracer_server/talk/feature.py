from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..players.hooks import ban_lifted, check_rename, player_barred, player_erased
from ..races.hooks import is_muted, rematch_created
from . import events, lines, mutes, speaking
from .schema import SCHEMA

TALK = Feature(
    name="talk",
    schema=SCHEMA,
    requests={
        requests.Say: speaking.say,
        requests.MuteInChat: mutes.mute,
        requests.SwitchChat: mutes.switch,
    },
    bulk_requests={requests.GetChat: speaking.get_chat},
    hooks=[
        rematch_created.calls(mutes.hand_down),
        is_muted.calls(mutes.is_muted_in),
        check_rename.calls(mutes.refuse_rename),
        player_barred.calls(lines.note_change),
        ban_lifted.calls(lines.show_afresh),
        player_erased.calls(lines.erase_lines),
    ],
    notices={
        lines.LineSaid: events.tell_line,
        lines.LineDeleted: events.tell_deletion,
        lines.ChatAltered: events.tell_change,
    },
    chores=[
        Chore("held lines", events.tell_held_lines),
        Chore("old chat", lines.prune, every_s=600),
    ],
)
