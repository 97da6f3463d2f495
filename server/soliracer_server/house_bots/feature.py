from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..races.hooks import race_starting, rematch_created
from . import seating
from .playing import CHORE, HouseBots

HOUSE_BOTS = Feature(
    name="house_bots",
    requests={requests.AddBot: seating.add_bot},
    hooks=[
        race_starting.calls(seating.check_house_bots_can_start),
        rematch_created.calls(seating.seat_in_rematch),
    ],
    chores=[Chore(CHORE, lambda site: site.get(HouseBots).adopt())],
)
