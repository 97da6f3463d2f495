"""Who may ask what. Each feature states its rules in `tests/FEATURE/roles.py`, as `RULES`.

| Role | In a friends' race | In a private league, and its cup |
| stranger | knows its code | knows its id |
| spectator | watches | has the read-only link |
| player | plays | is a member, and an entrant |
| host | hosts and plays | is a member, and an entrant |
| organiser | knows its code | organises |
| moderator | knows its code | knows its id |
| banned | was a moderator, and may do nothing |
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from soliracer_server.moderation import moderators
from soliracer_server.players import moderating

STRANGER, SPECTATOR, PLAYER, HOST, ORGANISER, MODERATOR = (
    frozenset([role])
    for role in ("stranger", "spectator", "player", "host", "organiser", "moderator")
)
NOBODY = frozenset()
RACERS = PLAYER | HOST
MEMBERS = RACERS | ORGANISER
READERS = MEMBERS | SPECTATOR
ANYONE = READERS | STRANGER | MODERATOR

HOUR_MS = 3_600_000


@dataclass(frozen=True)
class Rule:
    """In a `scene`, the request succeeds for those `allowed`, and the rest get `refusal`.

    A scene is an async function of the `Cast`, and gives the fields of the request. Those in
    `fields` are added, and a function among them is called with the cast and the sender's wire.
    """

    request: str
    allowed: frozenset
    scene: Callable | None = None
    fields: dict = field(default_factory=dict)
    refusal: str = "not_allowed"
    keeps_scene: bool = False
    """It spoils nothing for the next request, which saves setting the scene again."""


def reads(*args, **more):
    return Rule(*args, **more, keeps_scene=True)


def other(cast, wire):
    """The id of a player who is in everything, and has no role."""
    return cast.other.player


class Cast:
    """A connection for each role, as an attribute of that name."""

    def __init__(self, club):
        self.club = club

    async def assemble(self):
        club, site = self.club, self.club.server.site
        for role in (*sorted(ANYONE), "other"):
            setattr(self, role, await club.connect(role))
        self.before_ban = await club.connect("banned")
        for wire in (self.moderator, self.before_ban):
            await moderators.appoint(site, wire.player)
        await moderating.ban(site, self.before_ban.player)


async def lobby(cast, **terms):
    code = await cast.club.lobby(cast.host, cast.player, cast.other, **terms)
    await cast.spectator.ok("watch", race=code)
    return {"race": code}


async def running(cast, **terms):
    race = await lobby(cast, **terms)
    await cast.host.ok("start", **race)
    return race


async def finished(cast, **terms):
    race = await running(cast, **terms)
    for wire in (cast.host, cast.player, cast.other):
        await wire.ok("resign", **race)
    return race


async def league(cast):
    """A scene's `link` is sent by the spectator alone."""
    await cast.club.stock_known_deals(1)
    made = await cast.organiser.ok("create_league", name="Office", game="klondike")
    cast.invitation = made["invite_link"]
    for wire in (cast.host, cast.player, cast.other):
        await wire.ok("join_league", league=made["league"], link=cast.invitation)
    return {"league": made["league"], "link": made["view_link"]}


async def daily(cast):
    """A private league's tournament, which the player without a role has played."""
    made = await league(cast)
    code = (await cast.other.ok("daily", league=made["league"]))["race"]
    await cast.other.ok("start", race=code)
    await cast.other.ok("resign", race=code)
    return {"race": code, "link": made["link"]}


async def past_daily(cast):
    race = await daily(cast)
    cast.club.wait(24 * 3600)
    return race


async def cup(cast, **settings):
    settings = {"name": "Cup", "starts_at": cast.club.now + HOUR_MS, **settings}
    made = (await cast.organiser.ok("create_cup", game="klondike", **settings))["cup"]
    for wire in (cast.host, cast.player, cast.other):
        await wire.ok("join_cup", cup=made)
    return {"cup": made}


async def league_cup(cast, **settings):
    made = await league(cast)
    return await cup(cast, league=made["league"], **settings) | {"link": made["link"]}
