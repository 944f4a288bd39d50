"""The state that is read beside a replay's pictures."""

from contextlib import closing
from itertools import islice

import pytest

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.golden.cases import play


def assert_live_states_agree_with_the_trace(run, rom, step, until=None):
    """The trace was written at waits, by the harness. The live states are taken at any frame, without it."""
    places, foes = set(), set()
    records = list(islice(run.records(), run.at_milestone(until).decision + 1))
    with closing(FrameRenderer(run, load_cartridge(rom))) as renderer:
        for start in range(records[1].totals.frames, records[-1].totals.frames - 50 * step, 50 * step):
            for _, live in renderer.clip(range(start, start + 51 * step, step)).states:
                places.add(live.place)
                if live.battle and live.battle.foe:
                    foes.add(live.battle.trainer or live.battle.foe.species)
        for record in [each for each in records if each.kind == "overworld"][::5]:
            state, frame = record.before, run.record(record.decision - 1).totals.frames
            if state:
                [(_, live)] = renderer.still(frame).states
                assert (live.place, live.money, live.battle) == (state.place, state.money, None)
                assert [(m.name, m.hp) for m in live.party] == [(m.name, m.hp) for m in state.party]
    assert places >= {record.after.place for record in records[1:]} - {""}
    assert foes == {battle.opponent for record in records for battle in record.outcome.all_battles}


def test_the_live_states_of_the_practice_game(unbroken):
    assert_live_states_agree_with_the_trace(unbroken, "practice", 6)


@pytest.mark.acceptance
def test_the_live_states_of_red_up_to_the_first_badge(red, workspace):
    run = RunReader(RunFolder(play("red-whole", workspace, red)))
    assert_live_states_agree_with_the_trace(run, red, 30, until="boulder")
