"""Every scenario, by name, in the order of docs/performance.md."""

from . import (
    bulk,
    costly,
    crowd,
    cup,
    daily,
    gallery,
    gym,
    history,
    idle,
    ladder,
    lean,
    moves,
    page,
    postgres,
    ratings,
    resume,
    solver,
    stadium,
    strength,
)

SCENARIOS = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        moves,
        crowd,
        resume,
        cup,
        lean,
        stadium,
        gallery,
        bulk,
        costly,
        idle,
        page,
        daily,
        history,
        postgres,
        gym,
        ladder,
        ratings,
        solver,
        strength,
    )
}
