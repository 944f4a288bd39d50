"""A check of the challenges on Red. It replays a run's buttons in a bare emulator, and reads only memory.

It shares nothing with the harness: the addresses and the leaders' levels are written out here.
"""

import io
from pathlib import Path

from pyboy import PyBoy

PARTY, PARTY_DATA, BOX, BAG, BADGES, MAP = 0xD163, 0xD16B, 0xDA80, 0xD31D, 0xD356, 0xD35E
IN_BATTLE, BATTLE_TYPE, ACTIVE, ACTIVE_PP, TRAINER_CLASS, POKEDEX = (
    0xD057,
    0xD05A,
    0xCC2F,
    0xD02D,
    0xD031,
    0xD74B,
)
BALLS = {1, 2, 3, 4}
LEADERS = {0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x28}
CAPS = (14, 21, 24, 29, 43, 43, 47, 50)
GIOVANNI, VIRIDIAN_GYM = 0x1D, 0x2D
CAVES = (
    (0x3B, 0x3C, 0x3D),
    (0x52, 0xE8),
    range(0x8E, 0x95),
    (0xC0, *range(0x9F, 0xA3)),
    (0xA5, 0xD6, 0xD7, 0xD8),
    (0x6C, 0xC2, 0xC6),
    (0xE2, 0xE3, 0xE4),
)
"""The floors of Mt. Moon, Rock Tunnel, the Tower, Seafoam, the Mansion, Victory Road and Cerulean Cave."""
FLOORS = {floor: floors[0] for floors in CAVES for floor in floors}
BUTTONS = dict(zip("ABESRLUD", ("a", "b", "select", "start", "right", "left", "up", "down"), strict=True))
FRAMES_BETWEEN_LOOKS = 8


class Referee:
    """`broken` names each rule that was broken. The other fields say how much there was to judge."""

    def __init__(self):
        self.broken, self.dead, self.places = set(), set(), set()
        self.catches = self.leaders = self.battles = self.blackouts = 0
        self._had_ball = self._is_first = False
        self._before = self.map = None

    def look(self, memory):
        records = [
            bytes(memory[at : at + 44]) for at in range(PARTY_DATA, PARTY_DATA + 44 * memory[PARTY], 44)
        ]
        party = [
            (each[12:14] + each[27:29], int.from_bytes(each[1:3]), each[33], each[29:33]) for each in records
        ]
        stacks = memory[BAG + 1 : BAG + 41][: 2 * memory[BAG]]
        now = {
            "battle": memory[IN_BATTLE] if memory[BATTLE_TYPE] != 1 else 0,  # 1 is the old man's lesson.
            "items": sum(n for item, n in zip(stacks[::2], stacks[1::2], strict=True) if item not in BALLS),
            "balls": sum(n for item, n in zip(stacks[::2], stacks[1::2], strict=True) if item in BALLS),
            "owned": memory[PARTY] + memory[BOX],
            "party": {who: (hp, sum(pp)) for who, hp, level, pp in party if level},
            "map": memory[MAP],
        }
        before, self._before = self._before or now, now
        self._had_ball |= bool(now["balls"])
        if now["battle"] in (1, 2) and before["battle"] == 0:
            self._begin(memory, now, [level for _, _, level, _ in party])
        if now["battle"] in (1, 2) and before["battle"] == now["battle"]:
            self._judge_battle(before, now)
        elif before["battle"] == 0 and now["party"].keys() - before["party"].keys() & self.dead:
            self.broken.add("a dead Pokémon came back to the party")
        if self._had_ball or memory[POKEDEX] & 0x20:
            self.dead |= {who for who, (hp, _) in now["party"].items() if not hp}
        if now["party"] and now["party"].keys() <= self.dead:
            self.blackouts = 1

    def _begin(self, memory, now, levels):
        self.battles += 1
        if self.blackouts:
            self.broken.add("play went on after a blackout")
        if now["battle"] == 1 and self._had_ball:
            place = FLOORS.get(now["map"], now["map"])
            self._is_first = place not in self.places
            self.places.add(place)
        trainer = memory[TRAINER_CLASS]
        if now["battle"] == 2 and (trainer in LEADERS or (trainer, now["map"]) == (GIOVANNI, VIRIDIAN_GYM)):
            self.leaders += 1
            if max(levels) > next(cap for bit, cap in enumerate(CAPS) if not memory[BADGES] >> bit & 1):
                self.broken.add("a leader was fought above the cap")

    def _judge_battle(self, before, now):
        if now["items"] < before["items"]:
            self.broken.add("an item was used in battle")
        if now["owned"] > before["owned"]:
            self.catches += 1
            if not self._is_first:
                self.broken.add("a later encounter was caught")
        for who in self.dead & now["party"].keys() & before["party"].keys():
            if now["party"][who][1] < before["party"][who][1]:
                self.broken.add("a dead Pokémon used a move")
            if now["party"][who][0] > before["party"][who][0]:
                self.broken.add("a dead Pokémon was revived in battle")


def refereed(rom, save, inputs):
    """The referee, once it has watched these buttons from power-on."""
    data = io.BytesIO(Path(rom).read_bytes())
    emulator = PyBoy(data, window="null", cgb=False, sound_emulated=False, ram_file=save and io.BytesIO(save))
    emulator.set_emulation_speed(0)
    referee, held = Referee(), set()
    for span in inputs.split():
        letters = span.rstrip("0123456789")
        for letter in held - set(letters):
            emulator.button_release(BUTTONS[letter])
        for letter in set(letters) - held:
            emulator.button_press(BUTTONS[letter])
        held, frames = set(letters), int(span[len(letters) :])
        for done in range(0, frames, FRAMES_BETWEEN_LOOKS):
            emulator.tick(min(FRAMES_BETWEEN_LOOKS, frames - done), False, False)
            if emulator.memory[PARTY] <= 6 and emulator.memory[BAG] <= 20:
                referee.look(emulator.memory)
    referee.map = emulator.memory[MAP]
    emulator.stop(save=False)
    return referee
