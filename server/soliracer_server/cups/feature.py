from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..leagues import hooks as league_hooks
from ..leagues.changes import LeagueEdited
from ..players.hooks import PlayerRenamed, guests_lapsing, player_barred, player_erased
from ..races import hooks as race_hooks
from ..results.hooks import occasion_of
from . import access, creating, departures, entering, handlers, lifecycle, organising, routes
from .followers import CupEdited, Followers
from .schedule import Schedule, stock_deals
from .schema import SCHEMA

CUPS = Feature(
    name="cups",
    schema=SCHEMA,
    requests={
        requests.CreateCup: creating.create_cup,
        requests.UpdateCup: creating.update_cup,
        requests.GetCup: handlers.get_cup,
        requests.JoinCup: entering.join_cup,
        requests.LeaveCup: entering.leave_cup,
        requests.CancelCup: organising.cancel_cup,
        requests.StartCup: organising.start_cup,
        requests.PauseCup: organising.pause_cup,
        requests.StopSeries: organising.stop_series,
        requests.RemoveEntrant: organising.remove_entrant,
    },
    bulk_requests={
        requests.GetCups: handlers.list_cups,
        requests.GetCupWinners: handlers.list_winners,
        requests.GetCupEntrants: organising.list_entrants,
        requests.GetCupConsequences: organising.consequences,
    },
    bulk_routes={
        "/api/cups/{cup_id}/table.json": routes.table_json,
        "/api/cups/{cup_id}/table.csv": routes.table_csv,
        "/api/cups/{cup_id}/record": routes.record,
    },
    hooks=[
        race_hooks.race_finished.calls(lifecycle.score_round),
        race_hooks.entry_voided.calls(lifecycle.score_again),
        race_hooks.check_entry.calls(access.check_round_entry),
        race_hooks.is_referee.calls(access.organises_round),
        occasion_of.calls(lifecycle.round_occasion),
        league_hooks.member_out.calls(departures.withdraw_member),
        league_hooks.league_ended.calls(departures.cancel_league_cups),
        player_barred.calls(departures.withdraw_barred),
        guests_lapsing.calls(departures.keep_organisers),
        player_erased.calls(departures.erase_names),
    ],
    notices={
        CupEdited: lambda site, notice: site.get(Followers).note_edit(notice),
        LeagueEdited: lambda site, notice: site.get(Followers).note_league_edit(notice),
        PlayerRenamed: lambda site, notice: site.get(Followers).note_rename(notice),
    },
    chores=[
        Chore("cups", lambda site: site.get(Schedule).attend()),
        Chore("cup tables", lambda site: site.get(Followers).send_outdated()),
        Chore("cup deals", stock_deals),
    ],
)
