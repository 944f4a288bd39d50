"""A run is its log: resume, fork and replay all find the game that an unbroken run had."""

import json
import shutil

import pytest

from tests.support.commands import answers, course, cyoa, play, reader, refusal, spawn, write
from tests.support.stand_in import record


def _in_this_process(*words):
    result = cyoa(*words)
    assert result.code == 0, result.err


def _in_a_fresh_process(*words):
    process = spawn(*words)
    errors = process.communicate()[1]
    assert process.returncode == 0, errors


def _answer_each_turn(recorded, carry_out):
    manifest, script = recorded.folder.manifest(), recorded.folder.files / "battle-script.py"
    options = ("--rom", manifest.cartridge.path, "--script", script, "--until", manifest.settings.until)
    carry_out("play", "--player", "external", "--name", "a", *options)
    for words in answers(recorded):
        carry_out("turn", "a", *words)
    assert course(reader("a")) == course(recorded)
    assert reader("a").report()["status"] == recorded.report()["status"]


def test_a_run_reopened_for_each_turn_equals_an_unbroken_one(unbroken):
    _answer_each_turn(unbroken, _in_this_process)
    assert "Badge" in cyoa("turn", "a").out.partition("The run has stopped")[0]


@pytest.mark.soak
def test_a_fresh_process_for_each_decision_on_red(red, home):
    recorded = record(home / "recorded", red, "--until", "boulder")
    _answer_each_turn(recorded, _in_a_fresh_process)
    unscripted = record(home / "unscripted", red, "--until", "boulder", "--script", "none")
    _in_a_fresh_process(
        "play", "--rom", red, "--name", "b", "--script", "none", "--until", "boulder", "--max-turns", 0
    )
    for turn in range(1, unscripted.last().turn + 1):
        _in_a_fresh_process("resume", "b", "--max-turns", turn)
    assert course(reader("b")) == course(unscripted)


def test_a_run_given_no_script_gets_none_when_resumed_or_forked():
    play("a", "--script", "none", "--max-turns", 2)
    cyoa("resume", "a", "--max-turns", 20)
    cyoa("fork", "a", "--turn", 2, "--name", "b", "--max-turns", 20)
    for run in (reader("a"), reader("b")):
        assert (run.report()["turns"], run.report()["scripted"]) == (20, 0)
        assert any(record.kind == "battle" for record in run.records())


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_fork_shows_the_turn_that_its_parent_did(whole, share):
    turn = max(1, int(whole.last().turn * share))
    result = cyoa("fork", "whole", "--turn", turn, "--player", "external", "--name", "b")
    assert result.out == whole.turn(turn).shown.text + "\n"
    assert reader("b").report()["parent"] == {"run": "whole", "turn": turn}


def test_a_fork_plays_on_as_its_parent_did_and_stands_alone(whole, unbroken):
    cyoa("fork", "whole", "--turn", whole.last().turn - 5, "--name", "b")
    assert course(whole) == course(unbroken)
    shutil.rmtree(whole.folder.path)
    assert course(reader("b")) == course(unbroken)
    assert cyoa("replay", "b", "--verify").code == 0


def test_a_fork_has_the_files_of_its_turn():
    play("a", "--max-turns", 2)
    write("a", "/notes/early.md", "Early.")
    cyoa("resume", "a", "--max-turns", 4)
    write("a", "/notes/early.md", "Changed.")
    write("a", "/notes/late.md", "Late.")
    cyoa("resume", "a", "--max-turns", 6)
    expected = {2: {}, 3: {"early.md": "Early."}, 5: {"early.md": "Changed.", "late.md": "Late."}}
    for turn, notes in expected.items():
        shown = cyoa("fork", "a", "--turn", turn, "--player", "external", "--name", f"f{turn}").out
        assert shown == reader("a").turn(turn).shown.text + "\n"
        assert {p.name: p.read_text() for p in reader(f"f{turn}").folder.files.glob("notes/*")} == notes
    assert "from 1 to 6" in refusal(cyoa("fork", "a", "--turn", 8))


def test_replay_verifies_an_honest_log(whole):
    result = cyoa("replay", "whole", "--verify", "--json")
    assert (result.code, result.json["state_hash"]) == (0, whole.last().state_hash)


