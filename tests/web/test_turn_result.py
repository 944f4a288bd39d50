"""How a turn with a queue ended, and where a run stands."""

import pytest

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.verbs import RowId
from cyoa_agent.web.view_models import RunView, TurnResult

CANDY = Outcome(RowId.parse("bag"), "interrupted")
FORGET = Outcome(RowId.parse("forget:Tackle"), "done", resumed=Outcome(RowId.parse("bag"), "done"))
SCENE = Outcome(RowId.parse("go:OaksLab"), "interrupted")
HEAL = Outcome(RowId.parse("heal"), "done")


@pytest.mark.parametrize(
    ("outcomes", "statuses", "verdict"),
    [
        ([CANDY, FORGET, HEAL], ["done", "done", "done"], "done"),
        ([SCENE, HEAL], ["interrupted", "done"], "done"),
        ([HEAL, SCENE], ["done", "interrupted"], "interrupted"),
    ],
)
def test_a_queue_that_went_on_was_not_interrupted(unbroken, outcomes, statuses, verdict):
    records = [unbroken.turn(1).model_copy(update={"outcome": outcome}) for outcome in outcomes]
    result = TurnResult(records, None, finished=False)
    assert ([outcome.status for outcome in result.choices], result.verdict) == (statuses, verdict)


def test_a_champion_is_not_known_by_where_the_credits_left_it(unbroken):
    run, champion = RunView(unbroken), RunView(unbroken)
    totals = run.last.totals.model_copy(update={"milestones": ["hall-of-fame"]})
    champion.last = run.last.model_copy(update={"totals": totals})
    assert (run.progress, champion.progress) == ("Hall", "Champion")
