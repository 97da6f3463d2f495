"""A game's rules in words, from its declaration."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from .building import HOW_TO_BUILD
from .errors import term
from .rules import Rules

_WHAT_MOVES = {
    "card": term("one card at a time"),
    "run": term("a card or a run"),
    "suit-run": term("a card or a run of one suit"),
    "group": term("any face-up card with all that lie on it"),
}
# By whether there are cells, and whether an empty pile counts.
_WHAT_ROOM_MOVES = {
    (False, False): _WHAT_MOVES["card"],
    (True, False): term("a card, or as long a run as the empty cells allow"),
    (False, True): term("a card, or as long a run as the empty piles allow"),
    (True, True): term("a card, or as long a run as the empty cells and piles allow"),
}


class Point(Struct):
    """One sentence of the rules. Like an error, it is translated by its `reason`."""

    reason: str
    message: str
    details: dict[str, Any]


def point(reason: str, sentence: str, **details: Any) -> Point:
    return Point(reason, sentence.format_map(details), details)


def points_of(rules: Rules) -> Iterator[Point]:
    yield from (_clearing if rules.clears else _building)(rules)
    if rules.stock_size and rules.family == "spider":
        yield point(
            "deal_rows", "The stock deals a card onto every pile, but only while no pile is empty."
        )
    elif rules.stock_size:
        yield _draw(rules)
        yield _redeals(rules.options.redeals)
    if not rules.options.undo:
        yield point("no_undo", "No move can be undone.")


def in_words(rules: Rules) -> list[str]:
    """The whole rules, a point at a time."""
    return [it.message for it in points_of(rules)]


def _building(rules: Rules) -> Iterator[Point]:
    if rules.family == "spider":
        yield point(
            "aim_runs",
            "Make {runs} runs of one suit, from King down to Ace. Each leaves the table by itself.",
            runs=rules.cards // 13,
        )
    else:
        yield point(
            "aim_foundations",
            "Get all {cards} cards to the foundations, by suit from Ace to King.",
            cards=rules.cards,
        )
    room = rules.cells > 0, rules.empty_takes == "any"
    what = _WHAT_ROOM_MOVES[room] if rules.moves == "room" else _WHAT_MOVES[rules.moves]
    yield point(
        "build_piles",
        "Build the piles down {how}, moving {what}.",
        how=HOW_TO_BUILD[rules.builds],
        what=what,
    )
    if rules.empty_takes == "any":
        yield point("empty_takes_any", "An empty pile takes any card.")
    elif rules.empty_takes == "none":
        yield point("empty_takes_none", "An empty pile takes no card.")
    elif what == _WHAT_MOVES["card"]:
        yield point("empty_takes_king", "An empty pile takes only a King.")
    else:
        yield point(
            "empty_takes_kings_run", "An empty pile takes only a King, with any cards on it."
        )
    if rules.shifts:
        yield point(
            "piles_shift", "An emptied pile takes the face-up cards of its right-hand neighbour."
        )
    if rules.cells == 1:
        yield point("one_cell", "The cell holds any one card.")
    elif rules.cells:
        yield point("cells", "Each of the {cells} cells holds any one card.", cells=rules.cells)


def _clearing(rules: Rules) -> Iterator[Point]:
    yield point("aim_clear", "Clear all {cards} cards from the table.", cards=rules.winning_score)
    if rules.family == "pyramid":
        if rules.rows:
            yield point("pair_free", "Remove two free cards that add up to 13, or a King alone.")
        else:
            yield point("pair_tops", "Remove two top cards that add up to 13, or a King alone.")
        yield point("card_values", "An Ace counts 1, a Jack 11 and a Queen 12.")
    else:
        if rules.rows:
            yield point(
                "lay_free",
                "Lay a free card on the waste if it is one rank above or below the waste's top.",
            )
        else:
            yield point(
                "lay_top",
                "Lay a top card on the waste if it is one rank above or below the waste's top.",
            )
        if rules.wraps:
            yield point("ranks_wrap", "King and Ace are neighbours.")
        else:
            yield point("ranks_end", "King and Ace are not neighbours.")
    if rules.rows and rules.face_up is None:
        yield point("card_free", "A card is free once the two that overlap it are gone.")
    elif rules.rows:
        yield point(
            "card_turns_up", "A card is free, and turns up, once the two that overlap it are gone."
        )


def _draw(rules: Rules) -> Point:
    draw = rules.options.draw
    if rules.family == "golf" and draw == 1:
        return point("draw_one", "Draw one card from the stock at any time.")
    if rules.family == "golf":
        return point("draw_several", "Draw {draw} cards from the stock at any time.", draw=draw)
    if draw == 1:
        return point(
            "draw_one_to_play",
            "Draw one card from the stock at any time. Only the top card of the waste plays.",
        )
    return point(
        "draw_several_to_play",
        "Draw {draw} cards from the stock at any time. Only the top card of the waste plays.",
        draw=draw,
    )


def _redeals(redeals: int | None) -> Point:
    if redeals is None:
        return point("endless_redeals", "The waste can be turned over as often as you like.")
    if redeals == 0:
        return point("no_redeal", "There is no redeal.")
    if redeals == 1:
        return point("one_redeal", "The waste can be turned over once.")
    if redeals == 2:
        return point("two_redeals", "The waste can be turned over twice.")
    return point("redeals", "The waste can be turned over {redeals:,} times.", redeals=redeals)
