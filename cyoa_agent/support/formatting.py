"""Writing for people: times, money and counts, and untrusted text made safe for a terminal or a shell."""

import os
import re
import shlex
import subprocess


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


_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each control character but newline and tab spelled out, as `\\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def command_line(*words: object) -> str:
    """A command that can be pasted into this system's shell."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
