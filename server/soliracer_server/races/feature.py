from soliracer_client.protocol import requests

from ..core.features import Feature
from ..core.presence import PresenceChanged
from ..core.timers import Timer
from ..players.hooks import PlayerRenamed, guests_lapsing, player_barred
from . import ending, lobby, racing, routes
from .leaving import release_guests, withdraw_from_races
from .live import standings
from .live.exchange import HINTS_EVERY_S, HintExchange
from .live.rooms import Rooms
from .rematch import rematch
from .schema import SCHEMA
from .settling import Settler

RACES = Feature(
    name="races",
    schema=SCHEMA,
    requests={
        requests.Create: lobby.create,
        requests.Join: lobby.join,
        requests.Watch: lobby.watch,
        requests.Unwatch: lobby.unwatch,
        requests.Leave: lobby.leave,
        requests.Ready: lobby.ready,
        requests.Kick: lobby.kick,
        requests.Start: racing.start,
        requests.Move: racing.move,
        requests.Resign: racing.resign,
        requests.End: ending.end,
        requests.Void: ending.void,
        requests.Rematch: rematch,
    },
    routes={"/api/games": routes.games, "/api/games/{game}": routes.house_rules},
    hooks=[player_barred.calls(withdraw_from_races), guests_lapsing.calls(release_guests)],
    notices={
        PlayerRenamed: lambda site, notice: site.get(Rooms).note_rename(notice.player),
        PresenceChanged: lambda site, notice: site.get(Rooms).note_presence_elsewhere(notice),
    },
    timers=[
        Timer("deadlines", 0.1, lambda site: site.get(Settler).settle_due()),
        Timer("tidying", 1.0, lambda site: site.get(Settler).tidy()),
        Timer("owed boards", 0.5, lambda site: site.get(Rooms).send_owed_boards()),
        Timer("hints", HINTS_EVERY_S, lambda site: site.get(HintExchange).exchange()),
        Timer(
            "standings",
            standings.INTERVAL_S,
            lambda site: standings.send_outdated_standings(site.get(Rooms), site.presence.servers),
        ),
    ],
)
