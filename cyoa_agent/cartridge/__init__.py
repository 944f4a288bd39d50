"""Finding and identifying a ROM. Other packages know a cartridge by the protocol in `base`."""

from cyoa_agent.cartridge.gen1 import Gen1Cartridge
from cyoa_agent.cartridge.identify import load_cartridge, rom_folder

Cartridge = Gen1Cartridge
"""The public name of the class of Red, Blue and the practice cartridge."""

__all__ = ["Cartridge", "load_cartridge", "rom_folder"]
