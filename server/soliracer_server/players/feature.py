from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..core.site import Site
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
    chores=[
        Chore("bans", lambda site: site.get(BanWatch).close_barred()),
        Chore("erasures", erasing.finish_due),
        Chore("lapsed guests", lapsing.delete_lapsed, every_s=3600),
    ],
)
