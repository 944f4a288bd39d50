"""A player of the user's own, from the command line."""

import json
from pathlib import Path

import pytest

from tests.support.commands import ROM, course, paste, play, reader, refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")

COUNTER = """
from pathlib import Path
import cyoa_agent

Path("loaded").touch()
print("Hello.")

class Mine(cyoa_agent.Player):
    count = 0

    @classmethod
    def create(cls, context, state):
        player = cls()
        player.count = state.get("count", 0)
        return player

    def state(self):
        return {"count": self.count}

    def choose(self, turn):
        self.count += 1
        rows = [row for row in turn.rows if not row.value]
        return cyoa_agent.Choice(rows[self.count % len(rows)].id)
"""


def own(text=COUNTER, name="mine.py"):
    Path(name).write_text(text, encoding="utf-8")
    return "--player", f"{name}:Mine"


def test_it_resumes_with_its_state_by_the_printed_command():
    play("whole", *own(), "--max-turns", 10, "--script", "simple")
    first = cyoa("play", "--rom", ROM, "--name", "a", *own(), "--max-turns", 3, "--script", "simple")
    [command] = [line.removeprefix("  Go on").strip() for line in first.out.splitlines() if "Go on" in line]
    assert paste(command).code == 0
    assert course(reader("a")) == course(reader("whole"))
    assert paste(cyoa("show", "a", "--turn", 2, "--json").json["fork"]).code == 0
    assert reader("a-from-2").last().state_hash == reader("a").last().state_hash


def test_no_stored_or_imported_run_loads_code():
    play("a", *own(), "--max-turns", 2)
    cyoa("export", "a", "--out", "a.zip")
    cyoa("import", "a.zip", "--name", "b")
    Path("loaded").unlink()
    for run in ("a", "b"):
        assert "mine.py:Mine" in refusal(cyoa("resume", run, "--more-turns", 1))
        assert "give --player" in refusal(cyoa("fork", run, "--turn", 1))
        for words in (("show", run), ("replay", run, "--verify"), ("story", run), ("compare",), ("runs",)):
            assert cyoa(*words).code == 0
    assert not Path("loaded").exists()
    assert reader("b").folder.manifest().settings.player_option is None
    assert cyoa("resume", "b", "--player", "greedy", "--more-turns", 1, "--json").json["turns"] == 3


@pytest.mark.parametrize(
    ("method", "said"),
    [
        (
            "choose(self, turn): return 1 / 0",
            "at turn 1: ZeroDivisionError: division by zero (mine.py, line 26)",
        ),
        ("choose(self, turn): return cyoa_agent.Choice('fly:Moon')", "chose badly at turn 1"),
        ("choose(self, turn): return 'heal'", "must return a cyoa_agent.Choice, not 'heal'"),
        ("choose(self, turn): open('missing')", "FileNotFoundError"),
        ("choose(self, turn): raise SystemExit(3)", "SystemExit"),
        ("choose(self, turn): raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("state(self): return {'seen': set()}", "in `state`: TypeError"),
        ("state(self): self.nothing", "in `state`: AttributeError"),
    ],
    ids=range(8),
)
def test_its_mistakes_are_its_own_and_the_run_goes_on_once_they_are_fixed(method, said):
    failed = cyoa("play", "--rom", ROM, "--name", "a", *own(f"{COUNTER}\n\n    def {method}"), "--json")
    assert (failed.code, failed.json["status"]) == (1, "failed")
    assert failed.json["reason"].startswith("mine.py:Mine ") and said in failed.json["reason"]
    assert cyoa("issues", "--json").json == []
    assert cyoa("resume", "a", *own(), "--more-turns", 1, "--json").json["turns"] == 1


@pytest.mark.parametrize(
    ("text", "word", "said"),
    [
        (COUNTER, "other.py:Mine", "there is no file other.py"),
        (COUNTER, "mine.py", "give FILE.py:CLASS"),
        (COUNTER, "mine.py:Nine", "use one of Mine"),
        (COUNTER, "no_such_package.x:Mine", "cannot be loaded"),
        ("class Mine: ...", "mine.py:Mine", "derive one from cyoa_agent.Player"),
        ("import cyoa_agent\nclass Mine(cyoa_agent.Player): ...", "mine.py:Mine", "`choose(self, turn)`"),
        ("def (", "mine.py:Mine", "SyntaxError"),
        ("\nimport nothing_like_it", "mine.py:Mine", "(mine.py, line 2)"),
    ],
    ids=range(8),
)
def test_one_that_cannot_be_loaded_starts_nothing(text, word, said):
    own(text)
    result = cyoa("play", "--rom", ROM, "--player", word)
    assert (result.code, result.out) == (2, "")
    assert said in result.err.splitlines()[-1]
    assert not Path("runs").exists()


def test_a_file_as_windows_saves_it_may_be_called_random():
    Path("random.py").write_bytes(COUNTER.replace("\n", "\r\n").encode("utf-8-sig"))
    assert play("a", "--player", "random.py:Mine", "--max-turns", 1)["turns"] == 1
    assert play("b", "--player", "random", "--max-turns", 1)["turns"] == 1


@pytest.mark.acceptance
def test_it_plays_in_a_batch_beside_its_file():
    Path("trial").mkdir()
    own(name="trial/mine.py")
    for turns in (1, 2):
        Path("trial/b.yaml").write_text(f"rom: {ROM}\nplayers: ['mine.py:Mine']\nmax_turns: {turns}\n")
        [run] = json.loads(cyoa("batch", "trial/b.yaml", "--json").out)["runs"]
        assert (run["player"], run["turns"]) == ("mine.py:Mine", turns)
