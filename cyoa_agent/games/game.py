"""What the runner, and a program that uses the library, can ask of any game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.levels import LEVELS
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.verbs import RowId
from cyoa_agent.emulator import emulator_for
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.support.errors import UserError

MAX_SEED = 100_000
RomSource = str | Path | AnyCartridge | None


class Game(ABC):
    """A game as a sequence of decisions. One thread owns it.

    >>> with Game.open("practice") as game:
    ...     outcome = game.choose(game.decision().rows[0].id)

    `open` and `restore` give the subclass that `factory.GAMES` lists for the cartridge's family.
    """

    def __init__(self, cartridge: AnyCartridge, save: bytes | None) -> None:
        """Use `open` or `restore`. A subclass powers its emulator on here, and runs no frame."""
        self.cartridge = cartridge
        self.opening = Outcome(RowId(""), "done")
        """What was heard between power-on and the first decision."""
        self.menu_seconds = 0.0
        """The CPU time that the present decision's rows and view took to make, if the game measures it."""

    @classmethod
    def open(
        cls,
        rom: RomSource = None,
        *,
        seed: int = 1,
        save: bytes | None = None,
        assist: str = "menu",
        advice: Sequence[str] = (),
        text_advance: bool = True,
    ) -> Self:
        """Power on, and play up to the first decision. The seed is idle frames at the main menu."""
        if not 0 <= seed <= MAX_SEED:
            raise UserError(f"The seed is a number of idle frames: give one from 0 to {MAX_SEED:,}.")
        if assist not in LEVELS:
            raise UserError(f"There is no level of help called {assist!r}. Give one of {', '.join(LEVELS)}.")
        if assist == "menu" and not text_advance:
            raise UserError("the menu always reads text through; give --assist buttons or navigator too")
        cartridge = _loaded(rom)
        cartridge.check_level(assist)
        game = cls._power_on(cartridge, save)
        game._start(seed, assist, advice, text_advance)
        return game

    @classmethod
    def restore(
        cls,
        rom: RomSource,
        checkpoint: Checkpoint | None,
        commits: Iterable[Commit],
        *,
        save: bytes | None = None,
    ) -> Self:
        """The game after these commits, which follow the checkpoint or else power-on."""
        game = cls._power_on(rom, save)
        game._replay(checkpoint, commits)
        return game

    @classmethod
    def _power_on(cls, rom: RomSource, save: bytes | None) -> Self:
        from cyoa_agent.games.factory import GAMES  # Its games import this module.

        cartridge = _loaded(rom)
        implementation = GAMES[cartridge.family]
        if not issubclass(implementation, cls):
            raise TypeError(f"{cls.__name__} does not play {cartridge.edition.title}; call Game.open")
        return implementation(cartridge, save)

    @abstractmethod
    def _start(self, seed: int, assist: str, advice: Sequence[str], text_advance: bool) -> None:
        """Play up to the first decision. Raise `UserError` for help that this game cannot give."""

    @abstractmethod
    def _replay(self, checkpoint: Checkpoint | None, commits: Iterable[Commit]) -> None:
        """Load the checkpoint, if any, and replay the commits. They hold the options that `_start` had."""

    @abstractmethod
    def decision(self) -> Decision:
        """What the player must decide now. Asking changes nothing."""

    @abstractmethod
    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        """Take a row, by number or id, and play on to the next decision.

        Raises `InvalidChoice`, with nothing pressed, if there is no such row or the value does not suit it.
        """

    @abstractmethod
    def idle(self, frames: int) -> None:
        """Let frames pass, which advances the game's random number generator."""

    @abstractmethod
    def commit(self) -> Commit:
        """All that happened since the last commit, for `restore`."""

    @abstractmethod
    def checkpoint(self) -> Checkpoint:
        """The game as it is now, committed or not. `restore` takes it with the commits made after it."""

    def battery(self) -> bytes:
        """Save through the game's own menu, and give the battery save. This takes game time."""
        raise UserError(f"the harness cannot save {self.cartridge.edition.title}")

    @abstractmethod
    def state_hash(self) -> str:
        """The emulator's digest of the game's memory, which a bare replay of the buttons must match."""

    @property
    @abstractmethod
    def frames(self) -> int:
        """Since power-on."""

    @property
    def play_seconds(self) -> float:
        """How long the frames so far would take on the real machine."""
        return self.frames / emulator_for(self.cartridge.platform).frames_per_second

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _loaded(rom: RomSource) -> AnyCartridge:
    return load_cartridge(rom) if rom is None or isinstance(rom, str | PathLike) else rom
