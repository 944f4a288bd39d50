"""A script's one global, `battle`, which `script.pyi` describes.

Each call is matched to one of the legal actions, or the script is told why there is none.
"""

import json
from collections.abc import Callable
from functools import cached_property, lru_cache
from math import prod
from typing import Any, NoReturn

from battle_sandbox.containers import NotStorable, dump_memory
from battle_sandbox.data import Action, Answerer, SandboxResult, ScriptInput, no_answer
from battle_sandbox.limits import StepBudget
from battle_sandbox.names import fold, printable, suggestion
from battle_sandbox.objects import Context, Foe, Item, Member, Move, Species
from battle_sandbox.questions import Questions

_TYPED = (Member, Foe, Species)
GUARDS = {
    "one_time": "this Pokémon can be met only once",
    "wanted": "you went looking for this Pokémon",
    "master_ball": "the script would throw the Master Ball",
}
"""Decisions that go to the player unless the script has called `battle.allow` with their name."""


class IllegalAction(Exception):
    """The game does not allow the action."""


class LegalActions:
    """Its party and bag are tuples, since a script may reorder or empty the lists that it is given."""

    def __init__(self, data: ScriptInput, context: Context) -> None:
        self._actions = list(map(Action._make, data["legal"]))
        self._is_wild: bool = data["battle"]["is_wild"]
        self.party = tuple(Member(context.unpacked(member), context) for member in data["party"])
        self.me = self.party[data["active"]]
        self.bag = tuple(map(Item, data["bag"]))
        self.switches = {each.slot: each for each in self._with_verb("switch") if each.slot is not None}

    def _with_verb(self, verb: str, name: str | None = None) -> list[Action]:
        return [each for each in self._actions if each.verb == verb and name in (None, each.name)]

    def first_healthy(self) -> Action:
        return self.switches[min(self.switches)]

    def any_attack(self) -> Action:
        usable = (move for move in self.me._moves if move.usable)
        return self.fight(self.me.best_move or min(usable, key=self.me._is_fatal, default=None))

    def is_held_back(self, who: object) -> bool:
        """Whether a healthy member cannot come in, which in Generation 1 it always can."""
        try:
            member = self.party[self._slot_of(who, preferred=list(self.switches))]
        except IllegalAction:
            return False
        return bool(member.hp) and member is not self.me and member.slot not in self.switches

    def is_trapped(self) -> bool:
        return self._is_wild and not self._with_verb("run")

    def fight(self, move: object, aim: int | None = None) -> Action:
        """`aim` is a place among the foes and then the ally. A move that has no target ignores it."""
        if forced := self._with_verb("fight", ""):
            return forced[0]
        if move is None:
            raise IllegalAction(
                "fight() got None; best_move is None when no move can do damage, so check it first"
            )
        if not isinstance(move, Move | str):
            raise IllegalAction(f"fight() takes a move or its name, not {_describe(move)}")
        if uses := [each for each in self._with_verb("fight") if fold(each.name) == fold(str(move))]:
            return next((each for each in uses if each.slot == aim), uses[0])
        known = next((each for each in self.me._moves if each == str(move)), None)
        if known is None:
            near = suggestion(str(move), map(str, self.me._moves))
            raise IllegalAction(f"{self.me.name} does not know {_describe(move)}{near}")
        why = "is disabled" if known.pp else "has no PP left"
        raise IllegalAction(f"{known.name} {why}; check move.usable")

    def switch(self, who: object) -> Action:
        slot = self._slot_of(who, preferred=list(self.switches))
        if slot in self.switches:
            return self.switches[slot]
        member = self.party[slot]
        if not member.hp:
            raise IllegalAction(f"{member.name} has fainted; check member.hp")
        raise IllegalAction(f"{member.name} is already in battle; choose from battle.bench")

    def run(self) -> Action:
        if escapes := self._with_verb("run"):
            return escapes[0]
        raise IllegalAction("there is no running from a trainer; check battle.is_wild")

    def find_item(self, item: object) -> Item | None:
        wanted = fold(str(item))
        return next((each for each in self.bag if fold(each.name) == wanted), None)

    def use_item(self, item: object, target: object) -> Action:
        if not isinstance(item, Item | str):
            raise IllegalAction(f"use_item() takes an item or its name, not {_describe(item)}")
        stack = self.find_item(item)
        if stack is None:
            near = suggestion(str(item), map(str, self.bag), 0.6)
            raise IllegalAction(f"the bag has no {_describe(item)}; check battle.has() first{near}")
        if stack.role == "ball" and not self._is_wild:
            raise IllegalAction(f"{stack} cannot be thrown at a trainer's Pokémon; check battle.is_wild")
        uses = self._with_verb("use", stack.name)
        if fitting := self._on_target(uses, stack, target):
            return min(fitting, key=self._pp_left)
        has_target = uses or stack.role in ("heal", "cure", "pp")
        where = f"on {self.me if target is None else target}" if has_target else "now"
        raise IllegalAction(f"{stack} would have no effect {where}; check battle.can_use() first")

    def _on_target(self, uses: list[Action], stack: Item, target: object) -> list[Action]:
        """The uses that fit the target. None means the active Pokémon, or for a revive any fainted one."""
        if not uses or uses[0].slot is None or (target is None and stack.role == "revive"):
            return uses
        if isinstance(target, Move):
            return [use for use in uses if use.slot == self.me.slot and use.move in ("", target.name)]
        slots = [use.slot for use in uses if use.slot is not None]
        slot = self.me.slot if target is None else self._slot_of(target, preferred=slots)
        return [use for use in uses if use.slot == slot]

    def _pp_left(self, use: Action) -> int:
        if use.slot is None or not use.move:
            return 0
        return next((move.pp for move in self.party[use.slot]._moves if move.name == use.move), 0)

    def _slot_of(self, who: object, preferred: list[int]) -> int:
        """A member, slot, nickname or species as a slot. Of namesakes, one in `preferred` is taken."""
        slot = who.slot if isinstance(who, Member) else who
        if type(slot) is int:
            size = len(self.party)
            if not 0 <= slot < size:
                raise IllegalAction(f"there is no slot {slot}; the party's slots are 0 to {size - 1}")
            return slot
        if not isinstance(who, str):
            raise IllegalAction(f"expected a member of battle.party or its slot, not {_describe(who)}")
        named = [each.slot for each in self.party if fold(who) in (fold(each.name), fold(each.species))]
        if not named:
            near = suggestion(who, map(str, self.party))
            raise IllegalAction(f"the party has no {_describe(who)}{near}")
        return max(named, key=lambda each: each in preferred)


