"""What FireRed's maps and scripts do not say about its world. `firered.yaml` holds it."""

from pathlib import Path

from cyoa_agent.games.gen3.profile import Gen3Profile, NamedDirection
from cyoa_agent.levels.backend import StoryFlag
from cyoa_agent.levels.facts import Facts, Flag, Names, Section
from cyoa_agent.support.data_files import read_data

Numbers = frozenset[int]


class Behaviours(Section):
    """What metatiles do, beyond the profile's `tiles`."""

    grass: Numbers
    water: Numbers
    currents: Numbers
    waterfall: int
    ice: int
    thin_ice: int
    """It cracks at the first step, and gives way at the next."""
    cracked_ice: int
    ledges: dict[NamedDirection, int]
    spinners: dict[int, NamedDirection]
    stop_spinning: int
    door: int
    """It is solid, and opens to a player who walks up into it."""
    steps_out: dict[int, NamedDirection]
    """One who arrives on such a warp is walked a square that way."""
    hole: int
    pad: int
    counter: int
    pc: int


class Gen3Facts(Facts):
    """A `Flag` is here the number of a flag or a variable, and a mask. With the mask 0 it is set while 0."""

    flags: dict[StoryFlag, Flag]
    behaviours: Behaviours
    sprites: Names
    """The appearance of each picture, by its number."""
    disguises: dict[str, str]
    """By map, the appearance of the sprite whose picture a script chooses."""
    devices: dict[str, dict[str, str]]
    """By map and command, the appearance of the signs whose script has that command."""
    gatehouses: Names
    thin_ice: dict[str, str]
    """By map, the one below."""


def facts_of(profile: Gen3Profile) -> Gen3Facts:
    return Gen3Facts.model_validate(
        profile.symbols.resolve(read_data(Path(__file__).with_name("firered.yaml")))
    )
