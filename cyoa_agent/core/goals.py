"""The conditions of `--until`, of scenarios and of walkthroughs. docs/tasks.md lists them."""

import re
from collections.abc import Mapping
from typing import get_args

from pydantic import BaseModel

from cyoa_agent.core.view import Member, Status, View
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, is_letter, nearest, spaced

MAX_CHARACTERS = 500
"""Of a condition, and of the goal that a player is told."""

Names = Mapping[str, Mapping[str, str]]
"""For each kind of name that a condition takes: the spellings, and the name that each stands for."""

_NAMING = {
    "reached": ("milestone", "{}"),
    "visited": ("place", "get to {}"),
    "has": ("item", "have {} in the bag"),
    "owns": ("species", "have {} in the party"),
    "caught": ("species", "have {} in the Pokédex as owned"),
    "knows": ("move", "have a party member that knows {}"),
    "foe": ("status", "face a foe whose status is {}"),
}
"""The conditions that take a name: its kind, and how the player is told."""
_DEEDS = {
    "starter": "get your first Pokémon",
    "pokedex": "get the Pokédex",
    "scout": "get past the Scout",
    "hall-of-fame": "enter the Hall of Fame",
}
"""The milestones in words. Every other one is named after its badge."""
_VERBS = (*_NAMING, "level", "healed", "not")
_COUNTED = re.compile(r"(?i)caught (\d+)( .*)?")
_FORMS = (
    "reached MILESTONE, visited PLACE, has ITEM, owns SPECIES, caught SPECIES, caught N species, "
    "knows MOVE, level N, healed or foe STATUS"
)


class ScenarioRules(BaseModel):
    """A scenario as it was when the run began, so that a later version of the suite cannot change the run."""

    name: str
    suite: int
    """The suite's version, or 0 for a user's file."""
    goal: str
    test: str
    turns: int
    start: str = ""
    """For a user's file: a digest of where it starts, since its name may be used again."""
    first_shuffle: int | None = None
    """If the seed picks the shuffle: what it is added to."""


def ace_of(view: View) -> Member:
    """The Pokémon that does the fighting."""
    return max(view.party, key=lambda member: member.level)


def count_of(view: View, item: str) -> int:
    return sum(stack.count for stack in view.bag if stack.name == item)


def holds(condition: str, view: View, starter: str = "") -> bool:
    """Of several names after one verb, any will do."""
    if " and " in condition:
        return all(holds(part, view, starter) for part in condition.split(" and "))
    match condition.replace(" or ", " ").split():
        case ["not", *rest]:
            return not holds(" ".join(rest), view, starter)
        case ["reached", *milestones]:
            return any(name in view.milestones for name in milestones)
        case ["visited", *places]:
            return any(place.name in places for place in view.places)
        case ["has", *items]:
            return any(count_of(view, item) for item in items)
        case ["owns", *species]:
            return any(member.species in species for member in view.party)
        case ["caught", count, "species"]:
            return sum(known.owned for known in view.dex.species) >= int(count)
        case ["caught", *species]:
            return any(known.name in species and known.owned for known in view.dex.species)
        case ["healed"]:
            return bool(view.party) and all(m.hp == m.max_hp and not m.status for m in view.party)
        case ["foe", *statuses]:
            return view.battle is not None and view.battle.foe.status in statuses
        case ["knows", *moves]:
            return any(known.name in moves for member in view.party for known in member.moves)
        case ["level", level]:
            return bool(view.party) and ace_of(view).level >= int(level)
        case ["chose", *species]:
            return starter in species
    raise ValueError(f"there is no condition {condition!r}")


def is_condition(text: str | None) -> bool:
    """Whether it begins as a condition does, and so is no milestone's name."""
    return next(iter((text or "").lower().split()), "") in _VERBS


def read_condition(text: str, names: Names | None) -> str:
    """A user's condition as `holds` takes it, or `UserError`. With no `names`, only its form is checked."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"a condition has at most {MAX_CHARACTERS} characters")
    parts = re.split(r"(?i),? and ", " ".join(text.split()))
    return " and ".join(_read_part(part, names) for part in parts)


def _read_part(part: str, names: Names | None) -> str:
    verb, _, rest = part.partition(" ")
    verb = verb.lower()
    if verb == "not" and rest and not rest.lower().startswith("not "):
        return f"not {_read_part(rest, names)}"
    first, *others = re.split(r"(?i) or ", part)
    if others and (
        verb in ("level", "healed") or _COUNTED.fullmatch(first) or any(map(is_condition, others))
    ):
        raise UserError(
            "`or` joins names after one verb, as in `owns Pidgey or Spearow`, and cannot join conditions; "
            "give one of them, or join them with `and`"
        )
    if verb == "healed" and not rest:
        return verb
    if verb == "level":
        return f"level {_count(part, rest, 100)}"
    if counted := _COUNTED.fullmatch(part):
        if counted[2] and counted[2].lower() != " species":
            raise UserError(f"only species are counted; write `caught {counted[1][:9]} species`")
        most = len(set(names["species"].values())) if names else 9999
        return f"caught {_count(part, counted[1], most)} species"
    if verb not in _NAMING or not rest:
        raise UserError(f"{part[:40]!r} is no condition; write {_FORMS}, and join them with `and`")
    found = (_named(word, _NAMING[verb][0], names) for word in re.split(r"(?i) or ", rest))
    return f"{verb} {' or '.join(found)}"


def _count(part: str, digits: str, most: int) -> int:
    if not (digits.isdecimal() and 1 <= int(digits) <= most):
        raise UserError(f"{part[:40]!r} needs a number from 1 to {most}")
    return int(digits)


def _named(word: str, kind: str, names: Names | None) -> str:
    if names is None and re.fullmatch(r"[\w-]+", word):
        return word
    known = {name: name for name in get_args(Status)} if kind == "status" else (names or {}).get(kind, {})
    if "," not in word and (spelling := find(word.replace(".", ""), known)):
        return known[spelling]
    hint = f"nearest: {', '.join(nearest(word, known)) or 'none'}"
    raise UserError(f"{word[:40]!r} is no {kind} of this game; {hint}")


def in_words(condition: str) -> str:
    """The goal that a player is told if the user has worded none."""
    words = ", and ".join(map(_part_in_words, condition.split(" and ")))
    return f"{words[0].upper()}{words[1:]}."


def _part_in_words(part: str) -> str:
    match part.split():
        case ["not", *rest]:
            return f"do not {_part_in_words(' '.join(rest))}"
        case ["healed"]:
            return "have the whole party at full HP, with no status"
        case ["level", level]:
            return f"have a party member of level {level} or more"
        case ["caught", count, "species"]:
            return f"have {count} species in the Pokédex as owned"
    verb, _, names = part.partition(" ")
    if verb == "reached":
        deeds = (_DEEDS.get(name, f"win the {name.capitalize()} Badge") for name in names.split(" or "))
        names = " or ".join(deeds)
    return _NAMING[verb][1].format(spaced(names) if verb == "visited" else names)


def read_goal(text: str) -> str:
    """The words of a user's goal as one line, or `UserError`."""
    line = " ".join(text.split())
    if not (0 < len(line) <= MAX_CHARACTERS and all(c.isprintable() or is_letter(c) for c in line)):
        raise UserError(f"a goal is plain text of 1 to {MAX_CHARACTERS} characters")
    return line
