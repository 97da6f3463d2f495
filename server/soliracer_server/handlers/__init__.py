"""One function for each request. It returns the reply, or raises `Refusal`."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from soliracer_client.protocol import requests
from soliracer_client.protocol.common import Message

from ..live.peer import Peer
from ..site import Site
from . import identity, leagues, lobby, organising, racing, reading

HANDLERS: Mapping[type[Message], Callable[[Site, Peer, Any], Awaitable[Message]]] = {
    requests.Hello: identity.hello,
    requests.Rename: identity.rename,
    requests.Ping: identity.ping,
    requests.Create: lobby.create,
    requests.Join: lobby.join,
    requests.Watch: lobby.watch,
    requests.Unwatch: lobby.unwatch,
    requests.Leave: lobby.leave,
    requests.Ready: lobby.ready,
    requests.Kick: lobby.kick,
    requests.AddBot: lobby.add_bot,
    requests.Rematch: lobby.rematch,
    requests.Start: racing.start,
    requests.Move: racing.move,
    requests.Resign: racing.resign,
    requests.End: racing.end,
    requests.GetRaces: reading.listed_races,
    requests.GetHistory: reading.history,
    requests.GetTable: reading.table,
    requests.GetProgress: reading.progress,
    requests.GetReplay: reading.replay,
    requests.GetShare: reading.share,
    requests.GetArchive: reading.archive,
    requests.GetSeason: reading.season,
    requests.Daily: leagues.daily,
    requests.CreateLeague: leagues.create_league,
    requests.GetLeague: leagues.get_league,
    requests.GetLeagues: leagues.list_leagues,
    requests.JoinLeague: leagues.join_league,
    requests.LeaveLeague: leagues.leave_league,
    requests.GetMembers: leagues.members,
    requests.UpdateLeague: organising.update_league,
    requests.SetMember: organising.set_member,
    requests.Void: organising.void,
    requests.ReplaceLink: organising.replace_link,
    requests.HandOver: organising.hand_over,
    requests.EndLeague: organising.end_league,
}
