"""What a service was seen to bill beyond its price or our limit outlives the process that saw it."""

from contextlib import closing, contextmanager

import pytest

from cyoa_agent.llm.client import Billing
from cyoa_agent.llm.messages import Reply
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.llm.usage import Usage
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.charges import RunMeter, spending_at
from cyoa_agent.support.errors import UserError

pytestmark = pytest.mark.usefixtures("home")


@contextmanager
def process(path, price):
    """As a run sets them up, for a model whose every token costs `price` dollars a million."""
    prices = dict.fromkeys(("input", "output", "cache_read", "cache_write"), price)
    model = Model(Tier(model="openrouter:a/b", max_output=1000, prices=prices))
    with closing(AppendLog(path / "charges", writable=True)) as log:
        meter = RunMeter(log, 0)
        yield meter, Billing(model, meter)


@pytest.mark.parametrize(
    ("price", "output", "billed", "price_later", "worst_later"),
    [
        pytest.param(1, 1000, 0.006, 1, 0.006, id="thrice the price"),
        pytest.param(1, 9000, None, 1, 0.010, id="the limit ignored"),
        pytest.param(0, 1000, 0.006, 0, 0.012, id="listed as free"),
        pytest.param(1, 1000, 0.006, 3, 0.006, id="the price corrected"),
        pytest.param(1, 500, 0.0015, 1, 0.002, id="as listed"),
    ],
)
def test_a_resume_keeps_the_worst_case(tmp_path, price, output, billed, price_later, worst_later):
    with process(tmp_path, price) as (meter, billing):
        worst = billing.worst(1000, 1000)
        billing.pay_for(lambda: Reply([], usage=Usage(1000, output=output), billed_usd=billed), worst)
        meter.reserve("m", worst)  # It dies with a request in flight.
    for _ in range(2):
        with process(tmp_path, price_later) as (_, billing):
            assert billing.worst(1000, 1000).cost_usd == pytest.approx(worst_later)


@pytest.mark.parametrize("field", ["markup", "dearest_usd", "longest_output"])
@pytest.mark.parametrize("number", ["nan", "inf", "many"])
def test_an_impossible_overrun_is_refused(tmp_path, field, number):
    overrun = {"markup": 1, "dearest_usd": 0, "longest_output": 0, field: number}
    with closing(AppendLog(tmp_path / "charges", writable=True)) as log:
        log.append({"totals": {}, "overruns": {"m": overrun}})
        with pytest.raises(UserError, match="charges"):
            spending_at(log)
