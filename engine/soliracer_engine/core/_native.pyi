from collections.abc import Callable

from ..changes import Changes

def legal_moves(rules: bytes, names: tuple[str, ...], /, *view: object) -> list[str]: ...
def changes(piles: tuple[str, ...], fields: tuple[str, ...], /, *views: object) -> Changes: ...
def sweep(
    layout: tuple[object, ...],
    weights: bytes,
    drifts: bool,
    effort: int,
    last_effort: int,
    width: int,
    wins_only: bool,
    visits: int,
    keep_going: Callable[[], bool],
    /,
) -> tuple[int, bytes, int, bool | None]: ...
