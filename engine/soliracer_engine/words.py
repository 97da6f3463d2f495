"""A game's rules in words, from its declaration."""

from .building import HOW_TO_BUILD
from .rules import Rules

_WHAT_MOVES = {
    "card": "one card at a time",
    "run": "a card or a run",
    "suit-run": "a card or a run of one suit",
    "group": "any face-up card with all that lie on it",
    "room": "a card, or as long a run as the empty {} allow",
}
_TIMES = {1: "once", 2: "twice"}


def in_words(rules: Rules) -> list[str]:
    """The whole rules, a point at a time."""
    lines = (_clearing if rules.clears else _building)(rules) + _stock(rules)
    return lines if rules.options.undo else [*lines, "No move can be undone."]


def _building(rules: Rules) -> list[str]:
    aim = f"Get all {rules.cards} cards to the foundations, by suit from Ace to King."
    if rules.family == "spider":
        aim = (
            f"Make {rules.cards // 13} runs of one suit, from King down to Ace. "
            "Each leaves the table by itself."
        )
    helps = {"cells": rules.cells > 0, "piles": rules.empty_takes == "any"}
    spaces = " and ".join(kind for kind in helps if helps[kind])
    moves = "card" if rules.moves == "room" and not spaces else rules.moves
    king = "only a King" if moves == "card" else "only a King, with any cards on it"
    takes = {"any": "any card", "king": king, "none": "no card"}[rules.empty_takes]
    lines = [
        aim,
        f"Build the piles down {HOW_TO_BUILD[rules.builds]}, "
        f"moving {_WHAT_MOVES[moves].format(spaces)}.",
        f"An empty pile takes {takes}.",
    ]
    if rules.shifts:
        lines.append("An emptied pile takes the face-up cards of its right-hand neighbour.")
    if rules.cells:
        cells = "The cell" if rules.cells == 1 else f"Each of the {rules.cells} cells"
        lines.append(f"{cells} holds any one card.")
    return lines


def _clearing(rules: Rules) -> list[str]:
    lines = [f"Clear all {rules.winning_score} cards from the table."]
    card = "free card" if rules.rows else "top card"
    if rules.family == "pyramid":
        lines.append(f"Remove two {card}s that add up to 13, or a King alone.")
        lines.append("An Ace counts 1, a Jack 11 and a Queen 12.")
    else:
        lines.append(f"Lay a {card} on the waste if it is one rank above or below the waste's top.")
        lines.append(f"King and Ace are {'' if rules.wraps else 'not '}neighbours.")
    if rules.rows:
        turns = "" if rules.face_up is None else ", and turns up,"
        lines.append(f"A card is free{turns} once the two that overlap it are gone.")
    return lines


def _stock(rules: Rules) -> list[str]:
    if not rules.stock_size:
        return []
    if rules.family == "spider":
        return ["The stock deals a card onto every pile, but only while no pile is empty."]
    draw, redeals = rules.options.draw, rules.options.redeals
    line = f"Draw {'one card' if draw == 1 else f'{draw} cards'} from the stock at any time."
    if rules.family != "golf":
        line += " Only the top card of the waste plays."
    if redeals == 0:
        return [line, "There is no redeal."]
    often = "as often as you like" if redeals is None else _TIMES.get(redeals, f"{redeals:,} times")
    return [line, f"The waste can be turned over {often}."]
