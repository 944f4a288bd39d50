"""Jobs on this machine, and carrying runs to others."""

import os
from functools import partial
from pathlib import Path

from cyoa_agent.experiments.cluster import pack, receive_run
from cyoa_agent.experiments.workers import Job, open_workers
from tests.support.commands import course, play, reader
from tests.support.stand_in import cyoa


class DiesOnce:
    """Unpickled in the worker, it ends that process the first time."""

    def __init__(self, mark):
        self.mark = mark

    def __reduce__(self):
        is_first = not self.mark.exists()
        self.mark.touch()
        return (os._exit, (1,)) if is_first else (str, ("again",))


def test_a_job_whose_process_dies_is_done_again_and_results_keep_their_order(tmp_path):
    words = ["first", DiesOnce(tmp_path / "mark"), "last"]
    with open_workers(tmp_path, 2) as workers:
        results = workers.map(Job(partial("{}".format, word)) for word in words)
        assert list(results) == ["first", "again", "last"]


def test_a_run_that_comes_back_replaces_its_earlier_self(home):
    play("a", "--max-turns", 2)
    receive_run(pack(Path("runs/a")), Path("there"))
    cyoa("resume", "a", "--max-turns", 6, "--runs-dir", "there")
    receive_run(pack(Path("there/a")), Path("runs"))
    assert len(list(Path("runs/a/checkpoints").glob("*.last"))) == 1
    cyoa("resume", "a", "--max-turns", 8)
    play("b", "--max-turns", 8)
    assert course(reader("a")) == course(reader("b"))
