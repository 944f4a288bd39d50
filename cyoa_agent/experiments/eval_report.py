"""An eval's figures: each player's success with its interval, and whether two players differ."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from statistics import fmean

from cyoa_agent.experiments.evals import AttemptResult
from cyoa_agent.experiments.statistics import CONFIDENCE, Interval, compare_paired, success_interval
from cyoa_agent.llm.messages import Json
from cyoa_agent.support.formatting import counted, price, spent
from cyoa_agent.support.grouping import grouped

OVERALL = "overall"
HEADS = ("Solved", "Rate", "95% interval", "Turns to solve", "Cost each", "Unfinished")


@dataclass(frozen=True, slots=True)
class Score:
    """Failures last longer than successes, so the attempts that were cut short are no random sample."""

    player: str
    scenario: str
    attempts: int
    """Those that ended."""
    solved: int
    rate: float | None
    """None until every attempt has ended."""
    low: float
    """With `high`, an interval that holds whichever way the unfinished attempts go."""
    high: float
    turns: float | None
    """The mean of the solved attempts."""
    cost_usd: float
    """All that is known to be spent, also on unfinished attempts."""
    cost_known: bool
    mean_cost_usd: float | None
    """None until every attempt has ended, and if the cost is not known."""
    unfinished: int

    @classmethod
    def of(cls, player: str, scenario: str, results: Sequence[AttemptResult]) -> "Score":
        turns = [each.turns for each in results if each.verdict == "solved"]
        solved, total = len(turns), len(results)
        unfinished = sum(each.verdict == "unfinished" for each in results)
        cost, known = sum(each.cost_usd for each in results), all(each.is_cost_known for each in results)
        return cls(
            player,
            scenario,
            total - unfinished,
            solved,
            rate=None if unfinished else solved / total,
            low=success_interval(solved, total).low,
            high=success_interval(solved + unfinished, total).high,
            turns=fmean(turns) if turns else None,
            cost_usd=round(cost, 9),
            cost_known=known,
            mean_cost_usd=round(cost / total, 9) if known and not unfinished else None,
            unfinished=unfinished,
        )

    @property
    def cells(self) -> list[str]:
        """Under `HEADS`."""
        if not self.attempts:
            return ["0/0", *["–"] * 4, str(self.unfinished)]
        solved = f"{self.solved}/{self.attempts + self.unfinished}"
        interval = str(Interval(self.low, self.high))
        turns = "–" if self.turns is None else f"{self.turns:.1f}"
        if self.rate is None:
            return [f"{solved} so far", "–", interval, turns, "–", str(self.unfinished)]
        cost = price(self.cost_usd / self.attempts, not self.cost_known)
        return [solved, f"{self.rate:.0%}", interval, turns, cost, ""]


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two players on the starts, each a scenario and a seed, that both were given."""

    first: str
    second: str
    starts: int
    """Those that both played to the end."""
    unfinished: int
    only_first: int
    only_second: int
    p_value: float | None = None
    """Multiplied by the number of pairings (Bonferroni), so that many players make no false winner.

    None while a start is unfinished.
    """
    better: str | None = None

    @property
    def sentence(self) -> str:
        undecided = f"{self.first} and {self.second}: too little to tell"
        if self.unfinished:
            return f"{undecided}, with {counted(self.unfinished, 'start')} unfinished."
        if self.p_value is None:
            return f"{undecided}, with no start in common."
        other = self.second if self.better == self.first else self.first
        verdict = f"{self.better} solves more than {other}" if self.better else undecided
        return (
            f"{verdict}. Of {counted(self.starts, 'start')}, only {self.first} solved {self.only_first} "
            f"and only {self.second} {self.only_second} (p = {self.p_value:.2g})."
        )


class Report:
    def __init__(self, name: str, results: list[AttemptResult], lost_with_workers: float = 0.0) -> None:
        self.name, self.results = name, results
        by_player = grouped(results, lambda each: each.attempt.player)
        self.scores = [
            Score.of(player, scenario, own)
            for scenario, attempts in grouped(results, lambda each: each.attempt.scenario).items()
            for player, own in grouped(attempts, lambda each: each.attempt.player).items()
        ]
        self.overall = [Score.of(player, OVERALL, own) for player, own in by_player.items()]
        pairs = list(combinations(by_player.values(), 2))
        tests = sum(bool(_ended(first).keys() & _ended(second).keys()) for first, second in pairs)
        self.pairings = [_pair(*pair, tests) for pair in pairs]
        self.cost_usd = round(sum(each.cost_usd for each in results), 9)
        self.cost_known = all(each.is_cost_known for each in results)
        self.lost_usd = sum(each.lost_usd for each in results) + lost_with_workers
        """The most that unanswered requests and lost workers may add to the cost."""

    @property
    def spent(self) -> str:
        return spent(self.cost_usd, not self.cost_known)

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
            "cost_known": self.cost_known,
            "lost_usd": self.lost_usd,
            "results": list(map(asdict, self.scores)),
            "overall": list(map(asdict, self.overall)),
            "comparisons": list(map(asdict, self.pairings)),
            "runs": [
                each.attempt.model_dump()
                | {key: getattr(each, key) for key in ("verdict", "reason", "turns", "cost_usd")}
                | {"cost_known": each.is_cost_known}
                for each in self.results
            ],
        }


def _ended(results: Sequence[AttemptResult]) -> dict[tuple[str, int], bool]:
    ended = (each for each in results if each.verdict != "unfinished")
    return {each.attempt.start: each.verdict == "solved" for each in ended}


def _pair(first: Sequence[AttemptResult], second: Sequence[AttemptResult], tests: int) -> Pairing:
    ours, theirs = _ended(first), _ended(second)
    starts = [start for start in ours if start in theirs]
    given = {each.attempt.start for each in first} & {each.attempt.start for each in second}
    test = compare_paired([ours[start] for start in starts], [theirs[start] for start in starts])
    names = first[0].attempt.player, second[0].attempt.player
    pairing = Pairing(*names, len(starts), len(given) - len(starts), test.only_first, test.only_second)
    if pairing.unfinished or not starts:
        return pairing
    p_value = min(1.0, test.p_value * tests)
    better = names[test.only_second > test.only_first] if p_value < 1 - CONFIDENCE else None
    return replace(pairing, p_value=p_value, better=better)
