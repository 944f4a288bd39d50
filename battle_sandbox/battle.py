"""A script's one global, `battle`, which `script.pyi` describes.

Each call is matched to one of the legal actions, or the script is told why there is none.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from battle_sandbox.containers import NotStorable, dump_memory
from battle_sandbox.data import Action, SandboxResult, ScriptInput
from battle_sandbox.limits import StepBudget
from battle_sandbox.names import fold, printable, suggestion
from battle_sandbox.objects import Foe, Item, Member, Move

GUARDS = {
    "one_time": "this Pokémon can be met only once",
    "wanted": "you went looking for this Pokémon",
    "master_ball": "the script would throw the Master Ball",
}
"""Decisions that go to the player unless the script has called `battle.allow` with their name."""


class IllegalAction(Exception):
    """The game does not allow the action."""


class LegalActions:
    """It keeps its own copy of the party, since a script may reorder or empty the lists that it is given."""

    def __init__(self, data: ScriptInput) -> None:
        self._data = data
        self._is_wild: bool = data["battle"]["is_wild"]

    @cached_property
    def _me(self) -> Member:
        return Member(self._data["party"][self._data["active"]])

    @cached_property
    def _party(self) -> list[Member]:
        return [Member(fields) for fields in self._data["party"]]

    def _with_verb(self, verb: str) -> list[Action]:
        return [Action._make(action) for action in self._data["legal"].get(verb, ())]  # JSON made them lists.

    def matching(self, verb: str, name: str) -> list[Action]:
        return [action for action in self._with_verb(verb) if action.name == name]

    @cached_property
    def switches(self) -> dict[int, Action]:
        """By party slot."""
        return {each.slot: each for each in self._with_verb("switch") if each.slot is not None}

    def guards(self, action: Action, foe: Foe) -> list[str]:
        """The guards that apply to an action."""
        applies = {
            "one_time": self._is_wild and foe.is_one_time,
            "wanted": self._is_wild and foe.is_wanted,
            "master_ball": action.verb == "use" and fold(action.name) == "masterball",
        }
        return [name for name in GUARDS if applies[name] and action.verb != "ask"]

    def first_healthy(self) -> Action:
        return self.switches[min(self.switches)]

    def fight(self, move: object) -> Action:
        if forced := self.matching("fight", ""):
            return forced[0]
        if move is None:
            raise IllegalAction(
                "fight() got None; best_move is None when no move can do damage, so check it first"
            )
        if not isinstance(move, Move | str):
            raise IllegalAction(f"fight() takes a move or its name, not {_describe(move)}")
        wanted = fold(str(move))
        for action in self._with_verb("fight"):
            if fold(action.name) == wanted:
                return action
        known = next((each for each in self._me.moves if fold(each.name) == wanted), None)
        if known is None:
            near = suggestion(str(move), [each.name for each in self._me.moves])
            raise IllegalAction(f"{self._me.name} does not know {_describe(move)}{near}")
        why = "is disabled" if known.pp else "has no PP left"
        raise IllegalAction(f"{known.name} {why}; check move.usable")

    def switch(self, who: object) -> Action:
        slot = self._slot_of(who, preferred=list(self.switches))
        if slot in self.switches:
            return self.switches[slot]
        member = self._party[slot]
        if not member.hp:
            raise IllegalAction(f"{member.name} has fainted; check member.hp")
        why = "is already in battle" if slot == self._data["active"] else "cannot come in now"
        raise IllegalAction(f"{member.name} {why}; choose from battle.bench")

    def run(self) -> Action:
        if escapes := self.matching("run", ""):
            return escapes[0]
        raise IllegalAction("there is no running from a trainer; check battle.is_wild")

    def find_item(self, item: object) -> Item | None:
        wanted = fold(str(item))
        return next((Item(each) for each in self._data["bag"] if fold(each["name"]) == wanted), None)

    def use_item(self, item: object, target: object) -> Action:
        if not isinstance(item, Item | str):
            raise IllegalAction(f"use_item() takes an item or its name, not {_describe(item)}")
        stack = self.find_item(item)
        if stack is None:
            near = suggestion(str(item), [each["name"] for each in self._data["bag"]], 0.6)
            raise IllegalAction(f"the bag has no {_describe(item)}; check battle.has() first{near}")
        if stack.role == "ball" and not self._is_wild:
            raise IllegalAction(f"{stack} cannot be thrown at a trainer's Pokémon; check battle.is_wild")
        uses = self.matching("use", stack.name)
        if fitting := self._on_target(uses, stack, target):
            return min(fitting, key=self._pp_left)
        if uses or stack.role in ("heal", "cure", "pp"):
            where = f"on {self._me.name if target is None else target}"
        else:
            where = "now"
        raise IllegalAction(f"{stack} would have no effect {where}; check battle.can_use() first")

    def _on_target(self, uses: list[Action], stack: Item, target: object) -> list[Action]:
        """The uses that fit the target. None means the active Pokémon, or for a revive any fainted one."""
        if not uses or uses[0].slot is None or (target is None and stack.role == "revive"):
            return uses
        active = self._data["active"]
        if isinstance(target, Move):
            return [use for use in uses if use.slot == active and use.move in ("", target.name)]
        slots = [use.slot for use in uses if use.slot is not None]
        slot = active if target is None else self._slot_of(target, preferred=slots)
        return [use for use in uses if use.slot == slot]

    def _pp_left(self, use: Action) -> int:
        if use.slot is None or not use.move:
            return 0
        return next((move.pp for move in self._party[use.slot].moves if move.name == use.move), 0)

    def _slot_of(self, who: object, preferred: list[int]) -> int:
        """A member, slot, nickname or species as a slot. Of namesakes, one in `preferred` is taken."""
        slot = who.slot if isinstance(who, Member) else who
        if type(slot) is int:
            size = len(self._data["party"])
            if not 0 <= slot < size:
                raise IllegalAction(f"there is no slot {slot}; the party's slots are 0 to {size - 1}")
            return slot
        if not isinstance(who, str):
            raise IllegalAction(f"expected a member of battle.party or its slot, not {_describe(who)}")
        named = [each.slot for each in self._party if fold(who) in (fold(each.name), fold(each.species))]
        if not named:
            near = suggestion(who, [each.name for each in self._party])
            raise IllegalAction(f"the party has no {_describe(who)}{near}")
        return max(named, key=lambda each: each in preferred)


class Battle:
    must_switch: bool
    can_choose_move: bool

    def __init__(self, data: ScriptInput, saved_memory: dict[Any, Any], budget: StepBudget) -> None:
        self.__dict__.update(data["battle"])
        self._data = data
        self._budget = budget
        self._legal = LegalActions(data)
        self._allowed: set[str] = set()
        self.memory = saved_memory
        self.me = Member(data["party"][data["active"]])
        self.foe = Foe(data["foe"])

    @cached_property
    def _party(self) -> tuple[Member, ...]:
        party = self._data["party"]
        return tuple(self.me if slot == self.me.slot else Member(each) for slot, each in enumerate(party))

    @cached_property
    def party(self) -> list[Member]:
        return list(self._party)

    @cached_property
    def bench(self) -> list[Member]:
        return [self._party[slot] for slot in self._legal.switches]

    @cached_property
    def bag(self) -> list[Item]:
        return [Item(item) for item in self._data["bag"]]

    @cached_property
    def best_move(self) -> Move | None:
        return self.me.best_move

    def has(self, name: object) -> bool:
        return self._legal.find_item(name) is not None

    def can_use(self, item: object, target: object = None) -> bool:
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

    def fight(self, move: object = None) -> NoReturn:
        self._take(lambda: self._legal.fight(move), replaced=move is not None and not self.can_choose_move)

    def use_item(self, item: object, target: object = None) -> NoReturn:
        self._take(lambda: self._legal.use_item(item, target))

    def run(self) -> NoReturn:
        self._take(self._legal.run)

    def switch(self, member: object) -> NoReturn:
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
        for guard in self._legal.guards(action, self.foe):
            if guard not in self._allowed:
                self._budget.end(SandboxResult(Action("ask", GUARDS[guard]), memory=saved, guard=guard))
        self._budget.end(SandboxResult(action, memory=saved, replaced=replaced))

    def __repr__(self) -> str:
        return f"{self.me} against {self.foe}"


def _describe(value: object) -> str:
    return repr(value)[:40]
