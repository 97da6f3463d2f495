"""The games as a Gymnasium environment. Importing this module registers `Soliracer-v0`."""

from collections.abc import Mapping
from itertools import permutations
from operator import index
from typing import Any, SupportsIndex, TypeAlias

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("The environment needs Soliracer's extra `gym`.") from error

from soliracer_engine import Position, Rules, View, rules_for
from soliracer_engine.cards import RANKS
from soliracer_engine.games import DEFAULT_GAME
from soliracer_engine.moves import CELL, DRAW, FOUNDATION, NAMES, REDEAL, WASTE
from soliracer_engine.position import opening

from .gym_observation import INT8, Observation, Observer, deepest_pile
from .gym_picture import pixels

__all__ = ["SoliracerEnv"]

_MAX_STEPS = 2000

_Info: TypeAlias = dict[str, Any]


class SoliracerEnv(gymnasium.Env[Observation, np.int64]):
    """One game, without undo. Observations and masks are made from the view alone.

    `options` are house rules. `moves[action]` is an action's notation.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        game: str = DEFAULT_GAME,
        options: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"The render_mode is 'ansi' or 'rgb_array', not {render_mode!r}.")
        if options and options.get("undo"):
            raise ValueError("The environment has no undo.")
        self.render_mode = render_mode
        self._rules = rules = rules_for(game, {**(options or {}), "undo": False})
        self.moves = (DRAW, REDEAL, *_card_moves(rules))
        self._actions = {move: action for action, move in enumerate(self.moves)}

        self._observer = Observer(rules)
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = self._observer.space
        self._position: Position | None = None
        self._legal: list[str] = []

    @property
    def view(self) -> View:
        """What the observation encodes."""
        return self._dealt().view

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, _Info]:
        """Deal `options["seed"]`, which is text, or else the next deal of the generator."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := options.keys() - {"seed"}:
            raise ValueError(f"The only option of reset is 'seed', not {unknown.pop()!r}.")
        text = options["seed"] if "seed" in options else self.np_random.bytes(16).hex()
        if not isinstance(text, str):
            raise TypeError(f"A deal's seed is text, not {text!r}. For a number, use reset(seed=).")
        self._position = position = opening(self._rules, text)
        self._legal = position.legal_moves()
        return self._observer.observe(position.view), self._info(position.view, illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, _Info]:
        """An action that is masked out changes nothing."""
        number, before = index(action), self._dealt()
        if not 0 <= number < len(self.moves):
            raise ValueError(f"An action is from 0 to {len(self.moves) - 1}, not {number}.")
        move, after = self.moves[number], before
        if move in self._legal:
            self._position = after = before.play(move)
            self._legal = after.legal_moves()
        view = after.view
        reward = float(view.score - before.view.score)
        return (
            self._observer.observe(view),
            reward,
            not self._legal,
            False,
            self._info(view, after is before),
        )

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Libraries for masked policies look for this name."""
        mask, actions = bytearray(len(self.moves)), self._actions
        for move in self._legal:
            mask[actions[move]] = 1
        return np.frombuffer(mask, INT8)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return pixels(self._rules, self.view)
        return str(self._dealt()) if self.render_mode else None

    def _dealt(self) -> Position:
        if self._position is None:
            raise gymnasium.error.ResetNeeded("Call reset to deal a game first.")
        return self._position

    def _info(self, view: View, illegal: bool) -> _Info:
        return {"action_mask": self.action_masks(), "score": view.score, "illegal": illegal}


def _card_moves(rules: Rules) -> list[str]:
    """Every card move that `legal` can list under these rules."""
    piles, cells = range(len(rules.piles)), range(CELL, CELL + rules.cells)
    has_waste = rules.stock_size and rules.family in ("foundations", "pyramid")
    home = () if rules.family == "spider" else (FOUNDATION,)
    moves: list[str] = []
    for source in (*piles, *cells, *([WASTE] if has_waste else [])):
        targets = [pile for pile in piles if pile != source and rules.family != "golf"]
        if rules.family == "pyramid" and source != WASTE:
            targets = targets[source:]
        targets += (*(() if source in cells else cells), *home)
        moves += (NAMES[source][target] for target in targets)
    # A count is listed where several lengths fit one pile, and never for the longest.
    longest = 1
    if rules.moves == "group":
        longest = deepest_pile(rules)
    elif rules.moves != "card" and rules.empty_takes == "any":
        longest = len(RANKS)
    between = [NAMES[source][target] for source, target in permutations(piles, 2)]
    return moves + [f"{move}:{count}" for count in range(1, longest) for move in between]


gymnasium.register("Soliracer-v0", f"{__name__}:SoliracerEnv", max_episode_steps=_MAX_STEPS)
