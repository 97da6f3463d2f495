from soliracer_client.protocol import requests

from ..core.features import Feature
from ..players.hooks import ban_lifted, player_barred
from ..races.hooks import entry_voided, final_fields, race_finished
from ..results.hooks import own_final_fields
from . import changing
from .ladder import ladder
from .schema import SCHEMA

RATINGS = Feature(
    name="ratings",
    schema=SCHEMA,
    bulk_requests={requests.GetLadder: ladder},
    hooks=[
        race_finished.calls(changing.rate_finished_race),
        entry_voided.calls(changing.follow_void),
        player_barred.calls(changing.leave_ladders),
        ban_lifted.calls(changing.return_to_ladders),
        final_fields.calls(changing.rows_fields),
        own_final_fields.calls(changing.own_row_fields),
    ],
)
