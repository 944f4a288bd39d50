"""Whether a run gets anywhere: going round in circles, a scenario's goal, and the limits that stop it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cyoa_agent.core.decision import Row
from cyoa_agent.core.goals import holds, is_condition
from cyoa_agent.core.untried import untried_suggestions
from cyoa_agent.core.view import View
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import GOAL, Manifest, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import Record, Totals
from cyoa_agent.support.formatting import counted
from cyoa_agent.support.names import spaced

REPEATS_TOLD = 3
NEW_CHAPTER_AFTER = 50
TRIES_LISTED = 6
MAX_ACTIONS = 100
MAX_GAINS = 20
LEFT_OUT = "Left out until something changes, as you are in a loop: "
ALREADY_WON = "Goal: none, since the game is already won. Play on as you like."


@dataclass(slots=True)
class Tries:
    """One action at one place: how often it was chosen, and the turn and result of the last times."""

    action: str
    count: int = 0
    results: list[tuple[int, str]] = field(default_factory=list)
    row: str = ""
    place: str = ""


@dataclass(slots=True)
class StuckDetector:
    """What the player has done since it last made progress."""

    progress_turn: int = 0
    tries: dict[str, Tries] = field(default_factory=dict)
    latest: str = ""
    """The key in `tries` of the player's last choice, if that was outside a battle.

    Of a choice and the rows queued behind it, this is the one most often repeated.
    """
    gains: list[str] = field(default_factory=list)
    """Items and Pokémon lately gained. To gain one again, as from the PC, is no progress."""

    def apply(self, record: Record) -> None:
        if record.before:
            earlier = self.latest if record.queued else ""
            latest = self._count(record) if _is_comparable(record) else ""
            self.latest = max(earlier, latest, key=lambda key: self.tries.get(key, Tries("")).count)
        if self._is_progress(record):
            self.progress_turn = record.turn
            self.tries = {}
            self.latest = ""

    def notices(self, turns: int, view: View, left_out: Sequence[Row] = ()) -> list[str]:
        lines = []
        if (tries := self.tries.get(self.latest)) and tries.count >= REPEATS_TOLD and not view.battle:
            lines.append(
                f"Repeating: {tries.action}, {tries.count} times with no progress. {_results(tries)}."
            )
        if self.wants_new_chapter(turns):
            idle = turns - self.progress_turn
            lines.append(f"No new place, item, story event or level in {idle} turns. Try something else.")
        if lines and (untried := untried_suggestions(view)):
            lines.append(f"Not yet tried: {untried}")
        if left_out:
            lines.append(f"{LEFT_OUT}{', '.join(row.id for row in left_out)}")
        return lines

    def wants_new_chapter(self, turns: int) -> bool:
        idle = turns - self.progress_turn
        return idle > 0 and idle % NEW_CHAPTER_AFTER == 0

    def _count(self, record: Record) -> str:
        assert record.before
        outcome, place = record.outcome, spaced(record.before.place)
        action = " ".join(filter(None, [outcome.action, outcome.value, place and f"in {place}"]))
        key = action
        if outcome.action.startswith("press:"):  # On another tile, or with another answer, it is another.
            key += f" {record.before.position} {_result(record)}"
        tries = self.tries[key] = self.tries.pop(
            key, Tries(action, row=outcome.action, place=record.before.place)
        )
        tries.count += 1
        tries.results = [*tries.results[1 - TRIES_LISTED :], (record.turn, _result(record))]
        if len(self.tries) > MAX_ACTIONS:
            del self.tries[next(iter(self.tries))]
        return key

    def _is_progress(self, record: Record) -> bool:
        progress = False
        for change in record.outcome.all_changes:
            if change.is_progress and change.kind in ("item", "pokemon"):
                progress |= change.subject not in self.gains
                others = [gain for gain in self.gains if gain != change.subject]
                self.gains = [*others[1 - MAX_GAINS :], change.subject]
            else:
                progress |= change.is_progress
        return progress


def _is_comparable(record: Record) -> bool:
    """Rounds of battle differ, and so do silent presses in a menu, by a cursor that no record holds."""
    in_menu = record.outcome.action.startswith("press:") and record.kind != "overworld"
    return record.kind != "battle" and not (in_menu and not record.outcome.heard)


def _result(record: Record) -> str:
    outcome = record.outcome
    if outcome.status != "done":
        return f"{outcome.status}, {outcome.detail.rstrip('.')}" if outcome.detail else outcome.status
    if record.before and record.before.place != record.after.place:
        return f"came to {spaced(record.after.place)}"
    if outcome.heard:
        words = outcome.heard[0].text
        return f'heard "{words[:40]}{"…" if len(words) > 40 else ""}"'
    return outcome.detail.rstrip(".") or "done"


def _results(tries: Tries) -> str:
    turns: dict[str, list[str]] = {}
    for turn, result in tries.results:
        turns.setdefault(result, []).append(str(turn))
    return "; ".join(
        f"Turn {', '.join(dict.fromkeys(numbers))}: {result}" for result, numbers in turns.items()
    )


def goal_notices(manifest: Manifest, last: Record, is_first: bool) -> list[str]:
    """A line for the turn after that record. The first of a chapter has the rules too."""
    settings = manifest.settings
    if not settings.told_goal:
        won = last.totals.milestones.get(manifest.cartridge.final_milestone or "")
        return [ALREADY_WON] if won and not won.turn else []  # Any other player has seen itself win.
    rules, left = " This replaces finishing the game.", ""
    if settings.until == GOAL:
        rules = " This replaces finishing the game, and a blackout loses it."
        if settings.max_turns is not None:
            left = f" {counted(settings.max_turns - last.turn, 'turn')} left."
    elif settings.until == manifest.cartridge.final_milestone:
        rules = " This comes before finishing the game."
    return [f"Goal: {settings.told_goal}{rules if is_first else ''}{left}"]


def mark_goals(totals: Totals, settings: RunSettings, view: View) -> None:
    """Add the milestone `GOAL` if the game now passes the scenario's test, and a condition that now holds."""
    if totals.wiped_out:
        return
    scenario = settings.scenario
    if scenario and GOAL not in totals.milestones and not totals.blackouts and holds(scenario.test, view):
        totals.reach([GOAL])
    if settings.until and is_condition(settings.until) and holds(settings.until, view):
        totals.reach([settings.until])


