"""The addresses and names of one cartridge, from `data/`."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, InstanceOf

from cyoa_agent.levels.facts import Section
from cyoa_agent.levels.world.maps import Direction
from cyoa_agent.support.data_files import SYMBOL, read_data, with_symbols

NamedDirection = Annotated[Direction, BeforeValidator(lambda name: Direction[name.upper()])]
FINAL_MILESTONE = "hall-of-fame"
_DATA = Path(__file__).parent / "data"
SYMBOL_FILES = _DATA / "symbols"


class Symbols(dict[str, int]):
    """One edition's addresses and constants, by their names in the disassembly. `symbols.py` writes them."""

    def __missing__(self, name: str) -> int:
        raise KeyError(f"{name} has no address; run python -m cyoa_agent.games.gen3.symbols")

    def resolve(self, data: Any) -> Any:
        """A data file's content, with a number for each `$gMain` or `$gMain+4`."""

        def value(symbol: str) -> int:
            [(name, offset)] = SYMBOL.findall(symbol)
            return self[name] + int(offset or 0)

        return with_symbols(data, value)


class Gym(Section):
    badge: str
    leader: str
    trainer: int


class Addresses(Section):
    """What every game has, under names of its own: variables, then tables in the ROM, then routines."""

    main: int
    tasks: int
    palette_fade: int
    save_block_1: int
    save_block_2: int
    storage: int
    party: int
    foe_party: int
    pockets: int
    battlers: int
    battle_type: int
    battle_outcome: int
    battle_results: int
    battle_controllers: int
    opponent: int
    printers: int
    field_text: int
    battle_text: int
    script: int
    script_status: int
    controls_locked: int
    start_cursor: int
    start_entries: int
    in_help: int = 0
    recap: int = 0
    """FireRed's replay of the last session, in which the game has the controls."""
    avatar: int
    objects: int
    map_header: int
    map_blocks: int

    map_groups: int
    species_names: int
    species: int
    dex_numbers: int
    experience: int
    learnsets: int
    machine_moves: int
    move_names: int
    moves: int
    items: int
    trainers: int
    trainer_classes: int
    type_chart: int

    title_screen: int
    introduction: int
    overworld: int
    naming: int
    white_out: int
    yes_no: int
    fishing: int
    evolution: int
    hall_of_fame: int = 0
    """It runs while one member is shown there."""
    wait_for_press: int


class Gen3SaveLayout(Section):
    """Offsets in the first save block, except `key`, which is in the second and hides money and counts."""

    money: int
    stored_items: int
    stored_slots: int
    objects: int
    flags: int
    flag_bytes: int
    variables: int
    key: int
    first_badge_flag: int
    champion_flag: int


class Tiles(Section):
    """Where a metatile's behaviour is kept, and what the behaviours do."""

    primary_count: int
    attributes_offset: int
    attribute_size: int
    behaviour_mask: int
    warps: frozenset[int]
    """Taken by stepping on them."""
    pushed_warps: dict[int, NamedDirection]
    """Taken by standing on them and pressing that way."""
    movers: frozenset[int]
    """Ice, currents, spinners and floors that give way."""
    walls: dict[NamedDirection, frozenset[int]]
    """By the side of the square that cannot be crossed."""
    slopes: frozenset[int] = frozenset()
    """The player rolls away unless B is down."""
    muddy: frozenset[int] = frozenset()
    """Slopes that only the Mach Bike climbs, at full speed."""
    bike_only: frozenset[int] = frozenset()


class Gen3Profile(Section):
    name: str
    title: str
    sha1: str
    saves_of: str
    """The games whose battery saves it loads."""
    builds_saves: bool = False
    walkthrough: str = ""
    """Only a game that has one has the menu level."""
    gyms: tuple[Gym, ...]
    pockets: tuple[str, ...]
    """The role of the items in each pocket of the bag."""
    rival: str = ""
    """The name in the ROM that stands for the one that the player gave."""
    ghost_bit: int | None = None
    lesson_bits: tuple[int, ...]
    """Of the battle's type. In a lesson somebody else fights, and the player watches."""
    symbols: InstanceOf[Symbols]
    addresses: Addresses
    save_layout: Gen3SaveLayout
    tiles: Tiles
    maps: tuple[tuple[str, ...], ...]

    def map_name(self, map_id: int) -> str:
        """A map's id is its group times 256 plus its number. Empty for a door that has no fixed far side."""
        group, number = divmod(map_id, 256)
        return self.maps[group][number] if group < len(self.maps) and number < len(self.maps[group]) else ""


@cache
def known_editions() -> dict[str, tuple[Path, str]]:
    """The profile and the edition's name of each supported ROM, by its SHA-1.

    A revision is named as `firered-rev1`, but is still the game `firered`.
    """
    return {
        edition["sha1"]: (path, name)
        for path in (_DATA / "firered.yaml", _DATA / "emerald.yaml")
        for name, edition in read_data(path)["editions"].items()
    }


@cache
def profile_of(sha1: str) -> Gen3Profile | None:
    if sha1 not in known_editions():
        return None
    path, name = known_editions()[sha1]
    lines = (SYMBOL_FILES / f"{name}.txt").read_text("utf-8").splitlines()
    symbols = Symbols({symbol: int(value, 16) for symbol, value in map(str.split, lines)})
    sections = symbols.resolve(read_data(path))
    identity = {"name": name.partition("-")[0], "symbols": symbols} | sections.pop("editions")[name]
    return Gen3Profile.model_validate(sections | identity)
