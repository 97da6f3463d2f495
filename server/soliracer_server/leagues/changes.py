"""Telling open pages, on every server, that a league has changed."""

from collections.abc import Sequence

from soliracer_client.protocol import replies

from ..core.notices import Notice
from ..core.site import Site
from ..core.topics import player_topic
from ..db.database import Transaction
from ..races.store.edit import RaceEdit
from . import store as leagues
from .hooks import league_ended
from .rows import LeagueRow


class LeagueEdited(Notice, frozen=True):
    """For the league's followers, and for `players`, whose place in it has changed."""

    league: str
    players: Sequence[str] = ()


def league_topic(league: str) -> str:
    return f"league:{league}"


async def save_league(site: Site, tx: Transaction, before: LeagueRow, after: LeagueRow) -> None:
    await leagues.save(tx, before, after)
    if before.ended_at is None and after.ended_at is not None:
        await site.run(league_ended, tx, after.id)
    await site.notices.publish(tx, LeagueEdited(after.id))


async def tell_followers(site: Site, notice: LeagueEdited) -> None:
    """The event holds no more than the id, so it needs no check of who may still hear it."""
    topics = [league_topic(notice.league), *map(player_topic, notice.players)]
    site.topics.send(topics, replies.LeagueChanged(league=notice.league))


async def note_finished_day(site: Site, edit: RaceEdit) -> None:
    """The season has another day."""
    if edit.race.league and edit.race.day:
        await site.notices.publish(edit.tx, LeagueEdited(edit.race.league))


async def note_void(site: Site, edit: RaceEdit, player: str, voided: bool) -> None:
    if edit.race.league and edit.race.day:
        await site.notices.publish(edit.tx, LeagueEdited(edit.race.league, [player]))
