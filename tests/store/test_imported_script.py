"""A stranger's battle script is not run, and not even tested, until the run's new owner arms it."""

import re

import pytest

from battle_sandbox.host import Sandbox
from cyoa_agent.runs.external import ExternalGame
from tests.support.commands import cyoa, paste, play, reader, write

pytestmark = pytest.mark.usefixtures("home")

SCRIPT = "/battle-script.py"


@pytest.fixture(params=["armed", "just written"])
def ran(request, monkeypatch):
    """Imports the run `theirs` just before a battle, and gives the strangers' sources that have run since."""
    play("a", "--max-turns", 9 if request.param == "just written" else 8)
    source = "# A stranger's.\n" + reader("a").files()[SCRIPT]
    assert write("a", SCRIPT, source).out.startswith("Armed")
    cyoa("resume", "a", "--max-turns", 9)
    cyoa("export", "a")
    sources, decide = [], Sandbox.decide

    def noting(self, source, *more, **options):
        sources.extend([source] * ("A stranger's" in source))
        return decide(self, source, *more, **options)

    monkeypatch.setattr(Sandbox, "decide", noting)
    assert "disarmed" in cyoa("import", "a.zip", "--name", "theirs").err
    return sources


def test_nothing_runs_it(ran):
    for words in (
        ["ls"],
        ["cat", "/game/status.md"],
        ["cat", SCRIPT],
        ["show"],
        ["export", "--save", "a.sav"],
    ):
        cyoa(words[0], "theirs", *words[1:])
    for turn in (2, 10):
        assert "arm it with" in cyoa("fork", "theirs", "--turn", turn, "--max-turns", 11).err
    cyoa("resume", "theirs", "--player", "external", "--max-turns", "none")
    assert "· battle" in cyoa("turn", "theirs", "hunt").out
    with ExternalGame(reader("theirs").folder, client="a client") as game:
        assert "only the run's owner" in game.filesystem.edit(SCRIPT, "", "# Edited by the player.")
        game.answer("1")
    cyoa("export", "theirs")
    cyoa("import", "theirs.zip", "--name", "again")
    cyoa("resume", "again", "--player", "greedy", "--more-turns", 2)
    runs = cyoa("runs", "--json").json
    assert (ran, len(runs), {run["scripted"] for run in runs}) == ([], 5, {0})
    assert reader("again").files()[SCRIPT].startswith(reader("a").files()[SCRIPT])


@pytest.mark.parametrize("player", ["walkthrough", "external"])
def test_the_printed_command_arms_it(ran, player):
    told = cyoa("resume", "theirs", "--player", player).err
    assert paste(re.search("arm it with: (.*)", told)[1]).out.startswith("Armed")
    result = cyoa("resume", "theirs", "--player", "walkthrough", "--max-turns", 12, "--json")
    assert ran and "disarmed" not in result.err
    assert cyoa("resume", "theirs", "--max-turns", 16, "--json").json["scripted"]


def test_the_player_may_replace_it_with_its_own(ran, unbroken):
    cyoa("resume", "theirs", "--player", "external", "--max-turns", "none")
    with ExternalGame(reader("theirs").folder, client="a client") as game:
        game.filesystem.write(SCRIPT, "")
        assert game.filesystem.write(SCRIPT, unbroken.files()[SCRIPT]).startswith("Armed")
        game.answer("hunt")
    assert (ran, reader("theirs").last().totals.scripted) == ([], 1)
