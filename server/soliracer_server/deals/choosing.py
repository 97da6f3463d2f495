"""From what somebody asks for to a deal."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

import soliracer_seeds
from soliracer_client.protocol.common import Level
from soliracer_engine import GAMES, Rules
from soliracer_engine.shuffle import normalise_seed

from ..core.codes import new_secret
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from .stock import DealStock


class Deal(NamedTuple):
    seed: str
    public: bool = False
    solution: str | None = None
    grade: Level | None = None


class DealChoice(NamedTuple):
    """By default, any secret deal."""

    seed: str | None = None
    winnable: bool = False
    grade: Level | None = None
    scheduled: bool = False
    """It is for a daily or a cup's round, which may take the winnable deals that are reserved."""

    def check(self) -> None:
        if (self.seed is not None) + self.winnable + (self.grade is not None) > 1:
            raise Refusal(
                "bad_message",
                "several_deal_choices",
                "Give at most one of seed, winnable and grade: each picks the deal.",
            )


async def choose_deal(site: Site, tx: Transaction, rules: Rules, choice: DealChoice) -> Deal:
    """A winnable deal leaves the stock only if `tx` commits. See also `DealStock.require`."""
    if choice.seed is not None:
        return Deal(normalise_seed(choice.seed), public=True)
    if choice.winnable:
        seed, solution = await site.get(DealStock).take(tx, rules, choice.scheduled)
        return Deal(seed, solution=solution)
    if choice.grade is None:
        return Deal(new_secret())
    graded = [deal for deal in soliracer_seeds.winnable(rules.game) if deal.grade == choice.grade]
    # A book's lines need no undo.
    if not graded or replace(rules.options, undo=True) != GAMES[rules.game].options:
        raise Refusal(
            "not_found",
            "no_graded_deal",
            "The deal book has no {grade} deal for this game and house rules.",
            grade=choice.grade,
        )
    chosen = secrets.choice(graded)
    return Deal(chosen.seed, public=True, solution=" ".join(chosen.moves), grade=choice.grade)
