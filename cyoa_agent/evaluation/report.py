"""An eval's figures: each player's success with its interval, and whether two players differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean

from cyoa_agent.analysis.intervals import CONFIDENCE, compare_paired, success_interval
from cyoa_agent.evaluation.attempts import Attempt, AttemptResult, judge
from cyoa_agent.llm.messages import Json
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted, dollars

OVERALL = "overall"
HEADS = ("Solved", "Rate", "95% interval", "Turns", "Cost each", "Unfinished")


@dataclass(frozen=True, slots=True)
class Score:
    """Only `cost_usd` and `unfinished` count the attempts that were cut short."""

    player: str
    scenario: str
    attempts: int
    solved: int
    low: float
    high: float
    turns: float | None
    """The mean."""
    cost_usd: float
    mean_cost_usd: float | None
    unfinished: int

    @classmethod
    def of(cls, player: str, scenario: str, results: Sequence[AttemptResult]) -> "Score":
        ended = [each for each in results if each.verdict != "unfinished"]
        solved = sum(each.verdict == "solved" for each in ended)
        return cls(
            player,
            scenario,
            len(ended),
            solved,
            *success_interval(solved, len(ended)),
            turns=fmean(each.turns for each in ended) if ended else None,
            cost_usd=round(sum(each.cost_usd for each in results), 9),
            mean_cost_usd=round(fmean(each.cost_usd for each in ended), 9) if ended else None,
            unfinished=len(results) - len(ended),
        )

    @property
    def rate(self) -> float:
        return self.solved / max(self.attempts, 1)

    @property
    def cells(self) -> list[str]:
        """Under `HEADS`."""
        figures = ["–"] * 4
        if self.turns is not None and self.mean_cost_usd is not None:
            interval = f"{self.low:.0%}–{self.high:.0%}"
            figures = [f"{self.rate:.0%}", interval, f"{self.turns:.1f}", dollars(self.mean_cost_usd)]
        return [f"{self.solved}/{self.attempts}", *figures, str(self.unfinished or "")]


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two players on the starts, each a scenario and a seed, that both played to the end."""

    first: str
    second: str
    starts: int
    only_first: int
    only_second: int
    p_value: float
    """Multiplied by the number of pairings (Bonferroni), so that many players make no false winner."""
    better: str | None

    @property
    def sentence(self) -> str:
        if not self.starts:
            return f"{self.first} and {self.second}: too little to tell; no start was finished by both."
        other = self.second if self.better == self.first else self.first
        verdict = f"{self.first} and {self.second}: too little to tell."
        verdict = f"{self.better} solves more than {other}." if self.better else verdict
        return (
            f"{verdict} Of {counted(self.starts, 'start')}, only {self.first} solved {self.only_first} "
            f"and only {self.second} {self.only_second} (p = {self.p_value:.2g})."
        )


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    results: list[AttemptResult]
    scores: list[Score]
    overall: list[Score]
    pairings: list[Pairing]

    @classmethod
    def of(cls, name: str, results: list[AttemptResult]) -> "Report":
        by_player: dict[str, list[AttemptResult]] = defaultdict(list)
        by_scenario: dict[str, dict[str, list[AttemptResult]]] = defaultdict(lambda: defaultdict(list))
        for each in results:
            by_player[each.attempt.player].append(each)
            by_scenario[each.attempt.scenario][each.attempt.player].append(each)
        scores = [
            Score.of(player, scenario, own)
            for scenario, players in by_scenario.items()
            for player, own in players.items()
        ]
        overall = [Score.of(player, OVERALL, own) for player, own in by_player.items()]
        pairs = list(combinations(by_player.values(), 2))
        return cls(name, results, scores, overall, [_pair(*pair, len(pairs)) for pair in pairs])

    @property
    def cost_usd(self) -> float:
        return round(sum(each.cost_usd for each in self.results), 9)

    @property
    def unfinished(self) -> dict[str, int]:
        """How many attempts stopped for each reason."""
        return Counter(each.reason for each in self.results if each.verdict == "unfinished")

    def results_of(self, score: Score) -> list[AttemptResult]:
        wanted = score.player, score.scenario
        return [each for each in self.results if (each.attempt.player, each.attempt.scenario) == wanted]

    def to_json(self) -> Json:
        return {
            "eval": self.name,
            "cost_usd": self.cost_usd,
            "lost_usd": sum(each.lost_usd for each in self.results),
            "results": list(map(asdict, self.scores)),
            "overall": list(map(asdict, self.overall)),
            "comparisons": list(map(asdict, self.pairings)),
            "runs": [
                each.attempt.model_dump()
                | {key: getattr(each, key) for key in ("verdict", "reason", "turns", "cost_usd")}
                for each in self.results
            ],
        }


def read_report(name: str, attempts: Iterable[Attempt], folders: Iterable[RunFolder]) -> Report:
    by_name = {folder.name: folder for folder in folders}
    return Report.of(name, [_result(attempt, by_name) for attempt in attempts])


def _result(attempt: Attempt, folders: Mapping[str, RunFolder]) -> AttemptResult:
    try:
        return judge(attempt, folders.get(attempt.run))
    except UserError as error:
        return AttemptResult(attempt, "unfinished", str(error), is_fault=True)


def _by_start(results: Sequence[AttemptResult]) -> dict[tuple[str, int], bool]:
    ended = (each for each in results if each.verdict != "unfinished")
    return {(each.attempt.scenario, each.attempt.seed): each.verdict == "solved" for each in ended}


def _pair(first: Sequence[AttemptResult], second: Sequence[AttemptResult], pairings: int) -> Pairing:
    ours, theirs = (
        {
            (r.attempt.scenario, r.attempt.seed): r.verdict == "solved"
            for r in own
            if r.verdict != "unfinished"
        }
        for own in (first, second)
    )
    starts = [start for start in ours if start in theirs]
    test = compare_paired([ours[start] for start in starts], [theirs[start] for start in starts])
    names = first[0].attempt.player, second[0].attempt.player
    p_value = min(1.0, test.p_value * pairings)
    better = names[test.only_second > test.only_first] if p_value < 1 - CONFIDENCE else None
    return Pairing(*names, len(starts), test.only_first, test.only_second, p_value, better)
