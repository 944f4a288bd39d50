"""Working through the goals, and finding the way back to them after a detour or a defeat."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.goals import ace_of, count_of, holds
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.values import Trip
from cyoa_agent.core.view import View
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.scenarios.suite import find_scenario
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice, Needs, Pause, Player, PlayerContext
from cyoa_agent.players.walkthrough.answers import answer, make_room, refusal, upkeep, with_move_to_forget
from cyoa_agent.players.walkthrough.plan import Goal, Plan, PlanStep, load_plan, scenario_plan
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.support.errors import UserError

WALKTHROUGH_SCRIPT = Path(__file__).with_name("script.py")
_MAX_TRIES = 15
"""Of one step, before its goal starts again."""
_MAX_TRAVEL_ROWS = 3
"""From one step, before it is taken by itself."""
_MAX_RESTARTS = 40


@dataclass
class Progress:
    goal: int = 0
    step: int = 0
    taken: str = ""
    """The step's row, from when it is chosen until the next overworld turn."""
    done: bool = False
    answered: int = 0
    tries: int = 0
    restarts: int = 0
    losses: int = 0
    train_to: int = 0
    last: int | None = None
    """The last step that `taken` was to take, if it is one row for several steps."""


class WalkthroughPlayer(Player, Needs):
    def __init__(self, plan: Plan, seed: int, state: Mapping[str, Any]) -> None:
        self._plan = plan
        self._starter = plan.starters[seed % len(plan.starters)]
        self._at = Progress(**state)

    @classmethod
    def check(cls, settings: RunSettings, cartridge: CartridgeInfo) -> None:
        if (scenario := settings.scenario) and not scenario.suite:
            raise UserError(f"the scenario {scenario.name} has no walkthrough; give --model, or a --player")
        if not cartridge.walkthrough:
            raise UserError(f"{cartridge.title} has no walkthrough; give --model, or another --player")
        if settings.assist != "menu":
            raise UserError(
                f"the walkthrough needs the menu; at --assist {settings.assist} "
                "give --model, or another --player"
            )

    @classmethod
    def default_script(cls, settings: RunSettings, cartridge: CartridgeInfo) -> str:
        own = WALKTHROUGH_SCRIPT.with_name(f"{cartridge.walkthrough}.py")
        return (own if own.is_file() else WALKTHROUGH_SCRIPT).read_text(encoding="utf-8")

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        if rules := context.settings.scenario:
            return cls(scenario_plan(rules.goal, find_scenario(rules.name).walkthrough), 0, state)
        return cls(load_plan(context.cartridge.walkthrough), context.settings.seed, state)

    def state(self) -> Json:
        return {name: value for name, value in asdict(self._at).items() if value is not None}

    def choose(self, turn: Turn) -> Choice:
        decision = turn.decision
        self._learn_from(turn)
        if decision.kind != "overworld":
            planned = self._planned_answer(decision) or self._tactic(decision)
            return planned or refusal(turn, self._plan) or answer(decision, self._plan)
        at = self._at
        if at.taken and at.last is not None:
            step = step_after(self._goal.steps, at.step, at.last, at.done, decision)
            at.step, at.tries = step, at.tries if step == at.step else 0
        elif at.taken and at.done and not self._step.until:
            self._move_on()
        at.taken, at.last = "", None
        return upkeep(decision, self._plan) or self._training(decision) or self._next_step(decision)

    @property
    def _goal(self) -> Goal:
        if self._at.goal >= len(self._plan.goals):
            raise Pause.because("the walkthrough ends here; another player can go on")
        return self._plan.goals[self._at.goal]

    @property
    def _step(self) -> PlanStep:
        return self._goal.steps[self._at.step]

    def _holds(self, condition: str, view: View) -> bool:
        return holds(condition, view, self._starter)

    def _learn_from(self, turn: Turn) -> None:
        at = self._at
        for outcome in (outcome for step in turn.steps for outcome in step.outcome.chain()):
            if outcome.action == at.taken:
                at.done = outcome.status == "done" or outcome.action.verb == "shop"
            if any(change.kind == "blackout" for change in outcome.changes):
                at.losses += 1
                at.train_to = ace_of(turn.decision.view).level + 1 if at.losses > 1 else 0
                self._restart("it keeps losing")

    def _move_on(self) -> None:
        self._at.step, self._at.tries = self._at.step + 1, 0

    def _restart(self, why: str) -> None:
        at = self._at
        at.step, at.tries, at.taken, at.restarts = 0, 0, "", at.restarts + 1
        if at.restarts > _MAX_RESTARTS:
            raise Pause.because(f"the walkthrough cannot get on with {self._goal.title!r}: {why}")

    def _planned_answer(self, decision: Decision) -> Choice | None:
        at = self._at
        if at.taken and at.last is None and at.answered < len(self._step.answers):
            action, _, value = self._step.answers[at.answered].partition(" ")
            if choice := self._offered(decision, action, value):
                at.answered += 1
                return choice
        return None

    def _tactic(self, decision: Decision) -> Choice | None:
        for step in self._plan.tactics if decision.kind == "battle" else ():
            is_wanted = not step.only_if or self._holds(step.only_if, decision.view)
            if is_wanted and (choice := self._offered(decision, step.action, step.value)):
                return choice
        return None

    def _training(self, decision: Decision) -> Choice | None:
        """Each defeat after a goal's first is answered with a level."""
        view, place = decision.view, self._goal.train_at
        if not place or not self._at.train_to or ace_of(view).level >= self._at.train_to:
            return None
        self._at.tries += 1
        there = ("train", f"$ace {self._at.train_to}") if view.place == place else ("travel", place)
        if self._at.tries < _MAX_TRIES and (choice := self._offered(decision, *there)):
            return choice
        self._at.train_to = self._at.tries = 0
        return None

    def _next_step(self, decision: Decision) -> Choice:
        view = decision.view
        while True:
            goal, at = self._goal, self._at
            is_met = goal.until and self._holds(goal.until, view)
            is_needless = is_met or (goal.only_if and not self._holds(goal.only_if, view))
            if (is_needless and at.step == 0) or (at.step == len(goal.steps) and (is_met or not goal.until)):
                self._at = Progress(goal=at.goal + 1)
            elif at.step == len(goal.steps):
                self._restart(f"its steps do not lead to {goal.until!r}")
            elif choice := self._take(self._step, decision):
                return choice

    def _take(self, step: PlanStep, decision: Decision) -> Choice | None:
        """The choice for a step; or else none, having moved on from the step or started its goal again."""
        view, at = decision.view, self._at
        buys = step.action.verb == "shop" and not step.value.startswith("sell ")
        value = _still_needed(step.value, view) if buys else step.value
        unwanted = (step.only_if and not self._holds(step.only_if, view)) or (step.value and not value)
        if unwanted or self._is_healed(step, decision) or (step.until and self._holds(step.until, view)):
            self._move_on()
            return None
        if step.action != "bag" and (tidying := make_room(decision, self._plan)):
            return tidying
        at.tries, here = at.tries + 1, step.place in ("", view.place)
        if choice := self._travel_row(decision):
            return choice
        choice = self._offered(decision, *((step.action, value) if here else ("travel", step.place)))
        if choice and at.tries <= _MAX_TRIES:
            at.taken, at.done, at.answered = choice.action if here else "", False, 0
            return choice
        is_gone = step.action.verb in ("take", "talk", "push") and not choice and here
        if step.optional or (is_gone and all(row.id != step.action for row in decision.unavailable)):
            self._move_on()
        else:
            self._restart(f"{step.action} in {step.place} does not work")
        return None

    def _travel_row(self, decision: Decision) -> Choice | None:
        at = self._at
        found = travel_row(self._goal.steps, at.step, decision)
        if not found or at.tries > _MAX_TRAVEL_ROWS:
            return None
        if choice := self._offered(decision, found.action, found.value):
            at.taken, at.done, at.last = choice.action, False, found.last
        return choice

    def _is_healed(self, step: PlanStep, decision: Decision) -> bool:
        """The player has nothing to heal, and stands at the counter from which the next step starts."""
        rows = (row for row in decision.rows if row.id == step.action == "heal")
        if not any(not row.figures["steps"] and not row.figures["needed"] for row in rows):
            return False
        following = self._goal.steps[self._at.step + 1 :][:1]
        return all(then.place or self._offered(decision, then.action, then.value) for then in following)

    def _offered(self, decision: Decision, action: str, value: str) -> Choice | None:
        if "$ace" in value:
            value = value.replace("$ace", ace_of(decision.view).ref)
        for member in decision.view.party:
            value = value.replace(f"${member.species}", member.ref)
        value = with_move_to_forget(value, decision, self._plan)
        offered = [row.target for row in decision.rows if row.verb == "starter"]
        starter = offered[0] if offered and self._starter not in offered else self._starter  # A randomiser's.
        try:
            found = decision.select(action.replace("$starter", starter), value)
        except InvalidChoice:
            return None
        if not found.row.listed:  # It would gain nothing.
            return None
        return Choice(found.row.id, found.text, summary=f"{self._goal.title.removesuffix('.')}.")


