"""An event is told at the decision that caused it, and its picture shows its subject."""

from contextlib import closing

import pytest

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.reports.events import EventIndex
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.reports.sightings import sight
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from tests.golden.cases import play


def pictured(run, rom):
    """By title: the last such event, and what its picture holds."""
    index = EventIndex.of(run)
    found = {}
    with closing(FrameRenderer(run, load_cartridge(rom))) as renderer:
        for event in [each for each in index.events if each.search]:
            seen = event.seen(sight(renderer, event.search))
            found[event.title] = _, state = seen, renderer.still(seen.frame).states[0][1]
            assert seen.place == state.place, event.title
    return found


def test_the_events_of_the_practice_game(unbroken):
    starter, caught = (member.species for member in unbroken.last().after.party)
    found = pictured(unbroken, "practice")
    assert list(found) == [f"Chose {starter}", f"Caught {caught}", "Won the Cairn Badge"]
    (_, chosen), (catch, thrown), (badge, won) = found.values()
    assert starter.upper() in chosen.message
    assert thrown.battle.foe.species == caught
    assert unbroken.turn(catch.turn).kind != "naming"
    assert "CAIRN BADGE" in won.message
    assert badge.detail == "Defeated Marla."


@pytest.mark.acceptance
def test_the_frames_of_reds_events(red, workspace):
    run = RunReader(RunFolder(play("red-whole", workspace, red)))
    found = pictured(run, red)
    assert all(run.turn(event.turn).kind not in ("question", "naming") for event, _ in found.values())
    for badge in run.last().after.badges:
        _, state = found[f"Won the {badge} Badge"]
        assert f"{badge.upper()}BADGE" in state.message
        assert state.has_portrait
    for name in ("Lorelei", "Bruno", "Agatha", "Lance"):
        _, state = found[f"Defeated {name}"]
        assert (state.battle.trainer, state.battle.foe, state.has_portrait) == (name, None, True)
    assert {"Defeated the Champion", "Defeated the rival", "Defeated Giovanni"} <= set(found)
    assert "Defeated Brock" not in found
    assert found["Entered the Hall of Fame"][1].message == "HALL OF FAME"
    assert found["Received Farfetch'd"][1].has_portrait
    for title, (event, state) in found.items():
        species = title.split()[-1]
        if event.kind == "evolution":
            assert f"evolved into {species.upper()}" in state.message
        elif title.startswith("Caught"):
            assert state.battle.foe.species == species
