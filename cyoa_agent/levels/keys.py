"""Every key of `HarnessState`, with the type and the meaning of its value.

Runs store these keys, so each keeps its name and the shape of its value from one release to the next.
Values pass through JSON: what is stored as a tuple is read as a list, hence `Sequence`.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from cyoa_agent.support.harness_state import Key, KeyFamily

FRAMES = Key[int]("frames")
"""Since power-on, at the last commit, unless `CONSOLE` has them."""
ASSIST = Key[str]("assist")
"""The assist level: `menu`, `navigator` or `buttons`."""
ADVICE = Key[Sequence[str]]("advice")
"""The kinds of advice that are added to each decision."""
NO_TEXT_ADVANCE = Key[bool]("no_text_advance")
"""Whether the player has to press through text."""
TRAIL = Key[list[list[int]]]("trail")
"""The map, x and y of the latest steps."""
TROD = KeyFamily[str]("trod")
"""By map and y, every x that the player has stood on, as a bit set in hexadecimal."""
IDLE = Key[int]("idle")
"""Decisions since the last progress or `checkpoint` row."""
LABELS = KeyFamily[Sequence[Sequence[Any]]]("labels")
"""The x, y and text of the player's labels on a map."""
CHECKPOINTS = Key[list[str]]("checkpoints")
"""What the player last gave to the `checkpoint` row."""


class TaskData(TypedDict):
    """A `Task` as it is stored."""

    action: str
    value: str | None
    routine: str
    args: dict[str, Any]
    given: str | None


class Confirmation(TypedDict):
    warning: str
    task: TaskData


class BattleInProgress(TypedDict):
    number: int
    kind: Literal["wild", "trainer", "safari", "ghost"]
    opponent: str
    boss: bool


# What the game was opened with.
CARTRIDGE = Key[Sequence[str]]("cartridge")
"""The hash and the rules, unless both are the original's. The opening's RAM does not tell them apart."""
SEED = Key[int]("seed")
"""Frames to idle at the main menu. It is removed once they have passed."""
ALLOWED = Key[Sequence[str]]("allowed")
"""What walks may spend from the bag: any of `cures`, `repels` and `ropes`."""
NO_NICKNAMES = Key[bool]("no_nicknames")
"""Whether the player has since declined nicknames for good."""

# Challenges.
CHALLENGES = Key[Sequence[str]]("challenges")
"""Those that are on."""
HAD_BALL = Key[bool]("had_ball")
"""Whether the player of a Nuzlocke has ever carried a ball, from when on encounters count."""
ENCOUNTERS = Key[dict[str, int]]("encounters")
"""By place, the number of its first wild battle."""
GONE = Key[list[str]]("gone")
"""The Pokémon that have fainted, each as its identity and the first species of its family."""

# The action in progress.
CONSOLE = Key[list[Any]]("console")
"""`Console.to_data()` at the last commit."""
INTENT = Key[TaskData]("intent")
"""An interrupted task, which resumes when the player is next in the overworld."""
SUBMENU = Key[str]("submenu")
"""The row id of the submenu that is shown in place of the overworld menu."""
CONFIRM = Key[Confirmation]("confirm")
"""A task that waits for the player to confirm it."""
FINDS = Key[int]("finds")
"""How often the game has announced a hidden item."""
WANTED = Key[list[str]]("wanted")
"""The species that a hunt is after, or `new`. It is set only during that hunt's wild battles."""

# Battles.
BATTLES = Key[int]("battles")
"""How many have begun."""
BATTLE = Key[BattleInProgress]("battle")
BATTLE_TURN = Key[int]("battle_turn")
"""The turn of the battle in progress, from 1."""
FOE_MOVES = Key[dict[str, list[str]]]("foe_moves")
"""The moves that each foe of the battle in progress has used."""
FOE_LAST_MOVES = Key[dict[str, str]]("foe_last_moves")
"""The latest of them."""
TURNS_ASLEEP = Key[dict[str, int]]("turns_asleep")
"""How often each sleeper of the battle in progress has been said to be asleep, by `sleeper`."""
TURNS_CONFUSED = Key[dict[str, int]]("turns_confused")
"""Likewise for confusion."""
FOE_ABILITIES = Key[dict[str, str]]("foe_abilities")
"""The ability of each foe of the battle in progress, once the game has named it."""
BOSSES_LOST = Key[dict[str, int]]("bosses_lost")
"""The number of defeats, by trainer class."""

# What the player has seen.
VISITED = Key[list[int]]("visited")
"""Map numbers, in the order of first visit."""
RECALLED = Key[list[int]]("recalled")
"""The maps between the towns of the battery save that the game started from."""
LEFT = KeyFamily[Sequence[int]]("left")
"""The x and y at which the player last stood on a map."""
BLOCKS = KeyFamily[Sequence[Sequence[int]]]("blocks")
"""The index and the value of each block that differed from the ROM's when the map was last seen."""
TRIED = KeyFamily[list[str]]("tried")
"""The objects used on a map, and its `go:` and `push:` rows that were carried out.

Also `beat:NAME` for each trainer beaten there, `declined:NAME` for each person to whom `everyone` said no,
and `again:NAME` once either has been spoken to after that.
"""
GIFTS = KeyFamily[list[str]]("gifts")
"""The people of a map whose gift did not fit in the bag."""
WILD_LEVELS = KeyFamily[dict[str, Sequence[int]]]("wild_levels")
"""The lowest and the highest level met by chance on a map, on `land` and on `water`."""
LEADS = KeyFamily[Sequence[Sequence[str]]]("leads")
"""The id of each unexplored row of a map, with what was in its way."""
REFUSED = KeyFamily[dict[str, list[Any]]]("refused")
"""The exits at which the player was turned back, each with the badges, event count and items of that time."""
TURNED_BACK_AT = KeyFamily[Sequence[int]]("turned_back_at")
"""The x and y of the square of a map on which the player was last turned back."""
SWITCHES = Key[list[str]]("switches")
"""The switches that have been on at some time."""
HEALED_AT = Key[int]("healed_at")
"""The map of the Pokémon Center that last healed the party."""
EVENTS = Key[str]("events")
"""Every event flag that has ever been set, as a bit set in hexadecimal."""
WITHDRAWN = Key[list[str]]("withdrawn")
"""The items that the player has taken out of the PC, and so wants in the bag."""
MET_MOVES = Key[list[str]]("met:moves")
"""The moves that the player can look up under /dex/."""
MET_ITEMS = Key[list[str]]("met:items")
"""The items that the player can look up under /dex/."""

# The navigator and buttons levels.
STARTED = Key[bool]("started")
"""Whether the harness has taken the game past its title screen."""
DIALOGUE = Key[list[Any]]("dialogue")
"""`Dialogue.to_data()`: the message that is still being printed."""
