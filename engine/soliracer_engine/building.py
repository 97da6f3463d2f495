"""The card moves of the games that build, and why the others are refused.

Everything here sees only the view, so no answer can depend on a hidden card. A bot's search may
turn up `??`, a card that it does not know: that has no move, and takes no card.
"""

from collections.abc import Callable

from .cards import DECK, FACE_DOWN, RANK, RED, SUITS, label
from .errors import IllegalMove, term
from .moves import CELL, FOUNDATION, NAMES, WASTE
from .rules import Rules
from .view import Pile, View

EMPTY = ""
"""The top card of an empty pile."""

HOW_TO_BUILD = {
    "same-suit": term("in the same suit"),
    "alternate-colours": term("in alternate colours"),
    "same-colour": term("in the same colour"),
    "any-suit": term("in any suit"),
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
        raise IllegalMove("That card is face down.", reason="card_face_down")
    if target >= CELL:
        if count > 1:
            raise IllegalMove("Only one card at a time can go there.", reason="one_card_there")
        if target == FOUNDATION and rules.family == "foundations":
            suit, height = _FOUNDATION_FOR[top]
            if height in view.foundations[suit]:
                return (top,)
            below = label(DECK[DECK.index(top) - 1])
            raise IllegalMove(
                "{card} cannot go to a foundation: none ends in {below}.",
                reason="no_foundation_fits",
                card=label(top),
                below=below,
            )
        _check_cell(view, source, target)
        return (top,)
    if target == source:
        raise IllegalMove(
            "{card} is already on pile {pile}.",
            reason="already_on_pile",
            card=label(top),
            pile=target + 1,
        )
    if target >= len(tableau):
        raise _no_such_pile(target, view)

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
        raise _count_too_high(source, len(cards), count)
    cards = cards[-count:]
    most_cards, too_many = room(rules, view, not base), 0
    for index, card in enumerate(cards[:1] if count else cards):
        if fits(rules, card, base):
            if len(cards) - index <= most_cards:
                return cards[index:]
            too_many = len(cards) - index
    if too_many:
        raise IllegalMove(
            "{count} cards cannot move together: the empty cells and piles allow {most}.",
            reason="too_little_room",
            count=too_many,
            most=most_cards,
        )
    raise _misfit(rules, cards[:1] if count else cards, base)


def cards_at(view: View, spot: int) -> Pile:
    """A pile, a cell's card or the waste's top card. Raises `IllegalMove` if there is none."""
    if spot == WASTE:
        cards = view.waste[-1:]
    elif spot >= CELL:
        cards = (card,) if (card := _in_cell(view, spot)) else ()
    elif spot < len(view.tableau):
        cards = view.tableau[spot]
    else:
        raise _no_such_pile(spot, view)
    if not cards:
        raise _empty(spot)
    return cards


def _check_cell(view: View, source: int, target: int) -> None:
    if target == FOUNDATION:
        raise IllegalMove(
            "No card goes to a foundation alone: a whole suit leaves by itself.",
            reason="suits_leave_whole",
        )
    if target == WASTE:
        raise IllegalMove("No card can be put on the waste.", reason="waste_takes_none")
    if card := _in_cell(view, target):
        raise IllegalMove(
            "Cell {cell} already holds {card}.",
            reason="cell_taken",
            cell=target - CELL + 1,
            card=label(card),
        )
    if CELL <= source < WASTE:
        raise IllegalMove(
            "A cell's card goes to a pile or a foundation, not to another cell.",
            reason="cell_to_cell",
        )


def _in_cell(view: View, spot: int) -> str | None:
    if spot - CELL >= len(view.cells):
        raise _no_such_cell(spot - CELL + 1, len(view.cells))
    return view.cells[spot - CELL]


def _empty(spot: int) -> IllegalMove:
    if spot == WASTE:
        return IllegalMove("The waste is empty.", reason="waste_empty")
    if spot >= CELL:
        return IllegalMove("Cell {cell} is empty.", reason="cell_empty", cell=spot - CELL + 1)
    return IllegalMove("Pile {pile} is empty.", reason="pile_empty", pile=spot + 1)


def _count_too_high(spot: int, most: int, count: int) -> IllegalMove:
    if spot == WASTE:
        return IllegalMove(
            "Only one card can move from the waste, not {count}.",
            reason="waste_gives_one",
            count=count,
        )
    if spot >= CELL:
        return IllegalMove(
            "Only one card can move from cell {cell}, not {count}.",
            reason="cell_gives_one",
            cell=spot - CELL + 1,
            count=count,
        )
    if most == 1:
        return IllegalMove(
            "Only one card can move from pile {pile}, not {count}.",
            reason="pile_gives_one",
            pile=spot + 1,
            count=count,
        )
    return IllegalMove(
        "Only {most} cards can move from pile {pile}, not {count}.",
        reason="pile_gives_fewer",
        most=most,
        pile=spot + 1,
        count=count,
    )


def _no_such_pile(spot: int, view: View) -> IllegalMove:
    return IllegalMove(
        "There is no pile {pile}: this game has {piles}.",
        reason="no_such_pile",
        pile=spot + 1,
        piles=len(view.tableau),
    )


def _no_such_cell(cell: int, cells: int) -> IllegalMove:
    if not cells:
        return IllegalMove(
            "There is no cell {cell}: this game has none.", reason="no_cells", cell=cell
        )
    return IllegalMove(
        "There is no cell {cell}: this game has {cells}.",
        reason="no_such_cell",
        cell=cell,
        cells=cells,
    )


def _misfit(rules: Rules, cards: Pile, base: str) -> IllegalMove:
    card = label(cards[0])
    if base == EMPTY and rules.empty_takes == "king":
        return IllegalMove(
            "{card} cannot go on an empty pile: only a King can.",
            reason="empty_pile_needs_king",
            card=card,
        )
    if base == EMPTY:
        return IllegalMove(
            "{card} cannot go on an empty pile: no card can.", reason="empty_pile_stays", card=card
        )
    details = {"card": card, "base": label(base), "how": HOW_TO_BUILD[rules.builds]}
    if len(cards) > 1:
        return IllegalMove(
            "No card from {card} down can go on {base}: build down {how}.",
            reason="no_card_fits",
            **details,
        )
    return IllegalMove(
        "{card} cannot go on {base}: build down {how}.", reason="card_does_not_fit", **details
    )
