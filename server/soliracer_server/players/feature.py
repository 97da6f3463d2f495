from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.timers import Timer
from . import erasing, handlers
from .evictions import BanWatch
from .hooks import PlayerRenamed, TokensReplaced
from .renaming import tell_of_new_name
from .schema import SCHEMA
from .tokens import Gate

PLAYERS = Feature(
    name="players",
    schema=SCHEMA,
    requests={
        requests.Hello: handlers.hello,
        requests.Rename: handlers.rename,
        requests.Ping: handlers.ping,
    },
    notices={
        PlayerRenamed: tell_of_new_name,
        TokensReplaced: lambda site, notice: site.get(Gate).close_signed_out(notice),
    },
    timers=[
        Timer("bans", 1.0, lambda site: site.get(BanWatch).close_barred()),
        Timer("erasures", 60, erasing.finish_due),
    ],
)
