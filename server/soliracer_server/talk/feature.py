from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.timers import Timer
from ..players.hooks import ban_lifted, player_barred, player_erased
from ..races.hooks import rematch_created
from . import lines, order, speakers, speaking, telling
from .schema import SCHEMA

TALK = Feature(
    name="talk",
    schema=SCHEMA,
    requests={
        requests.Say: speaking.say,
        requests.MuteInChat: order.mute,
        requests.SwitchChat: order.switch,
    },
    bulk_requests={requests.GetChat: speaking.get_chat},
    hooks=[
        rematch_created.calls(order.hand_down),
        player_barred.calls(speakers.note_change),
        ban_lifted.calls(speakers.show_afresh),
        player_erased.calls(speakers.erase_lines),
    ],
    notices={
        lines.LineSaid: telling.tell_line,
        lines.LineDeleted: telling.tell_deletion,
        order.OrderChanged: telling.tell_order,
    },
    timers=[Timer("old chat", 60.0, lines.prune)],
)
