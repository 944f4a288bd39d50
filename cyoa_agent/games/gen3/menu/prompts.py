"""The buttons for the game's questions: names, new moves, evolutions, trades and prizes."""

import re

from cyoa_agent.emulator.inputs import DOWN, LEFT, RIGHT, SELECT, START, A
from cyoa_agent.games.gen3.menu.cursors import Cursors
from cyoa_agent.games.gen3.menu.entries import text_at
from cyoa_agent.levels.backend import Offer, Screen, Topic
from cyoa_agent.levels.pokemon import ItemKind, Move, Species, Tables
from cyoa_agent.support.names import camel

_KEYBOARD = (
    ("01234", "56789", "!?♂♀/-"),
    ("ABCDEF .", "GHIJKL ,", "MNOPQRS", "TUVWXYZ"),
    ("abcdef .", "ghijkl ,", "mnopqrs", "tuvwxyz"),
)
"""Its pages, which Select turns."""
_TYPED, _PAGE, _CURSOR_SPRITE = 0x1800, 0x1E22, 0x1E23
_SPRITE_SIZE, _SPRITE_DATA = 0x44, 0x2E
_GAINING_EXPERIENCE = 0x10
_TRADE_SIZE = 60
_PRICED = re.compile(r"(TM\d\d|\D+?) ?₽?([\d,]+)")


def offers_in(entries: list[str], tables: Tables) -> list[Offer]:
    """Each entry but the last is a name and a price."""
    offers = []
    for words, price in (found.groups() for entry in entries if (found := _PRICED.match(entry))):
        name = words if words in tables.items_by_name else camel(words)
        offers.append(Offer(name, int(price.replace(",", "")), tables.items_by_name.get(name)))
    return offers


class PromptControls(Cursors):
    def _evolution(self, index: int) -> int | None:
        task = self.waits.task("Task_EvolutionScene")
        return None if task is None else self.waits.data(task, index)

    def _is_in_party(self) -> bool:
        return self.console.screen == self.symbols["CB2_UpdatePartyMenu"]

    def learner(self) -> int:
        if self._is_in_party():
            return self.byte("gPartyMenu", 9)
        evolving = self._evolution(10)
        return (
            self.state.number(self.behind("gBattleStruct", _GAINING_EXPERIENCE))
            if evolving is None
            else evolving
        )

    def move_to_learn(self) -> Move:
        at = self.symbols["gPartyMenu"] + 14 if self._is_in_party() else self.symbols["gMoveToLearn"]
        return self.tables.moves[self.state.number(at, 2)]

    def forget(self, move: int) -> None:
        self.answer(yes=True)
        self.pick_at(Screen.FORGET, move)

    def evolving_into(self) -> Species:
        return self.tables.species[self._evolution(2) or 0]

    def is_evolution_forced(self) -> bool:
        return False

    def named_species(self) -> Species:
        """A gift may be in the party or in a box, but the question names it."""
        if self.state.in_battle():
            return self.state.foe_party()[0].species
        name = camel(text_at(self.state, self.symbols["gStringVar1"]))
        return next(species for species in self.tables.species.values() if species.name == name)

    def is_naming_person(self) -> bool:
        return self.console.wait.topic in (Topic.PLAYER, Topic.RIVAL)

    def type_name(self, name: str) -> str:
        if not self.at(Screen.KEYBOARD):
            self.pick(0)
        self.expect(Screen.KEYBOARD)
        for character in name:
            self._type(character)
        typed = text_at(self.state, self.behind("sNamingScreen", _TYPED))
        self.press(START)
        self.press(A)
        return name if typed.split() == name.split() else typed  # Text is read with single spaces.

    def _type(self, key: str) -> None:
        state = self.state
        for _ in _KEYBOARD:
            page = _KEYBOARD[state.number(self.behind("sNamingScreen", _PAGE))]
            if key in "".join(page):
                break
            self.press(SELECT)
        row, column = next((row, line.index(key)) for row, line in enumerate(page) if key in line)
        sprite = state.number(self.behind("sNamingScreen", _CURSOR_SPRITE))
        cursor = self.symbols["gSprites"] + _SPRITE_SIZE * sprite + _SPRITE_DATA
        self.steer(lambda: state.number(cursor), column, LEFT, RIGHT)
        self.steer(lambda: state.number(cursor + 2), row)
        self.press(A)

    def topics(self) -> list[str]:
        return self.entries()[:-1]

    def read_topic(self, index: int) -> None:
        self.pick(index)

    def wanted_items(self) -> list[ItemKind]:
        return [self.tables.items_by_name[camel(entry)] for entry in self.entries()[:-1]]

    def trade(self) -> tuple[Species, Species]:
        record = self.symbols["sInGameTrades"] + _TRADE_SIZE * self.byte("gSpecialVar_0x8008")
        gives, wants = self.state.unpack("12xH42xH", record)
        return self.tables.species[wants], self.tables.species[gives]

    def spin(self, bet: int) -> None:
        """The reels start at the third coin or the last, and are stopped with no attempt at timing."""
        for _ in range(bet):
            self.press(DOWN)
        while self.at(Screen.WHEELS):
            self.press(A)

    def offers(self) -> list[Offer]:
        return offers_in(self.entries(), self.tables)
