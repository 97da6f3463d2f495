"""Choosing a deal, and bringing races and house bots into being."""

import logging
import secrets

from msgspec.structs import replace

import soliracer_seeds
from soliracer_client.protocol.common import Level
from soliracer_engine import GAMES, Rules
from soliracer_engine.shuffle import normalise_seed

from .. import limits
from ..live.peer import Peer
from ..logic.codes import new_race_code, new_secret
from ..logic.races import Deal
from ..refusal import Refusal
from ..site import Site
from ..store import attempts, players, races
from ..store.database import Transaction
from ..store.race_edit import RaceEdit
from ..store.rows import PlayerRow, RaceRow

log = logging.getLogger(__name__)

WINNABLE_WAIT_S = 5.0


async def choose_deal(
    site: Site, peer: Peer, rules: Rules, seed: str | None, winnable: bool, grade: Level | None
) -> Deal:
    if (seed is not None) + winnable + (grade is not None) > 1:
        raise Refusal(
            "bad_message", "Give at most one of seed, winnable and grade: each picks the deal."
        )
    if seed is not None:
        return Deal(normalise_seed(seed), public=True)
    if winnable:
        # A wait holds up the connection's moves and events.
        is_racing = any(room.race.state != "finished" for room in peer.rooms.values())
        return await site.deals.take(rules, wait_s=0 if is_racing else WINNABLE_WAIT_S)
    if grade is None:
        return Deal(new_secret())
    graded = [deal for deal in soliracer_seeds.winnable(rules.game) if deal.grade == grade]
    # A book's lines need no undo.
    if not graded or replace(rules.options, undo=True) != GAMES[rules.game].options:
        raise Refusal(
            "not_found", f"The deal book has no {grade} deal for this game and house rules."
        )
    chosen = secrets.choice(graded)
    return Deal(chosen.seed, public=True, solution=" ".join(chosen.moves), grade=grade)


async def add_race(site: Site, tx: Transaction, race: RaceRow) -> RaceEdit:
    """Insert `race`. The caller's lock must ensure that only its code can be taken."""
    while (edit := await RaceEdit.add(tx, race)) is None:
        race.code = new_race_code()
    site.metrics.races_created.labels(race.mode).inc()
    log.info("Race %s was created: %s, %s", race.code, race.game, race.mode)
    return edit


async def check_can_host(site: Site, tx: Transaction, host: str) -> None:
    most = site.limits.races_per_player
    if most is not None and await races.count_hosted(tx, host) >= most:
        raise Refusal("full", f"You already host {most} unfinished races: finish or leave one.")


async def house_bot_refusal(edit: RaceEdit) -> Refusal | None:
    """Why the race cannot have another house bot, if it cannot."""
    _, of_host = await attempts.count_house_bots(edit.tx, edit.race.host)
    in_race = len(await attempts.house_bots_in(edit.tx, edit.race.code))
    for count, most, where in (
        (in_race, limits.HOUSE_BOTS_PER_RACE, "A race has"),
        (of_host, limits.HOUSE_BOTS_PER_HOST, "One host's unfinished races have"),
    ):
        if count >= most:
            return Refusal("full", f"{where} room for {most} house bots, and all are taken.")
    return None


async def check_house_bots_can_start(edit: RaceEdit) -> None:
    if waiting := len(await attempts.house_bots_in(edit.tx, edit.race.code)):
        started, _ = await attempts.count_house_bots(edit.tx, None)
        if started + waiting > limits.HOUSE_BOTS:
            raise Refusal(
                "full",
                f"This site plays {limits.HOUSE_BOTS} house bots at once: remove yours, or wait.",
            )


async def add_house_bot(edit: RaceEdit, player: str, level: Level, now: int) -> None:
    bot = PlayerRow(
        id=player, name=f"{level.title()} Bot", bot=True, token_hash=None, created_at=now
    )
    await players.add(edit.tx, bot)
    await edit.enter(bot, house=level)
