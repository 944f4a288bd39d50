"""Reading numbers, pointers, lists and text from a ROM's bytes."""

from collections.abc import Iterable, Iterator

from cyoa_agent.games.gen1.profile.schema import Profile

BANK = 0x4000
END = 0xFF


def offset(bank: int, address: int) -> int:
    """The file offset of an address, as seen with `bank` switched in."""
    return address if address < BANK else max(bank, 1) * BANK + address - BANK


def from_bcd(digits: bytes) -> int:
    return sum((byte // 16 * 10 + byte % 16) * 100**power for power, byte in enumerate(reversed(digits)))


class Charmap:
    def __init__(self, profile: Profile) -> None:
        charmap = profile.charmap
        self.end = charmap.end
        self._table = dict.fromkeys(range(256), " ")
        for first, characters in charmap.runs.items():
            self._table.update(enumerate(characters, first))

    def decode(self, codes: Iterable[int]) -> str:
        """The text of a row of tiles."""
        return bytes(codes).decode("latin-1").translate(self._table)

    def string(self, codes: bytes) -> str:
        """The text up to the terminator."""
        return self.decode(codes.partition(bytes([self.end]))[0])


class Rom:
    def __init__(self, data: bytes, profile: Profile) -> None:
        self.data = data
        self.profile = profile
        self.offsets = profile.rom
        self.charmap = Charmap(profile)

    def word(self, place: int) -> int:
        return self.data[place] | self.data[place + 1] << 8

    def follow(self, place: int) -> int:
        """Where the pointer at `place` leads, within its own bank."""
        return offset(place // BANK, self.word(place))

    def until(self, place: int, end: int = END) -> bytes:
        return self.data[place : self.data.index(end, place)]

    def records(self, place: int | None, size: int) -> Iterator[bytes]:
        """The fixed-size records of a list that ends at 0xFF. A table that the cartridge lacks is empty."""
        while place is not None and self.data[place] != END:
            yield self.data[place : place + size]
            place += size

    def table(self, place: int | None, size: int) -> list[bytes]:
        return list(self.records(place, size))

    def strings(self, place: int, count: int) -> list[str]:
        found = []
        for _ in range(count):
            codes = self.until(place, self.charmap.end)
            found.append(self.charmap.decode(codes))
            place += len(codes) + 1
        return found
