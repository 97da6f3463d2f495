from functools import partial

from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.site import Site
from ..players.hooks import PlayerRenamed
from . import handlers, routes
from .records import Records
from .tally import Tallies, tally


async def _forget_names(site: Site, notice: PlayerRenamed) -> None:
    site.get(Tallies).forget()
    await site.get(Records).forget()


RESULTS = Feature(
    name="results",
    requests={requests.GetTable: handlers.table, requests.GetShare: handlers.share},
    bulk_requests={
        requests.GetRaces: handlers.listed_races,
        requests.GetHistory: handlers.history,
        requests.GetProgress: handlers.progress,
        requests.GetTally: tally,
        requests.GetReplay: handlers.replay,
    },
    routes={"/api/asyncapi.json": routes.asyncapi_document, "/api/qr.svg": routes.qr},
    bulk_routes={
        "/api/races/{code}/record": routes.record,
        "/api/races/{code}/table.json": partial(routes.table, "json"),
        "/api/races/{code}/table.csv": partial(routes.table, "csv"),
    },
    notices={PlayerRenamed: _forget_names},
)
