"""A person's way into a run's filesystem, whether or not the run is playing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs import checkpoints
from cyoa_agent.store.files import FILE_LOG, RunFiles, Write, post, posted
from cyoa_agent.store.folder import RunBusy, RunFolder, RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import BY_SCRIPT
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.paths import SCRIPT, normalize
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.errors import UserError

_FROM_THE_GAME = ("/game", "/dex", "/guide/types")


@contextmanager
def visit(
    folder: RunFolder, path: str, rom: str | Path | None = None, test: bool = False
) -> Iterator[Filesystem]:
    """A copy of the filesystem, to read `path` or `test` a write. The game is restored only if needed."""
    reader, manifest = RunReader(folder), folder.manifest()
    last = reader.last()
    logs = RunLogs(folder)
    files = RunFiles(logs.open(FILE_LOG), last)
    for _, write in posted(folder):
        with suppress(UserError):
            Filesystem(files).write(write.path, write.content)
    path = normalize(path).lower()
    needs_game = path == SCRIPT if test else path.startswith(_FROM_THE_GAME)
    state = checkpoints.run_state_at(reader, last).state_of(BY_SCRIPT)
    with closing(BattleScript(state, files, logs)) as script:
        filesystem = script.filesystem(reader, manifest)
        if needs_game:
            cartridge = checkpoints.find_cartridge(manifest.cartridge, rom)
            with closing(checkpoints.game_at(reader, last, cartridge)) as game:
                filesystem.view = game.decision().view
        yield filesystem


def write_file(folder: RunFolder, path: str, content: str, rom: str | Path | None = None) -> str:
    """Write as the external player, or as a person who helps any other. Returns the tool's answer."""
    with visit(folder, path, rom, test=True) as trial:
        answer = trial.write(path, content)
    post(folder, Write(path, content, folder.manifest().outside_author))
    if folder.is_locked():
        return f"{answer}\nThe run is playing, and takes this in at its next turn."
    with suppress(RunBusy):
        RunWriter(folder).close()  # Opening a run takes in its inbox.
    return answer
