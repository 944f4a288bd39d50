"""A cartridge's profile: all that the harness knows about one game beyond what it parses from the ROM.

Each field is a top-level section of the profile's YAML files. One with a default is optional, and a
game that leaves it out lacks that feature. It adds to the `Facts` that the levels of help read.

A role is the name by which code refers to a RAM address, a flag or a hook, whatever the game. Roles are
`Literal` types, so a misspelt one fails mypy in the code and fails at load in a profile.
"""

from collections.abc import Collection
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from cyoa_agent.games.gen1.profile import sections
from cyoa_agent.levels.backend import StoryFlag
from cyoa_agent.levels.facts import Facts, Flag, ItemEffect, Names

RequiredRamRole = Literal[
    "battle_active", "own_fighter", "own_stages", "foe_fighter", "foe_stages", "foe_move", "foe_party",
    "foe_party_data", "foe_class", "run_attempts", "learner", "move_to_learn", "evolving_into", "joy_last",
    "tile_map", "speaker", "in_battle", "map", "cursor", "cursor_last", "menu_top", "menu_left", "quantity",
    "quantity_most", "keyboard_row", "named_species", "typed", "player_name", "player_id", "party",
    "party_data", "party_names", "bag", "money", "badges", "owned", "seen", "events", "toggles", "y", "x",
    "facing", "sprite_places", "grass_rate",
]  # fmt: skip
"""Every profile gives an address for each of these."""

OptionalRamRole = Literal[
    "party_species",
    "battle_type", "own_conditions", "own_disabled", "foe_conditions", "foe_species", "foe_catch_rate",
    "foe_disabled",
    "foe_eating", "foe_angry", "evolution_forced", "list_scroll", "options", "keyboard_subject", "darkness",
    "home_map", "repel_steps", "offered_items", "prizes", "prize_prices", "prize_counter", "trade_wants",
    "trade_gives", "map_header", "box", "box_number", "stored_items", "coins", "ride", "blocks", "warps",
    "tileset_header",
    "text_pointers", "water_rate", "towns_visited", "safari_steps", "safari_balls", "set_opponent",
]  # fmt: skip
"""Left out by a game that lacks the feature. `RamReader.optional_byte` then returns None."""

RamRole = Literal[RequiredRamRole, OptionalRamRole]

FlagRole = Literal["no_speaker", "single_spaced", StoryFlag]
"""Every profile lists each of these, with `~` for a state that its game is never in."""

RequiredHookRole = Literal[
    "wait.overworld", "wait.text", "wait.menu", "open.menu", "mark.step", "mark.stepped", "mark.bump",
    "text.begin", "text.end",
]  # fmt: skip
"""Without these the harness cannot stay in step with the game."""

OptionalHookRole = Literal[
    "mark.battle_end", "mark.battle_start", "mark.blackout", "mark.caught", "mark.foe_move", "mark.found",
    "mark.gift", "mark.gift_taken",
    "mark.returning", "menu.battle", "menu.bet", "menu.bike_shop", "menu.blackboard", "menu.forget",
    "menu.hand_over", "menu.list", "menu.main", "menu.mart", "menu.member", "menu.moves", "menu.names",
    "menu.party", "menu.pc", "menu.pc_box", "menu.pc_boxes", "menu.pc_items", "menu.pc_member",
    "menu.prizes", "menu.start", "menu.switch_stats", "menu.topics", "menu.use_toss", "menu.vending",
    "menu.yes_no", "text.append", "text.aside", "text.mute", "text.page", "text.scroll", "text.speaker",
    "text.write", "topic.abandon", "topic.badges", "topic.daycare", "topic.floor", "topic.learn",
    "topic.mimic", "topic.nickname", "topic.pages", "topic.player", "topic.rater", "topic.replace",
    "topic.rival", "topic.shift", "topic.trade", "topic.use_next", "wait.continue", "wait.evolving",
    "wait.fly", "wait.intro", "wait.keyboard", "wait.options", "wait.page", "wait.printer",
    "wait.quantity",
    "wait.town_map", "wait.wheels",
]  # fmt: skip
"""`FAMILY.NAME`; docs/profiles.md explains the families. Runs store the names, so never rename one."""

