"""A run's notable events."""

from cyoa_agent.reports.events import EventIndex
from tests.support.commands import play, reader


def namings(run):
    return [event.title for event in EventIndex.of(run).events if event.kind == "name"]


def test_a_naming_says_who_was_named(whole):
    starter = whole.last().after.party[0].species
    assert namings(whole) == ["Named the hero “ROBIN”", f"Named {starter} “PIP”"]


def test_the_rival_is_told_from_the_hero(red, home):
    play("a", "--rom", red, "--until", "pokedex")
    assert namings(reader("a")) == ["Named the hero “RED”", "Named the rival “BLUE”", "Named Squirtle “ACE”"]
