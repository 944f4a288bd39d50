"""Keeping API keys and other secrets out of text that is stored, printed or shared."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from string import Template
from typing import Any
from urllib.parse import quote_plus

from cyoa_agent.support.environment import all_variables, tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold
from cyoa_agent.support.userfiles import parse_yaml, read_text

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|AUTHORIZATION", re.IGNORECASE)
_API_KEY_SHAPES = (r"\bsk-[A-Za-z0-9_-]{20,}", r"\bAIza[A-Za-z0-9_-]{35}")
MIN_KEY_LENGTH = 4
MIN_SECRET_LENGTH = 8


def hide_secrets(text: str, *, key: str = "") -> str:
    """Replace each secret in the text with `[key]`. Services and libraries quote keys in their errors."""
    return re.sub(secret_pattern(key=key), "[key]", text, flags=re.ASCII)


def secret_pattern(min_length: int = MIN_SECRET_LENGTH, key: str = "") -> str:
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


def is_secret(name: str, value: str) -> bool:
    """Whether a setting is named like a secret, and its value is too long to be an ordinary word."""
    return len(value) >= MIN_SECRET_LENGTH and bool(_SECRET_NAME.search(name))


def header_lines(text: str) -> dict[str, str]:
    """Headers as the SDKs' `*_CUSTOM_HEADERS` variables hold them: `Name: value`, one a line."""
    pairs = (line.partition(":") for line in text.splitlines())
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def tier_settings(name: str) -> list[Any]:
    """Every value that the user's tiers give this setting, whether or not they are valid as tiers."""
    path, tiers = tiers_path().expanduser(), []
    with suppress(UserError):
        if path.is_file():
            tiers = _parse_tiers(read_text(path))
    return [value for tier in tiers for setting, value in tier.items() if fold(setting) == fold(name)]


@lru_cache(maxsize=1)
def _parse_tiers(text: str) -> list[dict[str, Any]]:
    return [tier for tier in parse_yaml(text, dict[str, Any], "tiers").values() if isinstance(tier, dict)]


def _secret_values() -> set[str]:
    variables, headers = all_variables(), []
    named = set(map(str, tier_settings("key_variable")))
    for given in [*tier_settings("headers"), *tier_settings("query")]:
        for name, value in given.items() if isinstance(given, dict) else ():
            if placeholders := Template(str(value)).get_identifiers():
                named.update(placeholders)
            else:
                headers.append((name, str(value)))
    for name, value in variables:
        if name.endswith("_CUSTOM_HEADERS"):
            headers += header_lines(value).items()
    return {
        *(value.strip() for name, value in variables if name in named or _SECRET_NAME.search(name)),
        *(value.removeprefix("Bearer ") for name, value in headers if _SECRET_NAME.search(name)),
    }
