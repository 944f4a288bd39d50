"""Finding the cartridge to play, and knowing it by its hash."""

import hashlib
import os
from pathlib import Path

import platformdirs

from cyoa_agent.cartridge.cartridge import Cartridge
from cyoa_agent.cartridge.profile import known_versions, load_profile
from cyoa_agent.support.errors import UserError


def rom_folder() -> Path:
    return platformdirs.user_data_path("cyoa-agent", appauthor=False) / "roms"


def load_cartridge(rom: str | Path | None = None) -> Cartridge:
    """The cartridge at `rom`, else at `CYOA_ROM`, else in the ROM folder."""
    path = Path(rom or os.environ.get("CYOA_ROM") or rom_folder() / "red.gb").expanduser().resolve()
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give a cartridge with --rom.") from None
    sha1 = hashlib.sha1(data).hexdigest()
    if sha1 not in known_versions():
        raise UserError(f"{path} is not a supported cartridge. Give the English Pokémon Red or Blue.")
    return Cartridge(data, path, load_profile(sha1))
