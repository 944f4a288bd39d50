"""Runs side by side: each run's own figures, and a summary of each group of runs that are alike."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from statistics import fmean, stdev
from typing import NamedTuple

from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.usage import Charge, Usage
from cyoa_agent.players.registry import is_baseline
from cyoa_agent.runs.conditions import NEW_GAME, THEN, Conditions, first_turn, setups_from
from cyoa_agent.store.folder import IMPORTED, RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL, is_own_player
from cyoa_agent.store.trace import Record
from cyoa_agent.support.formatting import clock, dollars, price
from cyoa_agent.support.grouping import grouped

logger = logging.getLogger(__name__)
HEADS = ("Badges", "Play time", "Turns", "Blackouts", "Owned", "Bosses lost", "Tokens", "Cache hits", "Cost")
AT_MILESTONE = {"play_seconds": "Play time", "turns": "Turns", "cost_usd": "Cost"}
ABOUT_A_RUN = ("run", "player", "baseline", "cartridge", "assist", "seed", "status")
_ALWAYS_NAMED = {
    "escalate": ("", "may escalate to {}"),
    "label": ("", "{}"),
    "assist": ("menu", "{}"),
    "challenge": ("", "{}"),
    "start": (NEW_GAME, "from {}"),
    "helped": ("no", "helped {}"),
}
"""The conditions that a group's name has unless they have their usual value, and their wording."""


class Figures(NamedTuple):
    """Of one run, or the means of several. The last three are what is uncertain about `cost_usd`."""

    badges: float
    owned: float
    play_seconds: float = 0
    turns: float = 0
    scripted: float = 0
    blackouts: float = 0
    bosses_lost: float = 0
    failed_actions: float = 0
    stalls: float = 0
    input: float = 0
    cache_read: float = 0
    cache_write: float = 0
    output: float = 0
    cost_usd: float = 0
    lost_usd: float = 0
    unpriced: float = 0
    unmetered: float = 0

    @classmethod
    def of(cls, record: Record, spent: Charge) -> "Figures":
        known = {**dict(record.totals), **asdict(spent), **asdict(spent.usage)}
        counts = {name: known[name] for name in cls._fields if name in known}
        return cls(len(record.after.badges), record.after.owned, **counts)

    @property
    def is_cost_known(self) -> bool:
        return not (self.unpriced or self.unmetered)


TOKENS = tuple(asdict(Usage()))
FIGURES, DOUBTS = Figures._fields[:-3], Figures._fields[-3:]


class AtMilestone(NamedTuple):
    """How many runs reached a milestone, and their means until then."""

    reached: int
    play_seconds: float
    turns: float
    cost_usd: float


class RunLine:
    """A run's figures. A fork, or a run from a battery save, counts only what it added to its start."""

    def __init__(self, reader: RunReader) -> None:
        manifest, last = reader.manifest(), reader.last()
        settings, first = manifest.settings, first_turn(manifest)
        self.reader, self.run, self.cartridge = reader, reader.folder.name, manifest.cartridge.name
        self.assist, self.seed = settings.assist, settings.seed
        self.scenario = settings.scenario.name if settings.scenario else None
        self.parent = manifest.parent.run if manifest.parent else None
        self.status = manifest.status
        self.conditions = Conditions.of_run(reader)

        players = reader.players(first) or [(settings.player, settings.model)]
        self.baseline = all(is_baseline(name) for name, _ in players)
        self.player = " + ".join(
            dict.fromkeys(name if is_own_player(name) else model or name for name, model in players)
        )
        """Who answered its turns, with each that took over."""
        if len(players) == 1 and THEN in self.conditions.lineup:  # One tier stood for two models.
            self.player = self.conditions.lineup

        before = reader.before_turn(first)
        inherited = Figures.of(before, reader.spending(before).total)
        self.start = inherited if first > 1 else Figures(inherited.badges, inherited.owned)
        """What was there before the run's own play."""
        self.note = ""
        """Why its figures are not those of its own page."""
        if self.parent:
            self.note = (
                f"counts only what it added from turn {first:,} on, where it was forked from {self.parent}"
            )
        elif inherited.badges or inherited.owned:
            self.note = "counts only the badges and Pokémon that it added to those it started with"
        end = Figures.of(last, reader.spending().total)
        own = Figures(*(round(a - b, 9) for a, b in zip(end, self.start, strict=True)))
        played = [each for each in reader.setups(manifest) if each.turn <= max(first, last.turn)]
        unmetered = any(setup.is_unmetered for setup in setups_from(first, played))
        self.figures = own._replace(unmetered=int(unmetered))
        self.milestones = {
            name: AtMilestone(
                reached=1,
                play_seconds=round(reached.play_seconds - self.start.play_seconds, 2),
                turns=reached.turn - self.start.turns,
                cost_usd=reader.spending(reader.at_milestone(name)).total.cost_usd - self.start.cost_usd,
            )
            for name, reached in last.totals.milestones.items()
            if name not in before.totals.milestones
        }
        self.finished = (settings.until or manifest.cartridge.final_milestone) in self.milestones
        """It reached the milestone that it was to play until, or else the game's last."""

    def to_json(self) -> Json:
        about = {name: getattr(self, name) for name in (*ABOUT_A_RUN, "scenario", "parent", "finished")}
        return _with_figures({**about, "conditions": asdict(self.conditions)}, self)


