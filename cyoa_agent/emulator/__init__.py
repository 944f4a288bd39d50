"""Emulators, behind one protocol and one table, and the log of the buttons that were pressed in them."""

from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.emulator.pyboy import PyBoyColorEmulator, PyBoyEmulator

EMULATORS: dict[str, type[Emulator]] = {"gb": PyBoyEmulator, "gbc": PyBoyColorEmulator, "gba": MgbaEmulator}
"""By a cartridge's `platform`. Each imports its library only when it is started."""
