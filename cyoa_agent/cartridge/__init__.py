"""Identifying a ROM, its profile, and its tables."""

from cyoa_agent.cartridge.identify import load_cartridge, rom_folder
from cyoa_agent.gen1.rom.cartridge import Cartridge

__all__ = ["Cartridge", "load_cartridge", "rom_folder"]