class Group:
    """Runs that were played alike, with their means. A milestone's are of the runs that `reached` it."""

    def __init__(self, runs: list[RunLine], label: str) -> None:
        self.runs, self.label = runs, label
        self.cartridge, self.baseline = runs[0].cartridge, runs[0].baseline
        self.finished = [run.figures for run in runs if run.finished]
        self.figures = Figures(*_means([run.figures for run in runs]))
        self.milestones = {
            name: AtMilestone(len(self.reaching(name)), *_means(self.reaching(name))[1:])
            for name in dict.fromkeys(name for run in runs for name in run.milestones)
        }

    def reaching(self, milestone: str) -> list[AtMilestone]:
        return [run.milestones[milestone] for run in self.runs if milestone in run.milestones]

    def cells(self) -> list[str]:
        """Under `HEADS`: the mean and the range. Finished and unfinished runs have no mean in common."""
        row, is_mixed = [], 0 < len(self.finished) < len(self.runs)
        for column, mean in enumerate(cells(self.figures)):
            ranked = sorted((run.figures for run in self.runs), key=lambda figures: _sizes(figures)[column])
            low, high = cells(ranked[0])[column], cells(ranked[-1])[column]
            spread = f"{low} to {high}" if is_mixed else f"{mean} ({low} to {high})"
            row.append(mean if low == high else spread)
        return row

    def milestone_cell(self, name: str) -> str:
        if not (at := self.milestones.get(name)):
            return "–"
        turns = [each.turns for each in self.reaching(name)]
        spread = f" ({min(turns):,} to {max(turns):,})" if min(turns) < max(turns) else ""
        parts = [clock(at.play_seconds), f"turn {at.turns:,.0f}{spread}"]
        if self.figures.cost_usd:
            parts.append(price(at.cost_usd, not self.figures.is_cost_known))
        if at.reached < len(self.runs):
            parts.append(f"{at.reached} of {len(self.runs)} runs")
        return " · ".join(parts)

    def to_json(self) -> Json:
        first = self.runs[0]
        about = {
            "player": " or ".join(filter(None, [first.conditions.lineup, first.conditions.escalate])),
            "baseline": self.baseline,
            "cartridge": self.cartridge,
            "assist": first.assist,
            "runs": len(self.runs),
            "finished": len(self.finished),
            "label": self.label,
            "conditions": asdict(first.conditions),
            "spread": {name: _spread([getattr(run.figures, name) for run in self.runs]) for name in FIGURES},
            "of_finished": dict(zip(FIGURES, _means(self.finished), strict=False)) or None,
        }
        return _with_figures(about, self)


class Comparison:
    def __init__(self, runs: Iterable[RunLine]) -> None:
        kept = _without_copies(list(runs))
        cartridges = {run.cartridge: run.reader.folder.manifest().cartridge for run in kept}
        self.titles = {name: info.title for name, info in cartridges.items()}
        self.milestones = {name: list(info.milestones) for name, info in cartridges.items()}
        """By cartridge, in order."""
        self.runs = sorted(kept, key=lambda run: (run.cartridge, run.baseline, run.player, run.run))
        for run in self.runs:
            names = [*self.milestones[run.cartridge], *run.milestones, *([GOAL] if run.scenario else [])]
            self.milestones[run.cartridge] = list(dict.fromkeys(names))
        alike = grouped(self.runs, lambda run: run.conditions)
        self.models = [Group(alike[conditions], label) for conditions, label in _names(list(alike)).items()]

    def group_of(self, run: RunLine) -> Group:
        return next(group for group in self.models if group.runs[0].conditions == run.conditions)

    def name_of(self, run: RunLine) -> str:
        """Its group's name, and who played if the stronger tier did."""
        label = self.group_of(run).label
        is_escalated = run.conditions.escalate and run.player != run.conditions.lineup
        return f"{label}: {run.player}" if is_escalated else label

    def to_json(self) -> Json:
        return {"runs": [*map(RunLine.to_json, self.runs)], "models": [*map(Group.to_json, self.models)]}


