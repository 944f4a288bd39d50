"""The addresses and names of one cartridge, from `data/`."""

from functools import cache
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BeforeValidator

from cyoa_agent.levels.facts import Section
from cyoa_agent.levels.world.maps import Direction

NamedDirection = Annotated[Direction, BeforeValidator(lambda name: Direction[name.upper()])]
FINAL_MILESTONE = "hall-of-fame"
_DATA = Path(__file__).parent / "data"


class Gym(Section):
    badge: str
    leader: str
    trainer: int


class Addresses(Section):
    """Variables, then tables in the ROM, then routines, which are recognised in the game's callbacks."""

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
    wait_for_press: int


class Gen3SaveLayout(Section):
    """Offsets in the first save block, except `key`, which is in the second and hides money and counts."""

    money: int
    stored_items: int
    stored_slots: int
    objects: int
    flags: int
    flag_bytes: int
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
    bike_only: frozenset[int] = frozenset()


class Gen3Profile(Section):
    name: str
    title: str
    sha1: str
    gyms: tuple[Gym, ...]
    pockets: tuple[str, ...]
    """The role of the items in each pocket of the bag."""
    rival: str = ""
    """The name in the ROM that stands for the one that the player gave."""
    ghost_bit: int | None = None
    """Of the battle's type."""
    addresses: Addresses
    save_layout: Gen3SaveLayout
    tiles: Tiles
    maps: tuple[tuple[str, ...], ...]

    def map_name(self, map_id: int) -> str:
        """A map's id is its group times 256 plus its number. Empty for a door that has no fixed far side."""
        group, number = divmod(map_id, 256)
        return self.maps[group][number] if group < len(self.maps) and number < len(self.maps[group]) else ""


@cache
def profile_of(sha1: str) -> Gen3Profile | None:
    for path in _DATA.glob("*.yaml"):
        if f"\nsha1: {sha1}\n" in (text := path.read_text(encoding="utf-8")):
            return Gen3Profile.model_validate(yaml.safe_load(text))
    return None
