"""A row's id, and the table of what each verb means."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, GetCoreSchemaHandler

from cyoa_agent.support.names import without_suffix


class Where(Enum):
    """The kind of decision that a verb belongs to. A queued row is taken in no other."""

    OVERWORLD = auto()
    """Also the menus that are opened from it, such as a mart's."""
    BATTLE = auto()
    PROMPT = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    where: Where | None = None
    """None if it has rows in several, as `use` and `press` have."""
    alone: str = ""
    """The row in plain words for the viewer, if the verb is a whole id."""
    with_target: str = ""
    """The same with a target in place of `{}`, as `with_value` is with a value."""
    with_value: str = ""
    is_common: bool = False
    """As a whole id it is understood even in a turn that has no such row."""
    irreversible: bool = False
    """Each of its rows loses something for good, or spends money."""
    waits: bool = False
    """It says which prompt it answers, so a queue can hold it until that prompt comes."""
    heals: bool = False
    """A queue goes on with it although the party is badly hurt."""


_OVERWORLD, _BATTLE, _PROMPT = Where
VERBS = {
    "go": Verb(_OVERWORLD, with_target="Go to {}"),
    "travel": Verb(_OVERWORLD, is_common=True),
    "onward": Verb(_OVERWORLD, "Press onward", with_value="Press onward through {}", is_common=True),
    "distance": Verb(_OVERWORLD, with_value="Ask the way to {}"),
    "talk": Verb(_OVERWORLD, with_target="Talk to {}"),
    "everyone": Verb(_OVERWORLD, "Talk to everyone new"),
    "trainers": Verb(_OVERWORLD, "Fight every trainer here"),
    "leader": Verb(_OVERWORLD, is_common=True),
    "take": Verb(_OVERWORLD, "Pick up the items", "Pick up the {}", is_common=True),
    "read": Verb(_OVERWORLD, "Read the signs", "Read the {}", is_common=True),
    "search": Verb(_OVERWORLD, "Search for hidden items", "Search the {}", is_common=True),
    "push": Verb(_OVERWORLD, with_target="Push the {}"),
    "starter": Verb(_OVERWORLD, with_target="Choose {} as the starter", irreversible=True),
    "heal": Verb(_OVERWORLD, "Heal the party", is_common=True, heals=True),
    "mend": Verb(_OVERWORLD, "Heal with items from the bag", is_common=True, heals=True),
    "train": Verb(_OVERWORLD, with_value="Train {}", is_common=True),
    "hunt": Verb(_OVERWORLD, "Look for a new Pokémon", with_value="Look for a wild {}", is_common=True),
    "fish": Verb(_OVERWORLD, with_target="Fish with the {}", is_common=True),
    "shop": Verb(_OVERWORLD, with_target="Shop"),
    "buy": Verb(_OVERWORLD, with_target="Buy {}", irreversible=True),
    "sell": Verb(_OVERWORLD, irreversible=True),
    "play": Verb(_OVERWORLD, with_target="Play the {}", irreversible=True),
    "bag": Verb(_OVERWORLD, "Open the bag", is_common=True, heals=True),
    "teach": Verb(_OVERWORLD, irreversible=True),
    "equip": Verb(_OVERWORLD, with_target="Give the {} to hold"),
    "unequip": Verb(_OVERWORLD, with_target="Take back the item of {}"),
    "toss": Verb(_OVERWORLD, irreversible=True),
    "allow": Verb(_OVERWORLD, "Give standing orders"),
    "party": Verb(_OVERWORLD, "Open the party", is_common=True, heals=True),
    "lead": Verb(_OVERWORLD, with_target="Put {} in the lead"),
    "order": Verb(_OVERWORLD, "Reorder the party"),
    "pc": Verb(_OVERWORLD, "Use the PC", is_common=True),
    "deposit": Verb(_OVERWORLD, with_target="Put {} in the PC"),
    "release": Verb(_OVERWORLD, irreversible=True),
    "box": Verb(_OVERWORLD, with_value="Change to box {}"),
    "rate": Verb(_OVERWORLD, "Have the Pokédex rated"),
    "walk": Verb(_OVERWORLD, with_value="Walk to {}"),
    "label": Verb(_OVERWORLD, "Label the map"),
    "fight": Verb(_BATTLE, with_target="Use {}"),
    "throw": Verb(_BATTLE, with_target="Throw a {}"),
    "switch": Verb(_BATTLE, with_target="Send out {}"),
    "run": Verb(_BATTLE, "Run away", is_common=True),
    "script": Verb(_BATTLE, "Hand the battle to the script"),
    "bait": Verb(_BATTLE, "Throw bait"),
    "rock": Verb(_BATTLE, "Throw a rock"),
    "stay": Verb(_BATTLE, "Stay in"),
    "copy": Verb(_BATTLE, with_target="Mimic {}"),
    "yes": Verb(_PROMPT, "Say yes", is_common=True),
    "no": Verb(_PROMPT, "Say no", is_common=True),
    "leave": Verb(_PROMPT, "Leave", is_common=True),
    "choose": Verb(_PROMPT, with_target="Choose {}"),
    "name": Verb(_PROMPT, "", "Choose the name {}", "Choose the name {}", is_common=True),
    "keep": Verb(_PROMPT, "Keep the name", "Give no nicknames", is_common=True, waits=True),
    "give": Verb(_PROMPT, with_target="Hand over {}"),
    "trade": Verb(_PROMPT, irreversible=True),
    "forget": Verb(_PROMPT, with_target="Forget {}", is_common=True, irreversible=True, waits=True),
    "skip": Verb(_PROMPT, "Skip the new move", is_common=True, irreversible=True, waits=True),
    "evolve": Verb(_PROMPT, waits=True),
    "use": Verb(),
    "stop": Verb(),
    "checkpoint": Verb(alone="Note the progress"),
}
"""A verb that is not listed has the defaults, and is spelled out as it is."""
SIMILAR_VERBS = ({"talk", "use", "take", "read", "shop", "search", "starter"}, {"use", "teach", "throw"})
"""Before seeing a menu, a player cannot tell which verb of a set a target will have."""
_UNLISTED = Verb()


def verb_named(name: str) -> Verb:
    return VERBS.get(name, _UNLISTED)


class RowId(str):
    """A verb and perhaps a target. To players and to the trace it is the string `verb` or `verb:Target`."""

    __slots__ = ("target", "verb")
    verb: str
    target: str

    def __new__(cls, verb: str, target: str = "") -> Self:
        made = super().__new__(cls, f"{verb}:{target}" if target else verb)
        made.verb, made.target = verb, target
        return made

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return RowId, (self.verb, self.target)

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "RowId":
        """An id as the trace or one of our own files spells it. A player's words go through `Selector`."""
        verb, _, target = text.partition(":")
        return RowId(verb, target)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> Any:
        return handler.generate_schema(Annotated[str, AfterValidator(cls.parse)])

    @property
    def subject(self) -> str:
        """The target without the suffix that tells namesakes apart: `MtMoonB1F` for `go:MtMoonB1F.2`."""
        return without_suffix(self.target)

    @property
    def meaning(self) -> Verb:
        return verb_named(self.verb)
