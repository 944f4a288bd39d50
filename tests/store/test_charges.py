"""The log of charges keeps the settled, the lost and the in-flight amounts apart."""

from contextlib import closing

from cyoa_agent.llm.usage import Charge
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.charges import RunMeter, spending_at

WORST = Charge(cost_usd=4, requests=1, lost=1, lost_usd=4)


def amounts(spending):
    return spending.total.settled_usd, spending.total.lost_usd, spending.in_flight_usd


def test_a_reservation_is_in_flight_while_the_run_plays_and_lost_if_it_dies(tmp_path):
    with closing(AppendLog(tmp_path / "charges", writable=True)) as log:
        meter = RunMeter(log, 0)
        meter.reserve("m", WORST)
        assert amounts(spending_at(log, playing=lambda: True)) == (0, 0, 4)
        meter.settle(Charge(cost_usd=1, requests=1))
        assert amounts(spending_at(log, playing=lambda: True)) == (1, 0, 0)
        meter.reserve("m", WORST)
        assert amounts(meter.answered) == (1, 0, 0)
        assert amounts(spending_at(log, playing=lambda: True)) == (1, 0, 4)
        assert amounts(spending_at(log)) == amounts(RunMeter(log, 0).spending) == (1, 4, 0)
        assert amounts(spending_at(log, playing=lambda: True)) == (1, 4, 0)