HookRole = Literal[RequiredHookRole, OptionalHookRole]

Numbers = tuple[int, ...]
OneOrMoreOffsets = Annotated[Numbers, BeforeValidator(lambda at: [at] if isinstance(at, int) else at)]

_RAM_OF_FEATURE: dict[str, tuple[RamRole, ...]] = {
    "options": ("options",),
    "save": ("map_header", "tileset_header", "box", "stored_items"),
    "stored_boxes": ("box", "box_number"),
    "battle_types": ("battle_type",),
    "battle_conditions": ("own_conditions", "foe_conditions", "foe_species"),
    "field_moves": ("ride", "darkness", "home_map", "towns_visited"),
    "elevators": ("warps",),
    "gates": ("blocks",),
    "safari": ("safari_steps", "safari_balls", "foe_catch_rate", "foe_eating", "foe_angry"),
    "game_corner": ("coins", "prizes", "prize_prices", "prize_counter"),
}
"""The optional RAM roles that an optional section cannot work without."""


class Profile(Facts):
    # Identity. The loader fills in the first three from `versions`.
    name: str
    title: str
    sha1: str
    notice: str = ""
    """Shown when the cartridge is picked by default. `{folder}` stands for the ROM folder."""
    walkthrough: str
    """The name of the walkthrough player's file for this game."""
    usual_turns: int | None = None
    """About how many turns a whole game takes, for the forecast of its cost."""
    colour: bool = False
    """It is played on a Game Boy Color. A run replays only on the machine that it was played on."""

    # Memory and the ROM.
    ram: dict[RamRole, int]
    flags: dict[FlagRole, Flag | None]
    rom: sections.RomOffsets
    sizes: sections.Sizes
    charmap: sections.CharacterSet
    fingerprint: sections.Fingerprint | None = None
    """Without it, only the ROM with the profile's hash is played, and only by its own rules."""
    shuffle: sections.ShuffleRules | None = None
    save: sections.SaveLayout | None = None
    stored_boxes: Numbers = ()
    """The offset of each PC box in the battery save."""

    # Staying in step with the game.
    hooks: dict[HookRole, OneOrMoreOffsets]
    """The ROM offset of each hooked routine, or a list of them."""
    repeating_waits: Names
    """Waits whose hook fires on every pass of a loop."""
    busy: tuple[Flag, ...] = ()
    """While any of these is set, a cutscene has the controls."""
    ignoring_input: tuple[Flag, ...] = ()
    """Set for a moment after a warp, while the game throws presses away."""
    npc_moving: tuple[Flag, ...] = ()
    """Set while a script walks an NPC and the player is free. The harness waits a while for it to end."""
    follower: sections.Follower | None = None
    options: sections.OptionsScreen | None = None
    start_menu: Names
    """The Start menu's entries, from the top."""

    # Names that the ROM does not hold, by id. None is an unused id.
    map_names: tuple[str | None, ...]
    sprite_names: tuple[str | None, ...]
    move_effects: tuple[str | None, ...]
    trainer_names: Names = ()
    """Trainer classes from 1, in place of the ROM's names, so that row ids outlast a randomiser's."""

    # Items.
    items: dict[str, ItemEffect]
    no_rope_maps: Names = ()
    """Maps where an Escape Rope fails although their tileset allows it."""

    # Battles.
    battle_types: dict[int, Literal["tutorial", "safari"]] = Field(default_factory=dict)
    """Special battles, by the value of the `battle_type` byte."""
    battle_conditions: tuple[str | None, ...] = ()
    """The volatile status in each bit of the three status bytes, from the lowest."""
    badge_boosts: dict[str, sections.Stat] = Field(default_factory=dict)
    trainer_dvs: dict[sections.Stat, int] = Field(default_factory=dict)
    """The DVs of every trainer's Pokémon."""
    move_rules: dict[int, sections.MoveRule] = Field(default_factory=dict)
    """By the move's id."""
    leaders: dict[str, tuple[str, int]] = Field(default_factory=dict)
    """By badge: its leader's trainer class, and which of the class's teams defends the Gym, from 1."""
    one_time: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """By map, the ROM offsets of the species and level of a Pokémon that can be met there only once."""
    uncatchable: dict[str, int] = Field(default_factory=dict)
    """By map, the ROM offset of a species that dodges every ball there."""
    ghosts: sections.Ghosts | None = None

    # Map objects.
    text_scripts: dict[int, Literal["nurse", "mart"]]
    """Built-in scripts, by the first byte of an object's text."""
    hidden_objects: dict[str, Numbers] = Field(default_factory=dict)
    """Visible scenery that the game lists as hidden objects: by appearance, the ROM offsets of its routines.

    Hidden items and coins run routines that are not listed here, so they never reach a menu.
    """
    no_hidden_objects: Names = ()
    """Maps whose hidden objects are leftovers in the ROM, with nothing there to see."""
    sign_names: dict[str, Names] = Field(default_factory=dict)
    """By map, the appearance of each sign that looks like something else."""

    # Terrain.
    outdoor_tilesets: Numbers
    gate_tilesets: Numbers = ()
    """Those of gatehouses, which a route may cross unvisited once two of their doors have been seen."""
    ledge_tilesets: Numbers = ()
    water_tiles: Numbers = ()
    """Open water first, then the shores."""
    dock: sections.Dock | None = None
    tree_tiles: dict[int, int] = Field(default_factory=dict)
    """By tileset, the tile that Cut removes."""
    pad_tiles: dict[int, int] = Field(default_factory=dict)
    """By tileset, the tile of a teleport pad."""
    carpet_tilesets: Numbers = ()
    """Here a warp is left by walking towards a carpet tile; elsewhere, towards the map's edge."""
    carpet_maps: Names = ()
    """Maps that use carpets whatever their tileset."""
    edge_maps: Names = ()
    """Maps that use the edge whatever their tileset."""
    own_carpets: dict[str, Numbers] = Field(default_factory=dict)
    """By map, carpet tiles that replace the tileset's."""
    bike_maps: Names = ()
    """Maps that allow the Bicycle although their tileset does not."""
    spinners: dict[str, int] = Field(default_factory=dict)
    """By map, the ROM offset of its table of arrow tiles."""
    locked_doors: sections.DoorTiles | None = None
    elevators: dict[str, sections.ListedElevator] = Field(default_factory=dict)
    gates: dict[str, sections.GateBlocks] = Field(default_factory=dict)
    holes: dict[str, tuple[tuple[int, int, str, int, int], ...]] = Field(default_factory=dict)
    """By map: each hole's x and y, the map below, and the x and y there."""

    boulder_stops: Numbers = ()
    """Tiles that the player can walk on and a boulder cannot."""

    def has_hook(self, role: HookRole) -> bool:
        """Unlike `in`, this lets mypy check the role."""
        return role in self.hooks

    def map_name(self, number: int) -> str:
        """Empty for an unused id."""
        return self.map_names[number] or ""

    @model_validator(mode="after")
    def _has_required_roles(self) -> Self:
        _require("ram", self.ram, get_args(RequiredRamRole), "every profile")
        _require("flags", self.flags, get_args(FlagRole), "every profile")
        _require("hooks", self.hooks, get_args(RequiredHookRole), "every profile")
        for feature, roles in _RAM_OF_FEATURE.items():
            if getattr(self, feature):
                _require("ram", self.ram, roles, f"the section {feature}")
        return self


def _require(section: str, given: Collection[str], roles: Collection[str], needed_by: str) -> None:
    if missing := [role for role in roles if role not in given]:
        raise ValueError(f"{section} lacks {', '.join(missing)}, which {needed_by} needs")
