"""The parts that a game supplies to the menu level. The navigator level needs only `PlayerState` of them.

A backend reads memory, presses menus and does arithmetic. What to offer, in which words, and whether an
action had its effect, is decided above it. docs/adding-a-game.md says how to write one.
"""

from collections.abc import Callable, Mapping
from enum import IntEnum, StrEnum, auto
from typing import Literal, NamedTuple, Protocol

from cyoa_agent.emulator.inputs import B
from cyoa_agent.levels.facts import Facts, Flag, ItemRole
from cyoa_agent.levels.pokemon import MAX_STACK, ItemKind, Move, PartyPokemon, Species, Stack
from cyoa_agent.levels.world.maps import Direction, Exit, Location, Map, MapObject, Square, SwitchesOn
from cyoa_agent.levels.world.terrain import Terrain

FRAME_BUDGET = 150_000
"""The most frames that one action may take: 42 minutes of play, several times the longest walk."""
_MAX_PAGES = 500
ItemStore = Literal["bag", "stored_items"]
Parting = Literal["sell", "toss", "store"]
StoryFlag = Literal[
    "has_pokedex", "choosing_starter", "first_lock_open", "second_lock_open", "forced_bike", "in_safari",
    "strength_active",
]  # fmt: skip


class Stall(Exception):
    """The game did not do what the harness waited for."""


class Interrupted(Exception):
    """The action did not have its effect, because of a cutscene or a refusal by the game. It says why."""


class TurnedBack(Interrupted):
    """Someone stopped a walk, and sent the player back."""


class Failed(Exception):
    """The action did not have its effect, for no known reason. This is always a bug in the harness."""


class UnexpectedScreen(Exception):
    """The game is at a wait that the routine does not handle, such as the battle menu during a walk."""


Screen = StrEnum(
    "Screen",
    "OVERWORLD TEXT PAGE YES_NO OTHER INTRO CONTINUE MAIN OPTIONS NAMES KEYBOARD START LIST USE_TOSS "
    "QUANTITY PARTY MEMBER FORGET EVOLVING FLY TOWN_MAP BATTLE MOVES SWITCH_STATS MART VENDING BIKE_SHOP "
    "PRIZES BET WHEELS HAND_OVER TOPICS BLACKBOARD PC PC_BOXES PC_BOX PC_MEMBER PC_ITEMS PRINTER "
    "PC_OWN TARGET",
)
"""What the game waits at. `OTHER` is a menu that nobody foresaw. Runs store the values."""


class Topic(StrEnum):
    """What led to a screen that serves several purposes."""

    NONE = ""
    PLAYER = auto()
    RIVAL = auto()
    NICKNAME = auto()
    RATER = auto()
    LEARN = auto()
    ABANDON = auto()
    MIMIC = auto()
    SHIFT = auto()
    USE_NEXT = auto()
    REPLACE = auto()
    TRADE = auto()
    DAYCARE = auto()
    BADGES = auto()
    FLOOR = auto()
    PAGES = auto()
    GENDER = auto()
    MEMBER = auto()


class Wait(NamedTuple):
    kind: Screen
    topic: Topic = Topic.NONE


class Ride(IntEnum):
    FOOT = 0
    BIKE = 1
    SURF = 2


MENU = -1
"""The speaker of what is printed in a menu that the harness works."""


class Message(NamedTuple):
    map: int
    speaker: int
    """The slot of the sprite that speaks, or a number that no sprite has."""
    text: str
    in_battle: bool
    after_battle: bool = False


class Dialogue(Protocol):
    """What the game has said."""

    speaker: int
    addressed: int | None
    """The first speaker since this was last set to None, which is whom a press of A reached."""
    openings: int
    """Goes up whenever the game answers a press of A in the overworld, even with no words."""

    def is_open(self) -> bool:
        """Whether the text box is on the screen."""

    def peek(self) -> list[Message]:
        """The messages not yet taken. Ask only between messages: one that is being printed would be cut."""

    def take(self) -> list[Message]: ...

    def end_battle(self) -> None:
        """Until the messages are next taken, any more that are printed in a battle are not this one's."""

    def drop_battle(self, start: int) -> None:
        """Forget what was said in battle, from that index of `peek` on."""


