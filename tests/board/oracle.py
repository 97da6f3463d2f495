"""Whether a useful move is left, by trying every line with the engine. It shares no page code."""

import random
from collections import Counter, deque
from itertools import dropwhile, takewhile

from soliracer_engine import deal

RANKS = "A23456789TJQK"
MOST_SEEDS = 30


def _gains(before, after):
    dealt_row = before.rules.family == "spider" and after.view.stock < before.view.stock
    return after.view.score > before.view.score or after.face_down != before.face_down or dealt_row


def has_useful_move(start, stock_seen, most_positions):
    """Whether a line without undo scores or shows a new card. None if it cannot tell."""
    if start.stock and not stock_seen and start.rules.family != "spider":
        return True
    reached, waiting = set(), deque([start])
    while waiting:
        position = waiting.popleft()
        for move in position.legal_moves():
            after = position.play(move)
            view = after.view
            if _gains(start, after):
                return True
            piles = view.tableau if start.rules.shifts else tuple(sorted(view.tableau))
            key = (
                piles,
                frozenset(Counter(view.cells).items()),
                view.waste,
                after.stock,
                view.redeals,
            )
            if key not in reached:
                reached.add(key)
                waiting.append(after)
        if len(reached) > most_positions:
            return None if _might_gain(start) else False
    return False


def _might_gain(start):
    """For too many lines: as if no move ever covered a card. So only its no can be trusted."""
    rules, view = start.rules, start.view
    like_klondike = rules.moves == "run" and not rules.is_club_variant
    if not like_klondike or view.stock or view.redeals != 0:
        return True
    bases, size = {cards[-1] if cards else "" for cards in view.tableau}, 0

    def fits(card):
        return any(
            RANKS.find(base[0]) == RANKS.find(card[0]) + 1
            and (base[1] in "DH") != (card[1] in "DH")
            if base
            else card[0] == "K"
            for base in bases - {"??"}
        )

    while len(bases) > size:
        size = len(bases)
        for number, cards in enumerate(view.tableau):
            turns_up = rules.shifts and any("??" in others for others in view.tableau[number:])
            for under, card in zip(("??" if turns_up else "", *cards), cards, strict=False):
                if card != "??" and fits(card):
                    bases.add(under)
        bases.update(list(takewhile(fits, reversed(view.waste))))
    free = {*bases, *list(dropwhile(fits, reversed(view.waste)))[:1]} - {""}
    return any(card == "??" or RANKS.find(card[0]) in view.foundations[card[1]] for card in free)


def lost_games(game, options):
    """Seeds, with the moves of a hasty player who, once stalled, tries anything and gives up."""
    for seed in (f"dead-end-{number}" for number in range(MOST_SEEDS)):
        rng, position = random.Random(seed), deal(game, seed, options)
        idle, played = 0, []
        while position.status == "playing" and idle < 80 and (moves := position.legal_moves()):
            gains = [move for move in moves if _gains(position, position.play(move))]
            from_waste = [move for move in moves if move.startswith("w")]
            draws = [move for move in moves if move in "dr"]
            played.append(
                rng.choice(gains or from_waste or (rng.random() < 0.8 and draws) or moves)
            )
            idle = 0 if gains or (draws and position.view.redeals == 0) else idle + 1
            position = position.play(played[-1])
        if position.status != "won":
            yield seed, played
