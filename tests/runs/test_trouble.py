"""Going in circles, stalls, crashes and the issues that they leave."""

import re
from pathlib import Path

import pytest

from cyoa_agent.levels.backend import Stall
from cyoa_agent.levels.menu.tasks import Menu
from cyoa_agent.players.base import Choice
from cyoa_agent.players.baselines import RandomPlayer
from tests.support.commands import answers, course, cyoa, paste, play, reader, write


@pytest.fixture
def chatty(unbroken, monkeypatch):
    """A run `a`, one turn before the first in which somebody can be spoken to and nothing comes of it."""
    turn, row = next(
        (record.turn, row.id)
        for record in unbroken.records()
        if record.kind == "overworld" and record.before.party
        for row in record.shown.rows
        if row.id.startswith("talk:")
    )
    play("a", "--max-turns", turn - 1)
    monkeypatch.setattr(RandomPlayer, "choose", lambda self, turn: Choice(row))
    return row


def test_a_player_that_repeats_itself_is_told_restarted_and_stopped(chatty):
    result = cyoa("resume", "a", "--player", "random", "--max-turns", "none", "--patience", 55, "--json")
    report = result.json
    assert (result.code, report["status"]) == (1, "stuck")
    first = report["turns"] - 54
    assert report["reason"] == f"no progress in 55 turns; fork from turn {first}"
    assert f"cyoa fork a --turn {first}" in result.err
    shown = {number: reader("a").turn(first + number).shown for number in (2, 3, 50)}
    assert "Repeating" not in shown[2].text
    assert re.search(rf"Repeating: {chatty} in .*, 3 times with no progress. Turn {first}", shown[3].text)
    assert "Not yet tried: in " in shown[3].text
    assert "(again)" in shown[3].text
    assert shown[50].chapter == first + 50
    assert "in 50 turns" in shown[50].text
    assert "(again)" not in shown[50].text
    again = cyoa("resume", "a", "--patience", 3, "--json").json
    assert (again["status"], again["turns"]) == ("stuck", report["turns"] + 3)
    endless = cyoa("resume", "a", "--patience", 0, "--max-turns", again["turns"] + 5, "--json").json
    assert endless["status"] == "paused"


def _sabotage(monkeypatch, action, error):
    """Make the routine behind one action press a button and then raise."""
    task_of = Menu.task

    def run(ctx, task):
        ctx.console.idle(3)
        raise error

    def sabotaged(menu, chosen):
        task = task_of(menu, chosen)
        if task.action == action:
            task.routine = task.routine._replace(run=run)
        return task

    monkeypatch.setattr(Menu, "task", sabotaged)


@pytest.fixture
def walk(unbroken):
    """The walkthrough's first turn in the overworld."""
    return next(record for record in unbroken.records() if record.kind == "overworld")


def test_a_stall_is_counted_and_filed_with_the_commands_that_reproduce_it(walk, monkeypatch):
    _sabotage(monkeypatch, walk.outcome.action, Stall("no way"))
    assert play("a", "--max-turns", walk.turn)["stalls"] == 1
    [issue] = cyoa("issues", "--json").json
    assert (issue["by"], issue["turn"], issue["shown"]) == ("harness", walk.turn, walk.shown.text)
    assert issue["reproduce"][1] in Path(issue["file"]).read_text("utf-8")
    *_, last = map(paste, issue["reproduce"])
    assert "the harness stalled: no way" in last.out


@pytest.fixture
def crashed(walk, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "a-made-up-key")
    _sabotage(monkeypatch, walk.outcome.action, ValueError("bad header a-made-up-key"))
    return play("a", "--max-turns", walk.turn + 1)


def test_a_crash_fails_the_run_and_is_reproduced(crashed, walk, home):
    assert (crashed["status"], crashed["turns"]) == ("failed", walk.turn - 1)
    assert "ValueError: bad header [key]" in crashed["reason"]
    [issue] = cyoa("issues", "a", "--json").json
    assert issue["shown"] == walk.shown.text
    assert "Traceback" in issue["body"]
    assert not any(b"a-made-up-key" in path.read_bytes() for path in home.rglob("*") if path.is_file())
    *_, last = map(paste, issue["reproduce"])
    assert last.code == 1
    assert "crashed with ValueError" in last.out


def test_once_its_cause_is_gone_a_crash_has_cost_nothing(walk, unbroken):
    with pytest.MonkeyPatch.context() as monkeypatch:
        _sabotage(monkeypatch, walk.outcome.action, KeyError("gone"))
        assert play("a", "--max-turns", walk.turn + 1)["status"] == "failed"
    assert cyoa("resume", "a").code == 0
    assert course(reader("a")) == course(unbroken)[: unbroken.turn(walk.turn + 1).decision + 1]


def test_a_resume_backs_out_of_a_crash_that_stays(crashed, walk):
    report = cyoa("resume", "a", "--max-turns", walk.turn, "--json").json
    assert (report["turns"], report["stalls"]) == (walk.turn, 1)
    assert report["state_hash"] == crashed["state_hash"]
    assert "choose something else" in cyoa("resume", "a", "--player", "external", "--max-turns", "none").out
    assert cyoa("replay", "a", "--verify").code == 0


def test_a_player_that_crashes_fails_the_run(monkeypatch):
    monkeypatch.setattr(RandomPlayer, "choose", lambda self, turn: Choice("dance"))
    report = play("a", "--player", "random")
    assert (report["status"], report["turns"]) == ("failed", 0)
    assert "cyoa fork a --turn 1" in cyoa("issues", "--show", "crash").out


def test_repeated_issues_merge_and_lead_back_to_their_turn(unbroken):
    play("a", "--player", "external")
    first, second, third = answers(unbroken)[:3]
    cyoa("turn", "a", *first)
    write("a", "/issues/door.md", "# The door is stuck\nIt did not open.")
    cyoa("turn", "a", *second)
    write("a", "/issues/again.md", "the door is stuck!\nNor now.")
    write("a", "/issues/other.md", "Something else")
    cyoa("turn", "a", *third)
    door, other = cyoa("issues", "a", "--json").json
    assert (door["title"], door["count"], door["turns"]) == ("The door is stuck", 2, [2, 3])
    assert "It did not open." in door["body"]
    assert "Nor now." in door["body"]
    assert other["count"] == 1
    assert "Filed 2 times, at turns 2, 3 of run a" in Path(door["file"]).read_text("utf-8")
    assert len(list(Path("issues").iterdir())) == 2
    assert door["shown"] == unbroken.turn(2).shown.text
    assert paste(door["fork"]).out.rstrip() == unbroken.turn(1).shown.text


def test_a_fork_keeps_its_parents_issues_but_they_are_listed_once(unbroken):
    play("a", "--player", "external")
    write("a", "/issues/door.md", "The door is stuck")
    cyoa("turn", "a", *answers(unbroken)[0])
    cyoa("fork", "a", "--turn", 2, "--name", "b")
    assert [issue["title"] for issue in cyoa("issues", "b", "--json").json] == ["The door is stuck"]
    assert [issue["run"] for issue in cyoa("issues", "--json").json] == ["a"]
