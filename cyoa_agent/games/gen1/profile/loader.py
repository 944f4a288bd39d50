"""Finding a cartridge's profile by the ROM's hash, and loading it.

A profile is a folder of YAML files, merged section by section. Where the versions of a game differ,
a value is a mapping from version to value.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.support.errors import UserError

PROFILES = Path(__file__).parent / "data"


def _read(path: Path) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        sections: dict[str, Any] = yaml.load(path.read_text(encoding="utf-8"), Loader=loader)
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    return sections


@cache
def known_versions() -> dict[str, tuple[Path, str]]:
    """The folder and version name of each supported ROM, by its SHA-1."""
    return {
        version["sha1"]: (path.parent, name)
        for path in sorted(PROFILES.glob("*/cartridge.yaml"))
        for name, version in _read(path)["versions"].items()
    }


@cache
def load_profile(sha1: str) -> Profile:
    return read_profile(*known_versions()[sha1])


def read_profile(folder: Path, version: str) -> Profile:
    """One version's profile from a folder. Raises `UserError`, naming each key that is wrong."""
    merged = _merge(folder)
    versions = merged.pop("versions")
    sections = _for_version(merged, version, set(versions))
    try:
        return Profile.model_validate({**sections, **versions[version], "name": version})
    except ValidationError as error:
        problems = "; ".join(map(_describe, error.errors()))
        raise UserError(f"the profile in {folder} is invalid: {problems}") from None


def _merge(folder: Path) -> dict[str, Any]:
    """A section that is a mapping may be spread over several files, as long as no key is repeated."""
    merged: dict[str, Any] = {}
    for path in sorted(folder.glob("*.yaml")):
        for section, content in _read(path).items():
            if section not in merged:
                merged[section] = content
            elif not (isinstance(content, dict) and isinstance(merged[section], dict)):
                raise UserError(f"{section} is given twice, the second time in {path}")
            elif repeated := [key for key in content if key in merged[section]]:
                raise UserError(f"{section}.{repeated[0]} is given twice, the second time in {path}")
            else:
                merged[section] |= content
    return merged


def _describe(problem: Mapping[str, Any]) -> str:
    key = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    if problem["type"] == "extra_forbidden" or "[key]" in problem["loc"]:
        return f"unknown key {key}"
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    return f"{key}: {problem['msg']}"


def _for_version(value: Any, name: str, versions: set[str]) -> Any:
    if isinstance(value, list):
        return [_for_version(entry, name, versions) for entry in value]
    if not isinstance(value, dict):
        return value
    if set(value) == versions:
        return value[name]
    return {key: _for_version(entry, name, versions) for key, entry in value.items()}
