from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.timers import Timer
from ..races.hooks import rematch_created
from . import lines, order, speaking, telling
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
    hooks=[rematch_created.calls(order.hand_down)],
    notices={
        lines.LineSaid: telling.tell_line,
        lines.LineDeleted: telling.tell_deletion,
        order.OrderChanged: telling.tell_order,
    },
    timers=[Timer("old chat", 60.0, lines.prune)],
)
