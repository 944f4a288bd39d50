"""Seating a player: its files, logs and meter as a record left them, and the battle script around it."""

from collections.abc import Callable
from copy import deepcopy

from cyoa_agent.decision import Outcome
from cyoa_agent.decision.turn import Turn
from cyoa_agent.players.base import Choice, Json, Options, Player, PlayerContext
from cyoa_agent.players.registry import player_module
from cyoa_agent.players.scripting import player as scripted
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.charges import CHARGES, RunMeter
from cyoa_agent.store.files import JOURNAL, RunFiles
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import SCRIPT, CartridgeInfo, Manifest, Record, Settings
from cyoa_agent.vfs import Filesystem

DIALOGUE_KEPT = 3_000


def player_options(settings: Settings, cartridge: CartridgeInfo) -> Options:
    shared = settings.model_dump(include={"player", "seed", "model", "base_url", "max_cost", "assist"})
    return Options(
        **shared, cartridge=cartridge.title, walkthrough=cartridge.walkthrough, goal=cartridge.milestones[-1]
    )


class Stores:
    """All that a run keeps for its player. Unless `writable`, nothing done to them reaches the disk."""

    def __init__(self, reader: RunReader, last: Record, writable: bool) -> None:
        self._reader = reader
        self._writable = writable
        self._logs: dict[str, AppendLog] = {}
        folder = reader.folder if writable else None
        self.files = RunFiles(self.log(JOURNAL), last.logs.get(JOURNAL, 0), folder)
        self.files.turn = last.turn + 1
        self.meter = RunMeter(self.log(CHARGES), last.logs.get(CHARGES, 0))
        self.filesystem = Filesystem(self.files, dialogue=lambda: reader.dialogue(DIALOGUE_KEPT))

    def log(self, name: str) -> AppendLog:
        if name not in self._logs:
            self._logs[name] = self._reader.folder.log(name, self._writable)
        return self._logs[name]

    def sizes(self) -> dict[str, int]:
        return {name: log.size for name, log in self._logs.items() if log.size}

    def seat(self, manifest: Manifest, warn: Callable[[str], None]) -> PlayerContext:
        options = player_options(manifest.settings, manifest.cartridge)
        return PlayerContext(options, self.files, self.filesystem, self.meter, self._reader, self.log, warn)

    def close(self) -> None:
        for log in self._logs.values():
            log.close()


class Seated:
    """The named player inside the battle script, both in their committed states."""

    def __init__(self, seat: PlayerContext, states: dict[str, Json], name: str) -> None:
        self._name = name
        self.player: Player = player_module(name).create(seat, deepcopy(states.get(name, {})))
        self._script = scripted.wrap(self.player, seat, deepcopy(states.get(SCRIPT, {})))

    def choose(self, turn: Turn) -> Choice:
        return self._script.choose(turn)

    def states(self, choice: Choice, outcome: Outcome) -> dict[str, Json]:
        """The state of each that had a part in the choice, by owner, now that its outcome is known."""
        self._script.saw(outcome)
        own = {} if choice.scripted else {self._name: self.player.state()}
        return {SCRIPT: self._script.state(), **own}

    def close(self) -> None:
        try:
            self._script.close()
        finally:
            self.player.close()