class Console(Protocol):
    """Runs the game from one wait for input to the next, whether hooks or reads of memory tell it of them."""

    wait: Wait
    frames: int
    walking: bool
    """A step was taken, and the game has not yet come to a wait."""
    on_event: Callable[[str], None]
    """Called at the end of a frame with the name of each event in it, such as `battle_start`."""

    @property
    def dialogue(self) -> Dialogue: ...

    def proceed(self) -> Wait:
        """Run, pressing nothing, to the next wait."""

    def press(self, button: int) -> Wait:
        """Press a button at the present wait, and run to the next one."""

    def step(self, button: int, hold: bool = False) -> bool:
        """Walk one square. True if the player is free to walk straight on; else call `proceed`.

        With `hold` the button stays down until the step is over, which is how a carpet's warp is taken.
        """

    def idle(self, frames: int) -> None:
        """Let time pass at the present wait."""


class Atlas(Protocol):
    """The cartridge's maps. Nothing here depends on a running game."""

    facts: Facts
    map_ids: dict[str, int]
    landings: list[Location]
    """Where Fly sets down in each town, and then outside the Pokémon Centers that are in none."""

    def map(self, which: int | str) -> Map: ...

    def terrain(self, place: Map, blocks: bytes) -> Terrain: ...

    def exits(self, place: Map) -> tuple[Exit, ...]: ...

    def role_of(self, place: Map, obj: MapObject) -> str:
        """`nurse` or `mart`, for one who is that, and `scenery` for one who never answers."""

    def with_gates(self, place: Map, blocks: bytes, switches_on: SwitchesOn | None) -> bytes:
        """The blocks, with each gate opened or shut to match its switch. With None, every gate is open."""

    def grows_back(self, place: Map, index: int) -> bool:
        """Whether that byte of the blocks is as before when the map is next entered, as for a cut tree."""


class PlayerState(Protocol):
    """Where the player is and what it has. Between waits, memory may be half written."""

    def map_id(self) -> int: ...
    def square(self) -> Square: ...
    def facing(self) -> Direction: ...
    def in_battle(self) -> bool: ...
    def party(self) -> tuple[PartyPokemon, ...]: ...
    def boxes(self) -> tuple[tuple[PartyPokemon, ...], ...]: ...
    def box_number(self) -> int: ...
    def player_id(self) -> int: ...
    def money(self) -> int: ...
    def coins(self) -> int: ...
    def badges(self) -> tuple[str, ...]: ...
    def milestones(self) -> tuple[str, ...]: ...

    def items(self, role: ItemStore = "bag") -> tuple[Stack, ...]:
        """Every pocket of the bag, or what the PC holds."""

    def pokedex(self, role: Literal["owned", "seen"]) -> int:
        """A bit for each species owned or seen. The lowest is Pokédex number 1."""

    def events(self) -> int:
        """A bit for each of the story's flags."""

    def owns(self, species: Species) -> bool:
        """Whether the Pokédex lists it as owned."""
        return bool(self.pokedex("owned") >> (species.number - 1) & 1)


