"""Keeping API keys and other secrets out of text that is stored, printed or shared."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from cyoa_agent.support.environment import dotenv, tiers_path, until_edited
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold
from cyoa_agent.support.userfiles import read_yaml

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|AUTHORIZATION", re.IGNORECASE)
_API_KEY_SHAPES = (r"\bsk-[A-Za-z0-9_-]{20,}", r"\bAIza[A-Za-z0-9_-]{35}")
MIN_KEY_LENGTH = 4


class _InTiers(NamedTuple):
    """What the user's tiers hold, valid as tiers or not."""

    variables: set[str]
    headers_and_queries: list[tuple[str, str]]
    addresses: list[str]


def hide_secrets(text: str, *, key: str = "") -> str:
    """Replace each secret in the text with `[key]`. Services and libraries quote keys in their errors."""
    return re.sub(secret_pattern(key=key), "[key]", text, flags=re.ASCII)


def secret_pattern(min_length: int = 8, key: str = "") -> str:
    """A secret is `key`, anything shaped like an API key, or a value of at least `min_length` characters
    whose variable or header is named like a secret, or whose variable a tier names. Shorter values are
    likely to be ordinary words.
    """
    secrets = {value for value in _secret_values() if len(value) >= min_length}
    if len(key) >= MIN_KEY_LENGTH:
        secrets.add(key)
    secrets |= {
        form for each in secrets for form in (json.dumps(each)[1:-1], quote_plus(each, errors="replace"))
    }
    return "|".join([*map(re.escape, sorted(secrets, key=len, reverse=True)), *_API_KEY_SHAPES])


def tier_addresses() -> list[str]:
    return (_in_tiers(tiers_path()) or _InTiers(set(), [], [])).addresses


def header_lines(text: str) -> dict[str, str]:
    """Headers as the SDKs' `*_CUSTOM_HEADERS` variables hold them: `Name: value`, one a line."""
    pairs = (line.partition(":") for line in text.splitlines())
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def _secret_values() -> set[str]:
    variables = list(os.environ.items())
    with suppress(UserError):  # No key comes from a file that cannot be read.
        variables += dotenv().items()
    named, headers, _ = _in_tiers(tiers_path()) or _InTiers(set(), [], [])
    for name, value in variables:
        if name.endswith("_CUSTOM_HEADERS"):
            headers = [*headers, *header_lines(value).items()]
    return {
        *(value.strip() for name, value in variables if name in named or _SECRET_NAME.search(name)),
        *(value.removeprefix("Bearer ") for name, value in headers if _SECRET_NAME.search(name)),
    }


@until_edited
def _in_tiers(path: Path) -> _InTiers:
    addresses: list[str] = []
    named: set[str] = set()
    pairs: list[tuple[str, str]] = []
    with suppress(UserError):
        for tier in read_yaml(path, dict[str, Any]).values():
            for setting, value in tier.items() if isinstance(tier, dict) else ():
                if fold(setting) == "keyvariable":
                    named.add(str(value))
                elif fold(setting) == "baseurl":
                    addresses.append(str(value))
                elif fold(setting) in ("headers", "query") and isinstance(value, dict):
                    pairs += [(name, str(each)) for name, each in value.items()]
    named.update(name for _, value in pairs for name in Template(value).get_identifiers())
    return _InTiers(named, [pair for pair in pairs if not Template(pair[1]).get_identifiers()], addresses)
