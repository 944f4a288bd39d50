import pytest
from filelock import FileLock

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.golden.cases import play


@pytest.fixture(autouse=True)
def _at_home(home):
    pass


@pytest.fixture
def walked(workspace, request):
    """The walkthrough's run of a version, played once for all tests and workers. Only to be read."""

    def walk(version, seed, until="hall-of-fame"):
        rom = request.getfixturevalue(version)
        if (seed, until) == (1, "hall-of-fame") and version != "yellow":
            return RunReader(RunFolder(play(f"{version}-whole", workspace, rom)))
        name = f"{version}-{seed}-{until}"
        with FileLock(workspace.folder / f"{name}.lock"):
            if not (workspace.runs / name).exists():
                workspace.cyoa("play", "--rom", rom, "--seed", seed, "--until", until, "--name", name)
        return RunReader(RunFolder(workspace.runs / name))

    return walk