def _still_needed(shopping: str, view: View) -> str:
    """A shopping list gives the numbers to have, not to buy."""
    wanted = (entry.split() for entry in shopping.split(", "))
    short = ((item, int(count) - count_of(view, item)) for item, count in wanted)
    return ", ".join(f"{item} {count}" for item, count in short if count > 0)


class TravelRow(NamedTuple):
    """One `travel` or `onward` row that takes several steps of a goal."""

    action: str
    value: str
    last: int
    """The last step that it is sure to take. `onward` may take more."""


def _is(verb: str, steps: Sequence[PlanStep], index: int) -> bool:
    """Whether there is such a step, with that verb and nothing that needs a turn of its own."""
    if index >= len(steps):
        return False
    step = steps[index]
    return step.action.verb == verb and not (step.optional or step.only_if or step.until or step.answers)


def _end_of_exits(steps: Sequence[PlanStep], first: int) -> int:
    return next(index for index in range(first, len(steps) + 1) if not _is("go", steps, index))


def _is_new(decision: Decision, step: PlanStep) -> bool:
    return any(row.id == step.action and row.figures.get("new") for row in decision.rows)


def _is_only_way_in(view: View, step: PlanStep) -> bool:
    """Whether `travel` would enter a new place by the exit that the step names."""
    leads = (lead for place in view.places for lead in place.leads if lead.id.verb == "go")
    ways = [lead for lead in leads if lead.id.subject == step.action.subject]
    return [lead.id for lead in [lead for lead in ways if not lead.blocked_by] or ways] == [step.action]


