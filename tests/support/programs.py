"""Two tiny programs of our own, assembled here: each shows which buttons are down, and counts in RAM."""

import struct

import pytest

from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.support.errors import UserError


def needs_mgba():
    try:
        MgbaEmulator(advance_program()).close()
    except UserError as error:
        pytest.skip(f"needs the gba extra: {error}")


def advance_program(game_code=b"CYOA"):
    """Red in the backdrop's colour, plus the keys that are down from bit 5 up. EWRAM sums those keys."""
    code = [
        0xE3A00301,  # mov r0, #0x04000000
        0xE3A01000,  # mov r1, #0
        0xE5801000,  # str r1, [r0]          The display is on, with no layers.
        0xE2800E13,  # add r0, r0, #0x130    KEYINPUT
        0xE3A02405,  # mov r2, #0x05000000   The palette.
        0xE3A03402,  # mov r3, #0x02000000   EWRAM
        0xE1D040B0,  # loop: ldrh r4, [r0]
        0xE1E04004,  # mvn r4, r4
        0xE1A04B04,  # lsl r4, r4, #22
        0xE1A04B24,  # lsr r4, r4, #22
        0xE0811004,  # add r1, r1, r4
        0xE8830012,  # stm r3, {r1, r4}
        0xE1A04284,  # lsl r4, r4, #5
        0xE384401F,  # orr r4, r4, #31
        0xE1C240B0,  # strh r4, [r2]
        0xEAFFFFF5,  # b loop
    ]
    rom = bytearray(0x80000)  # mGBA takes a small ROM for a multiboot program.
    struct.pack_into("<I", rom, 0, 0xEA00002E)  # b 0xC0
    rom[0xA0:0xB0], rom[0xB2] = b"TINY ADVANCE" + game_code, 0x96
    rom[0xBD] = -(sum(rom[0xA0:0xBD]) + 0x19) & 0xFF
    struct.pack_into(f"<{len(code)}I", rom, 0xC0, *code)
    return bytes(rom)


def colour_program():
    """Red in the background's colour, plus a count of the frames with A down, kept in a colour-only bank."""
    code = [
        "3E 02 E0 70",  # ld a, 2; ldh [SVBK], a
        "21 00 D0 36 00",  # ld hl, $D000; ld [hl], 0
        "3E 81 E0 40",  # ld a, $81; ldh [LCDC], a
        "3E 01 E0 FF",  # ld a, 1; ldh [IE], a
        "AF E0 0F 76 00",  # loop: xor a; ldh [IF], a; halt; nop
        "3E 10 E0 00 F0 00",  # ld a, $10; ldh [P1], a; ldh a, [P1]
        "2F E6 01 87 87 86 77",  # cpl; and 1; add a; add a; add [hl]; ld [hl], a
        "3E 80 E0 68",  # ld a, $80; ldh [BCPS], a
        "3E 1F E0 69 7E E0 69",  # ld a, $1F; ldh [BCPD], a; ld a, [hl]; ldh [BCPD], a
        "18 E1",  # jr loop
    ]
    rom, program = bytearray(0x8000), bytes.fromhex(" ".join(code))
    rom[0x100:0x104] = bytes.fromhex("F3 C3 50 01")  # di; jp $150
    rom[0x134:0x13F], rom[0x143] = b"TINY COLOUR", 0xC0
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    rom[0x150 : 0x150 + len(program)] = program
    return bytes(rom)
