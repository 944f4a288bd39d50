"""Whether a Red, Blue or Yellow can be finished, by walking its ROM's own maps a square at a time.

It shares no code or logic with `--shuffle`. What only scripts know is written here from the disassembly.

Its player is careless: it gets one thing at a time in a random order, goes down every one-way path, and
lets the S.S. Anne sail with all her items. It counts on no gift that a full bag would lose. It wins every
battle, and takes a puzzle of boulders or bins to be solved.
"""

import re
from functools import cache
from random import Random

from tests.support.kanto_ground import OVERWORLD, PLATEAU, WAYS, Ground, Rom

BADGES = ["Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth"]
ITEMS = {
    0x06: "Bicycle", 0x2B: "SecretKey", 0x2D: "Voucher", 0x30: "CardKey", 0x3F: "Ticket", 0x40: "Teeth",
    0x48: "Scope", 0x49: "Flute", 0x4A: "LiftKey", 0x4D: "GoodRod", 0xC4: "HM01", 0xC6: "HM03", 0xC7: "HM04",
}  # fmt: skip
MOVES = {"Cut": ("HM01", "Cascade", 50), "Surf": ("HM03", "Soul", 52), "Strength": ("HM04", "Rainbow", 53)}
"""Each one's machine, badge, and bit among those that a species can learn."""
TRAINERS = {
    (34, 1): "Boulder", (35, 1): "Cascade", (36, 1): "Thunder", (37, 1): "Rainbow", (38, 1): "Soul",
    (40, 1): "Marsh", (39, 1): "Volcano", (29, 3): "Earth", (29, 2): "Silph", (30, 5): "Trashed",
    (44, 1): "League",
}  # fmt: skip
"""What beating one gives, by class and team."""
GIFTS = {
    0x05: (39, 2, 3, "Pokedex"), 0xF2: (1, 6, 23, ""), 0x1F: (52, 15, 2, ""), 0x3F: (88, 4, 4, ""),
    0xE4: (3, 30, 8, ""), 0x2D: (90, 3, 1, "Chairman"), 0x06: (66, 6, 2, "Voucher"), 0xC4: (101, 4, 2, ""),
    0x4C: (163, 2, 4, ""), 0x4D: (164, 5, 3, ""), 0x4E: (189, 2, 4, ""), 0xEF: (195, 3, 4, ""),
    0xC5: (188, 2, 3, ""), 0x49: (149, 3, 1, "Fuji"), 0xF1: (6, 22, 16, ""), 0xDA: (124, 16, 5, ""),
    0x45: (138, 0, 1, ""), 0xE5: (183, 5, 3, ""), 0xEC: (207, 10, 1, ""), 0x01: (235, 7, 5, "Silph"),
    0xC6: (222, 3, 3, ""), 0xC7: (155, 2, 3, "Teeth"), 0xEB: (169, 7, 2, ""),
}  # fmt: skip
"""By the item that the original gives: the giver's map, x and y, and what they ask."""
PRIZES = dict(zip([0xEA, 0xD3, 0xE0, 0xDD, 0xCE, 0xF6, 0xEE, 0xE3], BADGES, strict=True))
EVENTS = [
    (42, 0, 5, "", "Parcel"), (40, 5, 2, "Parcel", "Pokedex"), (88, 4, 4, "", "Trashed"),
    (126, 10, 1, "", "Drink"), (148, 10, 3, "", "Fuji"),
]  # fmt: skip
"""A map, x and y, what it takes, and what it gives."""
TOLLS = {
    1: {(18, 9): "Pokedex", (19, 9): "Pokedex", (32, 8): "GymDoor"},
    2: dict.fromkeys([(35, 17), (36, 17), (37, 18), (37, 19)], "Boulder"),
    5: {(18, 30): "Ticket"},
    8: {(18, 4): "SecretKey"},
    10: {(7, 6): "Silph", (34, 4): "Silph", (13, 12): "Silph", (18, 22): "SilphDoor"},
    23: {(10, 62): "Flute"},
    27: {(26, 10): "Flute"},
    34: {(x, y): BADGES[7 - n] for n, y in enumerate([35, 56, 85, 96, 105, 119, 136]) for x in range(20)},
    70: {(3, 3): "Drink", (4, 3): "Drink"},
    73: {(3, 2): "Drink", (4, 2): "Drink"},
    76: {(3, 3): "Drink", (3, 4): "Drink"},
    79: {(2, 3): "Drink", (2, 4): "Drink"},
    147: {(10, 16): "Scope"},
    186: {(4, y): "Bicycle" for y in range(7, 11)},
    190: {(4, y): "Bicycle" for y in range(3, 7)},
    193: {(4, 2): "Boulder", (5, 2): "Boulder"},
}
GUARDS = {(3, 10): None, (3, 11): "Trashed"}
"""By map and sprite, what it takes to get past."""
CARD_DOORS = {
    207: [(2, 2), (2, 5)], 208: [(4, 4), (8, 4)], 209: [(2, 6), (6, 4)], 210: [(3, 2), (3, 6), (7, 5)],
    211: [(2, 6)], 212: [(5, 3), (10, 2), (10, 6)], 213: [(3, 4)], 233: [(1, 4), (9, 2), (9, 5), (5, 6)],
    234: [(5, 4)], 235: [(3, 6)],
}  # fmt: skip
"""In blocks, as are the next two."""
OPENED = {
    92: {(2, 2): 0x05}, 108: {(4, 6): 0x1D}, 194: {(3, 4): 0x15, (11, 7): 0x1D}, 198: {(3, 5): 0x1D},
    135: {(8, 2): 0x43}, 199: {(12, 8): 0x0E}, 202: {(12, 5): 0x0E},
}  # fmt: skip
MANSION_GATES = {
    165: {(12, 6): (0x0E, 0x2D), (8, 3): (0x2D, 0x0E), (10, 8): (0x2D, 0x0E), (13, 13): (0x2D, 0x0E)},
    214: {(4, 2): (0x0E, 0x5F), (9, 4): (0x54, 0x0E), (3, 11): (0x5F, 0x0E)},
    215: {(7, 2): (0x0E, 0x5F), (7, 5): (0x5F, 0x0E)},
    216: {(13, 8): (0x0E, 0x2D), (6, 11): (0x0E, 0x5F), (4, 3): (0x5F, 0x0E), (8, 8): (0x54, 0x0E)},
}
"""Each block with the switch off, and with it on."""
STATUES = {165: [(2, 6)], 214: [(2, 12)], 215: [(10, 6)], 216: [(20, 4), (18, 26)]}
HOLES = {215: {(16, 14): (165, 16, 14), (17, 14): (165, 16, 14), (19, 14): (214, 18, 14)}}
ELEVATORS = {127: ("", range(122, 126)), 236: ("", [181, *range(207, 214), 233, 234, 235])}
ELEVATORS[203] = "LiftKey", [199, 200, 202]
SETS_LAST_MAP = {46: 13, 85: 22, 71: 16, 74: 17, 77: 18, 80: 19}
LEAGUE_GATE, CINNABAR, TOWER_TOP, NURSE, LAST_MAP = 193, 8, 148, 0x29, 0xFF
SHIP, SEAFOAM_DEPTHS, LEAGUE = range(95, 105), (161, 162), 245
NO_CATCHING = [*range(142, 149), *range(217, 221)]
"""The Tower's ghosts, and the Safari Zone, where a catch may take more fees than one has."""
BEDROOM = 38, (3, 6), 0, False