class Battle:
    is_wild: bool
    must_switch: bool
    can_choose_move: bool

    def __init__(
        self,
        data: ScriptInput,
        saved_memory: dict[Any, Any],
        budget: StepBudget,
        answer: Answerer = no_answer,
    ) -> None:
        self.__dict__.update(data["battle"])
        self.still_wanted = list(data["battle"]["still_wanted"])
        self._budget = budget
        self._chart = data["type_chart"]
        self._ask = Questions(answer, budget).ask
        context = Context(self._ask, data["move_columns"], data["bag"], data["foe"]["max_hp"])
        self._legal = legal = LegalActions(data, context)
        self._allowed = set(data.get("allowed", ()))
        self.memory = saved_memory
        self.me = legal.me
        self.foe = Foe(data["foe"])
        self._foes = (self.foe, *([Foe(other | {"place": 1})] if (other := data["other_foe"]) else []))
        self.foes = list(self._foes)
        self.ally = None if (ally := data["battle"]["ally"]) is None else legal.party[ally]
        self.party = list(legal.party)
        self.bench = [legal.party[slot] for slot in legal.switches]
        self.bag = list(legal.bag)
        self.best_move = self.me.best_move

    @cached_property
    def last_round(self) -> str:
        return str(self._ask("last_round"))

    def effectiveness(self, attack: object, target: object) -> float:
        kind = attack._data["type"] if isinstance(attack, Move) else attack
        types = target._data["types"] if isinstance(target, _TYPED) else target
        if not isinstance(kind, str) or not isinstance(types, (str, list, tuple)):
            raise TypeError(
                "effectiveness() takes a move or a type, and then a Pokémon, a type or a list of types"
            )
        return _effectiveness(self._chart, kind, *([types] if isinstance(types, str) else map(str, types)))

    def species(self, name: object) -> Species | None:
        found = self._ask("species", fold(str(name.species if isinstance(name, Member) else name)))
        return Species(found) if found else None

    def has(self, name: object) -> bool:
        return self._legal.find_item(name) is not None

    def can_use(self, item: object, target: object = None) -> bool:
        if not self.has(item):  # Wording that error is slow, since it looks for the nearest name.
            return False
        try:
            self._legal.use_item(item, target)
        except IllegalAction:
            return False
        return True

    def allow(self, *what: str) -> None:
        for word in map(str, what):
            guard = next((name for name in GUARDS if fold(name) == fold(word)), None)
            if guard is None:
                raise ValueError(f"allow() does not know {word[:40]!r}{suggestion(word, GUARDS)}")
            self._allowed.add(guard)

    def fight(self, move: object = None, target: object = None) -> NoReturn:
        replaced = move is not None and not self.can_choose_move
        self._take(lambda: self._legal.fight(move, self._aim(move, target)), replaced=replaced)

    def _aim(self, move: object, target: object) -> int | None:
        if target is None:
            return move._aim if isinstance(move, Move) else None
        targets = [*self._foes, *([self.ally] if self.ally else [])]
        if target not in targets:
            raise IllegalAction(
                f"a move's target is one of battle.foes, or battle.ally, not {_describe(target)}"
            )
        return targets.index(target)  # type: ignore[arg-type]

    def use_item(self, item: object, target: object = None) -> NoReturn:
        self._take(lambda: self._legal.use_item(item, target))

    def run(self) -> NoReturn:
        is_trapped = self._legal.is_trapped()
        self._take(self._legal.any_attack if is_trapped else self._legal.run, replaced=is_trapped)

    def switch(self, member: object) -> NoReturn:
        if self._legal.is_held_back(member):
            self._take(self._legal.any_attack, replaced=True)
        self._take(lambda: self._legal.switch(member), legal_after_faint=True)

    def ask(self, reason: object = "") -> NoReturn:
        text = " ".join(printable("" if reason is None else str(reason), 200).split())
        self._take(lambda: Action("ask", text), legal_after_faint=True)

    def _take(
        self, find_action: Callable[[], Action], legal_after_faint: bool = False, replaced: bool = False
    ) -> NoReturn:
        if self.must_switch and not legal_after_faint:
            find_action, replaced = self._legal.first_healthy, True
        try:
            action = find_action()
            saved = dump_memory(self.memory)
        except IllegalAction as error:
            self._budget.end(SandboxResult(error=f"illegal action: {error}"))
        except NotStorable as error:
            self._budget.end(SandboxResult(error=str(error)))
        applies = {
            "one_time": self.is_wild and self.foe.is_one_time,
            "wanted": self.is_wild and self.foe.is_wanted,
            "master_ball": action.verb == "use" and fold(action.name) == "masterball",
        }
        for guard in GUARDS:
            if applies[guard] and guard not in self._allowed and action.verb != "ask":
                self._budget.end(SandboxResult(Action("ask", GUARDS[guard]), memory=saved, guard=guard))
        self._budget.end(SandboxResult(action, memory=saved, replaced=replaced))

    def __repr__(self) -> str:
        return f"{self.me} against {self.foe}"


@lru_cache(maxsize=4)
def _factors(chart: str) -> dict[tuple[str, str], float]:
    return {(fold(ours), fold(theirs)): factor for ours, theirs, factor in json.loads(chart)}


@lru_cache(maxsize=4096)
def _effectiveness(chart: str, kind: str, *types: str) -> float:
    factors = _factors(chart)
    return prod((factors.get((fold(kind), each), 1.0) for each in dict.fromkeys(map(fold, types))), start=1.0)


def _describe(value: object) -> str:
    return repr(value)[:40]
