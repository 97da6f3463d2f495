"""`soliracer bot`: a strategy plays on a running server."""

import re
from pathlib import Path
from typing import Annotated

import typer

from soliracer_client import ClientError, StrategyError
from soliracer_client.address import Address, parse_address
from soliracer_client.identities import Identities, IdentityError
from soliracer_client.loading import load_strategy
from soliracer_client.taking_invitations import AT_ONCE
from soliracer_engine import rules_for

from .bot_cup import play_cup
from .bot_runner import Runner
from .bot_strangers import play_quick_races, take_invitations
from .console import fail
from .entrants import player_name, source_of
from .stopping import run_until_stopped


def bot(
    url: Annotated[
        str,
        typer.Argument(
            envvar="SOLIRACER_URL",
            help="The server: ws://…/ws, the page's address, or a link to a race or a league.",
        ),
    ] = "http://127.0.0.1:8765",
    race: Annotated[
        str | None, typer.Option(metavar="CODE", help="The code of the race to join.")
    ] = None,
    strategy: Annotated[
        str,
        typer.Option(
            metavar="BOT", envvar="SOLIRACER_STRATEGY", help="A built-in bot, or FILE.py:NAME."
        ),
    ] = "greedy",
    name: Annotated[
        str | None,
        typer.Option(
            envvar="SOLIRACER_NAME",
            help="The bot's name, which keeps its identity between runs. "
            "The strategy's by default.",
        ),
    ] = None,
    rematch: Annotated[
        bool, typer.Option("--rematch", help="Stay, and play each rematch of the race.")
    ] = False,
    daily: Annotated[
        bool, typer.Option("--daily", help="Play the public daily of --game, every day.")
    ] = False,
    league: Annotated[
        str | None,
        typer.Option(
            metavar="ID|LINK",
            help="Play this league's daily every day: its id or invitation link.",
        ),
    ] = None,
    once: Annotated[
        bool, typer.Option("--once", help="Play today's daily only, and exit.")
    ] = False,
    cup: Annotated[
        str | None, typer.Option(metavar="ID|LINK", help="Enter this cup, and play all its rounds.")
    ] = None,
    stay: Annotated[
        bool, typer.Option("--stay", help="Be listed in lobbies, and take invitations.")
    ] = False,
    at_once: Annotated[
        int | None,
        typer.Option(
            min=1, max=50, metavar="N", help=f"How many races --stay takes. {AT_ONCE} by default."
        ),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Play rated quick races, one after another.")
    ] = False,
    races: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop --quick after this many.")
    ] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=60, metavar="SECONDS", help="About how long a move takes.")
    ] = 0,
    game: Annotated[
        str | None,
        typer.Option(envvar="SOLIRACER_GAME", help="The game to play, where no race fixes it."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", help="The opponent in a new race. greedy by default."),
    ] = None,
    identities: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            envvar="SOLIRACER_IDENTITIES",
            help="The file of bots' tokens. In your data folder by default.",
        ),
    ] = None,
) -> None:
    """Play a strategy in a race on a running server, and print its rank.

    With no race, daily or league to play in, it creates a live race against greedy.
    """
    try:
        target = _target(url, race, league, cup)
        dailies = daily or target.league is not None
        if dailies and target.race is not None:
            fail("Give a race, or else --daily or --league, not both.")
        if rematch and target.race is None:
            fail("--rematch follows a race: give one with --race CODE.")
        if once and not dailies:
            fail("--once goes with --daily or --league.")
        if against is not None and (dailies or target.race is not None):
            fail("--against creates a race, so it does not go with --race, --daily or --league.")
        if stay + quick + bool(dailies or target.race or against) > 1:
            fail("--stay and --quick each find their own races: give one, and no race or league.")
        if target.cup is not None and (stay or quick or dailies or target.race or against):
            fail("A cup has its own races: give no other race, league or opponent with it.")
        if races is not None and not quick:
            fail("--races goes with --quick.")
        if at_once is not None and not stay:
            fail("--at-once goes with --stay.")
        game = None if game is None else rules_for(game).game
        runner = Runner(
            target.url,
            player_name(strategy) if name is None else name,
            load_strategy(strategy),
            Identities(identities and identities.expanduser()),
            source_of(strategy) if name is None else None,
            pace,
        )
        if target.race is not None:
            run_until_stopped(runner.apart_in(target.race).play_race(target.race, rematch))
        elif target.cup is not None:
            run_until_stopped(play_cup(runner.apart_in(target.cup), target.cup))
        elif stay:
            run_until_stopped(take_invitations(runner, game, at_once or AT_ONCE))
        elif quick:
            run_until_stopped(play_quick_races(runner, game, races))
        elif dailies:
            run_until_stopped(runner.play_dailies(target, game, once))
        else:
            against = against or "greedy"
            rival_name = f"{player_name(against)} (sparring)"
            run_until_stopped(runner.spar(game, rival_name, load_strategy(against)))
    except (ClientError, IdentityError, StrategyError) as error:
        fail(str(error))


def _target(url: str, race: str | None, league: str | None, cup: str | None) -> Address:
    """Where to play. A link, as the URL or as any flag, names its server too."""
    if re.fullmatch(r"[A-Z0-9]{6}", url.strip()):
        fail(f"Give a race's code as --race {url.strip()}, and a server as http://HOST:PORT.")
    target = parse_address(url)
    for flag, value in (("race", race), ("league", league), ("cup", cup)):
        if value is not None and "/" in value:
            target = parse_address(value)
            if getattr(target, flag) is None:
                fail(f"--{flag} takes a {flag}'s link, and this one leads to no {flag}.")
    return Address(
        target.url,
        race if race is not None and "/" not in race else target.race,
        league.strip() if league is not None and "/" not in league else target.league,
        target.invite,
        cup.strip().lower() if cup is not None and "/" not in cup else target.cup,
    )
