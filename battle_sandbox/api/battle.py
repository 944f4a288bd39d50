"""A script's one global, `battle`. `script.pyi` describes it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from battle_sandbox.api import memory
from battle_sandbox.api.objects import Foe, Item, Member, Move
from battle_sandbox.api.rules import GUARDS, IllegalAction, LegalActions
from battle_sandbox.child.budget import StepBudget
from battle_sandbox.data import Action, SandboxResult, ScriptInput
from battle_sandbox.names import fold, printable, suggestion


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
            saved = memory.dump(self.memory)
        except IllegalAction as error:
            self._budget.end(SandboxResult(error=f"illegal action: {error}"))
        except memory.NotStorable as error:
            self._budget.end(SandboxResult(error=str(error)))
        for guard in self._legal.guards(action, self.foe):
            if guard not in self._allowed:
                self._budget.end(SandboxResult(Action("ask", GUARDS[guard]), memory=saved, guard=guard))
        self._budget.end(SandboxResult(action, memory=saved, replaced=replaced))

    def __repr__(self) -> str:
        return f"{self.me} against {self.foe}"
