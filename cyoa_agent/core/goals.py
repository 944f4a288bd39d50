"""The conditions of walkthroughs and the tests of scenarios. docs/walkthrough.md lists them."""

from pydantic import BaseModel

from cyoa_agent.core.view import Member, View


class ScenarioRules(BaseModel):
    """A scenario as it was when the run began, so that a later version of the suite cannot change the run."""

    name: str
    suite: int
    goal: str
    test: str
    turns: int


def ace_of(view: View) -> Member:
    """The Pokémon that does the fighting."""
    return max(view.party, key=lambda member: member.level)


def count_of(view: View, item: str) -> int:
    return sum(stack.count for stack in view.bag if stack.name == item)


def holds(condition: str, view: View, starter: str = "") -> bool:
    if " and " in condition:
        return all(holds(part, view, starter) for part in condition.split(" and "))
    match condition.split():
        case ["not", *rest]:
            return not holds(" ".join(rest), view, starter)
        case ["reached", milestone]:
            return milestone in view.milestones
        case ["visited", name]:
            return any(place.name == name for place in view.places)
        case ["has", *items]:
            return any(count_of(view, item) for item in items)
        case ["owns", *species]:
            return any(member.species in species for member in view.party)
        case ["caught", name]:
            return any(known.name == name and known.owned for known in view.dex.species)
        case ["healed"]:
            return all(member.hp == member.max_hp and not member.status for member in view.party)
        case ["foe", status]:
            return view.battle is not None and view.battle.foe.status == status
        case ["knows", move]:
            return any(known.name == move for member in view.party for known in member.moves)
        case ["level", level]:
            return bool(view.party) and ace_of(view).level >= int(level)
        case ["chose", *species]:
            return starter in species
    raise ValueError(f"there is no condition {condition!r}")
