"""`cyoa issues`: from a filed issue to the answer that caused it, and to its closing."""

import json
import shutil
from pathlib import Path

import pytest

from cyoa_agent.runs import session
from tests.support.commands import answers, cyoa, paste, play, reader, refusal, write

RELEASED = Path(__file__).parents[1] / "store" / "released"


@pytest.fixture
def broken_door(monkeypatch):
    """A fault of the harness, until it is cleared."""
    act, broken = session.act, ["go:Workshop"]
    private = f"{Path.home() / 'secret' / 'maps'} at http://10.1.2.3:99/v1"

    def faulty(game, choice):
        if choice.action in broken:
            raise ValueError(f"no door in {private}")
        return act(game, choice)

    monkeypatch.setattr(session, "act", faulty)
    return broken


def test_a_crash_in_a_queue_is_retried_closed_and_reopened(unbroken, home, broken_door, monkeypatch):
    play("private-name", "--player", "external", "--seed", 1)
    first, second, third = answers(unbroken)[:3]
    cyoa("turn", "private-name", *first)
    cyoa("turn", "private-name", *second)
    assert cyoa("turn", "private-name", *third, "--then", "go:Workshop").code == 1
    [issue] = cyoa("issues", "--json").json
    answer = issue["answer"]
    assert (answer["turn"], answer["action"], answer["then"]) == (3, third[0], ["go:Workshop"])
    assert (issue["seed"], issue["sha1"]) == (1, unbroken.manifest().cartridge.sha1)
    assert issue["version"] == cyoa("--version").out.split()[1]

    exported = cyoa("issues", "--export", "workshop").out
    assert all(words in exported for words in ("ValueError: no door", issue["version"], "then go:Workshop"))
    assert not any(words in exported for words in ("secret", "10.1.2.3", "private-name", str(home)))

    still = cyoa("issues", "--retry", issue["id"])
    assert (still.code, "--close" in still.out) == (1, False)
    with monkeypatch.context() as fixed:
        fixed.setattr(session, "act", lambda game, choice: game.choose(choice.action, choice.value))
        retried = cyoa("issues", "--retry", issue["title"])
    assert retried.code == 0
    assert "go:Workshop done" in retried.out
    assert [path.name for path in Path("runs").iterdir()] == ["private-name"]
    paste(retried.out.splitlines()[-1].partition(": ")[2])
    assert cyoa("issues", "--json").json == []
    assert "--status all lists 1 more" in cyoa("issues").out
    assert cyoa("issues", "--status", "closed", "--json").json[0]["closed"]["note"] == "Fixed."

    fork, turn = issue["reproduce"]
    paste(fork)
    assert paste(turn).code == 1
    assert cyoa("issues", "--json").json == []
    monkeypatch.setattr("cyoa_agent.store.writer.harness_version", lambda: "0.2.0+c00000000")
    paste(turn)
    assert {each["status"] for each in cyoa("issues", "--json").json} == {"reopened"}
    assert "version 0.2.0+c00000000 filed it again" in cyoa("issues", "--show", "workshop").out


def test_a_released_runs_issue_leads_to_the_answer_before_it(home):
    shutil.copytree(RELEASED / "second-release" / "queue", "runs/old")
    run = reader("old")
    last = run.last().turn
    write("old", "/issues/a.md", "# That went wrong\nIt did.")
    write("old", "/issues/b.md", "# So did this\nIn turn 2, I mean.")
    late, early = cyoa("issues", "--json").json
    released = {"run", "title", "body", "by", "path", "turn", "shown", "fork", "reproduce", "file", "turns"}
    assert late.keys() >= released | {"count", "inherited", "occurrences", "fork_cost"}
    assert (late["turn"], late["answer"]["turn"], late["version"]) == (last + 1, last, "0.1.0")
    assert f"--turn {last}" in late["fork"]
    assert early["answer"]["action"] == run.turn(2).outcome.action

    header, *rows = cyoa("issues").out.splitlines()[:3]
    assert [row.endswith(each["title"]) for row, each in zip(rows, (late, early), strict=True)] == [True] * 2
    assert header.split()[:2] == ["id", "status"]
    assert [each["id"] for each in cyoa("issues", "--find", "MEAN 0.1.0", "--json").json] == [early["id"]]
    assert cyoa("issues", "--by", "harness", "--json").json == []

    trace = run.folder.trace().path
    opening = json.dumps(run.turn(3).shown.text.splitlines()[0], ensure_ascii=False)[1:-1]
    trace.write_text(trace.read_text("utf-8").replace(opening, "An old mistake"), "utf-8")
    out = cyoa("issues", "--retry", "so did").out
    assert "- An old mistake" in out
    assert f"+ {opening}" in out
    assert "The game comes to the same state." in out
    assert "not the words typed" in out


