"""The `greedy` player: chores first, then the cheapest errand."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Self

from battle_sandbox.host import example
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice, Needs, Player, PlayerContext
from cyoa_agent.players.baselines import random_answer
from cyoa_agent.players.greedy.chores import chores
from cyoa_agent.players.greedy.errands import Errands
from cyoa_agent.players.greedy.memory import GIVE_UP, Experience, Underway
from cyoa_agent.players.greedy.prompts import answer, refill
from cyoa_agent.store.schema import CartridgeInfo, RunSettings


@dataclass
class GreedyPlayer(Player, Needs):
    """Where it has no rule, as below the menu level, it chooses at random."""

    seed: int
    memory: Experience

    @classmethod
    def default_script(cls, settings: RunSettings, cartridge: CartridgeInfo) -> str | None:
        return example("tactician") if settings.assist == "menu" else None

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context.settings.seed, Experience.load(state))

    def state(self) -> Json:
        return self.memory.state()

    def choose(self, turn: Turn) -> Choice:
        decision, memory = turn.decision, self.memory
        memory.observe(turn)
        if decision.kind == "overworld":
            for choice, attempt in self._options(decision):
                with suppress(InvalidChoice):
                    decision.select(choice.action, choice.value)
                    memory.attempt = attempt
                    return choice
        elif item := refill(decision):
            return item
        elif row := answer(decision, memory.attempt.asked if memory.attempt else 0):
            return Choice(row.id)
        return Choice(*random_answer(decision.rows, Random(f"{self.seed}:{turn.number}")))

    def _options(self, decision: Decision) -> Iterator[tuple[Choice, Underway]]:
        """The best first. The menu may refuse some."""
        memory, here = self.memory, decision.view.place
        if starters := [row.id for row in decision.rows if row.verb == "starter"]:
            chosen = starters[self.seed % len(starters)]
            yield Choice(chosen, summary="Any will do."), Underway(here, chosen, True, here)
        for choice in chores(decision, memory):
            name = " ".join(filter(None, [choice.action, choice.value]))
            turn, misses = memory.chores.get(name, (0, 0))
            if misses < GIVE_UP or turn < (memory.news_turn if name == "heal" else memory.means_turn):
                yield choice, Underway("", name, True, here)
        for errand in Errands(decision, memory).cheapest_first():
            yield errand.choice, Underway(errand.place, errand.row, errand.is_fresh, here, errand.is_trip)
