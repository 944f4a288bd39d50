"""Capturing dialogue: each line of the text box is read from the tile map once, before it is cleared."""

from collections.abc import Callable
from typing import Any

from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.levels.backend import MENU, Message

SCREEN_WIDTH = 20
_BOX_TOP, _LINES = 12, (14, 16)


class Gen1Dialogue:
    """Collects messages as the game prints them."""

    def __init__(self, cartridge: Cartridge, memory: Any) -> None:
        self._memory = memory
        self._ram = cartridge.profile.ram
        self._no_speaker = cartridge.profile.flags.get("no_speaker")
        self._corner = cartridge.profile.sizes.box_corner_tile
        self._decode = cartridge.charmap.decode
        self._messages: list[Message] = []
        self._past_lines: list[list[int]] = []
        self._visible_lines: list[list[int]] = []
        self._writing = False
        self._aside = self._aside_next = False
        self._heading = Message(0, 0, "", False)
        self._battle_ended = False
        self.speaker = 0
        self.addressed: int | None = None
        self.openings = 0

    def hooks(self) -> dict[str, Callable[[], None]]:
        """The handler of each `text.` role in a profile."""
        return {
            "speaker": self._on_speaker,
            "append": self._on_append,
            "aside": self._on_aside,
            "begin": self._on_begin,
            "write": self._on_write,
            "mute": self._on_mute,
            "end": self._on_end,
            "page": self._on_page,
            "scroll": self._on_scroll,
        }

    def _on_speaker(self) -> None:
        self.openings += 1
        unowned = self._no_speaker and self._memory[self._no_speaker[0]] & self._no_speaker[1]
        self.speaker = 0 if unowned else self._memory[self._ram["speaker"]]
        if self.addressed is None:
            self.addressed = self.speaker

    def _on_append(self) -> None:
        """The next message is written under the last, which stays in the box and is read again with it."""
        self._visible_lines = []

    def _on_aside(self) -> None:
        """The next message is a trainer's own words, and so no part of the battle that it ends."""
        self._aside_next = True

    def _on_begin(self) -> None:
        self._finish()
        self._aside, self._aside_next = self._aside_next, False
        self._writing = True

    def _on_write(self) -> None:
        self._writing = True

    def _on_mute(self) -> None:
        self._writing = False

    def _on_end(self) -> None:
        memory, tiles = self._memory, self._ram["tile_map"]
        if self._writing and self.is_open():
            starts = (tiles + row * SCREEN_WIDTH + 1 for row in _LINES)
            self._visible_lines = [memory[start : start + SCREEN_WIDTH - 2] for start in starts]
            in_battle = bool(memory[self._ram["in_battle"]])
            speaker = 0 if in_battle else self.speaker
            self._heading = Message(memory[self._ram["map"]], speaker, "", in_battle and not self._aside)

    def _on_page(self) -> None:
        self._on_end()
        self._past_lines += self._visible_lines
        self._visible_lines = []

    def _on_scroll(self) -> None:
        self._on_end()
        self._past_lines += self._visible_lines[:1]
        self._visible_lines = self._visible_lines[1:]

    def is_open(self) -> bool:
        return bool(self._memory[self._ram["tile_map"] + _BOX_TOP * SCREEN_WIDTH] == self._corner)

    def _finish(self) -> None:
        lines = (" ".join(self._decode(line).split()) for line in self._past_lines + self._visible_lines)
        text = "".join(line if _is_split(line) else f"{line} " for line in lines if line).rstrip()
        if text:
            after_battle = self._battle_ended and self._heading.in_battle
            self._messages.append(self._heading._replace(text=text, after_battle=after_battle))
        self._past_lines = []
        self._visible_lines = []
        self._writing = False

    def end_battle(self) -> None:
        self._finish()
        self._battle_ended = True

    def enter_menu(self, with_last: bool = False) -> None:
        """What is printed from now on is a menu's, until someone speaks or the player is free to walk."""
        self.speaker = MENU
        if with_last and self.peek():
            self._messages[-1] = self._messages[-1]._replace(speaker=MENU)

    def peek(self) -> list[Message]:
        self._finish()
        return self._messages

    def take(self) -> list[Message]:
        self._finish()
        return self.take_finished()

    def drop_battle(self, start: int) -> None:
        self._messages[start:] = [message for message in self.peek()[start:] if not message.in_battle]

    def take_finished(self) -> list[Message]:
        """The messages before the one that is being printed."""
        messages, self._messages = self._messages, []
        self._battle_ended = False
        return messages

    def to_data(self) -> list[Any]:
        """The message that is being printed, as JSON for `restore`."""
        return [
            list(self._past_lines),
            list(self._visible_lines),
            self._writing,
            list(self._heading[:4]),
            self._aside,
        ]

    def restore(self, data: list[Any]) -> None:
        past_lines, visible_lines, self._writing, heading, self._aside = data
        self._past_lines = list(past_lines)
        self._visible_lines = list(visible_lines)
        self._heading = Message(*heading)


def _is_split(line: str) -> bool:
    """Whether the line ends in the middle of a word."""
    return line.endswith("-") and line[-2:-1].isalpha()
