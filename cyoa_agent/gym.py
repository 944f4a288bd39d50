"""The game as a Gymnasium environment. Importing this registers it as `cyoa/Adventure-v0`."""

# ruff: noqa: E402  The extra is checked before it is imported.

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from cyoa_agent.support.errors import require_extra

require_extra("gym", "gymnasium", "cyoa_agent.gym")

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from cyoa_agent.core.decision import Row
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.players.base import Choice, Pause, corrected
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs.create import NewGame, describe_cartridge
from cyoa_agent.runs.session import Session, unstored_session
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.errors import UserError

__all__ = ["AdventureEnv"]

_LIMITS = ("until", "goal", "max_turns", "patience")
_HELP = ("script", "assist", "advice", "text_advance")
OPTIONS = ("rom", "rules", "shuffle", "shuffle_only", "challenge", "save", "scenario", *_HELP, *_LIMITS)
"""Those of `cyoa play` that mean something with no stored run and no model."""
MAX_ROWS = 256
MAX_CHARACTERS = 50_000
SEEDS = 1_000
"""An episode that is given no seed draws one from below this."""
_ENDS = (StopReason.FINISHED, StopReason.REACHED, StopReason.LOST)
DEFAULT_NAME = "ADA"
_RANGES = ((0x20, 0x7E), (0xA0, 0xFF), (0x2010, 0x2026), (0x2190, 0x2195))
_CHARACTERS = "\n₽♀♂▶\N{MINUS SIGN}≈" + "".join(
    chr(code) for low, high in _RANGES for code in range(low, high + 1)
)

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

    def __init__(self, rom: str | None = None, *, render_mode: str | None = None, **options: Any) -> None:
        if unknown := options.keys() - OPTIONS:
            raise TypeError(f"the environment has no option {min(unknown)!r}; it takes {', '.join(OPTIONS)}")
        self._spec = RunSpec.parse(player="random", rom=rom, **options)
        self._new = NewGame.of(self._spec)
        self._session: Session | None = None
        self._text = ""
        self._steps = 0
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(MAX_ROWS)
        self._known = {*_CHARACTERS, *self._new.settings.told_goal}
        self.observation_space = _TurnText(MAX_CHARACTERS, charset="".join(sorted(self._known)))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        if options:
            raise UserError(
                f"reset() takes no options, and got {', '.join(map(repr, options))}; "
                f"gymnasium.make() takes {', '.join(OPTIONS)}"
            )
        super().reset(seed=seed)
        self.close()
        seed = int(self.np_random.integers(SEEDS)) if seed is None else seed
        if self._new.scenario and self._new.scenario.first_shuffle:  # Each seed has a cartridge of its own.
            self._new = NewGame.of(self._spec | RunSpec.parse(seed=seed))
        settings = self._new.settings.model_copy(update={"seed": seed})
        game, opening = replace(self._new, settings=settings).open()
        script = BattleScript({"source": self._new.script or ""})
        self._session = unstored_session(game, describe_cartridge(game.cartridge), settings, script, opening)
        self._steps = 0
        return self._observe(self._session.turn())

    def step(self, action: Action) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Text such as `travel PewterCity` is taken too. An action that selects nothing wastes the step."""
        if (session := self._session) is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        self._steps += 1
        milestones, mistake = len(session.last.totals.milestones), ""
        try:
            session.answer(_choice(session.game.decision().rows, action))
        except (InvalidChoice, Pause) as error:
            mistake = str(error)
        text, info = self._observe(session.turn(), mistake)
        stop, limit = session.stop, self._new.settings.max_turns
        terminated = stop is not None and stop.reason in _ENDS
        truncated = not terminated and (stop is not None or (limit is not None and self._steps >= limit))
        return text, float(len(session.last.totals.milestones) - milestones), terminated, truncated, info

    def render(self) -> Any:
        return self._text if self.render_mode else None

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _observe(self, turn: Turn, mistake: str = "") -> tuple[str, dict[str, Any]]:
        text = corrected(turn, mistake).text if mistake else turn.text
        self._text = "".join(c if c in self._known else "?" for c in text[:MAX_CHARACTERS])
        return self._text, {
            "action_mask": (np.arange(MAX_ROWS) < len(turn.rows)).astype(np.int8),
            "rows": [row.id for row in turn.rows],
            "view": turn.view,
            "mistake": mistake,
            "screenshot": turn.decision.image,
        }


def _choice(rows: Sequence[Row], action: Action) -> Choice:
    if isinstance(action, str):
        return Choice(action)
    if not 0 <= action < len(rows):
        raise InvalidChoice(f"there is no row with the index {action}; give one from 0 to {len(rows) - 1}")
    row = rows[int(action)]
    return Choice(row.id, _default_value(row))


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
