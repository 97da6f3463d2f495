"""The closed sets of messages: which reply each request gets, and what may come unasked."""

from collections.abc import Mapping

from . import replies, requests
from .common import Message

REPLY_TO: Mapping[type[Message], type[Message]] = {
    requests.Hello: replies.Welcome,
    requests.Rename: replies.Welcome,
    requests.Ping: replies.Pong,
    requests.Create: replies.Race,
    requests.Join: replies.Race,
    requests.Watch: replies.Race,
    requests.Unwatch: replies.Ok,
    requests.Leave: replies.Race,
    requests.Ready: replies.Race,
    requests.Start: replies.Race,
    requests.Move: replies.Board,
    requests.Resign: replies.Board,
    requests.Kick: replies.Race,
    requests.AddBot: replies.Race,
    requests.End: replies.Race,
    requests.Rematch: replies.Race,
    requests.GetRaces: replies.Races,
    requests.GetHistory: replies.Races,
    requests.GetTable: replies.Table,
    requests.GetProgress: replies.Progress,
    requests.GetReplay: replies.Replay,
    requests.GetShare: replies.Share,
    requests.Daily: replies.Race,
    requests.CreateLeague: replies.League,
    requests.UpdateLeague: replies.League,
    requests.GetLeague: replies.League,
    requests.GetLeagues: replies.Leagues,
    requests.JoinLeague: replies.League,
    requests.LeaveLeague: replies.Ok,
    requests.GetMembers: replies.Members,
    requests.SetMember: replies.Members,
    requests.Void: replies.Race,
    requests.ReplaceLink: replies.League,
    requests.HandOver: replies.League,
    requests.EndLeague: replies.League,
    requests.GetArchive: replies.Races,
    requests.GetSeason: replies.Season,
}

EVENTS: tuple[type[Message], ...] = (replies.Race, replies.Board, replies.Standings)

SERVER_MESSAGES: tuple[type[Message], ...] = tuple(
    dict.fromkeys([*REPLY_TO.values(), *EVENTS, replies.Error])
)
