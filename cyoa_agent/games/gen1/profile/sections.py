"""The shapes of a profile's nested sections. `schema.Profile` puts them together."""

import zlib
from typing import Literal, NamedTuple

from pydantic import Field

from cyoa_agent.levels.facts import Coordinates, Elevator, Flag, Gates, LockedDoors, Section

Stat = Literal["hp", "attack", "defense", "speed", "special"]


class Sizes(Section):
    """Lengths of tables and a few other constants. One that defaults to 0 belongs to an optional feature."""

    species: int
    """Internal species ids, unused ones included."""
    dex: int
    """Pokédex entries."""
    moves: int
    items: int
    """Named items, which leaves out TMs and HMs."""
    trainer_classes: int
    tilesets: int
    first_trainer: int
    """An opponent id above this is a trainer class; one below is a species."""
    first_special_type: int
    """Move types from this id up use the Special stat."""
    box_corner_tile: int
    """The tile at the top left of an open text box."""
    battle_right_column: int
    """The cursor's screen column in the right half of the battle menu."""
    events: int
    """Bytes of event flags."""
    toggles: int
    """Bytes of the bits that hide sprites."""
    bag: int
    """Stacks that the bag holds."""
    stored_items: int = 0
    """Stacks that the PC holds."""
    box: int = 0
    """Pokémon in a PC box."""
    tms: int = 0
    hms: int = 0
    first_hm: int = 0
    """The item id of HM01. The TMs follow the HMs."""
    drinks: int = 0
    """Entries in a vending machine."""


class RomOffsets(Section):
    """Where each table starts in the ROM file. A table that is None reads as empty."""

    base_stats: int
    last_base_stats: int | None = None
    """The last Pokédex entry's record, if it is stored apart, as Mew's is."""
    dex_order: int
    species_names: int
    growth: int
    """Pointers to each species' evolutions and learnset."""
    moves: int
    move_names: int
    type_names: int
    type_chart: int
    high_critical_moves: int | None = None
    trainer_teams: int | None = None
    """For each trainer class, a pointer to its teams."""
    item_names: int
    item_prices: int
    key_items: int
    machines: int | None = None
    """The move of each TM and HM."""
    machine_prices: int | None = None
    drinks: int | None = None
    trainer_names: int
    map_pointers: int
    map_banks: int
    tilesets: int
    toggles: int | None = None
    """The sprites that scripts show and hide."""
    ledges: int | None = None
    land_pairs: int | None = None
    """Pairs of tiles that cannot be walked between; `water_pairs` is the same for surfing."""
    water_pairs: int | None = None
    water_tilesets: int | None = None
    bike_tilesets: int | None = None
    rope_tilesets: int | None = None
    door_tiles: int | None = None
    warp_tiles: int | None = None
    carpet_tiles: int | None = None
    hidden_object_maps: int | None = None
    hidden_objects: int | None = None
    """A pointer for each of `hidden_object_maps`. Without it, that table has a pointer after each map."""
    fly_landings: int | None = None


class CharacterSet(Section):
    end: int
    """The code that ends a string."""
    runs: dict[int, str | tuple[str, ...]]
    """Consecutive characters, by the code of the first. A code that is not listed reads as a space."""


class Follower(Section):
    """The player's own Pokémon of one species walks behind it. It never evolves, and cannot be released."""

    species: int
    """The ROM offset of its id."""
    name: str
    slot: int
    """In the game's sprite table."""
    stays: Flag
    """Set while a scene has left it standing. It is then in the way, and the party's menus refuse it."""
    giving_way: Flag
    """Set while it holds up a step, which is then taken."""


class OptionsScreen(Section):
    """How to set fast text, no battle animations and Set style."""

    presses: tuple[tuple[str, int], ...]
    """Buttons, each with a mask. A masked press is made only while those bits differ from `result`."""
    result: int
    """The options byte when all is set."""


SavedRole = Literal[
    "rival_name", "rival_starter", "player_starter", "text_delay", "music", "map_view",
    "outside_map", "border_block", "signs", "sign_texts", "sprite_count", "sprite_states", "sprite_texts",
    "sprite_contents", "map_size",
]  # fmt: skip


class StoryEvent(Section):
    """What the game's scripts leave in memory once something has happened. Objects are `MAP.NAME`."""

    flags: tuple[Flag, ...] = ()
    scripts: dict[int, int] = Field(default_factory=dict)
    """By its address, the step that a map's script has reached."""
    hides: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()


class SaveLayout(Section):
    """The battery save. Positions are offsets into its file."""

    size: int
    summed_from: int
    """The checksum covers the bytes from here up to `checksum`."""
    checksum: int
    copies: tuple[tuple[int, int, int], ...]
    """What loading copies: an offset in the file, and the start and end of its destination in RAM."""
    tile_animations: int
    ram: dict[SavedRole, int]
    """Addresses that only the builder of saves needs."""
    map_music: int
    """A ROM offset, as are `wild_pokemon` and `talk_to_trainer`."""
    wild_pokemon: int
    talk_to_trainer: int
    dark_maps: tuple[str, ...]
    story: dict[str, StoryEvent]
    """By name. One that is named after a badge comes with that badge."""

    def checksum_of(self, save: bytes | bytearray) -> int:
        return ~sum(save[self.summed_from : self.checksum]) & 0xFF


