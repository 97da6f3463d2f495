from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..races.hooks import check_entry, race_finished
from . import seating
from .starting import STARTING, Starter
from .store import SCHEMA

QUICK = Feature(
    name="quick",
    schema=SCHEMA,
    requests={requests.Quick: seating.quick},
    hooks=[
        check_entry.calls(seating.refuse_entry_by_code),
        race_finished.calls(seating.free_seats),
    ],
    chores=[Chore(STARTING, lambda site: site.get(Starter).look())],
)
