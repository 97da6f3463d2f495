"""The inputs with which somebody who has read Help makes a move. It asks the engine alone."""

from typing import NamedTuple

from soliracer_engine.building import cards_moved
from soliracer_engine.moves import read_move


class Input(NamedTuple):
    """A `tap` or a `double` tap on a card, a `drag` of it to `target`, or `undo`."""

    kind: str
    pile: str
    index: int = -1
    target: str = ""


def parts_of(move):
    route, _, count = move.partition(":")
    return *route.split("-"), int(count or 0)


def cards_in(view, pile):
    if pile[0] == "c":
        return tuple(filter(None, [view.cells[int(pile[1:]) - 1]]))
    return view.waste if pile == "w" else view.tableau[int(pile[1:]) - 1]


def carried(position, move):
    """How many cards a move takes along."""
    return len(cards_moved(position.rules, position.view, *read_move(move)))


def _clearing_inputs(position, source, target, style):
    if style == "drags":
        onto = "w" if position.rules.family == "golf" else target
        return [Input("drag", source, -1, onto)]
    return [Input("tap", pile) for pile in (source, target) if pile != "f"]


def inputs_for(position, move, style):
    """By `drags`, or by `taps` wherever a tap can say it."""
    if move == "u":
        return [Input("undo", "")]
    if move in "dr":
        return [Input("tap", "s")]
    rules, view, (source, target, _) = position.rules, position.view, parts_of(move)
    if rules.clears:
        return _clearing_inputs(position, source, target, style)
    count = carried(position, move)
    index = len(cards_in(view, source)) - count
    drag = Input("drag", source, index, "fS0" if target == "f" else target)
    if style == "drags":
        return [drag]
    card = cards_in(view, source)[index]
    places = [
        parts_of(other)[1]
        for other in position.legal_moves()
        if other.startswith(f"{source}-") and carried(position, other) == count
    ]
    built = [place for place in places if place == "f" or cards_in(view, place)]
    if rules.moves == "suit-run":
        built = [it for it in built if it == "f" or cards_in(view, it)[-1][1] == card[1]] or built
    if card[0] == "A" and "f" in places:
        built = ["f"]
    if len(built) > 1 and target == "f":
        return [Input("double", source, index)]
    if len(built) > 1:
        return [Input("tap", source, index), Input("tap", target)]
    cells = [place for place in places if place[0] == "c"]
    return [Input("tap", source, index) if (built or cells or places)[0] == target else drag]


def overlap(a, b):
    return all(
        min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 0.5
        for at, size in (("x", "width"), ("y", "height"))
    )
