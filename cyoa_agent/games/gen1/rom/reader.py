"""Reading a ROM's pointers, lists and text."""

from collections.abc import Iterable

from cyoa_agent.games.gen1.profile.schema import Profile

BANK = 0x4000
END = 0xFF


def offset(bank: int, address: int) -> int:
    """The file offset of an address, as seen with `bank` switched in."""
    return address if address < BANK else max(bank, 1) * BANK + address - BANK


def address_at(place: int) -> int:
    """The address by which the game's code knows a file offset."""
    return place if place < BANK else BANK + place % BANK


def chunks(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def from_bcd(digits: bytes) -> int:
    return sum((byte // 16 * 10 + byte % 16) * 100**power for power, byte in enumerate(reversed(digits)))


class Rom:
    def __init__(self, data: bytes, profile: Profile) -> None:
        self.data, self.profile = data, profile
        self.offsets, self.sizes = profile.rom, profile.sizes
        self.terminator = bytes([profile.charmap.end])
        self._characters = dict.fromkeys(range(256), " ")
        for first, characters in profile.charmap.runs.items():
            self._characters.update(enumerate(characters, first))

    def read(self, place: int | None, size: int) -> bytes:
        """A table that the cartridge lacks has no place, and reads as empty."""
        return b"" if place is None else self.data[place : place + size]

    def word(self, place: int) -> int:
        return self.data[place] | self.data[place + 1] << 8

    def follow(self, place: int) -> int:
        """Where the pointer at `place` leads, within its own bank."""
        return offset(place // BANK, self.word(place))

    def until(self, place: int | None, end: int = END) -> bytes:
        return b"" if place is None else self.data[place : self.data.index(end, place)]

    def table(self, place: int | None, size: int) -> list[bytes]:
        """The fixed-size records of a list that ends at 0xFF."""
        records = []
        while place is not None and self.data[place] != END:
            records.append(self.read(place, size))
            place += size
        return records

    def decode(self, codes: Iterable[int]) -> str:
        """The text of a row of tiles."""
        return bytes(codes).decode("latin-1").translate(self._characters)

    def string(self, codes: bytes) -> str:
        """The text up to the terminator."""
        return self.decode(codes.partition(self.terminator)[0])

    def strings(self, place: int, count: int) -> list[str]:
        return [self.decode(codes) for codes in self.read(place, BANK).split(self.terminator)[:count]]
