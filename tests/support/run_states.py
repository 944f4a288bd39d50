"""Short runs of a model, played against the stand-in, one in each state that a run can be left in."""

import pytest

from cyoa_agent.games.game import Game
from cyoa_agent.players.model.player import ModelPlayer
from tests.support.commands import write
from tests.support.stand_in import Rig, cyoa

STATUSES = {
    "wrong-key": "paused",
    "paused": "paused",
    "interrupted": "paused",
    "resumed": "paused",
    "stuck": "stuck",
    "failed": "failed",
    "finished": "finished",
    "waiting": "waiting",
    "imported": "failed",
}
"""`resumed` was begun by the walkthrough, `waiting` is a fork of `paused`, and `imported` is `failed`."""


def _raising(error):
    def method(*_):
        raise error

    return method


def play_every_state(home, recorded):
    with Rig(home, recorded) as rig, pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.chdir(home)
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
        cyoa(
            "fork",
            recorded.folder.path,
            "--turn",
            recorded.last().turn,
            "--name",
            "finished",
            "--model",
            "sonnet",
        )
        rig.play("sonnet", "--patience", 1, name="stuck")
        rig.play(name="paused", turns=2)
        rig.service.next_faults.append("bad-key")
        rig.play(name="wrong-key")
        cyoa("play", "--rom", rig.rom, "--name", "resumed", "--max-turns", 1)
        rig.resume("--model", "sonnet", name="resumed", turns=2)
        for name, owner, error in [
            ("interrupted", ModelPlayer, KeyboardInterrupt()),
            ("failed", Game, ValueError("a made-up fault")),
        ]:
            with monkeypatch.context() as broken:
                broken.setattr(owner, "choose", _raising(error))
                cyoa("fork", "paused", "--turn", 2, "--name", name, "--max-turns", "none")
        cyoa(
            "fork", "paused", "--turn", 3, "--name", "waiting", "--player", "external", "--max-turns", "none"
        )
        for name in ("paused", "waiting"):  # In their last, unanswered turn.
            write(name, "/issues/late.md", "# Filed late\nNobody answered this turn.")
            write(name, "/notes/late.md", "Written late.")
        cyoa("export", "failed", "--out", "failed.zip")
        cyoa("import", "failed.zip", "--name", "imported")
        assert {name: rig.reader(name).manifest().status for name in STATUSES} == STATUSES
    return home / "runs"
