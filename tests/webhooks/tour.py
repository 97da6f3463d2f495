"""Every message of this feature, for the test that holds real frames against their schemas."""

import pytest

from soliracer_client import ClientError
from soliracer_client import requests as ask


async def tour(ada, bo, server):
    league = (await ada.request(ask.CreateLeague(name="Club", game="klondike"))).league
    await ada.request(ask.GetWebhook(league=league))
    for request in (ask.SetWebhook(league=league, url=server.url), ask.TestWebhook(league=league)):
        with pytest.raises(ClientError, match="Webhooks are off"):
            await ada.request(request)
    await ada.request(ask.RemoveWebhook(league=league))
