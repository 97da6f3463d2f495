"""Reports that show an author where their strategy went wrong, and on what position."""

import inspect
import sysconfig
import traceback
from functools import partial
from pathlib import Path
from textwrap import fill

import soliracer_engine

from .protocol.replies import Board

_NOT_THE_AUTHORS = (
    Path(__file__).parent,
    Path(soliracer_engine.__file__).parent,
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")),
)


class StrategyError(Exception):
    """A strategy could not be loaded, raised an exception, or gave an answer that is refused.

    `summary` is one line with the place and the cause. In a game, `str()` adds the author's own
    frames and the position.
    """

    def __init__(self, summary: str, details: str = "") -> None:
        super().__init__(f"{summary}\n{details}" if details else summary)
        self.summary = summary


def blame_exception(strategy: object, board: Board, error: BaseException) -> StrategyError:
    """The error for an exception that came out of `strategy`."""
    place, own_file = _definition(strategy)
    frames = authors_frames(error, own_file)
    if not frames and error.__cause__:
        # Python replaces a coroutine's StopIteration, and only the original has the line.
        error = error.__cause__
        frames = authors_frames(error, own_file)
    if frames:
        place = f"{frames[-1].filename}, line {frames[-1].lineno}, in {frames[-1].name}"
    return StrategyError(
        f"{place}: {describe_exception(error)}", "".join(frames.format()) + describe_board(board)
    )


def blame_answer(strategy: object, board: Board, complaint: str) -> StrategyError:
    """The error for something that `strategy` returned."""
    return StrategyError(f"{_definition(strategy)[0]}: {complaint}", describe_board(board))


def authors_frames(error: BaseException, own_file: str | None) -> traceback.StackSummary:
    """The frames of `error` without those of Soliracer, Python and installed libraries."""
    return traceback.StackSummary.from_list(
        [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.filename == own_file or not _is_library(frame.filename)
        ]
    )


def describe_exception(error: BaseException) -> str:
    """An exception's type and message, on one line that is safe to print."""
    words = " ".join(str(error).split())
    message = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in words)
    return type(error).__name__ + (f": {message}" if message else "")


def describe_board(board: Board) -> str:
    """A board as text, with piles bottom first."""
    view = board.view
    redeals = "unlimited" if view.redeals is None else view.redeals
    rows = {f"t{number}": " ".join(pile) for number, pile in enumerate(view.tableau, start=1)}
    if view.cells:
        rows["cells"] = " ".join(card or "-" for card in view.cells)
    rows["waste"] = " ".join(view.waste)
    rows["stock"] = f"{view.stock} cards, redeals: {redeals}"
    rows["foundations"] = "  ".join(
        f"{suit} {','.join(map(str, heights))}" for suit, heights in view.foundations.items()
    )
    rows["legal"] = " ".join([*board.legal, "u"] if view.undo else board.legal)
    lines = [
        fill(text or "(none)", 96, initial_indent=f"  {name:<12}", subsequent_indent=" " * 14)
        for name, text in rows.items()
    ]
    return "\n".join(
        [f"The position in {board.game} at seq {board.seq}, score {view.score}:", *lines]
    )


def _is_library(filename: str) -> bool:
    return filename.startswith("<frozen") or any(
        Path(filename).is_relative_to(folder) for folder in _NOT_THE_AUTHORS
    )


def _definition(strategy: object) -> tuple[str, str | None]:
    """Where `strategy` is defined, in words, and its file."""
    while isinstance(strategy, partial):
        strategy = strategy.func
    if not inspect.isroutine(strategy):
        owner = strategy if inspect.isclass(strategy) else type(strategy)
        strategy = owner.__call__
    code = getattr(inspect.unwrap(strategy), "__code__", None)
    if code is None:
        return "The strategy", None
    return (
        f"{code.co_filename}, line {code.co_firstlineno}, in {code.co_qualname}",
        code.co_filename,
    )
