from .view import Pile

def card_moves(
    names: tuple[tuple[str, ...], ...],
    tableau: tuple[Pile, ...],
    waste: Pile,
    foundations: dict[str, tuple[int, ...]],
    same_suit: bool,
    king_only: bool,
    moves_runs: bool,
    /,
) -> list[str]: ...
