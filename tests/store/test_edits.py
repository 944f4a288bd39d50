"""What a person does to a run's folder with an editor is kept, and harms nothing."""

import json
from codecs import BOM_UTF8
from contextlib import closing
from pathlib import Path

import pytest

from cyoa_agent.players.base import Choice, Player
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.runs.runner import Runner
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.writer import RunWriter
from tests.support.commands import course, cyoa, play, reader, write

pytestmark = pytest.mark.usefixtures("home")

PLAN = Path("runs/a/files/plan.md")
MINE = "Catch a second companion."


def plans():
    return [(w.by, w.content) for w in reader("a").file_writes() if w.path == "/plan.md"][1:]


class Planner(Player):
    """Writes its plan at each turn. A person edits the file at a moment of the first."""

    def __init__(self, filesystem, moment):
        self.filesystem, self.moment, self.texts = filesystem, moment, []

    def choose(self, turn):
        self.texts.append(turn.text)
        if (turn.number, self.moment) == (1, "before"):
            PLAN.write_text(MINE)
        self.filesystem.write("/plan.md", f"Turn {turn.number}.")
        if (turn.number, self.moment) == (1, "after"):
            PLAN.write_text(MINE)
        return Choice(["name:ROBIN", "talk:Gardener"][turn.number - 1])


@pytest.mark.parametrize("moment", ["before", "after"])
def test_an_edit_during_a_turn_is_shown_to_the_player_before_it_can_be_replaced(moment):
    play("a", "--player", "random", "--max-turns", 0)
    with Runner(reader("a").folder) as runner:
        runner.manifest.settings.max_turns = 2
        runner.run(player=(player := Planner(runner.filesystem, moment)))
    assert plans() == [("player", "Turn 1."), ("person", MINE), ("player", "Turn 2.")]
    assert f"A person wrote /plan.md: {MINE}" in player.texts[1]
    assert PLAN.read_text() == "Turn 2."


def test_an_edit_between_an_mcp_clients_calls_outlasts_its_write():
    play("a", "--player", "external")
    with ExternalGame(reader("a").folder, client="a client") as game:
        PLAN.write_text(MINE)
        game.filesystem.write("/plan.md", "The client's.")
        assert PLAN.read_text() == MINE
        assert f"A person wrote /plan.md: {MINE}" in game.answer("name:ROBIN")["text"]
    assert ("player", "The client's.") in plans() and plans()[-1] == ("person", MINE)


def test_an_edit_between_turns_outlasts_an_external_players_write():
    play("a", "--player", "external")
    PLAN.write_text(MINE)
    assert "edited by hand" in write("a", "/plan.md", "The agent's.").err
    cyoa("turn", "a", "name:ROBIN")
    assert (PLAN.read_text(), cyoa("cat", "a", "/plan.md").out) == (MINE, f"{MINE}\n")


@pytest.mark.parametrize("edit", [b"Too long. " * 1000, b"Caf\xe9"], ids=["long", "not UTF-8"])
def test_an_edit_that_is_refused_is_not_overwritten(edit):
    play("a", "--max-turns", 0)
    PLAN.write_bytes(edit)
    assert "was not taken in" in write("a", "/plan.md", "Another.").err
    assert PLAN.read_bytes() == edit


def test_an_edit_that_undoes_a_write_is_kept():
    play("a", "--max-turns", 0)
    before = PLAN.read_text()
    write("a", "/plan.md", "Another.")
    write("a", "/notes/later.md", "Later.")
    PLAN.write_text(before)
    with closing(RunWriter(reader("a").folder)) as writer:
        assert writer.files["/plan.md"] == PLAN.read_text() == before


SAVES = {
    "empty last line": lambda data: data + b"\n",
    "everything": lambda data: BOM_UTF8 + data.replace(b"\n", b"\r\n \r\n"),
    "no final newline": lambda data: data.removesuffix(b"\n"),
    "empty line inside": lambda data: data.replace(b"\n", b"\n\n", 2),
}


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_logs_that_an_editor_saved_are_the_same_run(stand_in, save):
    stand_in.play(turns=13)
    run = stand_in.reader()
    before = course(run), run.files(7), run.report()
    for path in [*run.folder.path.rglob("*.json*"), run.folder.inputs().path]:
        path.write_bytes(save(path.read_bytes()))
    assert (course(run), run.files(7), run.report()) == before
    assert cyoa("export", "run").code == 0
    assert [cyoa("replay", each, "--verify").code for each in ("run", "run.zip")] == [0, 0]
    fork = cyoa("fork", "run", "--turn", 9, "--max-turns", 10, "--name", "b", "--json")
    stand_in.assert_as_recorded(fork, turns=10)
    stand_in.assert_as_recorded(stand_in.resume(turns=14), turns=14)
    assert run.turn(14).shown.chapter == run.turn(13).shown.chapter
    assert cyoa("replay", "run", "--verify").code == 0


def test_an_empty_line_added_while_a_log_is_written_moves_no_offset(home):
    with closing(AppendLog(home / "log.jsonl", writable=True)) as log:
        log.append({"n": 1})
        with log.path.open("ab") as file:
            file.write(b"\n")
        assert list(log.read(log.append({"n": 2}))) == [{"n": 2}]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"], ids=["LF", "CRLF"])
def test_a_last_line_counts_once_it_is_whole_and_the_next_gets_its_own(home, end):
    first, last = b'{"n":1}' + end, '{"n":{"é":"}"}}'.encode()
    for size in range(len(last + end) + 1):
        (path := home / f"{size}.jsonl").write_bytes(first + (last + end)[:size])
        kept = [{"n": 1}, {"n": {"é": "}"}}][: 1 + (size >= len(last))]
        with closing(AppendLog(path, writable=True)) as log:
            assert (list(log.read()), log.last()) == (kept, kept[-1])
            log.append({"n": 3})
        assert [json.loads(line) for line in path.read_bytes().splitlines()] == [*kept, {"n": 3}]
