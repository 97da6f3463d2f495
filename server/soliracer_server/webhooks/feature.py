from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..core.site import Site
from ..cups.hooks import cup_finished, cup_starting, start_changed
from ..leagues.hooks import league_ended
from ..races.hooks import race_finished
from . import handlers, outbox
from .addresses import allowed_hosts
from .schema import SCHEMA


async def deliver_due(site: Site) -> int | None:
    if not allowed_hosts(site):
        return None
    from .courier import Courier  # It loads httpx.

    return await site.get(Courier).start_due()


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
        start_changed.calls(outbox.note_start_changed),
        cup_finished.calls(outbox.note_cup_finished),
        race_finished.calls(outbox.note_race_finished),
        league_ended.calls(outbox.note_league_ended),
    ],
    notices={handlers.WebhookEdited: handlers.note_edit},
    chores=[Chore("webhooks", deliver_due)],
)
