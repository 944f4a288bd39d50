"""Keeping API keys and other secrets out of text that is stored, printed or shared."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote_plus

from cyoa_agent.support.environment import dotenv, tiers_path, until_edited
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold
from cyoa_agent.support.userfiles import read_yaml

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|AUTHORIZATION", re.IGNORECASE)
_API_KEY_SHAPES = (r"\bsk-[A-Za-z0-9_-]{20,}", r"\bAIza[A-Za-z0-9_-]{35}")
MIN_KEY_LENGTH = 4


def hide_secrets(text: str, *, key: str = "", min_length: int = 8, keep_size: bool = False) -> str:
    """Replace each secret in the text with `[key]`. Services and libraries quote keys in their errors.

    A secret is `key`, anything shaped like an API key, or a value of at least `min_length` characters
    whose variable or header is named like a secret, or whose variable a tier names. Shorter values are
    likely to be ordinary words. With `keep_size`, a secret becomes one asterisk for each of its bytes, so
    file offsets stay valid.
    """
    secrets = {value for value in _secret_values() if len(value) >= min_length}
    if len(key) >= MIN_KEY_LENGTH:
        secrets.add(key)
    secrets |= {
        form for each in secrets for form in (json.dumps(each)[1:-1], quote_plus(each, errors="replace"))
    }
    longest_first = sorted(secrets, key=len, reverse=True)
    pattern = "|".join([*map(re.escape, longest_first), *_API_KEY_SHAPES])

    def mask(found: re.Match[str]) -> str:
        return "*" * len(found[0].encode("utf-8", "surrogateescape")) if keep_size else "[key]"

    return re.sub(pattern, mask, text, flags=re.ASCII)


def header_lines(text: str) -> dict[str, str]:
    """Headers as the SDKs' `*_CUSTOM_HEADERS` variables hold them: `Name: value`, one a line."""
    pairs = (line.partition(":") for line in text.splitlines())
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def _secret_values() -> set[str]:
    variables = list(os.environ.items())
    with suppress(UserError):  # No key comes from a file that cannot be read.
        variables += dotenv().items()
    named, headers = _in_tiers(tiers_path()) or (set(), [])
    for name, value in variables:
        if name.endswith("_CUSTOM_HEADERS"):
            headers = [*headers, *header_lines(value).items()]
    return {
        *(value.strip() for name, value in variables if name in named or _SECRET_NAME.search(name)),
        *(value.removeprefix("Bearer ") for name, value in headers if _SECRET_NAME.search(name)),
    }


@until_edited
def _in_tiers(path: Path) -> tuple[set[str], list[tuple[str, str]]]:
    """The variables that the user's tiers name, and their headers and queries, valid as tiers or not."""
    named: set[str] = set()
    pairs: list[tuple[str, str]] = []
    with suppress(UserError):
        for tier in read_yaml(path, dict[str, Any]).values():
            for setting, value in tier.items() if isinstance(tier, dict) else ():
                if fold(setting) == "keyvariable":
                    named.add(str(value))
                elif fold(setting) in ("headers", "query") and isinstance(value, dict):
                    pairs += [(name, str(each)) for name, each in value.items()]
    named.update(name for _, value in pairs for name in Template(value).get_identifiers())
    return named, [(name, value) for name, value in pairs if not Template(value).get_identifiers()]