class GameState(PlayerState, Protocol):
    """The rest of the game's memory."""

    atlas: Atlas
    bag_size: int
    """The stacks that the bag holds, or its main pocket if it has several."""
    stack_size: int = MAX_STACK
    box_size: int
    box_change_saves: bool = True
    """Whether opening another box saves the game."""
    pc_tosses: bool = True
    """Whether items can be thrown away from the PC."""
    has_hidden_items: bool

    def ride(self) -> Ride: ...
    def is_set(self, flag: Flag) -> bool: ...
    def flag(self, role: StoryFlag) -> bool: ...
    def is_dark(self) -> bool: ...
    def repel_steps(self) -> int: ...
    def has_wild(self, on_water: bool) -> bool: ...

    def blocks(self) -> bytes:
        """The present map's blocks, including any that its script has changed."""

    def objects(self) -> dict[MapObject, Square]:
        """The visible objects on the present map, and where each is now."""

    def wanderers(self, objects: Mapping[MapObject, Square]) -> dict[MapObject, tuple[Square, ...]]:
        """Those of `objects` who walk about now, each with the squares that it blocks."""
        return {obj: (square,) for obj, square in objects.items() if obj.walks}

    def toggles(self) -> int:
        """The `visibility_bit` of each object that is hidden, on any map."""

    def placements(self) -> Mapping[MapObject, Square]:
        """Where the scripts of all maps would now put people, if that is not their own `square`."""
        return {}

    def role_of(self, obj: MapObject) -> str:
        """`Atlas.role_of` on the present map, whose script may have changed it."""

    def stock_of(self, clerk: MapObject) -> list[ItemKind]: ...

    def is_beaten(self, place: Map, trainer: MapObject) -> bool | None:
        """None if the game keeps no flag for that trainer."""

    def room_for(self, item: ItemKind, role: ItemStore = "bag") -> int:
        """How many more fit, in its pocket."""

    def has_room(self) -> bool:
        """Whether a catch has anywhere to go."""

    def towns_visited(self) -> int:
        """A bit for each town that Fly can go to, by its map's id."""

    def home_map(self) -> int:
        """Where a blackout and Teleport lead."""

    def escape_landing(self, place: Map) -> Location | None:
        """Where a rope and Dig would lead from a map, if that is known."""
        home = self.home_map()
        return next((landing for landing in self.atlas.landings if landing.map == home), None)

    def may_stop_at(self, where: Location) -> bool:
        """Whether a scene on a square may happen again. If not, it did not turn the player back."""
        return True

    def elevator_floor(self) -> int:
        """In an elevator, the map that its door opens on."""

    def safari_left(self) -> tuple[int, int]:
        """The steps and the balls."""

    def is_follower(self, pokemon: PartyPokemon) -> bool:
        """Whether it is the one that walks behind the player, and refuses to evolve or be released."""
        return False

    def map(self) -> Map:
        return self.atlas.map(self.map_id())

    def count(self, item: str) -> int:
        return sum(stack.count for stack in self.items() if stack.item.name == item)

    def carried(self, role: ItemRole) -> list[ItemKind]:
        """The items in the bag that are for one purpose."""
        return [item for item, _ in self.items() if item.role == role]

    def switches_on(self) -> SwitchesOn:
        return frozenset(
            name for name, switch in self.atlas.facts.switches.items() if self.is_set(switch.flag)
        )

    def bag_used(self) -> int:
        """How many of the `bag_size` stacks are taken."""
        return len(self.items())

    def are_pcs_off(self) -> bool:
        flag = self.atlas.facts.computers_off
        return flag is not None and self.is_set(flag)

    def is_bag_full(self) -> bool:
        """Whether an item that the player finds may not fit."""
        return self.bag_used() >= self.bag_size

    def can_part_with(self, item: ItemKind, how: Parting) -> bool:
        return how == "store" or not item.key

    def milestones(self) -> tuple[str, ...]:
        return tuple(name for name, flag in self.atlas.facts.milestones.items() if self.is_set(flag))


class Offer(NamedTuple):
    """An entry of a menu of things to buy."""

    name: str
    price: int
    item: ItemKind | None = None
    """None for a Pokémon."""


PcProgram = Literal["boxes", "take", "store", "toss", "rating"]


