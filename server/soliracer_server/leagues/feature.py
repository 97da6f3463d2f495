from functools import partial

from soliracer_client.protocol import requests

from ..core.chores import Chore
from ..core.features import Feature
from ..players.hooks import PlayerRenamed, ban_lifted, guests_lapsing, player_barred, player_erased
from ..races import hooks as race_hooks
from ..results.hooks import occasion_of
from . import access, changes, dailies, departures, handlers, joining, organising, results
from .schema import SCHEMA

LEAGUES = Feature(
    name="leagues",
    schema=SCHEMA,
    requests={
        requests.Daily: handlers.daily,
        requests.CreateLeague: joining.create_league,
        requests.GetLeague: handlers.get_league,
        requests.GetLeaguePlace: handlers.league_place,
        requests.JoinLeague: joining.join_league,
        requests.LeaveLeague: joining.leave_league,
        requests.UpdateLeague: organising.update_league,
        requests.SetMember: organising.set_member,
        requests.ReplaceLink: organising.replace_link,
        requests.HandOver: organising.hand_over,
        requests.SetOrganiser: organising.set_organiser,
        requests.MoveMember: organising.move_member,
        requests.EndLeague: organising.end_league,
    },
    bulk_requests={
        requests.GetLeagues: handlers.list_leagues,
        requests.GetMembers: handlers.members,
        requests.GetArchive: results.archive,
        requests.GetSeason: results.season,
        requests.GetLeagueConsequences: organising.consequences,
    },
    bulk_routes={
        "/api/leagues/{league_id}/season.json": partial(results.season_file, "json"),
        "/api/leagues/{league_id}/season.csv": partial(results.season_file, "csv"),
    },
    hooks=[
        race_hooks.check_viewer.calls(access.check_race_viewer),
        race_hooks.check_entry.calls(access.check_race_entry),
        race_hooks.outsiders.calls(access.race_outsiders),
        race_hooks.is_referee.calls(access.organises_race),
        race_hooks.race_finished.calls(changes.note_finished_day),
        race_hooks.entry_voided.calls(changes.note_void),
        occasion_of.calls(results.daily_occasion),
        player_barred.calls(departures.note_ban),
        ban_lifted.calls(departures.note_lifted_ban),
        guests_lapsing.calls(departures.keep_founders),
        player_erased.calls(departures.note_erase),
    ],
    notices={
        changes.LeagueEdited: changes.tell_followers,
        PlayerRenamed: changes.tell_of_rename,
    },
    chores=[Chore("dailies", dailies.open_public_dailies)],
    on_start=[dailies.install_public_leagues],
)
