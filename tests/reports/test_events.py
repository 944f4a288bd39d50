"""A run's notable events."""

import pytest

from cyoa_agent.reports.events import EventIndex
from tests.support.commands import play, reader
from tests.support.gen3 import rom_of


def namings(run):
    return [event.title for event in EventIndex.of(run).events if event.kind == "name"]


def test_a_naming_says_who_was_named(whole):
    starter = whole.last().after.party[0].species
    assert namings(whole) == ["Named the hero “ROBIN”", f"Named {starter} “PIP”"]


def test_the_rival_is_told_from_the_hero(red, home):
    play("a", "--rom", red, "--until", "pokedex")
    assert namings(reader("a")) == ["Named the hero “RED”", "Named the rival “BLUE”", "Named Squirtle “ACE”"]


@pytest.fixture(scope="module")
def firered():
    return rom_of("firered")


@pytest.mark.acceptance
def test_a_hero_with_no_presets_is_no_pokemon(firered, home):
    play("a", "--rom", firered, "--max-turns", 3)
    assert namings(reader("a")) == ["Named the hero “RED”", "Named the rival “GREEN”"]
