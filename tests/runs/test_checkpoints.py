"""The run state inside a checkpoint is loaded only if it fits exactly."""

import json
import shutil
import zlib
from pathlib import Path

import pytest

from cyoa_agent.runs.checkpoints import VERSION, run_state_at, stored_before
from tests.support.commands import play, reader

RELEASED = Path(__file__).parents[1] / "store" / "released" / "format-1-checkpoints"


def _copy(name):
    shutil.copytree(RELEASED / name, Path("runs") / name)
    return reader(name)


def _usable(run):
    return [each.decision for each in stored_before(run.folder, run.last().decision)]


def _played():
    play("walk", "--max-turns", 12)
    return reader("walk")


def test_a_checkpoint_of_the_first_release_is_skipped():
    run = _copy("walk")
    assert run.folder.list_checkpoints() and _usable(run) == []


def test_a_checkpoint_is_used_and_holds_what_the_records_give():
    run = _played()
    assert _usable(run) == [decision for decision, _ in run.folder.list_checkpoints()] != []
    loaded = run_state_at(run, run.last())
    shutil.rmtree(run.folder.checkpoints)
    assert loaded == run_state_at(run, run.last())


@pytest.mark.parametrize(
    "change",
    [
        lambda state: state.update(version=VERSION + 1, states={}),
        lambda state: state.update(players=state.pop("states")),
        lambda state: state.pop("states"),
        lambda state: state.update(queue=[]),
        lambda state: state["repeats"].pop("progress_turn"),
        lambda state: state.update(chapter="first"),
    ],
    ids=["newer", "renamed", "missing", "unknown", "missing inside", "wrong type"],
)
def test_a_checkpoint_that_does_not_fit_is_skipped_for_the_records(change):
    run = _played()
    expected = run_state_at(run, run.last())
    assert expected.states["walkthrough"]
    for _, path in run.folder.list_checkpoints():
        header, _, game = zlib.decompress(path.read_bytes()).partition(b"\n")
        state = json.loads(header)
        change(state)
        path.write_bytes(zlib.compress(json.dumps(state).encode() + b"\n" + game))
    assert _usable(run) == []
    assert run_state_at(run, run.last()) == expected
