"""A run in the terminal: its report, and its live progress while it plays."""

import sys
import time
from collections import defaultdict, deque
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

from cyoa_agent.cli.output import SECONDS_BETWEEN_LINES, Output, note
from cyoa_agent.llm.usage import Charge, forecast
from cyoa_agent.players.registry import is_interactive
from cyoa_agent.runs.progress import next_command
from cyoa_agent.runs.runner import Runner
from cyoa_agent.store.reader import RunReader, RunReport, choice_text
from cyoa_agent.store.schema import GOAL, RunSettings
from cyoa_agent.store.trace import Record, Snapshot
from cyoa_agent.support.formatting import clock, counted, dollars, price, printable
from cyoa_agent.support.names import fold, spaced

SUMMARIES = 5
FORECAST_TURNS = 200
"""How many of its latest turns give a model's cost per turn."""


def where(state: Snapshot) -> str:
    place = spaced(state.place) or "the opening"
    return f"{place} · ₽{state.money:,} · {counted(len(state.badges), 'badge')}"


def party(state: Snapshot) -> str:
    names = (m.species if fold(m.name) == fold(m.species) else f"{m.name} {m.species}" for m in state.party)
    lines = (f"{name} L{m.level} {m.hp}/{m.max_hp}" for name, m in zip(names, state.party, strict=True))
    return "; ".join(lines) or "nobody yet"


def cost(charge: Charge) -> str:
    """What is known to be billed, and apart from it the most that unanswered requests may add."""
    spent = price(charge.settled_usd, charge.unpriced)
    if not charge.unpriced:
        spent += f" ({dollars(max(0.0, charge.uncached_usd - charge.lost_usd))} without caching)"
    lost = f"{counted(charge.lost, 'request')} unanswered" if charge.lost else ""
    doubt = f"up to {dollars(charge.lost_usd)} more" if charge.lost_usd > 0 else ""
    parts = [spent, f"{charge.usage.hit_rate:.0%} cache hits", ": ".join(filter(None, [lost, doubt]))]
    return " · ".join(filter(None, parts))


def run_output(reader: RunReader, report: RunReport) -> Output:
    last, folder, manifest = reader.last(), reader.folder, reader.manifest()
    scenario = manifest.settings.scenario
    status = ": ".join(filter(None, [report.status, report.reason]))
    problems = {"blackouts": "blackout", "failed_actions": "failed action", "stalls": "stall"}
    reached = (f"{n} (turn {m.turn}, {clock(m.play_seconds)})" for n, m in last.totals.milestones.items())
    queued = f", {counted(report.queued, 'queued action')}" if report.queued else ""
    turns = reader.turns_by_model()
    costs = [
        f"{model}: {counted(turns.get(model, 0), 'turn')} · {cost(charge)}"
        for model, charge in report.models.items()
    ]
    if len(costs) > 1:
        costs.append(f"in all: {cost(sum(report.models.values(), Charge()))}")
    if report.unmetered:
        costs.append("unknown: what this player pays a model, if anything, is not seen here")
    player = f"the script {manifest.fought_by}" if manifest.fought_by else report.model or report.player
    facts = {
        "Game": f"{manifest.cartridge.title}, seed {report.seed}, {player}",
        "Start": scenario and f"the scenario {scenario.name}",
        "Goal": _goal(manifest.settings),
        "Rules": ", ".join(report.challenge),
        "Label": manifest.settings.label,
        "Help": _help(manifest.settings),
        "Fork of": manifest.parent and f"{manifest.parent.run} at turn {manifest.parent.turn}",
        "Place": manifest.cartridge.tracks_progress and where(last.after),
        "Party": manifest.cartridge.tracks_progress and party(last.after),
        "Played": f"{counted(report.turns, 'turn')}{queued}"
        f" and {counted(report.scripted, 'scripted decision')}"
        f" · {clock(report.play_seconds)} of game time in {clock(report.wall_seconds)}",
        "Presses": f"{report.player_presses:,} by the player, {report.harness_presses:,} by the harness",
        "Mishaps": ", ".join(counted(getattr(report, key), noun) for key, noun in problems.items()),
        "Losses": "\n          ".join(f"{e.text} (turn {e.turn}, {spaced(e.place)})" for e in report.losses),
        "Reached": ", ".join(reached),
        "Cost": "\n          ".join(costs),
        "Files": f"{folder.path} (notes in {folder.files})",
        "Go on": next_command(folder, manifest, last),
    }
    lines = [f"{folder.name} · {status}", *(f"  {key:<8}{text}" for key, text in facts.items() if text)]
    return Output(report.to_json() | {"turns_by_model": turns}, "\n".join(lines))


