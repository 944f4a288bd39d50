"""Times, money and counts, written for people."""


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def dollars(amount: float) -> str:
    return f"${amount:,.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def price(usd: float, unpriced: float = 0) -> str:
    """A cost, given how many of its requests had no known price."""
    if not unpriced:
        return dollars(usd)
    return f"{dollars(usd)} + unknown" if usd else "unknown"


def spent(usd: float, unpriced: float = 0) -> str:
    if not unpriced:
        return f"{dollars(usd)} spent"
    return f"{dollars(usd)} spent, and an unknown amount" if usd else "An unknown amount spent"
