"""A list of runs to play under one budget. A batch file is one way to make it."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from cyoa_agent.experiments.batch.frozen import Frozen
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.conditions import Conditions, setup_now
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.names import hyphenated

Options = Mapping[str, object]
"""A command's options, such as `{"max_turns": 5}`. None is left out."""


@dataclass(frozen=True, slots=True)
class PlannedRun:
    """The scheduler adds `--name`, `--runs-dir`, `--rom`, `--max-cost`, and what is `frozen`."""

    folder: RunFolder
    cartridge: CartridgeInfo
    settings: RunSettings
    """What the options come to. The run costs money if they name a model."""
    play_options: Options
    resume_options: Options
    frozen: Frozen
    script: str = ""
    """The battle script that it starts with."""
    is_brief: bool = False
    """It is free and over in a second or two, so starting a process for it would double its time."""

    def unlike(self, folder: RunFolder, ignored: Collection[str]) -> list[str]:
        """The conditions in which a stored run differs from this one. A resume sets its goal anew."""
        if not folder.path.exists():
            return []
        setup = setup_now(self.settings, self.frozen.templates)
        wanted = Conditions.of_new(self.cartridge, self.settings, setup, self.script)
        return Conditions.of_run(RunReader(folder), to_come=True).differences(wanted, {"until", *ignored})

    def report(self) -> Json:
        if self.folder.path.exists():
            return RunReader(self.folder).report()
        totals = {"turns": 0, "queued": 0, "scripted": 0, "badges": 0, "cost_usd": 0.0, "milestones": {}}
        stop = Stop(reason=StopReason.NOT_STARTED)
        return {"run": self.folder.name, "status": stop.status, "reason": stop.sentence, **totals}

    def stop(self) -> Stop | None:
        """None while the run plays."""
        if not self.folder.path.exists():
            return Stop(reason=StopReason.NOT_STARTED)
        return RunReader(self.folder).manifest().stop

    def stop_reason(self) -> StopReason | None:
        return stop.reason if (stop := self.stop()) else None

    def is_at_limit(self) -> bool:
        """Whether a resume with these settings would stop at once."""
        report, settings = self.report(), self.settings
        played_out = settings.max_turns is not None and report["turns"] >= max(settings.max_turns, 1)
        is_stuck = (
            report["status"] == "stuck" and self.folder.manifest().settings.patience == settings.patience
        )
        return settings.until in report["milestones"] or is_stuck or played_out


@dataclass(frozen=True, slots=True)
class BatchPlan:
    name: str
    """Only one process at a time plays the plan of this name."""
    budget: float
    """For all its runs together, with what they have spent before."""
    runs: list[PlannedRun]
    """In one folder. They start in this order."""
    jobs: int | None = None
    in_order: bool = False
    """A budget that is too small finishes the first runs. Otherwise every run gets an equal share of it."""
    is_over: Callable[[PlannedRun], bool] = PlannedRun.is_at_limit
    """Which runs need no more play."""
    verdict: Callable[[PlannedRun], str | None] = lambda _: None
    """What to say of a run that has stopped, in place of its status."""

    @property
    def runs_dir(self) -> Path:
        return self.runs[0].folder.path.parent


def name_part(text: str, room: int) -> str:
    """Part of a run's name. One that is cut ends in a hash, so that it stays distinct."""
    word = hyphenated(text).lower()
    return word if len(word) <= room else f"{word[: room - 6]}{hashlib.sha256(text.encode()).hexdigest()[:6]}"
