"""The game as a Gymnasium environment. Importing this registers it as `cyoa/Adventure-v0`."""

# ruff: noqa: E402  The extra is checked before it is imported.

from collections.abc import Sequence
from typing import Any, ClassVar

from cyoa_agent.support.errors import require_extra

require_extra("gym", "gymnasium", "cyoa_agent.gym")

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from cyoa_agent.core.decision import Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.support.errors import UserError

__all__ = ["AdventureEnv"]

MAX_ROWS = 256
MAX_CHARACTERS = 50_000
SEEDS = 1_000
"""An episode idles for fewer frames than this at its start."""
DEFAULT_NAME = "ADA"
_RANGES = ((0x20, 0x7E), (0xA0, 0xFF), (0x2010, 0x2026), (0x2190, 0x2193))
_CHARACTERS = "\n₽♀♂▶\N{MINUS SIGN}≈" + "".join(
    chr(code) for low, high in _RANGES for code in range(low, high + 1)
)
_KNOWN = frozenset(_CHARACTERS)

Action = int | np.integer[Any] | str


class _TurnText(spaces.Text):
    """`Text` that survives the shared memory of `AsyncVectorEnv`."""


@read_from_shared_memory.register(_TurnText)
class _SharedTexts(Sequence[str]):
    """A live view of the workers' texts, of which a copy is a tuple.

    `AsyncVectorEnv` reads its shared memory once, while it is empty, and then hands out copies of what it
    read. That suits an array, which is a view, but not `Text`, which is decoded there and then.
    """

    def __init__(self, space: _TurnText, shared_memory: Any, n: int = 1) -> None:
        self._characters = np.array(space.character_list)
        self._codes = np.frombuffer(shared_memory.get_obj(), dtype=np.int32).reshape(n, -1)

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self)[index]
        codes = self._codes[index]
        return "".join(self._characters[codes[codes < len(self._characters)]])

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


class AdventureEnv(gymnasium.Env[str, Action]):
    """An observation is a turn's text, an action is a row's index, and each milestone is a reward of 1."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]

    def __init__(
        self,
        rom: str | None = None,
        *,
        until: str | None = None,
        max_turns: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._cartridge = load_cartridge(rom)
        overrides = RunSpec.parse(player="random", until=until, max_turns=max_turns)
        self._settings = overrides.new_settings(describe_cartridge(self._cartridge))
        self._game: Game | None = None
        self._text = ""
        self._turn = 1
        self._milestones: set[str] = set()
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(MAX_ROWS)
        self.observation_space = _TurnText(MAX_CHARACTERS, charset=_CHARACTERS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        if options:
            raise UserError(
                f"reset() takes no options, and got {', '.join(map(repr, options))}; "
                "gymnasium.make() takes rom, until and max_turns"
            )
        super().reset(seed=seed)
        self.close()
        idle = int(self.np_random.integers(SEEDS))
        self._game = game = Game.open(self._cartridge, seed=idle)
        self._turn, self._milestones = 1, set(game.decision().view.milestones)
        return self._observe(game, game.opening)

    def step(self, action: Action) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Text such as `travel PewterCity` is taken too. An action that selects nothing wastes the turn."""
        if (game := self._game) is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        self._turn += 1
        try:
            outcome = game.choose(*_answer(game, action))
        except InvalidChoice as error:
            text, info = self._observe(game, None, str(error))
        else:
            game.commit()  # Nothing is stored, so this only keeps the log of buttons from growing.
            text, info = self._observe(game, outcome)
        new = set(game.decision().view.milestones) - self._milestones
        self._milestones |= new
        terminated, limit = self._settings.until in self._milestones, self._settings.max_turns
        truncated = not terminated and limit is not None and self._turn > limit
        return text, float(len(new)), terminated, truncated, info

    def render(self) -> Any:
        return self._text if self.render_mode else None

    def close(self) -> None:
        if self._game:
            self._game.close()
        self._game = None

    def _observe(self, game: Game, outcome: Outcome | None, mistake: str = "") -> tuple[str, dict[str, Any]]:
        decision = game.decision()
        turn = Turn(self._turn, decision, (Step(outcome),) if outcome else (), (mistake,) if mistake else ())
        self._text = "".join(c if c in _KNOWN else "?" for c in turn_text(turn)[:MAX_CHARACTERS])
        mask = (np.arange(MAX_ROWS) < len(decision.rows)).astype(np.int8)
        return self._text, {
            "action_mask": mask,
            "rows": [row.id for row in decision.rows],
            "mistake": mistake,
        }


def _answer(game: Game, action: Action) -> tuple[str, str | None]:
    if isinstance(action, str):
        return action, None
    rows = game.decision().rows
    if not 0 <= action < len(rows):
        raise InvalidChoice(f"there is no row with the index {action}; give one from 0 to {len(rows) - 1}")
    return rows[action].id, _default_value(rows[action])


def _default_value(row: Row) -> str | None:
    """An index has no room for a value, so a row that needs one gets the first that it takes."""
    value = row.value
    if value is None or not value.required:
        return None
    if value.kind in ("name", "text"):
        return DEFAULT_NAME[: value.high]
    if value.kind == "count":
        return str(value.low)
    if value.kind == "row" and value.rows:
        return " ".join(filter(None, [value.rows[0].id, _default_value(value.rows[0])]))
    return next(iter(value.options), "new")


gymnasium.register("cyoa/Adventure-v0", entry_point=f"{__name__}:AdventureEnv")
