"""An eval's figures: each player's success, progress and turns, and whether two players differ in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Any

from cyoa_agent.experiments.evals import AttemptResult
from cyoa_agent.experiments.progress import Gains
from cyoa_agent.experiments.statistics import CONFIDENCE, Interval, compare_paired, success_interval
from cyoa_agent.llm.messages import Json
from cyoa_agent.support.formatting import counted, price, spent
from cyoa_agent.support.grouping import grouped

OVERALL = "overall"
HEADS = ("Solved", "Rate", "95% interval", "Turns to solve", "Progress if failed", "Cost each", "Unfinished")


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
    progress: Gains | None
    """The mean of the failed attempts."""
    cost_usd: float
    """All that is known to be spent, also on unfinished attempts."""
    cost_known: bool
    mean_cost_usd: float | None
    """None until every attempt has ended, and if the cost is not known."""
    unfinished: int

    @classmethod
    def of(cls, player: str, scenario: str, results: Sequence[AttemptResult]) -> "Score":
        turns = [each.turns for each in results if each.verdict == "solved"]
        failed = [each.progress for each in results if each.verdict == "failed"]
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
            progress=Gains(*map(fmean, zip(*failed, strict=True))) if failed else None,
            cost_usd=round(cost, 9),
            cost_known=known,
            mean_cost_usd=round(cost / total, 9) if known and not unfinished else None,
            unfinished=unfinished,
        )

    @property
    def cells(self) -> list[str]:
        """Under `HEADS`."""
        if not self.attempts:
            return ["0/0", *["–"] * 5, str(self.unfinished)]
        solved = f"{self.solved}/{self.attempts + self.unfinished}"
        interval = str(Interval(self.low, self.high))
        turns = "–" if self.turns is None else f"{self.turns:.1f}"
        progress = str(self.progress or "–")
        if self.rate is None:
            return [f"{solved} so far", "–", interval, turns, progress, "–", str(self.unfinished)]
        cost = price(self.cost_usd / self.attempts, not self.cost_known)
        return [solved, f"{self.rate:.0%}", interval, turns, progress, cost, ""]

    def to_json(self) -> Json:
        return asdict(self) | {"progress": self.progress and self.progress._asdict()}


@dataclass(frozen=True, slots=True)
class Advantage:
    """Of two players by one measure: on how many starts each was ahead, and the sign test of that."""

    first: int
    second: int
    p_value: float
    better: str | None

    @classmethod
    def of(cls, names: tuple[str, str], values: Sequence[tuple[Any, Any]], tests: int) -> "Advantage":
        """`values` has a pair for each start, of which the greater is the better."""
        test = compare_paired([a > b for a, b in values], [b > a for a, b in values])
        p_value = min(1.0, test.p_value * tests)
        better = names[test.only_second > test.only_first] if p_value < 1 - CONFIDENCE else None
        return cls(test.only_first, test.only_second, p_value, better)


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
    progress: Advantage | None = None
    """A solved attempt is ahead of a failed one, and of two failed ones that with more `Gains`."""
    turns: Advantage | None = None
    """On the starts that both solved."""

    @property
    def sentence(self) -> str:
        """Of success, and then of each other measure that has something to add."""
        sentences = [self._of_success()]
        if self.progress and self.progress.first + self.progress.second > self.only_first + self.only_second:
            sentences.append(self._of_lead(self.progress, "Progress", "gets further", "got further"))
        if self.turns and self.turns.first + self.turns.second:
            sentences.append(self._of_lead(self.turns, "Turns", "needs fewer", "was quicker"))
        return " ".join(sentences)

    def _of_lead(self, lead: Advantage, measure: str, does: str, did: str) -> str:
        verdict = f"{lead.better} {does}" if lead.better else "too little to tell"
        return (
            f"{measure}: {verdict}; {self.first} {did} on {counted(lead.first, 'start')} "
            f"and {self.second} on {lead.second} (p = {lead.p_value:.2g})."
        )

    def _of_success(self) -> str:
        undecided = f"{self.first} and {self.second}: too little to tell"
        if self.unfinished:
            return f"{undecided}, with {counted(self.unfinished, 'start')} unfinished."
        if self.p_value is None:
            return f"{undecided}, with no start in common."
        other = self.second if self.better == self.first else self.first
        verdict = f"{self.better} solves more than {other}" if self.better else undecided
        return (
            f"{verdict}. Of {counted(self.starts, 'start')}, {self.first} solved {self.only_first} that "
            f"{self.second} did not, and {self.second} solved {self.only_second} that {self.first} did not "
            f"(p = {self.p_value:.2g})."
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
            "results": list(map(Score.to_json, self.scores)),
            "overall": list(map(Score.to_json, self.overall)),
            "comparisons": list(map(asdict, self.pairings)),
            "runs": [
                each.attempt.model_dump(exclude={"until", "turns"})
                | {key: getattr(each, key) for key in ("verdict", "reason", "turns", "cost_usd")}
                | {"cost_known": each.is_cost_known}
                | {"progress": each.progress._asdict() if each.verdict == "failed" else None}
                for each in self.results
            ],
        }


def _ended(results: Sequence[AttemptResult]) -> dict[tuple[str, int], AttemptResult]:
    return {each.attempt.start: each for each in results if each.verdict != "unfinished"}


def _pair(first: Sequence[AttemptResult], second: Sequence[AttemptResult], tests: int) -> Pairing:
    ours, theirs = _ended(first), _ended(second)
    pairs = [(ours[start], theirs[start]) for start in ours if start in theirs]
    given = {each.attempt.start for each in first} & {each.attempt.start for each in second}
    names = first[0].attempt.player, second[0].attempt.player
    success = Advantage.of(names, [(a.is_solved, b.is_solved) for a, b in pairs], tests)
    pairing = Pairing(*names, len(pairs), len(given) - len(pairs), success.first, success.second)
    if pairing.unfinished or not pairs:
        return pairing
    progress = [((a.is_solved, a.progress), (b.is_solved, b.progress)) for a, b in pairs]
    turns = [(-a.turns, -b.turns) for a, b in pairs if a.is_solved and b.is_solved]
    return replace(
        pairing,
        p_value=success.p_value,
        better=success.better,
        progress=Advantage.of(names, progress, tests),
        turns=Advantage.of(names, turns, tests),
    )
