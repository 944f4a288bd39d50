"""The art and maps.yaml as assembly, in the layouts that cyoa_agent.games.gen1.rom parses."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pictures
import yaml

WORLD = yaml.safe_load((Path(__file__).parent / "maps.yaml").read_text(encoding="utf-8"))
MAPS: dict[str, Any] = WORLD["maps"]
SQUARES = pictures.read_pictures("squares.txt")
PEOPLE = pictures.read_pictures("people.txt")
ITEMS = ["Net", "Tonic", "Brew", "Salts"]
"""In the order of src/tables.c."""

END = 0xFF
WIDTH, HEIGHT, MARGIN = 10, 8, 4
FIRST_TRAINER = 200
SAYS, RUNS, HOLDS, SELLS, HEALS = 1, 2, 3, 0xFE, 0xFF
FACINGS = ["down", "up", "left", "right"]


def _bytes(*values: int) -> str:
    return "\n".join(f".db {', '.join(map(str, values[n : n + 16]))}" for n in range(0, len(values), 16))


def _table(name: str, values: Iterable[int]) -> str:
    return f"_{name}::\n{_bytes(*values)}"


def _tile(square: str, right: int = 0, down: int = 1) -> int:
    """By default the lower-left tile, which the game uses for collisions."""
    return 128 + 4 * list(SQUARES).index(square) + 2 * right + down


def _block(rows: list[str], x: int, y: int) -> tuple[int, ...]:
    return tuple(
        _tile(WORLD["squares"][rows[y + down // 2][x + right // 2]], right % 2, down % 2)
        for down in range(4)
        for right in range(4)
    )


def _blocks(place: dict[str, Any]) -> list[tuple[int, ...]]:
    rows = place["grid"].split()
    return [_block(rows, x, y) for y in range(0, HEIGHT, 2) for x in range(0, WIDTH, 2)]


BLOCKS = list(dict.fromkeys(block for place in MAPS.values() for block in _blocks(place)))


def _warps(name: str) -> list[list[int]]:
    """A door leads to the first mat inside, and every mat leads back to it."""
    numbers = list(MAPS)
    found = [[y, x, 0, numbers.index(inside)] for x, y, inside in MAPS[name].get("doors", ())]
    for outside, place in MAPS.items():
        for index, (_, _, inside) in enumerate(place.get("doors", ())):
            if inside == name:
                mats = (x for x, square in enumerate(MAPS[name]["grid"].split()[-1]) if square == "m")
                found += [[HEIGHT - 1, x, index, numbers.index(outside)] for x in mats]
    return found


def _sprite(slot: int, person: dict[str, Any]) -> list[int]:
    x, y = person["at"]
    start = [list(PEOPLE).index(person["is"]), y + MARGIN, x + MARGIN, END]
    start.append(FACINGS.index(person.get("faces", "down")))
    trainer = person.get("trainer")
    return [*start, slot | 0x40, FIRST_TRAINER + trainer, 1] if trainer else [*start, slot]


def _script(person: dict[str, Any]) -> str:
    if "runs" in person:
        return f"{_bytes(RUNS)}\n.dw _{person['runs']}"
    if "holds" in person:
        return _bytes(HOLDS, ITEMS.index(person["holds"]) + 1)
    if "stock" in person:
        return _bytes(SELLS, len(person["stock"]), *(ITEMS.index(item) + 1 for item in person["stock"]), END)
    if "heals" in person:
        return _bytes(HEALS)
    return _bytes(SAYS, *person["says"].encode("ascii"), 0)


def _map(name: str, place: dict[str, Any]) -> Iterator[str]:
    people, signs, warps = place["people"], place.get("signs", []), _warps(name)
    edges = [
        (bit, y, place[way]) for way, bit, y in (("north", 8, HEIGHT - 1), ("south", 4, 0)) if way in place
    ]
    yield f"{name}:\n{_bytes(0 if place.get('outdoors') else 1, HEIGHT // 2, WIDTH // 2)}"
    yield f".dw {name}_blocks, {name}_texts, {name}_extras\n{_bytes(sum(bit for bit, _, _ in edges))}"
    yield from (_bytes(list(MAPS).index(beyond), *[0] * 6, y, 0, 0, 0) for _, y, beyond in edges)
    yield f".dw {name}_events\n{name}_events:\n{_bytes(0, len(warps), *(n for warp in warps for n in warp))}"
    yield _bytes(
        len(signs), *(n for text, (x, y, _) in enumerate(signs, len(people) + 1) for n in (y, x, text))
    )
    yield _bytes(len(people), *(n for slot, person in enumerate(people, 1) for n in _sprite(slot, person)))
    yield f"{name}_blocks:\n{_bytes(*map(BLOCKS.index, _blocks(place)))}"
    speakers = [*people, *({"says": words} for _, _, words in signs)]
    yield f"{name}_texts: .dw {', '.join(f'{name}_{text}' for text in range(len(speakers)))}"
    yield from (f"{name}_{text}:\n{_script(speaker)}" for text, speaker in enumerate(speakers))
    wild = place.get("wild", {"rate": 0, "slots": []})
    title = name.upper().encode().ljust(11, bytes(1))
    yield f"{name}_extras:\n{_bytes(*title, wild['rate'], len(wild['slots']))}"
    species = list(pictures.read_pictures("creatures.txt"))
    yield from (_bytes(level, species.index(kind) + 1) for level, kind in wild["slots"])


def _tilesets() -> Iterator[str]:
    """The outdoor one and the indoor one, which differ only in number."""
    special = _bytes(_tile("counter"), END, END, _tile("grass"), 0)
    header = f".db 1\n.dw _blockset, _square_tiles, _passable\n{special}"
    yield f"_tilesets::\n{header}\n{header}"
    yield _table("blockset", (tile for block in BLOCKS for tile in block))
    yield _table("passable", [*map(_tile, WORLD["passable"]), END])
    yield _table("ledges", [0, _tile("ground"), _tile("ledge"), 0x80, END])
    yield f"_door_tiles:: .db 0\n.dw _door\n.db {END}\n{_table('door', [_tile('door'), 0])}"


def _art() -> Iterator[str]:
    creatures = map(pictures.tripled, pictures.read_pictures("creatures.txt").values())
    yield _table("font", pictures.font())
    for name, drawn in ("square", SQUARES.values()), ("people", PEOPLE.values()), ("creature", creatures):
        yield _table(f"{name}_tiles", b"".join(map(pictures.tiles, drawn)))


def assembly() -> str:
    toggles = (
        (number, slot, 0)
        for number, place in enumerate(MAPS.values())
        for slot, person in enumerate(place["people"], 1)
        if person.get("leaves")
    )
    parts = [
        ".module assets\n.area _CODE",
        f"_map_pointers:: .dw {', '.join(MAPS)}",
        _table("map_banks", [1] * len(MAPS)),
        _table("toggle_table", [*(n for toggle in toggles for n in toggle), END]),
        *(part for name, place in MAPS.items() for part in _map(name, place)),
        *_tilesets(),
        *_art(),
    ]
    return "\n".join(parts) + "\n"
