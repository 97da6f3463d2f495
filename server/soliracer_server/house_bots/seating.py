"""Putting house bots into races, within their limits."""

from itertools import count

from soliracer_client.protocol import requests
from soliracer_client.protocol.common import HouseLevel
from soliracer_client.protocol.replies import Race

from ..core import codes, limits
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..players import store as players
from ..races import lifecycle
from ..races.access import find_room
from ..races.editing import editing
from ..races.store import attempts
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from .playing import HouseBots


async def add_bot(site: Site, peer: Peer, request: requests.AddBot) -> Race:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    bot = codes.id_from(f"{room.code} {request.key}") if request.key else codes.new_id()
    async with editing(site, room.code) as edit:
        lifecycle.check_host(edit.race, me)
        if await attempts.get(edit.tx, room.code, bot) is None:
            if edit.race.mode != "live":
                raise Refusal(
                    "not_allowed", "house_bots_only_live", "House bots play in live races only."
                )
            lifecycle.check_entry(edit.race, None, site.now())
            if refusal := await house_bot_refusal(edit):
                raise refusal
            await add_house_bot(edit, bot, request.level, site.now())
    return room.race_message(me)


async def house_bot_refusal(edit: RaceEdit) -> Refusal | None:
    """Why the race cannot have another house bot, if it cannot."""
    of_host = await attempts.count_house_bots_of(edit.tx, edit.race.host)
    in_race = len(await attempts.house_seats(edit.tx, edit.race.code))
    if in_race >= limits.HOUSE_BOTS_PER_RACE:
        return Refusal(
            "full",
            "race_full_of_house_bots",
            "A race has room for {most} house bots, and all are taken.",
            most=limits.HOUSE_BOTS_PER_RACE,
        )
    if of_host >= limits.HOUSE_BOTS_PER_HOST:
        return Refusal(
            "full",
            "host_full_of_house_bots",
            "One host's unfinished races have room for {most} house bots, and all are taken.",
            most=limits.HOUSE_BOTS_PER_HOST,
        )
    return None


async def free_house_seats(db: Reader) -> int:
    return max(0, limits.HOUSE_BOTS - await attempts.count_started_house_bots(db))


async def check_house_bots_can_start(site: Site, edit: RaceEdit) -> None:
    waiting = len(await attempts.house_seats(edit.tx, edit.race.code))
    if not waiting:
        return
    if waiting > await free_house_seats(edit.tx):
        raise Refusal(
            "full",
            "site_full_of_house_bots",
            "This site plays {most} house bots at once: remove yours, or wait.",
            most=limits.HOUSE_BOTS,
        )
    await site.get(HouseBots).play_in(edit)


async def seat_to_start(site: Site, edit: RaceEdit, levels: list[HouseLevel]) -> None:
    """As many as the site has room for, in a race that the server itself is about to start."""
    seated = levels[: await free_house_seats(edit.tx)]
    for level in seated:
        await add_house_bot(edit, codes.new_id(), level, site.now())
    if seated:
        await site.get(HouseBots).play_in(edit)


async def add_house_bot(edit: RaceEdit, player: str, level: HouseLevel, now: int) -> None:
    taken = {seat.name for seat in await attempts.house_seats(edit.tx, edit.race.code)}
    names = (f"{level.title()} Bot {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if name not in taken)
    await players.add_house_bot(edit.tx, player, name, now)
    bot = await players.get(edit.tx, player)
    assert bot is not None
    await edit.enter(bot, house=level)


async def seat_in_rematch(site: Site, old: RaceRow, new: RaceEdit) -> None:
    for bot in await attempts.house_seats(new.tx, old.code):
        if bot.house and await house_bot_refusal(new) is None:
            await add_house_bot(new, codes.new_id(), bot.house, site.now())
