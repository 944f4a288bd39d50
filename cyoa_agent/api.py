"""Playing and reading runs from Python. `cyoa_agent` exports these names."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Self

from cyoa_agent.players.base import Player
from cyoa_agent.players.guarded import Guarded
from cyoa_agent.players.own import OwnPlayer, refuse_while_loading
from cyoa_agent.players.registry import register
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder, find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.stop import StopReason
from cyoa_agent.store.trace import Record
from cyoa_agent.support.errors import UserError


class Run:
    """A stored run, which may still be playing. Reading it needs no cartridge, and runs none of its code."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader = RunReader(RunFolder(path))

    @classmethod
    def open(cls, run: str | PathLike[str], runs_dir: str | PathLike[str] = "runs") -> Self:
        """By its path, or else by its name in `runs_dir`."""
        return cls(find_run(str(Path(run)), Path(runs_dir)).path.absolute())

    def records(self) -> Iterator[Record]:
        """The game's opening, and then every decision, also the battle script's and the queue's."""
        return self._reader.records()

    def report(self) -> dict[str, Any]:
        """What `cyoa play --json` prints."""
        return self._reader.report()

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"


def play(
    player: Player | type[Player] | str | None = None,
    *,
    runs_dir: str | PathLike[str] = "runs",
    **options: Any,
) -> Run:
    """Start a run, and play it until it stops. The options are those of `cyoa play`, such as `max_turns`.

    A class is built as the command line builds it. What the player raises is raised here, once the run is
    stored. So is Ctrl-C.
    """
    refuse_while_loading()
    if unknown := options.keys() - RunSpec.options("play").keys():
        raise TypeError(f"play() has no option {min(unknown)!r}")
    if not (
        isinstance(player, Player | str | None) or (isinstance(player, type) and issubclass(player, Player))
    ):
        raise UserError(f"play() needs a cyoa_agent.Player, such as First(), not {player!r:.60}")
    spec = RunSpec.parse(player=player if isinstance(player, str) else None, **options)
    if isinstance(player, Player) and spec.player_option:
        raise UserError(
            "`player_option` is for the constructor, so give play() the class and not an instance"
        )
    if not isinstance(player, str | None):
        spec.player = register(OwnPlayer.of(player))
    folder = create_run(Path(runs_dir), spec)
    with Runner(folder, spec.rom) as runner:
        stop = runner.run(player=Guarded(spec.player or "", player) if isinstance(player, Player) else None)
    if not isinstance(player, str) and isinstance(runner.player, Guarded) and runner.player.error:
        raise runner.player.error
    if stop.reason in (StopReason.INTERRUPTED, StopReason.ACTION_INTERRUPTED):
        raise KeyboardInterrupt
    return Run(folder.path.absolute())
