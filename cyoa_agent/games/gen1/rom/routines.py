"""Recognising the game's routines by their digests, and correcting its best-known faults in a copy."""

import zlib

from cyoa_agent.games.gen1.profile.sections import CodeRange, Fingerprint, PatchName
from cyoa_agent.games.gen1.rom.tables import Rom
from cyoa_agent.support.errors import UserError


def digest(rom: Rom, fingerprint: Fingerprint, routine: CodeRange) -> int:
    code = bytearray(rom.data[routine.start :][: routine.size])
    for place in fingerprint.operands:
        if 0 <= place - routine.start < len(code):
            code[place - routine.start] = 0
    return zlib.crc32(code)


def changed_routines(rom: Rom) -> list[str]:
    """The hooked routines that are not the original's."""
    known = rom.profile.fingerprint
    if known is None:
        return []
    return [name for name, each in known.routines.items() if digest(rom, known, each) != each.digest]


def changed_arithmetic(rom: Rom) -> dict[str, PatchName | None]:
    """Each battle routine that is not the original's, with the patch that it is, if that is a known one."""
    known = rom.profile.fingerprint
    if known is None:
        return {}
    patches = {(patch.routine, patch.digest): name for name, patch in known.patches.items()}
    found = {name: digest(rom, known, routine) for name, routine in known.arithmetic.items()}
    return {name: patches.get((name, n)) for name, n in found.items() if n != known.arithmetic[name].digest}


def with_fixed_rules(rom: Rom) -> bytes:
    """A corrected copy of the ROM. A fault that a randomiser has already corrected its own way is left."""
    known, chart = rom.profile.fingerprint, rom.offsets.type_chart
    assert known
    data, changed = bytearray(rom.data), changed_arithmetic(rom)
    for patch in known.patches.values():
        if patch.code and patch.routine not in changed:
            code = bytes.fromhex(" ".join(patch.code))
            data[patch.start : patch.start + len(code)] = code
        elif patch.code and changed[patch.routine] is None:
            raise UserError(
                f"--rules fixed corrects {patch.routine}, which this cartridge has changed in an unknown "
                "way; leave out --rules"
            )
    for number, row in enumerate(rom.table(chart, 3)):
        for attacking, defending, wrong, right in known.wrong_matchups:
            if row == bytes([attacking, defending, wrong]):
                data[chart + 3 * number + 2] = right
    return bytes(data)
