import pytest
from filelock import FileLock

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.support.stand_in import cyoa


@pytest.fixture(autouse=True)
def _at_home(home):
    pass


@pytest.fixture
def walked(tmp_path_factory, worker_id):
    """The walkthrough's run of a cartridge and seed, played once for all workers. Only to be read."""
    base = tmp_path_factory.getbasetemp()
    runs = (base if worker_id == "master" else base.parent) / "walked" / "runs"
    runs.mkdir(parents=True, exist_ok=True)

    def walk(rom, seed, until="hall-of-fame"):
        name = f"{rom.stem}-{seed}-{until}"
        with FileLock(runs / f".{name}.lock"):
            if not (runs / name).exists():
                cyoa(
                    "play", "--rom", rom, "--seed", seed, "--until", until, "--name", name, "--runs-dir", runs
                )
        return RunReader(RunFolder(runs / name))

    return walk
