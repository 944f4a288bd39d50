"""A cartridge's profile: the addresses, names and facts that the harness needs, by role.

A profile is a folder of YAML files, merged section by section. Where the versions of a game differ,
a value is a mapping from version to value.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

PROFILES = Path(__file__).parent / "data"

Flag = tuple[int, int]
"""An address and a mask. The flag is set when any masked bit is."""


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    title: str
    sha1: str
    notice: str
    walkthrough: str
    milestones: Mapping[str, Flag]
    ram: Mapping[str, int]
    flags: Mapping[str, Flag]
    rom: Mapping[str, int]
    """Offsets into the ROM file, as are those in `hooks`."""
    hooks: Mapping[str, list[int]]
    sizes: Mapping[str, int]
    facts: Mapping[str, Any]
    """Every section by name. The module that reads a section defines its shape."""


def _read(path: Path) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    sections: dict[str, Any] = yaml.load(path.read_text(encoding="utf-8"), Loader=loader)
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
    folder, name = known_versions()[sha1]
    merged: dict[str, Any] = {}
    for path in sorted(folder.glob("*.yaml")):
        for section, content in _read(path).items():
            merged[section] = {**merged[section], **content} if section in merged else content
    versions = merged.pop("versions")
    facts = _for_version(merged, name, set(versions))
    return Profile(
        name=name,
        title=versions[name]["title"],
        sha1=sha1,
        notice=facts.get("notice", ""),
        walkthrough=facts["walkthrough"],
        milestones=facts["milestones"],
        ram=facts["ram"],
        flags=facts["flags"],
        rom=facts["rom"],
        hooks={role: at if isinstance(at, list) else [at] for role, at in facts["hooks"].items()},
        sizes=facts["sizes"],
        facts=facts,
    )


def _for_version(value: Any, name: str, versions: set[str]) -> Any:
    if isinstance(value, list):
        return [_for_version(entry, name, versions) for entry in value]
    if not isinstance(value, dict):
        return value
    if set(value) == versions:
        return value[name]
    return {key: _for_version(entry, name, versions) for key, entry in value.items()}
