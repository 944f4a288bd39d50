"""Playing a run in a terminal: live progress on standard error, and then the report."""

import sys
import time
from collections import defaultdict, deque
from contextlib import ExitStack, nullcontext, redirect_stdout
from itertools import islice
from typing import Self

import typer

from cyoa_agent.cli import wording
from cyoa_agent.cli.output import note, say, say_json
from cyoa_agent.cli.viewer_process import serving
from cyoa_agent.games.identify import notice_of
from cyoa_agent.llm.usage import forecast
from cyoa_agent.players.registry import player_class
from cyoa_agent.reports.model_turns import turns_by_model
from cyoa_agent.runs.create import reconfigure
from cyoa_agent.runs.limits import next_command
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import choice_text
from cyoa_agent.store.schema import Record
from cyoa_agent.support.formatting import clock, dollars, printable

SECONDS_BETWEEN_LINES = 5
SUMMARIES = 5
FORECAST_TURNS = 200
"""How many of its latest turns give a model's cost per turn."""


def play_and_report(
    folder: RunFolder, rom: str | None, as_json: bool, serve: bool, changes: RunSpec | None = None
) -> None:
    with serving(folder, rom) if serve else nullcontext():
        _play(folder, rom, as_json, changes)


def _play(folder: RunFolder, rom: str | None, as_json: bool, changes: RunSpec | None) -> None:
    with Runner(folder, rom) as runner:
        if changes:
            reconfigure(runner, changes)
        settings, before = runner.manifest.settings, runner.last
        where = f" with {settings.model_id}" if settings.model_id else ""
        note(f"Playing {runner.manifest.cartridge.title} in {folder.path}{where}")
        if notice := notice_of(runner.cartridge):
            note(notice)
        with redirect_stdout(sys.stderr if as_json else sys.stdout), ProgressDisplay(runner) as progress:
            stop = runner.run(progress.see)
    report = runner.reader.report() | {"status": stop.status, "reason": stop.sentence}
    if as_json:
        say_json(report | {"turns_by_model": turns_by_model(runner.reader)})
        if command := next_command(folder, runner.manifest, runner.last):
            note(f"Go on: {command}")
    elif waiting := runner.manifest.waiting:
        say(waiting.text)
        if waiting.screenshot:
            say(f"Screenshot: {folder.path.absolute() / waiting.screenshot}")
        note(f"Answer with: {folder.command('turn', 'ACTION')}")
    else:
        say("\n".join(wording.run_lines(runner.reader, report)))
    if stop.status == "finished" and runner.last is before:
        note(f"The game was already won. To play on: {folder.command('resume', '--until', 'none')}")
    if stop.status in ("stuck", "failed"):
        raise typer.Exit(1)


class ProgressDisplay:
    """A panel that is redrawn on a terminal. Elsewhere, a line for each paid turn, or every few seconds."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._summaries: deque[str] = deque(maxlen=SUMMARIES)
        self._milestones = set(runner.last.totals.milestones)
        self._quiet = player_class(runner.manifest.settings.player).is_interactive
        self._live = sys.stderr.isatty() and not self._quiet
        self._warned = False
        self._printed = time.monotonic()
        self._drawing = ExitStack()
        self._turn_costs: dict[str | None, deque[float]] = defaultdict(lambda: deque(maxlen=FORECAST_TURNS))
        settings = runner.manifest.settings
        if settings.model:
            for record in reversed(list(islice(runner.reader.turns_backwards(), FORECAST_TURNS))):
                # The tier of that name may have been given another model since.
                if record.model != settings.model or settings.model_id in record.usage:
                    self._count_cost(record)
        self._model = settings.model

    def __enter__(self) -> Self:
        if self._live:
            from rich.console import Console
            from rich.live import Live
            from rich.text import Text

            def panel() -> Text:
                return Text(printable("\n".join(self.lines())), no_wrap=True, overflow="ellipsis")

            self._drawing.enter_context(
                Live(console=Console(stderr=True), get_renderable=panel, transient=True)
            )
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._drawing.close()

    def see(self, record: Record) -> None:
        if len(record.totals.milestones) > len(self._milestones):
            for name in (name for name in record.totals.milestones if name not in self._milestones):
                note(f"Reached {name} at turn {record.turn}, after {clock(record.totals.play_seconds)}")
            self._milestones = set(record.totals.milestones)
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

    def lines(self) -> list[str]:
        party = self._party() and f"Party: {self._party()}"
        summaries = [f"  {summary}" for summary in tuple(self._summaries)]
        return list(filter(None, [self._heading(), party, *summaries, self._cost()]))

    def _count_cost(self, record: Record) -> None:
        self._turn_costs[record.model].append(sum(charge.settled_usd for charge in record.usage.values()))

    def _heading(self) -> str:
        last = self._runner.last
        where = wording.where(last.after) if self._runner.manifest.cartridge.tracks_progress else ""
        return " · ".join(filter(None, [f"Turn {last.turn}", where, clock(last.totals.play_seconds)]))

    def _party(self) -> str:
        """Nothing for a cartridge with no profile, whose memory is not read."""
        runner = self._runner
        return wording.party(runner.last.after) if runner.manifest.cartridge.tracks_progress else ""

    def _cost(self) -> str:
        total = self._runner.writer.meter.answered.total
        if not total.requests:
            return ""
        whole = self._forecast()
        return wording.cost(total) + (f" · whole game about {dollars(whole)}" if whole else "")

    def _forecast(self) -> float | None:
        runner = self._runner
        spent = runner.writer.meter.answered.total
        if spent.unpriced or not runner.manifest.cartridge.milestones or runner.manifest.settings.scenario:
            return None
        share = len(runner.last.totals.milestones) / len(runner.manifest.cartridge.milestones)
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
