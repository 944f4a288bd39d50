"""What a script asks the host while it runs, so that one which does not ask does not pay for the answers."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, get_args

from battle_sandbox import limits
from battle_sandbox.data import Answerer, Fields, Stat, Status
from battle_sandbox.limits import StepBudget
from battle_sandbox.names import suggestion

Change = tuple[str, str, str, int]
"""A side, a kind, a name and an amount, as the host's `BattleChange` has them."""
_OWN_CONDITIONS = {name: name for name in ("reflect", "light_screen", "mist", "substitute", "safeguard")}
_OWN_CONDITIONS["focus_energy"] = "focused"
_FOE_CONDITIONS = {"confusion": "confused", "leech_seed": "seeded", "foresight": "identified"}
_WEATHERS = {"rain_dance": "rain", "sunny_day": "sun", "sandstorm": "sandstorm", "hail": "hail"}
_CONDITIONS = (*_OWN_CONDITIONS.values(), *_FOE_CONDITIONS.values(), "sure_aim")
UNCHANGED: Any = object()


class Questions:
    """Each is put to the host once in a decision."""

    def __init__(self, answer: Answerer, budget: StepBudget) -> None:
        self._answer = answer
        self._budget = budget
        self._answers: dict[str, Any] = {}

    def ask(self, *question: object) -> Any:
        if (key := json.dumps(question)) not in self._answers:
            if len(self._answers) >= limits.MAX_QUESTIONS:
                self._budget.stop(f"made more than {limits.MAX_QUESTIONS} different what-ifs and look-ups")
            self._answers[key] = self._answer(json.loads(key))
        return self._answers[key]


def item_changes(item: Fields, hp: int, max_hp: int, status: str | None) -> Iterator[Change]:
    """Of using it on a member that has this HP and status."""
    heals = item["heals"] and 0 < hp < max_hp
    if heals or (item["revives"] and not hp):
        yield "own", "hp", "", min(max_hp, hp + item["heals"] + int(item["revives"] * max_hp))
    if status in item["cures"]:
        yield "own", "status" if heals else "cure", "", 0
    if item["raises"]:
        yield "own", "boost", item["raises"], 1


def move_changes(move: Fields, hp: int, max_hp: int) -> Iterator[Change]:
    """Of its effect taking hold, if it can. Its damage is left out."""
    effect = move["effect"]
    if not move["effect_chance"]:
        return
    yield from (("own", "stage", stat, by) for stat, by in move["own_stages"].items())
    yield from (("foe", "stage", stat, by) for stat, by in move["foe_stages"].items())
    if move["heals"] and hp < max_hp:
        yield "own", "hp", "", min(max_hp, hp + int(move["heals"] * max_hp))
        if move["heals"] == 1:
            yield "own", "status", "sleep", 0
    elif effect in get_args(Status):
        yield "foe", "status", effect, 0
    elif effect in _OWN_CONDITIONS:
        yield "own", "condition", _OWN_CONDITIONS[effect], 0
    elif effect in _FOE_CONDITIONS:
        yield "foe", "condition", _FOE_CONDITIONS[effect], 0
    elif effect in _WEATHERS:
        yield "own", "weather", _WEATHERS[effect], 0


def stated_changes(
    side: str, max_hp: int, stages: object, status: object, conditions: object, hp: object
) -> Iterator[Change]:
    """Of the keyword arguments of `what_if` for one side."""
    if not isinstance(stages, Mapping) or not all(type(by) is int for by in stages.values()):
        raise TypeError("what_if() takes stages as a dict of whole numbers, such as {'attack': 2}")
    if isinstance(conditions, str) or not isinstance(conditions, Iterable):
        raise TypeError("what_if() takes conditions as a list, such as ['reflect']")
    for stat, by in stages.items():
        yield side, "stage", _one_of(stat, get_args(Stat), "stat"), max(-12, min(12, by))
    if status is None:
        yield side, "cure", "", 0
    elif status is not UNCHANGED:
        yield side, "status", _one_of(status, get_args(Status), "status"), 0
    yield from ((side, "condition", _one_of(each, _CONDITIONS, "condition"), 0) for each in conditions)
    if isinstance(hp, int | float):
        yield side, "hp", "", round(max(side == "foe", min(max_hp, hp)))
    elif hp is not None:
        raise TypeError("what_if() takes HP as a number")


def _one_of(word: object, names: tuple[str, ...], kind: str) -> str:
    if word not in names:
        raise ValueError(f"what_if() knows no {kind} {str(word)[:40]!r}{suggestion(str(word), names)}")
    return names[names.index(word)]
