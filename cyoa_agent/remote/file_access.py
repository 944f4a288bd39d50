"""A person's way into a run's filesystem, whether or not the run is playing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cyoa_agent.players.base import SCRIPT_PATH, Write
from cyoa_agent.runner import checkpoints
from cyoa_agent.runner.runner import Session
from cyoa_agent.runner.seat import Seated, Stores
from cyoa_agent.store.files import post, posted
from cyoa_agent.store.folder import RunBusy, RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.vfs import Filesystem
from cyoa_agent.vfs.paths import normalize

_FROM_THE_GAME = ("/game", "/dex", "/guide/types")


@contextmanager
def visit(
    folder: RunFolder, path: str, rom: str | Path | None = None, test: bool = False
) -> Iterator[Filesystem]:
    """A copy of the filesystem, to read `path` or `test` a write. The game is restored only if needed."""
    reader, manifest = RunReader(folder), folder.manifest()
    last = reader.last()
    stores = Stores(reader, last, writable=False)
    for _, write in posted(folder):
        with suppress(UserError):
            stores.filesystem.write(write.path, write.content)
    path = normalize(path).lower()
    if path == SCRIPT_PATH if test else path.startswith(_FROM_THE_GAME):
        cartridge = checkpoints.find_cartridge(manifest.cartridge, rom)
        with closing(checkpoints.game_at(reader, last, cartridge)) as game:
            stores.filesystem.view = game.decision().view
    seat = stores.seat(manifest, lambda warning: None)
    with closing(Seated(seat, checkpoints.ledger_at(reader, last).states, "external")):
        yield stores.filesystem


def write_file(folder: RunFolder, path: str, content: str, rom: str | Path | None = None) -> str:
    """Write as the external player, or as a person who helps any other. Returns the tool's answer."""
    with visit(folder, path, rom, test=True) as trial:
        answer = trial.write(path, content)
    post(folder, Write(path, content, folder.manifest().settings.outside_author))
    if folder.is_locked():
        return f"{answer}\nThe run is playing, and takes this in at its next turn."
    with suppress(RunBusy), Session(folder):  # Opening a run takes in its inbox.
        pass
    return answer
