"""A script's one global, `battle`. `script.pyi` describes it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from battle_sandbox.api import memory, rules
from battle_sandbox.api.objects import Foe, Item, Member, Move
from battle_sandbox.child.budget import Meter
from battle_sandbox.data import Action, Result, Situation
from battle_sandbox.names import fold, printable, suggestion


class Battle:
    def __init__(self, now: Situation, kept: dict[Any, Any], meter: Meter) -> None:
        self._now, self._meter = now, meter
        self._allowed: set[str] = set()
        self.memory = kept
        self.me = Member(now["party"][now["active"]])
        self.foe = Foe(now["foe"])
        self.turn = now["turn"]
        self.is_wild = now["is_wild"]
        self.is_boss = now["is_boss"]
        self.opponent = now["opponent"]
        self.foes_left = now["foes_left"]
        self.escape_chance = now["escape_chance"]
        self.must_switch = now["must_switch"]
        self.can_choose_move = now["can_choose_move"]

    @cached_property
    def _party(self) -> tuple[Member, ...]:
        return tuple(self.me if each["slot"] == self.me.slot else Member(each) for each in self._now["party"])

    @cached_property
    def party(self) -> list[Member]:
        return list(self._party)

    @cached_property
    def bench(self) -> list[Member]:
        return [self._party[slot] for slot in self._now["switches"]]

    @cached_property
    def bag(self) -> list[Item]:
        return [Item(item) for item in self._now["bag"]]

    @cached_property
    def best_move(self) -> Move | None:
        return self.me.best_move

    def has(self, name: object) -> bool:
        return rules.find_item(self._now, name) is not None

    def can_use(self, item: object, target: object = None) -> bool:
        try:
            rules.use_item(self._now, item, target)
        except rules.Illegal:
            return False
        return True

    def allow(self, *what: str) -> None:
        for word in map(str, what):
            guard = next((name for name in rules.GUARDS if fold(name) == fold(word)), None)
            if guard is None:
                raise ValueError(f"allow() does not know {word[:40]!r}{suggestion(word, rules.GUARDS)}")
            self._allowed.add(guard)

    def fight(self, move: object = None) -> NoReturn:
        self._take(lambda: rules.fight(self._now, move))

    def use_item(self, item: object, target: object = None) -> NoReturn:
        self._take(lambda: rules.use_item(self._now, item, target))

    def run(self) -> NoReturn:
        self._take(lambda: rules.run(self._now))

    def switch(self, member: object) -> NoReturn:
        self._take(lambda: rules.switch(self._now, member), after_faint=True)

    def ask(self, reason: object = "") -> NoReturn:
        text = " ".join(printable("" if reason is None else str(reason), 200).split())
        self._take(lambda: Action("ask", text), after_faint=True)

    def _take(self, decide: Callable[[], Action], after_faint: bool = False) -> NoReturn:
        now = self._now
        try:
            action = rules.first_healthy(now) if now["must_switch"] and not after_faint else decide()
            kept = memory.dump(self.memory)
        except rules.Illegal as error:
            self._meter.end(Result(error=f"illegal action: {error}"))
        except memory.CannotKeep as error:
            self._meter.end(Result(error=str(error)))
        guard = next((name for name in rules.guards(now, action) if name not in self._allowed), "")
        self._meter.end(
            Result(Action("ask", rules.GUARDS[guard]) if guard else action, memory=kept, guard=guard)
        )

    def __repr__(self) -> str:
        return f"{self.me} against {self.foe}"
