"""The card moves of the games that build, and why the others are refused.

Everything here sees only the view, so no answer can depend on a hidden card. A bot's search may
turn up `??`, a card that it does not know: that has no move, and takes no card.
"""

from collections.abc import Callable

from .cards import DECK, FACE_DOWN, RANK, RED, SUITS, label
from .errors import IllegalMove
from .moves import CELL, FOUNDATION, NAMES, WASTE
from .rules import Rules
from .view import Pile, View

EMPTY = ""
"""The top card of an empty pile."""

HOW_TO_BUILD = {
    "same-suit": "in the same suit",
    "alternate-colours": "in alternate colours",
    "same-colour": "in the same colour",
    "any-suit": "in any suit",
}
_MATCHES: dict[str, Callable[[str, str], bool]] = {
    "same-suit": lambda card, base: card[1] == base[1],
    "alternate-colours": lambda card, base: (card in RED) != (base in RED),
    "same-colour": lambda card, base: (card in RED) == (base in RED),
    "any-suit": lambda card, base: True,
}
# For each way of building, the cards that a card may be put on.
_GOES_ON: dict[str, dict[str, Pile]] = {
    builds: {
        card: tuple(
            base for base in DECK[RANK[card] :: 13] if card[0] != "K" and matches(card, base)
        )
        for card in DECK
    }
    | {FACE_DOWN: ()}
    for builds, matches in _MATCHES.items()
}
# Cards that go on the same cards are of one kind, which is named after the first of those.
_KIND = {
    builds: {card: bases[0] if bases else "K" for card, bases in goes_on.items()}
    for builds, goes_on in _GOES_ON.items()
}
# The kind of card that may be put on a card. An Ace takes none.
_TAKES = {
    builds: dict.fromkeys(goes_on, EMPTY)
    | {base: bases[0] for bases in goes_on.values() for base in bases}
    for builds, goes_on in _GOES_ON.items()
}
# The suit and height of the foundation that takes each card.
_FOUNDATION_FOR = {card: (card[1], RANK[card] - 1) for card in DECK}
_NO_FOUNDATIONS: dict[str, tuple[int, ...]] = dict.fromkeys(SUITS, ())


def fits(rules: Rules, card: str, base: str) -> bool:
    """Whether `card` may be put on a pile whose top is `base`."""
    if base:
        return base in _GOES_ON[rules.builds][card]
    return rules.empty_takes == "any" or (rules.empty_takes == "king" and card[0] == "K")


def _has_only_runs(rules: Rules) -> bool:
    """Where only the top cards were dealt face up, all others were built into runs."""
    return rules.moves == "run" and rules.face_up == 1 and rules.family == "foundations"


def movable(rules: Rules, pile: Pile) -> Pile:
    """The most cards that may leave `pile` together, given room enough."""
    if rules.moves == "card":
        return pile[-1:]
    if rules.moves == "group" or _has_only_runs(rules):
        return pile[pile.count(FACE_DOWN) :]
    goes_on, one_suit = _GOES_ON[rules.builds], rules.moves == "suit-run"
    first = len(pile) - 1
    while first > 0 and pile[first - 1] in goes_on[pile[first]]:
        if one_suit and pile[first - 1][1] != pile[first][1]:
            break
        first -= 1
    return pile[first:]


def room(rules: Rules, view: View, onto_empty: bool) -> int:
    """How many cards the empty cells and piles allow to move together."""
    if rules.moves != "room":
        return rules.cards
    spaces = view.tableau.count(()) - onto_empty if rules.empty_takes == "any" else 0
    return (view.cells.count(None) + 1) << max(spaces, 0)