def _goal(settings: RunSettings) -> str:
    """With the limit that a scenario has now, which an option may have changed."""
    if settings.until == GOAL and settings.max_turns is not None:
        return f"{settings.told_goal} (within {counted(settings.max_turns, 'turn')})"
    return settings.told_goal


def _help(settings: RunSettings) -> str:
    """The assist level and advice, or nothing if they are the defaults."""
    extras = [] if settings.text_advance else ["no text advance"]
    for name in settings.advice:
        hidden = " (hidden facts)" if name in settings.hidden_facts else ""
        extras.append(f"advice on {name}{hidden}")
    return ", ".join([settings.assist, *extras]) if extras or settings.assist != "menu" else ""


class ProgressDisplay:
    """A panel that is redrawn on a terminal. Elsewhere, a line for each paid turn, or every few seconds."""

    def __init__(self, runner: Runner) -> None:
        settings = runner.manifest.settings
        self._runner = runner
        self._cartridge = runner.manifest.cartridge
        self._summaries: deque[str] = deque(maxlen=SUMMARIES)
        self._milestones = set(runner.last.totals.milestones)
        self._quiet = is_interactive(settings.player)
        self._live = sys.stderr.isatty() and not self._quiet
        self._warned = False
        self._printed = time.monotonic()
        self._model = settings.model
        self._turn_costs: dict[str | None, deque[float]] = defaultdict(lambda: deque(maxlen=FORECAST_TURNS))
        if settings.model:
            for record in reversed(list(islice(runner.reader.turns_backwards(), FORECAST_TURNS))):
                # The tier of that name may have been given another model since.
                if record.model != settings.model or settings.model_id in record.usage:
                    self._count_cost(record)

    def panel(self) -> AbstractContextManager[object]:
        if not self._live:
            return nullcontext()
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        def draw() -> Text:
            members = self._party() and f"Party: {self._party()}"
            summaries = [f"  {summary}" for summary in tuple(self._summaries)]
            lines = filter(None, [self._heading(), members, *summaries, self._cost()])
            return Text(printable("\n".join(lines)), no_wrap=True, overflow="ellipsis")

        return Live(console=Console(stderr=True), get_renderable=draw, transient=True)

    def see(self, record: Record) -> None:
        for name in record.totals.milestones:
            if name not in self._milestones:
                self._milestones.add(name)
                note(f"Reached {name} at turn {record.turn}, after {clock(record.totals.play_seconds)}")
        if record.scripted or record.queued:
            return
        self._summaries.append(" ".join(choice_text(record).split())[:200])
        if record.model:
            self._model = record.model
            self._count_cost(record)
            self._warn_of_cap()
        due = record.model or time.monotonic() - self._printed > SECONDS_BETWEEN_LINES
        if due and not self._live and not self._quiet:
            self._printed = time.monotonic()
            parts = [self._heading(), self._party(), self._summaries[-1], self._cost()]
            note(" · ".join(filter(None, parts)))

    def _count_cost(self, record: Record) -> None:
        self._turn_costs[record.model].append(sum(charge.settled_usd for charge in record.usage.values()))

    def _heading(self) -> str:
        last = self._runner.last
        place = where(last.after) if self._cartridge.tracks_progress else ""
        return " · ".join(filter(None, [f"Turn {last.turn}", place, clock(last.totals.play_seconds)]))

    def _party(self) -> str:
        """Nothing for a cartridge with no profile, whose memory is not read."""
        return party(self._runner.last.after) if self._cartridge.tracks_progress else ""

    def _cost(self) -> str:
        total = self._runner.writer.meter.answered.total
        if not total.requests:
            return ""
        whole = self._forecast()
        return cost(total) + (f" · whole game about {dollars(whole)}" if whole else "")

    def _forecast(self) -> float | None:
        runner, settings = self._runner, self._runner.manifest.settings
        spent = runner.writer.meter.answered.total
        if spent.unpriced or not self._cartridge.milestones or settings.scenario or settings.own_goal:
            return None
        share = len(runner.last.totals.milestones) / len(self._cartridge.milestones)
        usual = runner.cartridge.edition.usual_turns
        return forecast(spent.cost_usd, tuple(self._turn_costs[self._model]), runner.last.turn, share, usual)

    def _warn_of_cap(self) -> None:
        cap, whole = self._runner.manifest.settings.max_cost, self._forecast()
        if not self._warned and cap is not None and whole and whole > cap:
            self._warned = True
            note(
                f"Warning: at this rate a whole game costs about {dollars(whole)}, and the run "
                f"pauses at {dollars(cap)}. `cyoa resume` with a higher --max-cost continues it."
            )
