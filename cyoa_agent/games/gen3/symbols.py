"""Write each edition's addresses, from disassemblies that are already built.

python -m cyoa_agent.games.gen3.symbols pokefirered pokeemerald

A symbol is kept if this package names it: as "gMain" in Python, or as $gMain in a data file. A static name
that several source files use is written with its file, as menu.sMenu. So are kept the numbers in
include/constants, such as FLAG_BADGE01_GET.
"""

import hashlib
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cyoa_agent.games.gen3.profile import SYMBOL_FILES, known_editions
from cyoa_agent.support.errors import UserError

_SECTION, _SYMBOL = struct.Struct("<4xI8xIII12x"), struct.Struct("<II4xBxH")
_SYMBOL_TABLE, _FUNCTION, _FILE = 2, 2, 4
_NAME = r"[A-Za-z_]\w*(?:\.\w+)?"


def names_in_use() -> set[str]:
    package, names = Path(__file__).parent, set()
    for files, pattern in (("*.py", rf"""["']({_NAME})(?=["'])"""), ("*.yaml", rf"\$({_NAME})")):
        for path in set(package.rglob(files)) - {Path(__file__)}:
            names.update(re.findall(pattern, path.read_text("utf-8")))
    return names


def read_elf(elf: bytes) -> Iterator[tuple[str, str, int]]:
    """Each symbol's source file, name and address. A routine's lacks the bit that marks Thumb code."""
    start, count = struct.unpack_from("<32xI12xH", elf)
    sections = list(_SECTION.iter_unpack(elf[start : start + count * _SECTION.size]))
    _, table, size, link = next(section for section in sections if section[0] == _SYMBOL_TABLE)
    strings, file = sections[link][1], ""
    for at, value, info, section in _SYMBOL.iter_unpack(elf[table : table + size]):
        name = elf[strings + at : elf.index(0, strings + at)].decode()
        if info == _FILE:
            file = name.partition(".")[0]
        elif section:
            yield "" if info >> 4 else file, name, value & ~1 if info & 15 == _FUNCTION else value


def read_constants(headers: str, names: set[str]) -> dict[str, int]:
    """Those of the names that are defined as a number, or as a sum of numbers and other such names."""
    defined = dict(re.findall(r"^#define +(\w+) +([^/\n]+)", headers, re.MULTILINE))

    def value(name: str) -> int:
        if name[0].isdigit():
            return int(name, 0)
        if not re.fullmatch(r"\(?\w+([+-]\w+)*\)?", text := defined[name].replace(" ", "")):
            raise ValueError(text)
        return sum(int(f"{sign}1") * value(term) for sign, term in re.findall(r"(-?)(\w+)", text))

    found = {}
    for name in names & defined.keys():
        with suppress(KeyError, ValueError):
            found[name] = value(name)
    return found


def addresses(elf: bytes, names: set[str]) -> tuple[dict[str, int], list[str]]:
    """Of the names that the game has. With them, the full names of any that it has more than once."""
    found: dict[str, dict[str, int]] = {}
    last_parts = {name.rpartition(".")[2] for name in names}
    for file, name, address in read_elf(elf):
        if name in last_parts:
            for spelling in names & {name, full := f"{file}.{name}"}:
                found.setdefault(spelling, {})[full] = address
    repeated = sorted(full for each in found.values() if len({*each.values()}) > 1 for full in each)
    return {name: min(each.values()) for name, each in found.items() if len({*each.values()}) == 1}, repeated


def write(folder: Path) -> None:
    names = names_in_use()
    headers = "\n".join(path.read_text("utf-8") for path in sorted(folder.glob("include/constants/*.h")))
    built = {hashlib.sha1(rom.read_bytes()).hexdigest(): rom for rom in folder.glob("*.gba")}
    if not built.keys() & known_editions().keys():
        raise UserError(f"{folder} has no ROM whose SHA-1 is among a profile's editions")
    for sha1 in sorted(built.keys() & known_editions().keys()):
        _, edition = known_editions()[sha1]
        symbols, repeated = addresses(built[sha1].with_suffix(".elf").read_bytes(), names)
        symbols |= read_constants(headers, names)
        text = "".join(f"{name} {value:X}\n" for name, value in sorted(symbols.items()))
        (SYMBOL_FILES / f"{edition}.txt").write_text(text, encoding="utf-8", newline="\n")
        doubts = f"; left out until their files are named: {', '.join(repeated)}" if repeated else ""
        print(f"{edition}: {len(symbols)} symbols{doubts}")


if __name__ == "__main__":
    try:
        for argument in sys.argv[1:] or sys.exit(__doc__):
            write(Path(argument))
    except (UserError, OSError) as error:
        sys.exit(str(error))