def table_moves(rules: Rules, view: View) -> list[str]:
    """The moves from the piles and the cells. It runs for most boards: plain loops are fastest."""
    kind_of, takes, tableau = _KIND[rules.builds], _TAKES[rules.builds], view.tableau
    targets: dict[str, tuple[int, ...]] = {}
    spaces: tuple[int, ...] = ()  # The empty piles that take any card.
    for target, pile in enumerate(tableau):
        if pile:
            kind = takes[pile[-1]]
            targets[kind] = targets[kind] + (target,) if kind in targets else (target,)
        else:
            spaces += (target,)
    if spaces and rules.empty_takes != "any":
        targets["K"], spaces = spaces if rules.empty_takes == "king" else (), ()

    moves: list[str] = []
    foundations = view.foundations if rules.family == "foundations" else _NO_FOUNDATIONS
    runs, cells = rules.moves != "card", _empty_cells(view) if view.cells else ()
    only_runs = not spaces and _has_only_runs(rules)
    for names, pile in zip(NAMES, tableau):  # noqa: B905
        if not pile or (top := pile[-1]) == FACE_DOWN:
            continue
        suit, height = _FOUNDATION_FOR[top]
        if height in foundations[suit]:
            moves.append(names[FOUNDATION])
        if not runs or len(pile) == 1 or pile[-2] == FACE_DOWN:
            if kind_of[top] in targets:
                for target in targets[kind_of[top]]:
                    moves.append(names[target])
            if spaces:
                for target in spaces:
                    moves.append(names[target])
        elif only_runs:
            for card in pile[pile.count(FACE_DOWN) :]:
                if kind_of[card] in targets:
                    for target in targets[kind_of[card]]:
                        moves.append(names[target])
        else:
            moves += _run_moves(rules, view, NAMES.index(names), targets, spaces)
        if cells:
            for cell in cells:
                moves.append(names[cell])
    if view.cells:
        for cell, held in enumerate(view.cells, start=CELL):
            moves += loose_moves(rules, view, cell, held) if held else ()
    return moves


def _run_moves(
    rules: Rules,
    view: View,
    source: int,
    targets: dict[str, tuple[int, ...]],
    spaces: tuple[int, ...],
) -> list[str]:
    kind_of, names = _KIND[rules.builds], NAMES[source]
    cards, most_to_space = movable(rules, view.tableau[source]), rules.cards
    if rules.moves == "room":
        cards, most_to_space = cards[-room(rules, view, False) :], room(rules, view, True)
    moves: list[str] = []
    count = len(cards)
    for card in cards:
        found = targets.get(kind_of[card], ())
        for target in found + spaces if spaces and count <= most_to_space else found:
            if target != source:
                name = names[target]
                moves.append(f"{name}:{count}" if name in moves else name)
        count -= 1
    return moves


def loose_moves(rules: Rules, view: View, source: int, card: str) -> list[str]:
    """The moves of the card in a cell, or on top of the waste."""
    if card == FACE_DOWN:
        return []
    names, (suit, height) = NAMES[source], _FOUNDATION_FOR[card]
    moves = [names[FOUNDATION]] if height in view.foundations[suit] else []
    bases, spaces = _GOES_ON[rules.builds][card], []
    for name, pile in zip(names, view.tableau):  # noqa: B905
        if not pile:
            spaces.append(name)
        elif pile[-1] in bases:
            moves.append(name)
    if spaces and fits(rules, card, EMPTY):
        moves += spaces
    if view.cells and source == WASTE:
        moves += [names[cell] for cell in _empty_cells(view)]
    return moves


def _empty_cells(view: View) -> list[int]:
    return [cell for cell, card in enumerate(view.cells, start=CELL) if not card]


