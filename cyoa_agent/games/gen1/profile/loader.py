"""Finding a cartridge's profile by the ROM's hash, and loading it.

A profile is a folder of YAML files, which may extend another folder. It names symbols, as `$wCurMap`,
and each version has a generated file with their addresses. docs/profiles.md has the format.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.support.data_files import SYMBOL, override, read_data, with_symbols
from cyoa_agent.support.errors import UserError

PROFILES = Path(__file__).parent / "data"


@cache
def known_versions() -> dict[str, tuple[Path, str]]:
    """The folder and version name of each supported ROM, by its SHA-1."""
    return {
        version["sha1"]: (path.parent, name)
        for path in sorted(PROFILES.glob("*/versions.yaml"))
        for name, version in read_data(path)["versions"].items()
    }


@cache
def load_profile(sha1: str) -> Profile:
    return read_profile(*known_versions()[sha1])


def read_profile(folder: Path, version: str, generated: Mapping[str, Any] | None = None) -> Profile:
    """One version's profile from a folder. Raises `UserError`, naming each key that is wrong."""
    made = dict(generated or json.loads((folder / f"{version}.json").read_bytes()))
    symbols, sections = made.pop("symbols"), read_sections(folder)
    identity = {**sections.pop("versions")[version], "name": version}
    sections = with_symbols(override(sections, made), lambda symbol: address_of(symbol, symbols))
    try:
        return Profile.model_validate(sections | identity)
    except ValidationError as error:
        problems = "; ".join(map(_describe, error.errors()))
        raise UserError(f"the profile in {folder} is invalid: {problems}") from None


def read_sections(folder: Path) -> dict[str, Any]:
    """A section that is a mapping may be spread over several files, as long as no key is repeated."""
    merged: dict[str, Any] = {}
    for path in sorted(folder.glob("*.yaml")):
        for section, content in read_data(path).items():
            if section not in merged:
                merged[section] = content
            elif not (isinstance(content, dict) and isinstance(merged[section], dict)):
                raise UserError(f"{section} is given twice, the second time in {path}")
            elif repeated := [key for key in content if key in merged[section]]:
                raise UserError(f"{section}.{repeated[0]} is given twice, the second time in {path}")
            else:
                merged[section] = merged[section] | content
    if not (base := merged.pop("extends", None)):
        return merged
    if not (folder.parent / base).is_dir():
        raise UserError(f"the profile in {folder} extends {base}, which is no folder beside it")
    return dict(override(read_sections(folder.parent / base), merged))


def address_of(symbol: str, symbols: Mapping[str, int]) -> Any:
    """An address, or for events their flag: an address and a mask."""
    [(names, offset)] = SYMBOL.findall(symbol)
    try:
        values = [symbols[name] for name in names.split("|")]
    except KeyError as error:
        raise UserError(f"{error} has no address; run python -m cyoa_agent.games.gen1.symbols") from None
    if not names.startswith("EVENT_"):
        return values[0] + int(offset or 0)
    if len({number // 8 for number in values}) > 1:
        raise UserError(f"{symbol} joins events that are not in one byte")
    return symbols["wEventFlags"] + values[0] // 8, sum(1 << number % 8 for number in values)


def _describe(problem: Mapping[str, Any]) -> str:
    key = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    if problem["type"] == "extra_forbidden" or "[key]" in problem["loc"]:
        return f"unknown key {key}"
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    return f"{key}: {problem['msg']}"
