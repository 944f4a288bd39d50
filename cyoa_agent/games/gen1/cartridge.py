"""Red, Blue, Yellow and the practice cartridge, as the rest of the program sees them."""

import io
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from PIL import Image

from cyoa_agent.core.goals import Names
from cyoa_agent.core.live_state import LiveState
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.games.cartridge import FIXED_RULES, ORIGINAL_RULES, AnyCartridge, Area, Edition, Geography
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.gen1.changed import profile_claimed, what_differs, with_fixed_rules
from cyoa_agent.games.gen1.live_state import read_live_state
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.save_builder import SaveFacts, build_save
from cyoa_agent.games.gen1.state.saves import read_save
from cyoa_agent.levels.world.maps import Connection, Direction, Map, Square
from cyoa_agent.support.caching import owned_cache

_SAVE_SIZES = (0x2000, 0x8000)
_GAP = 8
"""Squares between two groups of maps."""
_COLOURS = bytes.fromhex("7f9c6c f1e7c4 b4d184 8fc0d8")  # Obstacle, ground, grass, water.


class Gen1Cartridge(Cartridge, AnyCartridge):
    backend = "cyoa_agent.games.gen1.backend:Gen1Backend"

    def __init__(self, data: bytes, path: Path, profile: Profile, sha1: str = "") -> None:
        """`sha1` is that of the file, if it is not the profile's original."""
        super().__init__(data, profile)
        self.path, self.sha1 = path, sha1 or profile.sha1
        self.changed_from = "" if self.sha1 == profile.sha1 else profile.sha1
        self.platform = "gbc" if profile.colour else "gb"

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        if sha1 in known_versions():
            return cls(data, path, load_profile(sha1))
        profile = profile_claimed(data)
        return cls(data, path, profile, sha1) if profile and not what_differs(data, profile) else None

    @classmethod
    def edition_of(cls, sha1: str) -> Edition | None:
        return _edition(load_profile(sha1)) if sha1 in known_versions() else None

    @property
    def edition(self) -> Edition:
        edition = _edition(self.profile)
        if self.changed_from:
            edition = replace(edition.changed(self.sha1), notice=self._notice_of_change())
        return edition.under(self.rules)

    def _notice_of_change(self) -> str:
        notice = f"This is a changed {self.profile.title}, SHA-1 {self.sha1}; its own tables are used"
        if unknown := [name for name, patch in self.changed_arithmetic.items() if patch is None]:
            return f"{notice}, but the figures may be wrong, since its code differs in {', '.join(unknown)}"
        return notice

    def with_rules(self, rules: str) -> AnyCartridge:
        if (self.rules, rules) != (ORIGINAL_RULES, FIXED_RULES) or not self.profile.fingerprint:
            return super().with_rules(rules)
        fixed = type(self)(with_fixed_rules(self), self.path, self.profile, self.sha1)
        fixed.rules = FIXED_RULES
        return fixed

    @owned_cache()
    def geography(self) -> Geography:
        """The outdoor maps joined edge to edge. Groups that do not touch are put side by side."""
        maps: dict[int, Map] = {number: self.map(number) for number in self.map_ids.values()}
        outdoors = [each for each in maps.values() if each.connections]
        origins: dict[Map, Square] = {}
        for root in outdoors or [each for each in maps.values() if each.outdoors]:
            if root not in origins:
                joined = _joined(root, maps)
                right = max((x + each.width + _GAP for each, (x, _) in origins.items()), default=0)
                shift = right - min(x for x, _ in joined.values())
                origins = {each: (x + shift, y) for each, (x, y) in joined.items()} | origins
        areas = {m.name: Area(*at, m.width, m.height, _picture(self, m)) for m, at in origins.items()}
        return Geography(areas, _doors(origins, maps))

    def names(self) -> Names:
        return self.edition.names(self.tables, self.map_ids)

    def live_state(self, emulator: Emulator) -> LiveState | None:
        return read_live_state(self, emulator)

    def build_save(self, facts: Mapping[str, Any]) -> bytes:
        return build_save(self, SaveFacts.model_validate(facts))

    def read_save(self, path: str | Path) -> bytes:
        return read_save(path, self)


def _edition(profile: Profile) -> Edition:
    return Edition(
        name=profile.name,
        title=profile.title,
        milestones=tuple(profile.milestones),
        badges=tuple(profile.badges),
        leaders=tuple(profile.bosses)[: len(profile.badges)],
        walkthrough=profile.walkthrough,
        notice=profile.notice,
        usual_turns=profile.usual_turns,
        save_sizes=_SAVE_SIZES,
    )


def _joined(root: Map, maps: dict[int, Map]) -> dict[Map, Square]:
    origins, queue = {root: (0, 0)}, [root]
    for place in queue:
        for connection in place.connections:
            if (other := maps.get(connection.map)) and other not in origins:
                (x, y), (dx, dy) = origins[place], _offset(place, other, connection)
                origins[other] = x + dx, y + dy
                queue.append(other)
    return origins


def _offset(place: Map, other: Map, connection: Connection) -> Square:
    along_x, along_y = -connection.align[0], -connection.align[1]
    return {
        Direction.UP: (along_x, -other.height),
        Direction.DOWN: (along_x, place.height),
        Direction.LEFT: (-other.width, along_y),
        Direction.RIGHT: (place.width, along_y),
    }[connection.direction]


def _doors(origins: dict[Map, Square], maps: dict[int, Map]) -> dict[str, Square]:
    doors: dict[str, Square] = {}
    queue = [(w.map, (x + w.square[0], y + w.square[1])) for m, (x, y) in origins.items() for w in m.warps]
    for number, square in queue:
        inside = maps.get(number)
        if inside and inside not in origins and inside.name not in doors:
            doors[inside.name] = square
            queue += [(warp.map, square) for warp in inside.warps]
    return doors


def _picture(cartridge: Cartridge, place: Map) -> bytes:
    """A PNG with a pixel for each square."""
    terrain = atlas_of(cartridge).terrain(place, place.blocks)
    pixels = bytearray(terrain.stride * place.height)
    for colour, squares in enumerate((terrain.land, terrain.grass, terrain.water), 1):
        for index, bit in enumerate(reversed(f"{squares:b}")):
            if bit == "1":
                pixels[index] = colour
    image = Image.frombytes("P", (terrain.stride, place.height), bytes(pixels))
    image.putpalette(_COLOURS)
    file = io.BytesIO()
    image.crop((0, 0, place.width, place.height)).save(file, "PNG", bits=2)
    return file.getvalue()
