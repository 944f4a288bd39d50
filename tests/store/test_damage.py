"""Whatever happens to a file of a run folder, the run opens or one line names that file."""

import json
import os
import shutil
from pathlib import Path

import pytest

from cyoa_agent.store import writer
from cyoa_agent.store.append_log import AppendLog
from tests.support.commands import course, play, reader, refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "torn": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "zeros": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "garbage": lambda path: path.write_bytes(b"\xff\xfe?\n" * path.stat().st_size),
    "other JSON": lambda path: path.write_text(json.dumps({"a": "b" * path.stat().st_size}) + "\n"),
}
each_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)


def damage_all(name, damage, *patterns):
    for pattern in patterns:
        paths = list(reader(name).folder.path.glob(pattern))
        assert paths, pattern
        for path in paths:
            damage(path)


@each_damage
def test_a_run_with_a_whole_trace_opens_and_keeps_its_settings(unbroken, damage):
    play("a", "--max-turns", 4, "--patience", 77)
    reader("a").folder.inbox.mkdir()
    (reader("a").folder.inbox / "1-1.json").write_text('{"path": "/plan.md", "content": "", "by": "person"}')
    damage_all("a", damage, "run.json", "inbox/*", "checkpoints/*", "inputs.log", "run.lock")
    assert [report["turns"] for report in cyoa("runs", "--json").json] == [4]
    assert cyoa("cat", "a", "/plan.md").code == 0
    assert "restored" in cyoa("resume", "a", "--max-turns", 6).err
    assert course(reader("a")) == course(unbroken)[: unbroken.turn(6).decision + 1]
    assert json.loads(Path("runs/a/run.json").read_bytes())["settings"]["patience"] == 77
    assert cyoa("replay", "a", "--verify").code == 0


def test_a_run_with_neither_manifest_is_refused_and_hides_no_other(stand_in):
    play("a", "--max-turns", 0)
    stand_in.play(turns=2)
    trace = Path("runs/run/trace.jsonl").read_bytes()
    damage_all("run", DAMAGE["garbage"], "run*.json")
    assert "run.json is damaged; restore" in refusal(cyoa("resume", "run"))
    listed = cyoa("runs", "--json")
    assert [report["run"] for report in listed.json] == ["a"] and "run.json is damaged" in listed.err
    assert Path("runs/run/trace.jsonl").read_bytes() == trace


@each_damage
def test_a_lost_log_of_charges_is_an_error_and_never_nothing_spent(stand_in, damage):
    stand_in.play(turns=2)
    damage_all("run", damage, "logs/charges.jsonl")
    for command in (["show"], ["resume"], ["export"], ["fork", "--turn", 3]):
        assert "charges.jsonl" in refusal(cyoa(command[0], "run", *command[1:]))


@pytest.mark.acceptance
@each_damage
def test_any_other_file_is_done_without_or_named(stand_in, damage):
    stand_in.play(turns=14)
    folder = shutil.move(reader("run").folder.path, "original")
    paths = [*Path(folder).glob("logs/*"), *Path(folder).glob("files/*.*"), Path(folder, "trace.jsonl")]
    for path in paths:
        shutil.rmtree("runs/run", ignore_errors=True)
        shutil.copytree(folder, "runs/run")
        damage(Path("runs/run") / path.relative_to(folder))
        for words in (
            ["show"],
            ["cat", "/plan.md"],
            ["export", "--out", "a.zip"],
            ["resume", "--max-turns", 15],
        ):
            result = cyoa(words[0], "run", *words[1:])
            assert result.code == 0 or (result.code == 2 and path.name in result.err), (path, words, result)


def test_a_model_plays_on_without_a_lost_conversation(stand_in):
    stand_in.play(turns=2)
    damage_all("run", DAMAGE["torn"], "logs/messages.jsonl")
    assert "new chapter" in stand_in.resume(turns=3).err
    stand_in.assert_as_recorded(stand_in.resume(turns=4), turns=4)
    assert stand_in.reader().turn(4).shown.chapter == 3


def test_the_zeros_that_a_power_cut_leaves_in_the_last_line_do_not_count(home):
    (home / "log").write_bytes(b'{"n":1}\n\0\0\0\0":2}\n')
    log = AppendLog(home / "log", writable=True)
    assert (list(log.read()), log.last()) == ([{"n": 1}], {"n": 1})
    log.append({"n": 3})
    log.close()
    assert (home / "log").read_bytes() == b'{"n":1}\n{"n":3}\n'


@pytest.fixture
def on_disk(monkeypatch):
    """By inode, the size at which each file was last synced. A power cut may take all the rest."""
    sizes = {}
    monkeypatch.setattr(
        os, "fsync", lambda file: sizes.update({os.fstat(file).st_ino: os.fstat(file).st_size})
    )
    return lambda path: sizes.get(path.stat().st_ino) == path.stat().st_size


def test_a_paid_decision_is_on_the_disk_when_it_is_committed(stand_in, on_disk, monkeypatch):
    commit, safe = writer.RunWriter.commit, []

    def commit_and_look(self, record):
        commit(self, record)
        safe.append(all(map(on_disk, [self.folder.trace().path, *self.folder.path.glob("logs/*")])))

    monkeypatch.setattr(writer.RunWriter, "commit", commit_and_look)
    stand_in.play(turns=3)
    assert safe == [True] * 3


def test_a_free_run_is_on_the_disk_when_it_stops(on_disk):
    play("a", "--max-turns", 14)
    path = reader("a").folder.path
    assert all(map(on_disk, [path / "trace.jsonl", path / "run.backup.json", *path.glob("logs/*")]))