def travel_row(steps: Sequence[PlanStep], at: int, decision: Decision) -> TravelRow | None:
    """One row for the step `at` and as many after it as can be trusted to it, if that saves a turn."""
    view, heals = decision.view, _is("heal", steps, at)
    first = at + heals
    end = _end_of_exits(steps, first)
    if not heals and end > at + 1 and steps[at].place in ("", view.place) and _is_new(decision, steps[at]):
        return TravelRow("onward", steps[at].action.target, at)
    visited = {place.name for place in view.places}
    new = next((index for index in range(first, end) if steps[index].action.subject not in visited), None)
    if new is not None and _is_only_way_in(view, steps[new]):
        last, place = new, steps[new].action.subject
    elif heals and end > first and steps[first].action.subject in visited:
        last, place = first, steps[first].action.subject  # Out of the Pokémon Center.
    elif first < len(steps) and steps[first].place not in ("", view.place):
        last, place = first - 1, steps[first].place
    else:
        return None
    if last == new and last + 1 < end:
        return TravelRow("onward", str(Trip(place, heal_first=heals)), last)
    if _is("talk", steps, last + 1) and steps[last + 1].place == place:
        return TravelRow("travel", str(Trip(place, steps[last + 1].action.target, heals)), last + 1)
    saves_a_turn = last > at or (last == at and steps[at].place != view.place) or heals
    return TravelRow("travel", str(Trip(place, heal_first=heals)), last) if saves_a_turn else None


def step_after(steps: Sequence[PlanStep], at: int, last: int, done: bool, decision: Decision) -> int:
    """The step to go on with, after a row from `at` that was to take `last`."""
    here = decision.view.place
    start = last + 1 if done else at
    exits = range(start, _end_of_exits(steps, max(start, at + _is("heal", steps, at))))
    places = {start: steps[start].place if start < len(steps) else ""}
    places |= {index + 1: steps[index].action.subject for index in exits if _is("go", steps, index)}

    def fit(index: int) -> tuple[bool, bool]:
        """A route may cross one map twice. Its next exit is the one that is open, and not yet taken."""
        if index == len(steps):
            return False, False
        return _is_new(decision, steps[index]), any(row.id == steps[index].action for row in decision.rows)

    return max((index for index, place in places.items() if place == here), key=fit, default=start)
