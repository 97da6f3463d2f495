"""soliracer players: what the operator can do to a player."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer
from rich.table import Column, Table

from ..accounts.links import sign_in_link
from ..app.server import opened
from ..app.settings import Settings
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import CannotOpen, Unavailable
from ..moderation import moderators
from ..players import moderating
from ..players.renaming import rename_player
from ..players.store import PlayerRow
from ..races.store import attempts
from ..talk import lines
from .console import fail, out, run
from .database import DbFlag, database_location

T = TypeVar("T")

ROWS_SHOWN = 50
TRIES = 5
PAUSE_S = 0.2

players = typer.Typer(
    help="Find, rename, sign in, promote, ban or erase a player, while the server goes on.",
    no_args_is_help=True,
)

PlayerId = Annotated[str, typer.Argument(metavar="ID", help="The player's id, as find shows it.")]


def _operate(db: str | None, action: Callable[[Site], Awaitable[T]]) -> T:
    """Run `action` on a database that exists, and again if a busy server kept it from writing."""

    async def patiently() -> T:
        async with opened(Settings(db=database_location(db)), create=False) as site:
            for _ in range(TRIES - 1):
                try:
                    return await action(site)
                except Unavailable:
                    await asyncio.sleep(PAUSE_S)
            return await action(site)

    try:
        return run(patiently())
    except (CannotOpen, Refusal) as error:
        fail(str(error))
    except Unavailable as error:
        fail(f"The database is unavailable: {error}. Run the command again to finish it.")


def _look_up(db: str | None, typed: str, *, or_erased: bool = False) -> PlayerRow:
    return _operate(db, lambda site: moderating.player_with_id(site, typed, or_erased=or_erased))


def _who(player: PlayerRow) -> str:
    return f"{player.own_name} ({player.id})"


def _state(player: PlayerRow) -> str:
    if player.barred_at is None:
        return ""
    return "erased" if player.erased else "banned"


@players.command()
def find(
    name: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]", help="Any part of a name. Without one: the newest."),
    ] = None,
    db: DbFlag = None,
) -> None:
    """List players by name, with their ids."""
    text = " ".join(name or ())

    async def search(site: Site) -> tuple[list[PlayerRow], list[int]]:
        found = await moderating.find(site, text)
        return found, [
            await attempts.count_of_player(site.db, player.id) for player in found[:ROWS_SHOWN]
        ]

    found, race_counts = _operate(db, search)
    if not found:
        fail(f"No player has {text[:40]!r} in their name." if text else "There are no players yet.")
    columns = Column("Id", min_width=14), Column("Name", overflow="fold"), "Kind", "Since"
    table = Table(*columns, Column("Races", justify="right"), "State", box=None, pad_edge=False)
    for player, races in zip(found, race_counts, strict=False):
        since = time.strftime("%Y-%m-%d", time.gmtime(player.created_at // 1000))
        kind = "bot" if player.bot else "human"
        table.add_row(player.id, player.own_name, kind, since, str(races), _state(player))
    out.print(table)
    if len(found) > ROWS_SHOWN:
        out.print(f"And {len(found) - ROWS_SHOWN:,} more.")


@players.command()
def rename(
    player: PlayerId,
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="The new name.")],
    db: DbFlag = None,
) -> None:
    """Change a player's name, in every race, table and record."""
    found = _look_up(db, player)
    typed = " ".join(name)
    new_name = _operate(db, lambda site: rename_player(site, found.id, typed, by_moderator=True))
    _operate(db, lambda site: lines.note_change(site, found.id))
    out.print(f"{_who(found)} is now {new_name}.", soft_wrap=True)


@players.command()
def link(player: PlayerId, db: DbFlag = None) -> None:
    """Print a link that signs a player in once, within a day."""
    found = _look_up(db, player)
    out.print(_operate(db, lambda site: sign_in_link(site, found.id)), soft_wrap=True)


@players.command()
def promote(player: PlayerId, db: DbFlag = None) -> None:
    """Make a player a moderator."""
    found = _look_up(db, player)
    _operate(db, lambda site: moderators.appoint(site, found.id))
    out.print(f"{_who(found)} is a moderator. Their page is /moderation.", soft_wrap=True)


@players.command()
def demote(player: PlayerId, db: DbFlag = None) -> None:
    """Make a moderator an ordinary player again."""
    found = _look_up(db, player)
    _operate(db, lambda site: moderators.dismiss(site, found.id))
    out.print(f"{_who(found)} is not a moderator.", soft_wrap=True)


@players.command("moderators")
def list_moderators(db: DbFlag = None) -> None:
    """List the moderators."""
    names = "\n".join(map(_who, _operate(db, moderators.everyone)))
    out.print(names or "There is no moderator: soliracer players promote ID", soft_wrap=True)


@players.command()
def ban(player: PlayerId, db: DbFlag = None) -> None:
    """Shut a player out, and take them out of their unfinished races."""
    found = _look_up(db, player)
    _operate(db, lambda site: moderating.ban(site, found.id))
    out.print(f"{_who(found)} is banned.", soft_wrap=True)


@players.command()
def unban(player: PlayerId, db: DbFlag = None) -> None:
    """Let a banned player in again."""
    found = _look_up(db, player)
    _operate(db, lambda site: moderating.lift_ban(site, found.id))
    out.print(f"{_who(found)} is not banned.", soft_wrap=True)


@players.command()
def erase(
    player: PlayerId,
    db: DbFlag = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Remove a player's name and token for good. Records keep the moves."""
    found = _look_up(db, player, or_erased=True)
    if not yes:
        if not sys.stdin.isatty():
            fail(f"Erasing {_who(found)} cannot be undone: add --yes to go ahead.")
        typer.confirm(f"Erase {_who(found)} for good?", abort=True)
    _operate(db, lambda site: moderating.erase(site, found.id))
    out.print(f"The player {found.id} is erased. Older backups still hold their name.")