def _swap_a_button(text):
    return text.replace(" A", " B", 1)


@pytest.mark.parametrize(
    "alterations",
    [
        {"inputs.log": _swap_a_button},
        {"inputs.log": lambda text: text + "A5\n"},
        {"inputs.log": lambda text: "".join(text.splitlines(True)[:-1])},
        {"inputs.log": lambda text: ""},
        {"trace.jsonl": lambda text: "".join(text.splitlines(True)[:-1])},
        {"trace.jsonl": lambda text: text.replace('"state_hash":"', '"state_hash":"0', 1)},
        {"run.json": lambda text: text.replace('"state_hash": "', '"state_hash": "0')},
    ],
)
def test_replay_fails_on_an_altered_log(alterations):
    play("a", "--max-turns", 4)
    for name, alter in alterations.items():
        path = reader("a").folder.path / name
        path.write_bytes(alter(path.read_text("utf-8")).encode())
    result = cyoa("replay", "a", "--verify")
    assert result.code == 1
    assert "does not replay" in result.out


def test_replay_fails_when_log_and_trace_agree_on_wrong_buttons():
    play("a", "--max-turns", 4)
    last = reader("a").last()
    idle = str(last.totals.frames - reader("a").record(last.decision - 1).totals.frames)
    for path in (reader("a").folder.trace().path, reader("a").folder.inputs().path):
        start, _, end = path.read_bytes().rpartition(last.inputs.encode())
        path.write_bytes(start + idle.encode() + end)
    assert "state differs" in cyoa("replay", "a", "--verify").out


def _tear_every_log(path):
    for log in [path / "trace.jsonl", path / "inputs.log", *path.glob("logs/*")]:
        log.write_bytes(log.read_bytes() + b'{"decision":9')


def _lose_the_end_of_the_trace(path):
    lines = (path / "trace.jsonl").read_bytes().splitlines(True)
    (path / "trace.jsonl").write_bytes(b"".join(lines[:-2]))


def _spoil_the_checkpoints(path):
    for checkpoint in path.glob("checkpoints/*"):
        checkpoint.write_bytes(checkpoint.read_bytes()[:99])


def _change_the_emulator(path):
    manifest = json.loads((path / "run.json").read_bytes())
    (path / "run.json").write_text(json.dumps(manifest | {"emulator": {"pyboy": "2.7.0"}}))


@pytest.mark.parametrize(
    "damage",
    [
        _tear_every_log,
        _lose_the_end_of_the_trace,
        _spoil_the_checkpoints,
        _change_the_emulator,
        lambda path: (path / "inputs.log").unlink(),
        lambda path: shutil.rmtree(path / "files"),
    ],
)
def test_resume_repairs_a_damaged_folder(unbroken, damage):
    play("a", "--max-turns", 6)
    damage(reader("a").folder.path)
    assert cyoa("resume", "a", "--max-turns", 9).code == 0
    assert course(reader("a")) == course(unbroken)[: unbroken.turn(9).decision + 1]
    assert (reader("a").folder.files / "plan.md").is_file()
    assert reader("a").folder.manifest().emulator == unbroken.folder.manifest().emulator
    assert cyoa("replay", "a", "--verify").code == 0


def test_resume_refuses_another_cartridge(blue):
    play("a", "--max-turns", 1)
    before = (reader("a").folder.path / "run.json").read_bytes()
    assert "this run needs" in refusal(cyoa("resume", "a", "--rom", blue, "--max-turns", 5))
    assert (reader("a").folder.path / "run.json").read_bytes() == before


def test_a_moved_cartridge_is_asked_for(red, home):
    shutil.copyfile(red, "here.gb")
    cyoa("play", "--rom", "here.gb", "--name", "a", "--max-turns", 1)
    (home / "here.gb").rename("there.gb")
    assert "--rom" in refusal(cyoa("resume", "a", "--max-turns", 2))
    assert cyoa("resume", "a", "--rom", "there.gb", "--max-turns", 2).code == 0
    assert cyoa("resume", "a", "--max-turns", 3, "--json").json["turns"] == 3
