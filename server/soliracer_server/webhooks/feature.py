from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.timers import Timer
from ..cups.hooks import cup_finished, cup_starting
from ..leagues.hooks import league_ended
from ..races.hooks import race_finished
from . import handlers, outbox
from .courier import deliver_due
from .schema import SCHEMA
from .status import WebhookEdited, tell_organisers

WEBHOOKS = Feature(
    name="webhooks",
    schema=SCHEMA,
    requests={
        requests.GetWebhook: handlers.get_webhook,
        requests.SetWebhook: handlers.set_webhook,
        requests.TestWebhook: handlers.send_test,
        requests.RemoveWebhook: handlers.remove_webhook,
    },
    hooks=[
        cup_starting.calls(outbox.note_cup_starting),
        cup_finished.calls(outbox.note_cup_finished),
        race_finished.calls(outbox.note_race_finished),
        league_ended.calls(outbox.forget_if_over),
    ],
    notices={WebhookEdited: tell_organisers},
    timers=[Timer("webhooks", 1.0, deliver_due)],
)