class MoveRule(Section):
    """Behaviour that the game ties to a move's id rather than to its effect."""

    high_critical: bool = False
    """It comes from the ROM's table, as does whether a move's damage is fixed at all."""
    priority: int = 0
    """A higher one goes first, whatever the Speeds."""
    fixed: int | Literal["level", "random", "counter"] | None = None
    """Damage that ignores stats and types."""
    dodges: bool = False
    """While it charges, the user is out of reach."""


class Ghosts(Section):
    """On these `maps` a wild Pokémon is an unidentified ghost unless the `item` is in the bag."""

    item: str
    maps: tuple[str, ...]


class Dock(Section):
    """In this `tileset`, the tile `land` is not water although `water_tiles` lists it."""

    tileset: int
    land: int


PatchName = Literal["focus_energy", "sure_hits", "flat_criticals", "weak_x_accuracy", "sure_catches"]
"""The changes to the battle routines that the figures follow. docs/changed-cartridges.md explains each."""


class CodeRange(NamedTuple):
    start: int
    size: int
    digest: int
    """The CRC-32 of the original's bytes."""


class Patch(Section):
    routine: str
    digest: int
    """Of the routine with this patch."""
    start: int = 0
    code: tuple[str, ...] = ()
    """What `--rules fixed` writes at `start`, in hexadecimal. Empty for a randomiser's patch."""

    def applied_to(self, rom: bytes) -> bytes:
        code = bytes.fromhex(" ".join(self.code))
        return rom[: self.start] + code + rom[self.start + len(code) :]


class Fingerprint(Section):
    """What a changed ROM must share with the original to be played with its profile."""

    header_title: str
    rom_size: int
    routines: dict[str, CodeRange]
    """Every routine that has a hook in it."""
    operands: tuple[int, ...] = ()
    """Offsets of species ids inside routines. A digest takes them as 0."""
    pointers: dict[str, tuple[int, ...]]
    """By a key of `rom`, the offsets at which the game's code holds that table's address."""
    maps: int
    """A digest, as is `names`; see `games/gen1/changed.py`."""
    names: int
    named_moves: tuple[int, ...] = ()
    """The ids of the moves that the harness knows by name. Any other may be renamed."""
    named_types: dict[int, str] = Field(default_factory=dict)
    types: int
    """Type ids, unused ones included."""
    arithmetic: dict[str, CodeRange] = Field(default_factory=dict)
    """The routines that the figures imitate. These may differ."""
    patches: dict[PatchName, Patch] = Field(default_factory=dict)
    wrong_matchups: tuple[tuple[int, int, int, int], ...] = ()
    """For `--rules fixed`: attacking type, defending type, the wrong tenths of damage and the right."""

    def digest(self, routine: CodeRange, rom: bytes) -> int:
        code = bytearray(rom[routine.start : routine.start + routine.size])
        for place in self.operands:
            if 0 <= place - routine.start < len(code):
                code[place - routine.start] = 0
        return zlib.crc32(code)

    def changed(self, routines: dict[str, CodeRange], rom: bytes) -> dict[str, int]:
        """Those of the routines that are not the original's, each with its digest in this ROM."""
        found = {name: self.digest(routine, rom) for name, routine in routines.items()}
        return {name: digest for name, digest in found.items() if digest != routines[name].digest}


class Escort(Section):
    """A script that takes the player into a building. `map` and `outside` are the ROM offsets of two ids."""

    to: str
    """The building that it leads into once doors are shuffled."""
    map: int
    outside: int


class ShuffleRules(Section):
    """What `--shuffle` may move, and the logic that keeps a game finishable. `shuffle.yaml` explains each."""

    goal: str
    rules: dict[str, str]
    doors: dict[str, tuple[str, str]]
    balls: dict[str, str]
    gifts: dict[str, tuple[int, str | None]]
    receipt: int
    false_receipts: tuple[int, ...]
    catching: dict[str, str]
    old_rod: int
    good_rod: tuple[int, ...]
    super_rod: int
    super_rod_in_rows: bool = False
    escort: Escort
    repairs: dict[str, tuple[int, str]]
    """A ROM offset, and what every shuffle writes there, in hexadecimal."""
    starters: tuple[int, ...]
    rival: str
    """The trainer class that keeps its species from one battle to the next."""


class DoorTiles(LockedDoors):
    tiles: dict[str, tuple[int, ...]]
    """The doors' tiles, by map."""


class ListedElevator(Elevator):
    floors: int
    """The ROM offset of its list of floors."""


class GateBlock(Section):
    """A map block that opens and shuts. One with no switch is remembered as last seen."""

    at: Coordinates
    """In blocks."""
    open: int
    """The block's id while open."""
    shut: int | None = None
    """Its id while shut, if that is not the one in the ROM's map."""
    opened_by: str | None = None
    """A switch's name, as is `shut_by`."""
    shut_by: str | None = None


class GateBlocks(Gates):
    blocks: tuple[GateBlock, ...]
