"""Whether a useful move is left, by trying every line with the engine. It shares no page code."""

import random
from collections import deque

from soliracer_engine import deal


def has_useful_move(start, stock_seen, most_positions):
    """Whether a line without undo scores or shows a new card. None if there are too many lines."""
    if start.stock and not stock_seen:
        return True
    reached, waiting = set(), deque([start])
    while waiting:
        position = waiting.popleft()
        for move in position.legal_moves():
            after = position.play(move)
            view = after.view
            if view.score > start.view.score or after.face_down != start.face_down:
                return True
            piles = view.tableau if start.rules.shifts else tuple(sorted(view.tableau))
            key = (piles, view.waste, after.stock, view.redeals)
            if key not in reached:
                reached.add(key)
                waiting.append(after)
        if len(reached) > most_positions:
            return None
    return False


def simple_game(game, seed, options):
    """The moves of a hasty player, who never comes back to a position, until they run out."""
    rng, position = random.Random(seed), deal(game, seed, options)
    reached, idle = set(), 0
    while position.status == "playing" and idle < 120:
        moves = position.legal_moves()
        rng.shuffle(moves)
        moves.sort(key=lambda move: (not move.endswith("f"), move in "dr"))
        for move in moves:
            after = position.play(move)
            key = (tuple(sorted(after.view.tableau)), after.view.waste)
            if move in "dr" or key not in reached:
                break
        else:
            return
        reached.add(key)
        useful = after.view.score > position.view.score or after.face_down != position.face_down
        idle = 0 if useful or (move == "d" and after.view.redeals == 0) else idle + 1
        position = after
        yield move
