from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from . import overlay, spectating

WATCHING = Feature(
    name="watching",
    requests={requests.Spectate: spectating.spectate, requests.Unspectate: spectating.unspectate},
    routes={"/overlay/r/{name}": overlay.page, "/overlay/c/{name}": overlay.page},
    bulk_routes={
        "/api/races/{code}/overlay": overlay.of_race,
        "/api/cups/{cup_id}/overlay": overlay.of_cup,
    },
    chores=[Chore("live boards", lambda site: site.get(spectating.Feeds).flow())],
)