class Unfinishable(Exception):
    pass


@cache
def _ground(original, place, switch):
    """Tilesets are read from the original. The blocks are the ones of the ROM under test."""
    blocks, number = bytearray(place.blocks), place.number
    gates = {at: both[switch] for at, both in MANSION_GATES.get(number, {}).items()}
    for (x, y), block in (OPENED.get(number, {}) | gates).items():
        blocks[y * place.columns + x] = block
    doors = [(2 * x + n % 2, 2 * y + n // 2) for x, y in CARD_DOORS.get(number, ()) for n in range(4)]
    tolls = TOLLS.get(number, {}) | dict.fromkeys(doors, "CardKey")
    tolls |= {at: GUARDS[number, n] for n, at in enumerate(place.sprites, 1) if (number, n) in GUARDS}
    return Ground(Rom(original), place._replace(blocks=bytes(blocks)), tolls, HOLES.get(number, ()))


@cache
def _crossings(near, far, way, align):
    """From a zone of one map, the squares of the next that a step over the edge lands on."""
    (dx, dy), found = WAYS[way], {}
    for x, y in (square for square in near.toll if (square[0] + dx, square[1] + dy) not in near.tile):
        landing = (align[0], (y + align[1]) % 256) if dx else ((x + align[0]) % 256, align[1])
        if landing in far.toll:
            found.setdefault(near.zone[x, y], {})[far.zone[landing]] = far.toll[landing]
    return found


@cache
def _wild_zones(ground):
    is_cave = ground.place.tileset not in (OVERWORLD, PLATEAU) and ground.grass == 0xFF
    return {ground.zone[at] for at in ground.toll if is_cave or ground.tile[at] == ground.grass}


@cache
def _operands(original):
    """Where the original's scripts hold each gift, and the two maps of Mr. Fuji's warp."""
    call = re.escape(b"\xcd" + Rom(original).at["GiveItem"].to_bytes(2, "little"))
    gifts = {found[1][0]: found.start(1) for found in re.finditer(b"\x01\x01(.)" + call, original, re.DOTALL)}
    escort = re.search(b"\x3e(\x95)\xe0.\x3e\x01\xea..\x3e(\x04)\xea", original, re.DOTALL)
    seventh = re.search(b"\xfa..(\xfe\x7f)\x20.\x21", original, re.DOTALL)
    chairman = re.search(b"\xcb\x4f(\xc0)\x06\x06\xcd", original)
    return gifts, (escort.start(1), escort.start(2)), seventh.start(1), chairman and chairman.start(1)


class Solver:
    """A node is a map, a zone of it, the last outdoor map, and whether the Mansion's switch is on."""

    def __init__(self, data, original):
        self.rom, self.original = Rom(data), original
        self.gifts, self.escort, seventh, chairman = _operands(original)
        self.door_takes_eight = data[seventh : seventh + 2] == b"\x3c\x87"
        self.chairman_looks = chairman and data[chairman] == 0xC0
        self.vanishing = {(row[0], row[1]) for row in self.rom.rows(self.rom.at["ToggleableObjectStates"], 3)}
        self.read_map = cache(lambda number: self.rom.read_map(number, self.vanishing))
        self.ground = cache(lambda n, on: _ground(original, self.read_map(n)[0], on and n in MANSION_GATES))
        self.finds_on = cache(lambda number, switch: [*self._finds(number, self.ground(number, switch))])
        self.nodes = [self._node(*BEDROOM)]
        numbers, self.links, self.back, self.finds = {self.nodes[0]: 0}, [], {}, []
        for n, node in enumerate(self.nodes):
            self.links.append([])
            for there, toll in self._links(*node):
                if numbers.setdefault(there, len(numbers)) == len(self.nodes):
                    self.nodes.append(there)
                self.links[n].append((numbers[there], needs := frozenset(toll.split())))
                self.back.setdefault(numbers[there], []).append((n, needs))
            self.finds += [(n, *find) for zones, *find in self.finds_on(*node[::3]) if node[1] in zones]

    def _node(self, number, square, last, switch):
        switch = switch and number != CINNABAR
        ground = self.ground(number, switch)
        if square not in ground.zone:
            raise Unfinishable(f"a warp sets the player down in a wall, at {square} of map {number}")
        is_outdoors = ground.place.tileset in (OVERWORLD, PLATEAU)
        return number, ground.zone[square], number if is_outdoors else SETS_LAST_MAP.get(number, last), switch

    def _warp(self, to, index, last, switch):
        squares = self.read_map(to)[0].warps
        if index >= len(squares):
            raise Unfinishable(f"a door leads to warp {index} of map {to}, which has no such warp")
        return self._node(to, squares[index], last, switch)

    def _links(self, number, zone, last, switch):
        ground, (place, _, warps, edges) = self.ground(number, switch), self.read_map(number)

        def taken(square):
            if square in HOLES.get(number, ()):
                below, x, y = HOLES[number][square]
                yield self._node(below, (x, y), last, switch), ""
                return
            to, index = warps[place.warps.index(square)]
            outside = (34 if square[1] < 4 else 33) if number == LEAGUE_GATE else last
            if number in ELEVATORS:
                for floor in ELEVATORS[number][1]:
                    doors = [n for n, (into, _) in enumerate(self.read_map(floor)[2]) if into == number]
                    yield self._warp(floor, doors[0], last, switch), ""
            elif to not in SEAFOAM_DEPTHS and number != LEAGUE:
                key = ELEVATORS[to][0] if to in ELEVATORS else ""
                yield self._warp(outside if to == LAST_MAP else to, index, last, switch), key

        for square, toll in ground.steps.get(zone, {}).items():
            ends = taken(square) if square in ground.at_once else [((number, square, last, switch), "")]
            yield from ((node, f"{toll} {more}") for node, more in ends)
        for square in ground.on_request:
            yield from taken(square) if ground.zone[square] == zone else ()
        for way, (to, *align) in edges.items():
            landings = _crossings(ground, self.ground(to, False), way, tuple(align)).get(zone, {})
            yield from ((self._node(to, at, last, switch), toll) for at, toll in landings.items())
        for square in STATUES.get(number, ()):
            if ground.zone[square] == zone:
                yield self._node(number, square, last, not switch), ""
        if number == TOWER_TOP and zone in ground.beside((10, 3)):
            house, outside = (self.rom.data[at] for at in self.escort)
            yield self._warp(house, 1, outside, switch), "Fuji"

    def _finds(self, number, ground):
        """The zones from which something is had, what that takes, and what it gives."""
        data = self.rom.data
        for sprite in self.read_map(number)[1]:
            gives = None
            if len(sprite.contents) == 1 and number not in SHIP:
                gives = ITEMS.get(sprite.contents[0])
            elif len(sprite.contents) == 2:
                gives = TRAINERS.get((sprite.contents[0] - 200, sprite.contents[1]))
            elif sprite.picture == NURSE and ground.place.tileset in (2, 6):
                gives = "Nurse"
            if gives:
                yield ground.beside(sprite.square), "", gives
        gifts = ((*giver, ITEMS.get(data[self.gifts[item]])) for item, giver in GIFTS.items())
        for on, x, y, takes, gives in (*EVENTS, *gifts):
            if on == number and gives:
                yield ground.beside((x, y)), takes, gives
        table = self.rom.pointer(self.rom.at["WildDataPointers"] + 2 * number)
        if data[table] and number not in NO_CATCHING:
            yield from (
                (_wild_zones(ground), "", user) for user in self._users(data[table + 2 : table + 18 : 2])
            )
        if number == 0:  # Pallet Town's shore.
            rod = self.rom.at["GoodRodMons"]
            yield from (
                ({*ground.zone.values()}, "GoodRod", u) for u in self._users(data[rod + 1 : rod + 4 : 2])
            )

    def _users(self, wild):
        data, at = self.rom.data, self.rom.at
        records = [at["BaseStats"] + 28 * (data[at["PokedexOrder"] + species - 1] - 1) for species in wild]
        for move, (_, _, bit) in MOVES.items():
            if any(data[record + 20 + bit // 8] >> bit % 8 & 1 for record in records):
                yield f"{move}User"

    def _with_consequences(self, had):
        had = set(had) - {"Chairman"}
        had |= {ITEMS.get(self.rom.data[self.gifts[item]], "") for item, by in PRIZES.items() if by in had}
        had |= {move for move, (hm, badge, _) in MOVES.items() if {hm, badge, f"{move}User"} <= had}
        if had >= {*BADGES[:7]} and (self.door_takes_eight or "Earth" not in had):
            had.add("GymDoor")
        if had & {"Fuji", "Silph"}:
            had.add("SilphDoor")
        if not (self.chairman_looks and had & {"Bicycle", "Voucher"}):
            had.add("Chairman")
        return frozenset(had - {""})

    @staticmethod
    def _reach(links, start, had):
        reached, queue = {start}, [start]
        for node in queue:
            for there, needs in links(node):
                if there not in reached and needs <= had:
                    reached.add(there)
                    queue.append(there)
        return reached

    def solve(self, seed=0):
        """Raises `Unfinishable`, with the reason, unless the player gets to the League."""
        homes = {row[0] for row in self.rom.rows(self.rom.at["FlyWarpDataPtr"], 4)[:13]}
        for node, _, gives in self.finds:
            if gives == "Nurse" and (last := self.nodes[node][2]) not in homes:
                raise Unfinishable(f"a blackout would lead to map {last}, which has no place to land")
        self._play(0, self._with_consequences({"Nurse"}), Random(seed), set())

    def _play(self, here, had, dice, played):
        while True:
            reached = self._reach(self.links.__getitem__, here, had)
            if (state := (frozenset(reached), had)) in played:
                return
            played.add(state)
            offers = {
                gives: node
                for node, takes, gives in self.finds
                if node in reached and gives not in had and (not takes or takes in had)
            }
            if "League" in offers:
                return
            if not offers:
                raise Unfinishable(f"stuck on map {self.nodes[here][0]} with {', '.join(sorted(had))}")
            no_return = reached - self._reach(lambda node: self.back.get(node, ()), here, had)
            while no_return:
                self._play(trap := min(no_return), had, dice, played)
                no_return -= self._reach(self.links.__getitem__, trap, had)
            gives = dice.choice(sorted(offers))
            here, had = offers[gives], self._with_consequences(had | {gives})
