"""What a game's RAM reads as when its profile lacks an optional role."""

import pytest

from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.levels.backend import Ride


@pytest.fixture(scope="module")
def reader():
    console = Gen1Console(load_cartridge("practice"))
    yield console.reader
    console.emulator.close()


def test_an_absent_role_never_reads_as_zero(reader):
    assert reader.optional_byte("repel_steps") is None
    with pytest.raises(KeyError, match="repel_steps"):
        reader.byte("repel_steps")
    with pytest.raises(KeyError, match="prizes"):
        reader.read("prizes", 3)


def test_a_game_without_a_feature_has_none_of_it(reader):
    assert (reader.boxes(), reader.items("stored_items"), reader.coins()) == ((), (), 0)
    assert reader.ride() is Ride.FOOT
    assert not reader.flag("in_safari")
