"""What the stand-in bills, from a price list of its own, against which the client's books are checked."""

import re
from dataclasses import dataclass

from cyoa_agent.devtools.mock_llm.exchange import Bill

BYOK_FEE = 0.05
"""OpenRouter's share of what the upstream charges to the user's own key."""


@dataclass(frozen=True, slots=True)
class Rates:
    """Dollars per million tokens."""

    input: float
    read: float
    write: float
    output: float


_RATES = {
    r"free$|^[^/]*:": Rates(0, 0, 0, 0),
    r"claude-opus-5[-.]5": Rates(4, 0.2, 5, 20),
    r"claude-sonnet-5[-.]5|gpt-6\.2-sol": Rates(2, 0.1, 2.5, 10),
    r"claude-haiku-5[-.]5|gpt-6-luna": Rates(0.1, 0.01, 0.125, 0.5),
    r"gemini-3\.5-flash$": Rates(1.5, 0.15, 1.5, 9),
    r"deepseek-v3\.1-terminus": Rates(0.27, 0.13, 0.27, 0.95),
    r"": Rates(1, 0.1, 1.25, 5),
}
"""By a pattern of the model's id. The first match applies, and the last is made up."""


def price(model: str, bill: Bill, output_tokens: int) -> float:
    rates = next(rates for pattern, rates in _RATES.items() if re.search(pattern, model))
    return (
        (bill.prompt - bill.read - bill.written) * rates.input
        + bill.read * rates.read
        + (bill.written - bill.hour_writes) * rates.write
        + bill.hour_writes * rates.input * 2
        + output_tokens * rates.output
    ) / 1e6
