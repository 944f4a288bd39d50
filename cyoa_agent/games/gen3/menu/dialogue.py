"""What the game has said, and who said it."""

import re

from cyoa_agent.games.gen3.console import Gen3Dialogue
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.rom import END
from cyoa_agent.levels.backend import MENU, Dialogue, Message

_SHOWS_BRAILLE = re.compile(rb"\x78(...\x08)(?:\x6d|\xd3\1\x04....)\Z", re.DOTALL)
"""A script's `braillemessage`, and then the command that waits for a press, or the call that does."""
_DOTS = (1, 4, 2, 5, 3, 6)
"""Braille's number for the dot that each bit of a character stands for."""


def _braille(data: bytes) -> str:
    """As dots and not as letters, since reading them is the puzzle."""

    def cell(code: int) -> str:
        return chr(0x2800 + sum(1 << dot - 1 for bit, dot in enumerate(_DOTS) if code >> bit & 1))

    return "".join(cell(code) if 0 < code < 64 else " " for code in data)


class Gen3MessageLog(Dialogue):
    """Each message is whole from the frame in which it begins, so none is kept between decisions."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._messages: list[Message] = []
        self._battle_ended = False
        self.speaker = self.openings = 0
        self.addressed: int | None = None
        self.attach()

    def attach(self) -> None:
        """Start from the text printers as they are now."""
        self._printers = Gen3Dialogue(self._memory)
        self.is_printing, self.awaits_press = self._printers.is_printing, self._printers.awaits_press

    def listen(self, is_deaf: bool) -> bool:
        """Call after every frame. True if a message has begun."""
        printers = self._printers
        if not printers.listen():
            return False
        self.is_printing, self.awaits_press = printers.is_printing, printers.awaits_press
        heard, printers.heard = printers.heard, []
        for speech in () if is_deaf else heard:
            speaker = 0 if speech.in_battle else self.speaker
            after_battle = speech.in_battle and self._battle_ended
            message = Message(self._memory.map_id(), speaker, speech.text, speech.in_battle, after_battle)
            # Walking up to a signpost reads it, and then so does A.
            if speaker or speech.in_battle or self._messages[-1:] != [message]:
                self._messages.append(message)
        return bool(heard)

    def read_braille(self, *places: int) -> None:
        """Call when a script waits for a press at these places. Braille moves no printer."""
        memory = self._memory
        for place in dict.fromkeys(places):
            if found := _SHOWS_BRAILLE.search(memory.read(place - 15, 15)):
                data = memory.read(int.from_bytes(found[1], "little"), 100).partition(bytes([END]))[0]
                self._messages.append(Message(memory.map_id(), self.speaker, _braille(data), False))

    def open(self, speaker: int) -> None:
        """A script has taken the controls from the player."""
        self.speaker = speaker
        self.openings += 1
        if self.addressed is None:
            self.addressed = speaker

    def enter_menu(self, since: int = 0) -> None:
        """The last `since` messages are a menu's, as is all until the player is free to walk."""
        self.speaker = MENU
        start = max(0, len(self._messages) - since)
        self._messages[start:] = [message._replace(speaker=MENU) for message in self._messages[start:]]

    def is_open(self) -> bool:
        return self.is_printing

    def peek(self) -> list[Message]:
        return self._messages

    def take(self) -> list[Message]:
        messages, self._messages, self._battle_ended = self._messages, [], False
        return messages

    def end_battle(self) -> None:
        self._battle_ended = True

    def drop_battle(self, start: int) -> None:
        self._messages[start:] = [message for message in self._messages[start:] if not message.in_battle]