class Controls(Protocol):
    """Works the game's menus. Each method reads on through text to the next wait that needs an answer.

    One that finds another screen than it needs raises `UnexpectedScreen`. Slots and indexes count from 0.
    """

    console: Console
    on_overworld: Callable[[], None]
    """Called whenever text has been read through to the overworld."""
    text_advance: Literal["all", "dialogue", "none"] = "all"
    """What `advance` presses through. With `dialogue`, a status page is left for the player to see."""
    deadline: int = 0
    """The frame by which the present action must be over."""

    def allow_frames(self) -> None:
        """Start the budget of a new action."""
        self.deadline = self.console.frames + FRAME_BUDGET

    def at(self, *kinds: Screen) -> bool:
        return self.console.wait.kind in kinds

    def expect(self, *kinds: Screen) -> None:
        if self.console.wait.kind not in kinds:
            raise UnexpectedScreen

    def advance(self) -> Wait:
        """Press B through any text, up to a wait that needs an answer. B is never pressed at that wait."""
        console = self.console
        for _ in range(_MAX_PAGES):
            if console.frames > self.deadline:
                raise Stall("the action used up its frames")
            if self.text_advance == "dialogue":
                goes_on = self.at(Screen.TEXT) and console.dialogue.is_open()
            else:
                goes_on = self.text_advance == "all" and self.at(Screen.TEXT, Screen.PAGE)
            if not goes_on:
                if self.at(Screen.OVERWORLD):
                    self.on_overworld()
                return console.wait
            console.press(B)
        raise Stall("the text never ended")

    def press(self, button: int) -> Wait:
        self.console.press(button)
        return self.advance()

    def dismiss(self) -> bool:
        """Press on if there is nothing to decide at this wait, as at a menu left open. False if there is."""

    def entries(self) -> list[str]:
        """The text of each entry of the present menu."""

    def pick(self, index: int) -> None:
        """Choose an entry of the present menu or list."""

    def answer(self, yes: bool) -> None: ...

    def back_out(self) -> None:
        """Close the bag, the party and whatever they opened."""

    def open_options(self) -> bool:
        """At the main menu, go to set the options that the harness needs. False if they are set."""

    def save_game(self) -> None: ...

    def redraw(self) -> None:
        """Have the game draw the map again."""

    # Items and field moves, from the overworld or the open bag or party, which they leave open.
    def use_item(self, item: ItemKind, slot: int | None = None, move: int | None = None) -> None: ...
    def teach(self, item: ItemKind, slot: int) -> None: ...
    def toss(self, item: ItemKind, count: int) -> None: ...
    def read_town_map(self) -> list[str]: ...
    def use_field_move(self, move: str, slot: int) -> None: ...
    def fly_to(self, town: int) -> None: ...
    def swap(self, one: int, other: int) -> None: ...

    def give_item(self, item: ItemKind, slot: int) -> None:
        raise Failed("this game has no held items")

    def take_item(self, slot: int) -> None:
        raise Failed("this game has no held items")

    # At a clerk's or a PC's first menu, or the list that the last call left open.
    def buy(self, index: int, count: int) -> None: ...
    def sell(self, item: ItemKind, count: int) -> None: ...
    def open_pc(self, program: PcProgram) -> None: ...
    def close_pc(self) -> None: ...
    def change_box(self, box: int) -> None: ...
    def move_pokemon(self, errand: Literal["deposit", "withdraw", "release"], slot: int) -> None: ...
    def move_item(self, errand: PcProgram, item: ItemKind, count: int) -> None: ...

    # In battle.
    def fight(self, move: int | None, target: int | None = None) -> None:
        """`target` is one of the situation's `targets`."""

    def pick_move(self, move: int) -> None: ...
    def switch(self, slot: int) -> None: ...
    def run(self) -> None: ...
    def use_in_battle(self, item: ItemKind, slot: int | None, move: int | None) -> None: ...
    def throw_on_safari(self, what: Literal["ball", "rock", "bait"]) -> None: ...

    # What the present prompt shows, and answering it.
    def learner(self) -> int: ...
    def move_to_learn(self) -> Move: ...
    def forget(self, move: int) -> None: ...
    def evolving_into(self) -> Species: ...
    def is_evolution_forced(self) -> bool: ...
    def named_species(self) -> Species: ...
    def is_naming_person(self) -> bool: ...
    def topics(self) -> list[str]: ...
    def read_topic(self, index: int) -> None: ...
    def wanted_items(self) -> list[ItemKind]: ...
    def offers(self) -> list[Offer]: ...
    def spin(self, bet: int) -> None: ...

    def trade(self) -> tuple[Species, Species]:
        """What the trader wants, and gives."""

    def type_name(self, name: str) -> str:
        """Type a name and accept it. Gives what the game took."""
