"""A beam search with one layer for each draw.

Boards in a layer have seen equally much of the stock, so their costs compare fairly. Within a
layer the search is best first; the cheapest boards that it meets draw, and form the next layer.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush, nsmallest
from operator import itemgetter
from typing import TypeAlias

from ..notation import DRAW, FOUNDATION, NAMES, REDEAL, WASTE
from ..position import Position
from .board import EMPTY, Board, bases_of, board_of, face_up, shift, turned_up
from .costs import PileCosts, Taste

_BOARDS_PER_CALL = 32
# How many boards a layer visits for each one that it keeps.
_EFFORT = 4
# Once the stock has run out for good, one layer has to finish the game.
_ENDGAME_EFFORT = 60

Line: TypeAlias = "tuple[Line, str] | None"
Node = tuple[int, Board, Line]
Move = tuple[int, int, int, int]
"""The change in cost, the source, the target and the number of cards."""


class _Over(Exception):
    """The game is won, or the caller has had enough."""


class Search:
    """Remembers the best line over any number of runs."""

    def __init__(self, position: Position, keep_going: Callable[[], bool]) -> None:
        self.best_score = position.view.score
        self._best: Line = None
        self._rules = position.rules
        self._start = board_of(position)
        self._bases = bases_of(position.rules)
        self._builders = [
            tuple(other for other in range(52) if card in self._bases[other]) for card in range(52)
        ]
        self._keep_going = keep_going
        self._visits = 0
        self._pruned = False

    def best_line(self) -> list[str]:
        moves, line = [], self._best
        while line:
            line, move = line
            moves.append(move)
        return moves[::-1]

    def run(self, width: int, taste: Taste) -> bool:
        """Search once, and say whether a wider search could do better."""
        self._pile_cost = PileCosts(taste.tableau, self._bases)
        self._waste_cost = PileCosts(taste.waste, self._bases)
        self._pruned = False
        try:
            self._sweep(width)
        except _Over:
            return False
        return self._pruned

    def _sweep(self, width: int) -> None:
        _, waste, stock, _, _ = self._start
        # With redeals there is always another layer: give up after two passes without a gain.
        patience = 2 * ((len(waste) + len(stock)) // self._rules.options.draw + 2)
        beam: list[Node] = [(self._cost(self._start), self._start, None)]
        drawn: set[object] = set()
        fewest, idle = None, 0
        while beam and idle < patience:
            met = self._explore(beam, width)
            fresh = [(node[0], key, node) for key, node in met.items() if key not in drawn]
            self._pruned |= len(fresh) > width
            beam = []
            for _, key, node in nsmallest(width, fresh, key=itemgetter(0)):
                drawn.add(key)
                beam += self._draw(node)
            left = min((self._to_do(board) for _, board, _ in beam), default=0)
            fewest, idle = (left, 0) if fewest is None or left < fewest else (fewest, idle + 1)
        self._pruned |= bool(beam)

    def _to_do(self, board: Board) -> int:
        piles, waste, stock, _, _ = board
        return sum(2 * len(pile) - len(face_up(pile)) for pile in piles) + 2 * len(waste + stock)

    def _cost(self, board: Board) -> int:
        piles, waste, stock, _, redeals = board
        cost = sum(map(self._pile_cost.__getitem__, piles)) + self._waste_cost[waste]
        return cost if redeals == 0 and not stock else cost + self._waste_cost[stock]

    def _draw(self, node: Node) -> Iterator[Node]:
        _, (piles, waste, stock, home, redeals), line = node
        if not stock:
            if not waste or redeals == 0:
                return
            waste, stock, line = b"", waste, (line, REDEAL)
            redeals = redeals and redeals - 1
        count = self._rules.options.draw
        board = piles, waste + stock[:count], stock[count:], home, redeals
        yield self._cost(board), board, (line, DRAW)

    def _explore(self, beam: list[Node], width: int) -> dict[object, Node]:
        """The boards met between one draw and the next, each under a key that its twins share."""
        in_order = self._rules.shifts
        met: dict[object, Node] = {}
        passed: set[object] = set()
        # A move is made only when it leaves the heap, which most never do.
        heap: list[tuple[int, int, Board, Line, Move]] = []
        waiting, pushes = beam[::-1], 0
        cheapest, (_, waste, stock, _, redeals), _ = beam[0]
        last = not stock and (redeals == 0 or not waste)
        budget = width * (_ENDGAME_EFFORT if last else _EFFORT)
        while waiting or (heap and budget):
            if waiting:
                cost, board, line = waiting.pop()
            else:
                cost, _, board, line, move = heappop(heap)
                board, line = self._play(board, move), (line, NAMES[move[1]][move[2]])
            piles = board[0]
            key = (piles if in_order else tuple(sorted(piles)), board[1], board[2])
            if key in passed:
                continue
            passed.add(key)
            self._visit(board, line)
            moves, forced = self._moves(board)
            if not forced:
                met[key] = cost, board, line
                if cost < cheapest:
                    cheapest = cost
                elif not waiting:
                    budget -= 1
            for move in moves:
                pushes -= 1
                heappush(heap, (cost + move[0], pushes, board, line, move))
        self._pruned |= bool(heap)
        return met

    def _visit(self, board: Board, line: Line) -> None:
        score = sum(board[3])
        if score > self.best_score:
            self.best_score, self._best = score, line
        if score == self._rules.cards:
            raise _Over
        self._visits += 1
        if self._visits % _BOARDS_PER_CALL == 0 and not self._keep_going():
            raise _Over

    def _moves(self, board: Board) -> tuple[list[Move], bool]:
        """The moves worth trying, and whether one is so plainly good that it is the only one."""
        piles, waste, _, home, _ = board
        rules, bases, costs = self._rules, self._bases, self._pile_cost
        runs, decks = rules.moves_runs, rules.decks
        piles_by_top: dict[int, list[int]] = {}
        for target, pile in enumerate(piles):
            piles_by_top.setdefault(pile[-1] if pile else EMPTY, []).append(target)
        if EMPTY in piles_by_top and not rules.shifts:
            del piles_by_top[EMPTY][1:]

        moves = []
        for source, pile in (*enumerate(piles), (WASTE, waste)):
            if not pile:
                continue
            top = pile[-1]
            own = self._waste_cost if source == WASTE else costs
            if top % 13 == 0 or home[top - 1] > home[top]:
                move = (own[turned_up(pile[:-1])] - own[pile], source, FOUNDATION, 1)
                # Taking a card from the waste changes which cards a draw of three shows next time.
                if (source != WASTE or rules.options.draw == 1) and all(
                    home[builder] == decks for builder in self._builders[top]
                ):
                    return [move], True
                moves.append(move)
            count = len(face_up(pile)) if runs and source != WASTE else 1
            while count:
                for base in bases[pile[-count]]:
                    if base not in piles_by_top:
                        continue
                    if base == EMPTY and count == len(pile) and own is costs and not rules.shifts:
                        continue
                    saved = own[pile] - own[turned_up(pile[:-count])]
                    for target in piles_by_top[base]:
                        onto = piles[target]
                        change = costs[onto + pile[-count:]] - costs[onto] - saved
                        moves.append((change, source, target, count))
                count -= 1
        return moves, False

    def _play(self, board: Board, move: Move) -> Board:
        before, waste, stock, home, redeals = board
        _, source, target, count = move
        piles = list(before)
        if source == WASTE:
            cards, waste = waste[-1:], waste[:-1]
        else:
            cards, piles[source] = piles[source][-count:], turned_up(piles[source][:-count])
        if target == FOUNDATION:
            card = cards[0]
            home = b"%b%c%b" % (home[:card], home[card] + 1, home[card + 1 :])
        else:
            piles[target] += cards
        if self._rules.shifts and source != WASTE:
            shift(piles, source)
        return tuple(piles), waste, stock, home, redeals
