"""Adding up fights, by script and by opponent. The seeds of one start go alike, so they are one trial."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from cyoa_agent.experiments.gauntlet.fight import Fight, FightResult
from cyoa_agent.experiments.statistics import PairedTest, compare_paired, success_interval

Fought = tuple[Fight, FightResult]


@dataclass(frozen=True, slots=True)
class ScriptScore:
    """The fields are keys of the command's JSON."""

    script: str
    battles: int
    wins: int
    low: float
    """With `high`, the 95% interval of the rate of wins."""
    high: float
    faints: int
    items_used: int
    asks: int
    errors: int
    decisions: int
    first_error: str
    lost_to: list[str]

    @property
    def rank(self) -> tuple[int, ...]:
        """Lower is better."""
        return -self.wins, self.errors, self.faints, self.asks, self.items_used, self.decisions


def scores(fought: Sequence[Fought]) -> list[ScriptScore]:
    """Each script's, in the order given."""
    return [_score(script, own) for script, own in _by_script(fought).items()]


def scores_by_battle(fought: Sequence[Fought]) -> dict[str, list[ScriptScore]]:
    battles: dict[str, list[Fought]] = {}
    for each in fought:
        battles.setdefault(each[0].start.battle, []).append(each)
    return {battle: scores(own) for battle, own in battles.items()}


def comparisons(fought: Sequence[Fought]) -> Iterator[tuple[str, str, PairedTest]]:
    """Each pair of scripts. All must have had the same starts and seeds, in the same order."""
    wins = {script: [result.won for _, result in own] for script, own in _by_script(fought).items()}
    for first, second in combinations(wins, 2):
        starts = [_start(fight) for fight, _ in fought if fight.script == first]
        yield first, second, compare_paired(wins[first], wins[second], starts)


def _start(fight: Fight) -> tuple[str, str]:
    return fight.start.battle, fight.start.party


def _by_script(fought: Sequence[Fought]) -> dict[str, list[Fought]]:
    scripts: dict[str, list[Fought]] = {}
    for each in fought:
        scripts.setdefault(each[0].script, []).append(each)
    return scripts


def _score(script: str, fought: Sequence[Fought]) -> ScriptScore:
    results = [result for _, result in fought]
    wins = sum(result.won for result in results)
    errors = [error for result in results for error in result.errors]
    starts = len({_start(fight) for fight, _ in fought})
    low, high = success_interval(wins * starts / len(results), starts)
    return ScriptScore(
        script=script,
        battles=len(results),
        wins=wins,
        low=round(low, 3),
        high=round(high, 3),
        faints=sum(result.faints for result in results),
        items_used=sum(result.items_used for result in results),
        asks=sum(result.asks for result in results),
        errors=len(errors),
        decisions=sum(result.decisions for result in results),
        first_error=errors[0] if errors else "",
        lost_to=[fight.start.battle for fight, result in fought if not result.won],
    )
