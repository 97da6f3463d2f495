"""When `master` searches, and how much of the line that it finds it plays."""

from ...cards import FACE_DOWN
from ...moves import DRAW, NAMES, REDEAL, WASTE
from ...position import Position
from ...rules import Rules
from ...solver import WORK_PER_SECOND, solve_within
from ..evaluations import evaluation_for
from ..haste import haste_of
from ..judgement import fitted_kind
from ..lookahead import moves_via_spaces
from ..planner import Effort, Planner, is_plenty
from ..turn import Turn
from .judge import Judge
from .layout import Layout, layout_of
from .runs import RunsJudge
from .sampling import Sampler
from .search import Line, Search
from .single_cards import SingleCardsJudge

# For each file of weights: the judge, the steps of a search, and those of the last before giving
# up. Counting steps, not time, makes scores repeat on any machine.
_STYLES: dict[str, tuple[type[Judge], int, int]] = {
    "forty-thieves-3": (SingleCardsJudge, 3000, 6000),
    "triple-left": (RunsJudge, 60, 480),
    "triple-left-classic": (RunsJudge, 100, 800),
    "klondike": (RunsJudge, 200, 1600),
}
_GENERAL = Effort(1500, 6000, far_sighted=True)
_SPIDER = Effort(2500, 6000)
_HURRIED = Effort(200, 800)
# Less where the solver is not compiled, or a hint would take a quarter of a minute.
_SOLVER_WORK = min(4000, 2 * WORK_PER_SECOND)
_MOST_FAILED_SOLVES = 3


class Master(Planner):
    """Searches the known cards, and plays no more of the best line than it must to see a new one.

    It resigns when the stock has nothing new to show, and it finds no line that makes progress.
    """

    def __init__(self, most_moves: int | None = None, *, looks_first: bool = True) -> None:
        super().__init__(most_moves)
        self._looks_first = looks_first
        self._saw_the_deal = False
        self._failed_solves = 0
        self._sampler = Sampler()

    def _think(self, board: Turn, position: Position) -> list[str]:
        if haste := haste_of(position, board.seq, self._most_moves):
            return self._look_ahead(board, position, haste, _HURRIED)
        if fitted_kind(position.rules):
            return self._fitted_line(board, position)
        if line := self._solved(position):
            return line
        if position.rules.clears:
            return self._sampler.best_line(position, self._turn_stock(board))
        effort = _SPIDER if position.rules.family == "spider" else _GENERAL
        return self._look_ahead(board, position, evaluation_for(position.rules), effort)

    def _solved(self, position: Position) -> list[str]:
        """Once no card is hidden from the player, the solver may have it."""
        hidden = any(position.face_down) or FACE_DOWN in position.stock
        if hidden or self._failed_solves >= _MOST_FAILED_SOLVES:
            return []
        solution = solve_within(position, _SOLVER_WORK)
        self._failed_solves += not solution.won
        return list(solution.moves) if solution.won or position.rules.clears else []

    def _fitted_line(self, board: Turn, position: Position) -> list[str]:
        # Where a space takes any card, a whole stock in reach only tempts it to fill them all.
        plenty = position.rules.moves == "run" and is_plenty(position.view.redeals)
        whole_stock = plenty and FACE_DOWN not in position.stock
        # A look through the stock is free. But a new instance for each move would never
        # get to the end of looking.
        self._saw_the_deal |= board.seq == 0
        if plenty and not whole_stock and self._saw_the_deal and self._looks_first:
            return [DRAW]

        rules, start = position.rules, layout_of(position, whole_stock)
        weights = _weights_for(rules, whole_stock)
        judge_type, steps, last_steps = _STYLES[weights]
        judge = judge_type(rules, start, whole_stock, weights)
        turn = None if whole_stock else self._turn_stock(board)
        last_chance = not (whole_stock or turn or any(judge.unseen))
        line = None if last_chance else Search(judge).best_line(steps, must_progress=not turn)
        line = line or Search(judge).best_line(last_steps, must_progress=True)
        if not line:
            return []
        while line.before and (line.before.turns_up or (turn == DRAW and _can_wait(line, start))):
            line = line.before
        moves = _without_detour(position, _moves(rules, line))
        if turn == DRAW and not line.turns_up:
            return [*moves, DRAW]
        return moves or ([turn] if turn else [])


def _weights_for(rules: Rules, whole_stock: bool) -> str:
    """The weights of the game that is most like this one, under its house rules."""
    if rules.moves == "card":
        return "forty-thieves-3"
    if not whole_stock:
        return "triple-left-classic"
    return "klondike" if rules.decks == 1 else "triple-left"


def _can_wait(line: Line, start: Layout) -> bool:
    """Whether the last step is as good after the draw, when one more card is known."""
    assert line.before
    return not (
        line.turns_up
        or line.source == WASTE
        or line.layout.tableau.count(b"") > start.tableau.count(b"")
    )


def _moves(rules: Rules, line: Line) -> list[str]:
    moves: list[str] = []
    while line.before:
        moves[:0] = _moves_of_step(rules, line.before.layout, line.source, line.at, line.target)
        line = line.before
    return moves


def _without_detour(start: Position, moves: list[str]) -> list[str]:
    """Asked halfway through carrying a run, a search puts it back together and starts again."""
    position, detour = start, 0
    for played, move in enumerate(moves, 1):
        position = position.play(move)
        if position.view.waste != start.view.waste:
            break
        if position.view.tableau == start.view.tableau:
            detour = played
    return moves[detour:]


def _moves_of_step(rules: Rules, layout: Layout, source: int, at: int, target: int) -> list[str]:
    if source == WASTE:
        turns, drawn, size = [], layout.drawn, len(layout.talon)
        while drawn != at + 1:
            turns.append(DRAW if drawn < size else REDEAL)
            drawn = min(drawn + rules.options.draw, size) if drawn < size else 0
        return [*turns, NAMES[source][target]]
    if rules.moves == "run":
        return [NAMES[source][target]]
    spaces = [index for index, pile in enumerate(layout.tableau) if not pile and index != target]
    return moves_via_spaces(len(layout.tableau[source]) - at, source, target, spaces)