MODEL_PATIENCE = 300
"""The default `--patience` of a run that a model plays. Other runs have none."""


def limit_reached(manifest: Manifest, last: Record, progress_turn: int) -> Stop | None:
    settings = manifest.settings
    if stop := manifest.goal_reached(last):
        return stop
    if last.totals.wiped_out:
        return Stop(reason=StopReason.LOST, detail="the party was wiped out, which ends a Nuzlocke")
    if settings.until == GOAL and last.totals.blackouts:
        return Stop(reason=StopReason.LOST)
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        return Stop(reason=StopReason.MAX_TURNS, turn=settings.max_turns)
    patience = settings.patience
    if patience is None and manifest.asks_a_model and manifest.cartridge.tracks_progress:
        patience = MODEL_PATIENCE
    if patience and last.turn - max(progress_turn, manifest.patient_from) >= patience:
        return Stop(reason=StopReason.STUCK, turn=progress_turn + 1, idle_turns=last.turn - progress_turn)
    return None


def next_command(folder: RunFolder, manifest: Manifest, last: Record) -> str | None:
    """The command that continues a stopped run, with each limit that it has reached raised."""
    settings, stop = manifest.settings, manifest.stop
    if stop is None or stop.reason in (StopReason.FINISHED, StopReason.LOST) or stop.milestone == GOAL:
        return None
    if manifest.status == "waiting":
        return folder.command("turn", "ACTION")
    if stop.reason is StopReason.STUCK:
        return folder.command("fork", "--turn", stop.turn)
    options: list[object] = []
    if settings.until in (stop.milestone, *last.totals.milestones):
        ahead = (name for name in manifest.cartridge.milestones if name not in last.totals.milestones)
        options += ["--until", next(ahead, "none"), *(["--goal", "none"] if settings.goal else [])]
    if settings.max_turns is not None and last.turn >= settings.max_turns:
        options += ["--max-turns", max(2 * last.turn, 10)]
    if settings.max_cost is not None and stop.reason is StopReason.MAX_COST:
        options += ["--max-cost", f"{max(2 * settings.max_cost, 1):g}"]
    return folder.command("resume", *options)