def cards_moved(rules: Rules, view: View, source: int, target: int, count: int = 0) -> Pile:
    """The cards that a move carries: `count`, or else the most that fit. Raises `IllegalMove`."""
    tableau = view.tableau
    pile = view.waste[-1:] if source == WASTE else tableau[source] if source < len(tableau) else ()
    pile = pile or cards_at(view, source)
    if (top := pile[-1]) == FACE_DOWN:
        raise IllegalMove("That card is face down.")
    if target >= CELL:
        if count > 1:
            raise IllegalMove("Only one card at a time can go there.")
        if target == FOUNDATION and rules.family == "foundations":
            suit, height = _FOUNDATION_FOR[top]
            if height in view.foundations[suit]:
                return (top,)
            below = label(DECK[DECK.index(top) - 1])
            raise IllegalMove(f"{label(top)} cannot go to a foundation: none ends in {below}.")
        _check_cell(view, source, target)
        return (top,)
    if target == source:
        raise IllegalMove(f"{label(top)} is already on pile {target + 1}.")
    if target >= len(tableau):
        raise _no_such("pile", target, len(tableau))

    base = tableau[target][-1] if tableau[target] else EMPTY
    # In a run, no other card fits where the top one does.
    if not count and base in _GOES_ON[rules.builds][top] and rules.moves != "group":
        return (top,)
    cards = (top,) if rules.moves == "card" else movable(rules, pile)
    if not count and rules.moves != "room":
        goes_on = _GOES_ON[rules.builds]
        for index, card in enumerate(cards):
            if base in goes_on[card] if base else fits(rules, card, base):
                return cards[index:]
    return _counted(rules, view, source, cards, base, count)


def _counted(rules: Rules, view: View, source: int, cards: Pile, base: str, count: int) -> Pile:
    """Those of the movable `cards` that a count, or the room, lets go onto `base`."""
    if count > len(cards):
        most = "one card" if len(cards) == 1 else f"{len(cards)} cards"
        raise IllegalMove(f"Only {most} can move from {_name(source)}, not {count}.")
    cards = cards[-count:]
    most_cards, too_many = room(rules, view, not base), 0
    for index, card in enumerate(cards[:1] if count else cards):
        if fits(rules, card, base):
            if len(cards) - index <= most_cards:
                return cards[index:]
            too_many = len(cards) - index
    if too_many:
        raise IllegalMove(
            f"{too_many} cards cannot move together: the empty cells and piles allow {most_cards}."
        )
    raise IllegalMove(_misfit(rules, cards[:1] if count else cards, base))


def cards_at(view: View, spot: int) -> Pile:
    """A pile, a cell's card or the waste's top card. Raises `IllegalMove` if there is none."""
    if spot == WASTE:
        cards = view.waste[-1:]
    elif spot >= CELL:
        cards = (card,) if (card := _in_cell(view, spot)) else ()
    elif spot < len(view.tableau):
        cards = view.tableau[spot]
    else:
        raise _no_such("pile", spot, len(view.tableau))
    if not cards:
        raise IllegalMove(f"{_name(spot).capitalize()} is empty.")
    return cards


def _check_cell(view: View, source: int, target: int) -> None:
    if target == FOUNDATION:
        raise IllegalMove("No card goes to a foundation alone: a whole suit leaves by itself.")
    if target == WASTE:
        raise IllegalMove("No card can be put on the waste.")
    if card := _in_cell(view, target):
        raise IllegalMove(f"{_name(target).capitalize()} already holds {label(card)}.")
    if CELL <= source < WASTE:
        raise IllegalMove("A cell's card goes to a pile or a foundation, not to another cell.")


def _in_cell(view: View, spot: int) -> str | None:
    if spot - CELL >= len(view.cells):
        raise _no_such("cell", spot - CELL, len(view.cells))
    return view.cells[spot - CELL]


def _name(spot: int) -> str:
    if spot == WASTE:
        return "the waste"
    return f"cell {spot - CELL + 1}" if spot >= CELL else f"pile {spot + 1}"


def _no_such(kind: str, index: int, count: int) -> IllegalMove:
    return IllegalMove(f"There is no {kind} {index + 1}: this game has {count or 'none'}.")


def _misfit(rules: Rules, cards: Pile, base: str) -> str:
    if base == EMPTY:
        why = "only a King can" if rules.empty_takes == "king" else "no card can"
        return f"{label(cards[0])} cannot go on an empty pile: {why}."
    how = f"build down {HOW_TO_BUILD[rules.builds]}"
    if len(cards) > 1:
        return f"No card from {label(cards[0])} down can go on {label(base)}: {how}."
    return f"{label(cards[0])} cannot go on {label(base)}: {how}."
