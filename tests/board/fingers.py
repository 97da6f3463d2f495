"""The inputs with which somebody who has read Help makes a move. It asks the engine alone."""

from typing import NamedTuple

from msgspec.structs import replace

from soliracer_engine import Position


class Input(NamedTuple):
    """A `tap` or a `double` tap on a card, a `drag` of it to `target`, or `undo`."""

    kind: str
    pile: str
    index: int = -1
    target: str = ""


def cards_in(view, pile):
    return view.waste if pile == "w" else view.tableau[int(pile[1:]) - 1]


def carried(position, move):
    """How many cards a move takes along."""
    target = move.split("-")[1]
    if target == "f":
        return 1
    rules = replace(position.rules, shifts=False)
    after = Position(rules, position.view, position.face_down, position.stock).play(move)
    return len(cards_in(after.view, target)) - len(cards_in(position.view, target))


def inputs_for(position, move, style):
    """By `drags`, or by `taps` wherever a tap can say it."""
    if move == "u":
        return [Input("undo", "")]
    if move in "dr":
        return [Input("tap", "s")]
    view, (source, target) = position.view, move.split("-")
    count = carried(position, move)
    index = len(cards_in(view, source)) - count
    drag = Input("drag", source, index, "fS0" if target == "f" else target)
    places = [
        other.split("-")[1]
        for other in position.legal_moves()
        if other.startswith(f"{source}-") and carried(position, other) == count
    ]
    built = [place for place in places if place == "f" or cards_in(view, place)]
    if cards_in(view, source)[index][0] == "A":
        built = ["f"]
    if style == "drags":
        return [drag]
    if len(built) > 1 and target == "f":
        return [Input("double", source, index)]
    if len(built) > 1:
        return [Input("tap", source, index), Input("tap", target)]
    return [Input("tap", source, index) if (built or places)[0] == target else drag]
