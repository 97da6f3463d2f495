from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..core.presence import ServerGone
from ..players.hooks import PlayerRenamed, guests_lapsing, player_barred
from . import ending, lobby, racing, relaxed, routes
from .access import note_connected_seats
from .leaving import release_guests, withdraw_from_races
from .live import standings
from .live.exchange import GOSSIP_EVERY_S, Exchange
from .live.rooms import Rooms
from .moves.playing import allow_usual_move
from .outages import Outages
from .rematch import await_rematch, rematch
from .schema import SCHEMA
from .settling import Settler
from .twins import SeatsFilled, Twins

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
        requests.AwaitRematch: await_rematch,
    },
    shortcut=allow_usual_move,
    routes={"/api/games": routes.games, "/api/games/{game}": routes.house_rules},
    hooks=[player_barred.calls(withdraw_from_races), guests_lapsing.calls(release_guests)],
    notices={
        SeatsFilled: note_connected_seats,
        PlayerRenamed: lambda site, notice: site.get(Rooms).note_rename(notice.player),
        ServerGone: lambda site, _: site.get(Exchange).forget_lost_servers(),
    },
    on_start=[lambda site: site.get(Twins).load_key(), lambda site: site.get(Outages).start()],
    chores=[
        Chore("pulse", lambda site: site.get(Outages).keep_pulse(), every_s=10, on_news=True),
        Chore("deadlines", lambda site: site.get(Settler).settle_stored(), 10, on_news=True),
        Chore("relaxed games", relaxed.end_lapsed, relaxed.SWEEP_EVERY_S),
        # These ask the database nothing while there is nothing to do.
        Chore("rooms", lambda site: site.get(Settler).settle_rooms(), every_s=0.1),
        Chore("gossip", lambda site: site.get(Exchange).exchange(), GOSSIP_EVERY_S),
        Chore(
            "standings",
            lambda site: standings.send_outdated_standings(site.get(Rooms), site.presence.servers),
            standings.INTERVAL_S,
        ),
    ],
)
