"""The soak's own checks, which must notice the faults that they are for."""

from dataclasses import replace

import pytest

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from cyoa_agent.devtools.soak import QueuePlayer, keeps_its_word
from cyoa_agent.levels.world.known_world import KnownWorld
from tests.support import firered, granting
from tests.support.commands import ROM, cyoa, refusal
from tests.support.scenes import reasons, scene


def test_it_plays_queues_from_a_run(whole):
    report = cyoa(
        "soak", "--run", "whole", "--rom", ROM, "--states", 1, "--decisions", 25, "--jobs", 1, "--json"
    )
    assert (report.code, report.json["faults"]) == (0, [])
    assert report.json["decisions"] == 25 + report.json["queued"] > 25


def test_ctrl_c_ends_the_soak_and_is_no_crash(whole, monkeypatch):
    asked = []

    def interrupt(player, turn):
        asked.append(turn)
        raise KeyboardInterrupt

    monkeypatch.setattr(QueuePlayer, "choose", interrupt)
    ended = cyoa("soak", "--run", "whole", "--rom", ROM, "--states", 2, "--jobs", 1, "--player", "queue")
    assert (ended.code, len(asked)) == (130, 1)


def test_an_unknown_player_is_refused(home):
    assert "greedy+script" in refusal(cyoa("soak", "--rom", ROM, "--player", "model"))


def test_a_bad_save_is_refused_before_anything_is_played(red, home):
    assert "cannot read" in refusal(cyoa("soak", "--rom", red, "--save", "none.sav"))


@pytest.mark.parametrize(
    ("status", "heard", "pressed", "waits", "kept"),
    [
        ("done", [], True, False, False),
        ("interrupted", [], True, False, False),
        ("interrupted", [Speech("", "PIP hacked away with CUT!")], True, False, False),
        ("interrupted", [Speech("Guard", "The road is closed.")], True, False, True),
        ("interrupted", [], True, True, True),
        ("interrupted", [], False, False, True),
    ],
)
def test_a_travel_that_ends_elsewhere_needs_a_cause(unbroken, status, heard, pressed, waits, kept):
    walk = next(record for record in unbroken.records() if record.outcome.action.startswith("go:"))
    now = Decision("battle" if waits else "overworld", View(), ())
    outcome = Outcome(RowId.parse("travel"), status, "any reason", "Highcairn", heard=tuple(heard))
    record = walk.model_copy(
        update={"outcome": outcome} | ({} if pressed else {"inputs": "", "after": walk.before})
    )
    assert keeps_its_word(outcome, walk.before, record, now) == kept
    assert keeps_its_word(replace(outcome, value=record.after.place), walk.before, record, now)


def test_a_row_that_needs_a_move_opens_when_it_is_granted(red, monkeypatch):
    game = scene(red, "VermilionCity")
    assert "needs" in reasons(game)["go:VermilionGym"]
    monkeypatch.setattr(granting, "_checked", set())
    assert granting.unkept_promises(game) == []
    granting._checked.clear()
    monkeypatch.setattr(KnownWorld, "abilities", lambda self: frozenset({"pay"}))
    assert any("go:VermilionGym" in fault for fault in granting.unkept_promises(game))


@pytest.mark.acceptance
def test_on_firered_too_a_row_that_needs_a_move_opens_when_it_is_granted(monkeypatch):
    with firered.scene("VermilionCity", (15, 7), after="ss_anne") as game:
        assert "needs Cut" in reasons(game)["go:VermilionCityGym"]
        monkeypatch.setattr(granting, "_checked", set())
        assert granting.unkept_promises(game) == []
        granting._checked.clear()
        monkeypatch.setattr(KnownWorld, "abilities", lambda self: frozenset({"pay"}))
        assert any("go:VermilionCityGym" in fault for fault in granting.unkept_promises(game))
