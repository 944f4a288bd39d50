"""Kanto's ground, warps and objects, read from a ROM's bytes for `shuffle_solver`.

It imports nothing from the product. It takes only the addresses of the game's tables from the profiles'
generated files. Map numbers and coordinates are those of the disassembly's scripts.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import networkx as nx

PROFILES = Path(__file__).parents[2] / "cyoa_agent/games/gen1/profile/data"
SYMBOL_FILES = {b"RED": "red_blue/red.json", b"BLU": "red_blue/blue.json", b"YEL": "yellow/yellow.json"}
WAYS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}
OVERWORLD, GYM, SHIP_PORT, PLATEAU = 0, 7, 14, 23
TREES = {OVERWORLD: 0x3D, GYM: 0x50}
SPINNERS = {
    200: "RocketHideout2ArrowTilePlayerMovement",
    201: "RocketHideout3ArrowTilePlayerMovement",
    45: "ViridianGymArrowTilePlayerMovement",
}


@cache
def symbols_of(version):
    return json.loads((PROFILES / SYMBOL_FILES[version]).read_text())["symbols"]


class Sprite(NamedTuple):
    picture: int
    square: tuple
    walks: bool
    can_vanish: bool
    contents: bytes


class Place(NamedTuple):
    """All that decides where one can walk on a map. Where its warps lead is not in it."""

    number: int
    tileset: int
    columns: int
    blocks: bytes
    warps: tuple
    walls: frozenset
    sprites: tuple


class Rom:
    def __init__(self, data):
        self.data, self.version = data, data[0x13C:0x13F]
        self.at = symbols_of(self.version)

    def pointer(self, at, bank=None):
        address = self.data[at] | self.data[at + 1] << 8
        return address if address < 0x4000 else (bank or at // 0x4000 or 1) * 0x4000 + address - 0x4000

    def rows(self, at, size, end=0xFF):
        found = []
        while self.data[at] != end:
            found.append(self.data[at : at + size])
            at += size
        return found

    def tiles(self, at, end=0xFF):
        return {row[0] for row in self.rows(at, 1, end)}

    def read_map(self, number, vanishing):
        """Its `Place`, its sprites, where each warp leads, and its neighbours by direction."""
        data, bank = self.data, self.data[self.at["MapHeaderBanks"] + number]
        at = self.pointer(self.at["MapHeaderPointers"] + 2 * number, bank)
        tileset, height, width = data[at : at + 3]
        blocks, sides, at, edges = self.pointer(at + 3, bank), data[at + 9], at + 10, {}
        for way, bit in (("up", 8), ("down", 4), ("left", 2), ("right", 1)):
            if sides & bit:
                edges[way], at = (data[at], data[at + 8], data[at + 7]), at + 11
        at = self.pointer(at, bank) + 1
        warps = [data[at + 1 + 4 * n : at + 5 + 4 * n] for n in range(data[at])]
        at += 1 + 4 * data[at]
        at += 1 + 3 * data[at]
        count, at, sprites = data[at], at + 1, []
        for slot in range(1, count + 1):
            picture, y, x, movement, _, text = data[at : at + 6]
            size = 2 if text & 0x40 else 1 if text & 0x80 else 0
            contents, at = data[at + 6 : at + 6 + size], at + 6 + size
            sprites.append(
                Sprite(picture, (x - 4, y - 4), movement == 0xFE, (number, slot) in vanishing, contents)
            )
        boulder = 0x49 if self.version == b"YEL" else 0x3F
        walls = {s.square: s.picture == boulder for s in sprites if s.picture == boulder or not any(s[2:4])}
        squares = tuple((x, y) for y, x, _, _ in warps)
        ground, standing = data[blocks : blocks + width * height], tuple(each.square for each in sprites)
        place = Place(number, tileset, width, ground, squares, frozenset(walls.items()), standing)
        return place, sprites, [(to, index) for _, _, index, to in warps], edges


class Ground:
    """A map, split into zones within which every square leads to every other with nothing needed."""

    def __init__(self, rom, place, tolls, holes):
        """`tolls` has what it takes to step on a square, or None for never."""
        self.place, data, number = place, rom.data, place.tileset
        header = rom.at["Tilesets"] + 12 * number
        patterns = rom.pointer(header + 1, data[header])
        self.tile = {
            (x, y): data[patterns + 16 * block + 8 * (y % 2) + 4 + 2 * (x % 2)]
            for n, block in enumerate(place.blocks)
            for y in (n // place.columns * 2, n // place.columns * 2 + 1)
            for x in (n % place.columns * 2, n % place.columns * 2 + 1)
        }
        self.counters, self.grass = data[header + 7 : header + 10], data[header + 10]
        land = rom.tiles(rom.pointer(header + 5, 1))
        water = {0x14, 0x48, 0x32 * (number != SHIP_PORT)} - land - {0}
        self.water = water if number in rom.tiles(rom.at["WaterTilesets"]) else set()
        kinds = dict.fromkeys(land, "") | dict.fromkeys(self.water, "Surf") | {TREES.get(number): "Cut"}
        self.toll = {square: kinds[tile] for square, tile in self.tile.items() if tile in kinds}
        walls = {square: "Strength" if is_boulder else None for square, is_boulder in place.walls}
        for square, toll in (walls | tolls).items():
            if square in self.toll and toll is None:
                del self.toll[square]
            elif square in self.toll:
                self.toll[square] = f"{self.toll[square]} {toll}".strip()
        self._read_warps(rom)
        self.at_once |= set(holes)
        steps = [*self._steps(rom)]
        free = nx.DiGraph((a, b) for a, b in steps if self.toll[a] == self.toll[b] and b not in self.at_once)
        free.add_nodes_from(self.toll)
        self.zone = {square: min(zone) for zone in nx.strongly_connected_components(free) for square in zone}
        self.steps = {}
        """By zone, the squares outside it that are one step away."""
        for here, there in steps:
            if self.zone[here] != self.zone[there]:
                onto = self.zone[there]
                self.steps.setdefault(self.zone[here], {})[onto] = self.toll[there]

    def _read_warps(self, rom):
        """A warp on a door or on stairs is taken `at_once`. Another needs a carpet or the edge ahead."""
        number = self.place.tileset
        stairs = rom.tiles(rom.pointer(rom.at["WarpTileIDPointers"] + 2 * number))
        table = rom.at["DoorTileIDPointers"]
        for n, row in enumerate(rom.rows(table, 3)):
            stairs |= rom.tiles(rom.pointer(table + 3 * n + 1), 0) if row[0] == number else set()
        carpets = [rom.tiles(rom.pointer(rom.at["WarpTileListPointers"] + 2 * n)) for n in range(4)]
        standable = [square for square in self.place.warps if square in self.toll]
        self.at_once = {square for square in standable if self.tile[square] in stairs}
        self.on_request = {
            (x, y)
            for x, y in standable
            for (dx, dy), carpet in zip(WAYS.values(), carpets, strict=True)
            if self.tile.get((x + dx, y + dy), min(carpet)) in carpet
        } - self.at_once

    def _steps(self, rom):
        def pairs(table):
            rows = [row for row in rom.rows(rom.at[table], 3) if row[0] == self.place.tileset]
            return {frozenset(row[1:]) for row in rows}

        cliffs, banks = pairs("TilePairCollisionsLand"), pairs("TilePairCollisionsWater")
        ledges = rom.rows(rom.at["LedgeTiles"], 4) if self.place.tileset == OVERWORLD else []
        jumps, slides = {(row[0] // 4, row[1], row[2]) for row in ledges}, dict(self._slides(rom))
        for x, y in self.toll:
            if (x, y) in slides:
                yield (x, y), slides[x, y]
                continue
            for facing, (dx, dy) in enumerate(WAYS.values()):
                ahead = x + dx, y + dy
                tiles = self.tile[x, y], self.tile.get(ahead)
                if (facing, *tiles) in jumps:
                    ahead = x + 2 * dx, y + 2 * dy
                if ahead in self.toll and frozenset(tiles) not in (
                    banks if self.water & {*tiles} else cliffs
                ):
                    yield (x, y), ahead

    def _slides(self, rom):
        table = rom.at.get(SPINNERS.get(self.place.number))
        for n, (y, x, _, _) in enumerate(rom.rows(table, 4) if table else ()):
            end = x, y
            for button, count in rom.rows(rom.pointer(table + 4 * n + 2), 2):
                dx, dy = [*WAYS.values()][[0x80, 0x40, 0x20, 0x10].index(button)]
                end = end[0] + dx * count, end[1] + dy * count
            yield (x, y), end

    def beside(self, square):
        """The zones from which one can speak to whoever stands on a square, across a counter too."""
        (x, y), found = square, set()
        for dx, dy in WAYS.values():
            reach = 2 if self.tile.get((x + dx, y + dy), -1) in [*self.counters] else 1
            found.add(self.zone.get((x + dx * reach, y + dy * reach)))
        return found - {None} - self.at_once