def test_the_answer_is_the_one_typed_and_the_newest_versions(home, monkeypatch):
    play("run", "--player", "external")
    cyoa("turn", "run", "Name", "ada")
    write("run", "/issues/a.md", "# Odd name\nMail ada@example.org about it.")
    [issue] = cyoa("issues", "--json").json
    assert (issue["answer"]["action"], issue["answer"]["value"]) == ("Name ada", None)
    assert "not the words typed" not in cyoa("issues", "--retry", "odd").out
    assert "Mail [address] about it." in cyoa("issues", "--export", "odd").out

    cyoa("issues", "--close", "odd", "--note", "Mended.")
    assert cyoa("issues", "--close", "odd", "--json").json[0]["closed"]["note"] == "Mended."

    monkeypatch.setattr("cyoa_agent.runs.conditions.harness_version", lambda: "0.2.0+c00000000")
    cyoa("turn", "run", "talk gardener")
    write("run", "/issues/a.md", "# Odd name\nAgain.")
    [issue] = cyoa("issues", "--json").json
    assert (issue["status"], issue["version"]) == ("reopened", "0.2.0+c00000000")
    assert (issue["answer"]["turn"], issue["answer"]["action"]) == (2, "talk gardener")


def test_a_refused_answer_is_kept_and_read_again(home, monkeypatch):
    play("run", "--player", "external")
    with monkeypatch.context() as patch:
        patch.setattr("cyoa_agent.core.selecting._splits", lambda action, value: [(action, value)])
        assert "no row" in refusal(cyoa("turn", "run", "name ada"))
    assert "no row" in refusal(cyoa("turn", "run", "dance"))
    cyoa("turn", "run", "name:ROBIN")
    cyoa("turn", "run", "talk gardener")
    write("run", "/issues/a.md", "# Refused\nIn turn 1.")
    assert "name ada: there is no row" in cyoa("issues", "--show", "refused").out
    out = cyoa("issues", "--retry", "refused").out
    assert "`name ada` was refused, and is now read as: name " in out
    assert "`dance` was refused, and still is: there is no row 'dance'" in out
    assert reader("run").turn(2).tool_calls == ()


def test_an_edit_can_name_a_later_turn(home):
    play("run", "--player", "external")
    write("run", "/issues/a.md", "# Dull gardener\nI expect so.")
    cyoa("turn", "run", "name:ROBIN")
    cyoa("turn", "run", "talk gardener")
    write("run", "/issues/a.md", "# Dull gardener\nHe was, in turn 2.")
    assert cyoa("issues", "--json").json[0]["answer"]["action"] == "talk gardener"


def test_a_folder_with_no_run_is_named(home):
    assert "There is no run in rnus" in cyoa("issues", "--runs-dir", "rnus").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--note", "x"], "--note belongs to --close"),
        (["--show", "door", "--close", "door"], "do not go together"),
        (["--close", "door", "--by", "player"], "do not go together"),
        (["--status", "done"], "use one of open, closed, all"),
        (["--close", "door"], "is in 2 titles"),
        (["--close", ""], "there is no issue"),
        (["--close", "window"], "there is no issue 'window'"),
        (["--retry", "red door", "--turn", 999], "has no turn 999"),
    ],
)
def test_a_mistake_is_refused_and_closes_nothing(whole, words, cause):
    filings = [{"turn": 2, "title": title, "body": "It sticks."} for title in ("Red door", "Blue door")]
    whole.folder.log("issues").path.write_text("".join(f"{json.dumps(each)}\n" for each in filings), "utf-8")
    assert cause in refusal(cyoa("issues", *words))
    assert len(cyoa("issues", "--json").json) == 2
