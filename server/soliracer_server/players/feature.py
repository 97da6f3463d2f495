from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.site import Site
from ..core.timers import Timer
from . import erasing, handlers, lapsing, speech
from .evictions import BanWatch
from .hooks import PlayerRenamed, TokensReplaced
from .renaming import tell_of_new_name
from .schema import SCHEMA
from .tokens import Gate


async def _note_change(site: Site, notice: PlayerRenamed) -> None:
    site.get(BanWatch).wake()
    await tell_of_new_name(site, notice)


PLAYERS = Feature(
    name="players",
    schema=SCHEMA,
    requests={
        requests.Hello: handlers.hello,
        requests.Rename: handlers.rename,
        requests.Ping: handlers.ping,
        requests.Block: speech.block,
        requests.GetBlocks: speech.blocks,
    },
    notices={
        PlayerRenamed: _note_change,
        TokensReplaced: lambda site, notice: site.get(Gate).close_signed_out(notice),
    },
    timers=[
        Timer("bans", 1.0, lambda site: site.get(BanWatch).look_if_woken()),
        Timer("erasures", 60, erasing.finish_due),
        Timer("lapsed guests", 3600, lapsing.delete_lapsed),
    ],
)
