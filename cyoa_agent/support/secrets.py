"""Keeping API keys and other secrets out of text that is stored, printed or shared."""

import json
import os
import re

_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_API_KEY_SHAPE = r"\bsk-[A-Za-z0-9_-]{20,}"
MIN_KEY_LENGTH = 4


def hide_secrets(text: str, *, key: str = "", min_length: int = 8, keep_size: bool = False) -> str:
    """Replace each secret in the text with `[key]`. Services and libraries quote keys in their errors.

    A secret is `key`, anything shaped like an API key, or the value of an environment variable that is
    named like a secret and has at least `min_length` characters. Shorter values are likely to be ordinary
    words. With `keep_size`, a secret becomes one asterisk for each of its bytes, so file offsets stay valid.
    """
    values = (value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
    secrets = {value for value in values if len(value) >= min_length}
    if len(key) >= MIN_KEY_LENGTH:
        secrets.add(key)
    secrets |= {json.dumps(secret)[1:-1] for secret in secrets}
    longest_first = sorted(secrets, key=len, reverse=True)
    pattern = "|".join([*map(re.escape, longest_first), _API_KEY_SHAPE])

    def mask(found: re.Match[str]) -> str:
        return "*" * len(found[0].encode("utf-8", "surrogateescape")) if keep_size else "[key]"

    return re.sub(pattern, mask, text, flags=re.ASCII)
