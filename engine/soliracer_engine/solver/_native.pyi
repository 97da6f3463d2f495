from collections.abc import Callable

def sweep(
    game: tuple[object, ...],
    weights: bytes,
    drifts: bool,
    effort: int,
    width: int,
    visits: int,
    keep_going: Callable[[], bool],
    /,
) -> tuple[int, bytes, int, bool]: ...
