import pytest

from cyoa_agent.core.decision import Value
from cyoa_agent.core.values import Destinations, Trip
from cyoa_agent.core.vocabulary import InvalidChoice, Vocabulary

VALUE = Value(
    "trip", options=("OaksLab", "PewterGym", "Route3"), destinations=Destinations((Trip("OaksLab", "Oak"),))
)


@pytest.mark.parametrize(
    ("text", "trip"),
    [
        ("Route 3", Trip("Route3")),
        ("go:Route3", Trip("Route3")),
        ("oak", Trip("OaksLab", "Oak")),
        ("Oak's Lab", Trip("OaksLab")),
        ("pewter gym / talk:JrTrainerM.2", Trip("PewterGym", "JrTrainerM.2")),
        ("heal first, then Oak", Trip("OaksLab", "Oak", heal_first=True)),
        ("Route3, heal", Trip("Route3", heal_first=True)),
    ],
)
def test_a_trip_is_read_as_players_write_it(text, trip):
    assert VALUE.read(text, Vocabulary()) == trip
    assert VALUE.read(str(trip), Vocabulary()) == Trip.parse(str(trip)) == trip


@pytest.mark.parametrize("text", ["heal", "Brock", "Route4/Lass", "Route3/?!", "/"])
def test_anything_else_is_refused(text):
    with pytest.raises(InvalidChoice):
        VALUE.read(text, Vocabulary())