def compare(folders: Iterable[RunFolder]) -> Comparison:
    return Comparison(RunLine(RunReader(folder)) for folder in folders)


def _without_copies(runs: list[RunLine]) -> list[RunLine]:
    """An imported run that has no play of its own would count that of the run it came from twice."""
    kept = list(runs)
    for run in (each for each in reversed(runs) if (each.reader.folder.path / IMPORTED).exists()):
        if original := next((other for other in kept if _is_copy(run.reader, other.reader)), None):
            logger.info("Left out: %s is an imported copy of %s", run.run, original.run)
            kept.remove(run)
    return kept


def _is_copy(copy: RunReader, original: RunReader) -> bool:
    """The original may have played on since. A fork shares records too, but not its parent."""
    first, second = copy.folder.manifest(), original.folder.manifest()
    if copy.folder == original.folder or (first.created, first.parent) != (second.created, second.parent):
        return False
    last = copy.last()
    same = next(original.records(last.decision), None)
    return bool(same and same.time == last.time)


def cells(figures: Figures) -> list[str]:
    """The figures under `HEADS`. The cost is split as `cyoa show` splits it."""
    badges, seconds, *counts, tokens, hit_rate, cost = _sizes(figures)
    doubt = f" + up to {dollars(figures.lost_usd)}" if figures.lost_usd > 0 else ""
    return [
        _count(badges),
        clock(seconds),
        *map(_count, counts),
        f"{tokens:,.0f}" if tokens else "–",
        f"{hit_rate:.0%}" if tokens else "–",
        price(max(0, cost - figures.lost_usd), not figures.is_cost_known) + doubt,
    ]


def _sizes(figures: Figures) -> list[float]:
    """The numbers that `cells` writes."""
    prompt = figures.input + figures.cache_read + figures.cache_write
    counts = figures.badges, figures.play_seconds, figures.turns, figures.blackouts, figures.owned
    tokens, hit_rate = prompt + figures.output, figures.cache_read / (prompt or 1)
    return [*counts, figures.bosses_lost, tokens, hit_rate, figures.cost_usd]


def _count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _names(groups: Sequence[Conditions]) -> dict[Conditions, str]:
    """Each says what is unusual, what changed in mid-run, and what tells it from a namesake."""
    names: dict[Conditions, str] = {}
    for group in groups:
        own = asdict(group)
        notes = [form.format(own[key]) for key, (usual, form) in _ALWAYS_NAMED.items() if own[key] != usual]
        differences = (set(group.differences(other)) for other in groups)
        named = ("lineup", *_ALWAYS_NAMED)
        telling = {name for each in differences if each.isdisjoint(named) for name in each}
        notes += [
            f"{name.replace('_', ' ')} {value or 'none'}"
            for name, value in own.items()
            if name not in named and (name in telling or THEN in value)
        ]
        name = f"{group.lineup} ({', '.join(notes)})" if notes else group.lineup
        # A label can be worded like any other note.
        names[group] = f"{name} #{len(names) + 1}" if name in names.values() else name
    return names


def _means(rows: Sequence[Sequence[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


def _spread(values: Sequence[float]) -> dict[str, float]:
    return {"min": min(values), "max": max(values), **({"sd": stdev(values)} if len(values) > 1 else {})}


def _with_figures(about: Json, line: RunLine | Group) -> Json:
    """A cost that is not wholly known is null."""
    figures = line.figures._asdict()
    tokens = {name: figures.pop(name) for name in TOKENS}
    milestones = {name: at._asdict() for name, at in line.milestones.items()}
    data = {**about, **figures, "tokens": tokens, "milestones": milestones}
    if not line.figures.is_cost_known:
        for holder in filter(None, (data, *milestones.values(), data.get("spread"), data.get("of_finished"))):
            holder["cost_usd"] = None
    return data
