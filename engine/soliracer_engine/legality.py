"""Which moves are legal, and why a draw, a redeal or an undo is not.

Everything here sees only the view, so no answer can depend on a hidden card.
"""

from . import building, clearing
from .errors import IllegalMove
from .moves import DRAW, REDEAL, WASTE
from .rules import Rules
from .view import View


def legal_moves(rules: Rules, view: View, table: list[str] | None = None) -> list[str]:
    """Every legal move but undo, in a game that is not yet won. The compiled core must equal it.

    `table` is `building.table_moves`, if that is known.
    """
    if rules.clears:
        moves = clearing.card_moves(rules, view)
    else:
        moves = building.loose_moves(rules, view, WASTE, view.waste[-1]) if view.waste else []
        moves = (building.table_moves(rules, view) if table is None else table) + moves
    if not view.stock:
        if view.waste and view.redeals != 0:
            moves.append(REDEAL)
    elif rules.family != "spider" or all(view.tableau):
        moves.append(DRAW)
    return moves


def check_draw(rules: Rules, view: View) -> None:
    if not view.stock:
        if view.waste and view.redeals != 0:
            raise IllegalMove("The stock is empty: redeal the waste.", reason="stock_needs_redeal")
        raise IllegalMove("The stock is empty.", reason="stock_empty")
    if rules.family == "spider" and not all(view.tableau):
        raise IllegalMove(
            "Every pile must have a card before a row is dealt.", reason="row_needs_full_piles"
        )


def check_redeal(view: View) -> None:
    if view.redeals == 0:
        raise IllegalMove("No redeal is left.", reason="no_redeal_left")
    if view.stock:
        raise IllegalMove("A redeal must wait until the stock is empty.", reason="redeal_too_early")
    if not view.waste:
        raise IllegalMove(
            "The waste is empty: there is nothing to redeal.", reason="nothing_to_redeal"
        )


def check_undo(rules: Rules, view: View) -> None:
    if not rules.options.undo:
        raise IllegalMove("Undo is turned off by the house rules.", reason="undo_off")
    if not view.undo:
        raise IllegalMove(
            "There is nothing to undo: a draw, a redeal or a move that turned a card up is final.",
            reason="nothing_to_undo",
        )
