"""Identifying a ROM, its profile, and its tables."""

from cyoa_agent.cartridge.cartridge import Cartridge
from cyoa_agent.cartridge.finding import load_cartridge, rom_folder

__all__ = ["Cartridge", "load_cartridge", "rom_folder"]
