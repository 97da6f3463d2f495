"""Every scenario, by name, in the order of docs/performance.md."""

from . import crowd, daily, gym, history, moves, postgres, stadium

SCENARIOS = {
    module.__name__.rpartition(".")[2]: module
    for module in (moves, crowd, stadium, daily, history, postgres, gym)
}
