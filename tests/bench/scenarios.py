"""Every scenario, by name, in the order of docs/performance.md."""

from . import bulk, crowd, daily, gym, history, lean, moves, page, postgres, stadium

SCENARIOS = {
    module.__name__.rpartition(".")[2]: module
    for module in (moves, crowd, lean, stadium, bulk, page, daily, history, postgres, gym)
}
