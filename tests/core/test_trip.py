import pytest

from cyoa_agent.core.trip import Trip, TripValue
from cyoa_agent.core.vocabulary import InvalidChoice

VALUE = TripValue("option", options=("OaksLab", "PewterGym", "Route3"), known=("OaksLab/Oak",))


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
    assert Trip.of(VALUE.read(text)) == trip
    assert VALUE.read(str(trip)) == str(trip)


@pytest.mark.parametrize("text", ["heal", "Brock", "Route4/Lass", "Route3/?!", "/"])
def test_anything_else_is_refused(text):
    with pytest.raises(InvalidChoice):
        VALUE.read(text)
