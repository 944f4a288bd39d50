"""A Red or Blue that is not the original, such as a randomiser's: whether a profile still fits it."""

from pathlib import Path

from cyoa_agent.games.diagnose import HEADER_SIZE, title_of
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.differences import differences
from cyoa_agent.games.gen1.rom.routines import changed_arithmetic

_MAX_NAMED = 5


def profile_claimed(data: bytes) -> Profile | None:
    """The profile of the game that a ROM's header and size say it is, if that game may be changed."""
    title = title_of(data[:HEADER_SIZE])
    for profile in map(load_profile, known_versions()):
        if (known := profile.fingerprint) and (known.header_title, known.rom_size) == (title, len(data)):
            return profile
    return None


def what_differs(data: bytes, profile: Profile) -> str:
    """Empty if the profile fits."""
    assert profile.fingerprint
    found = differences(Cartridge(data, Path(), profile), profile.fingerprint)
    more = f" and {len(found) - _MAX_NAMED} more" if len(found) > _MAX_NAMED else ""
    return ", ".join(found[:_MAX_NAMED]) + more


def notice_of_change(cartridge: Cartridge) -> str:
    notice = f"This is a changed {cartridge.profile.title}, SHA-1 {cartridge.sha1}; its own tables are used"
    if unknown := [name for name, patch in changed_arithmetic(cartridge.rom).items() if patch is None]:
        return f"{notice}, but the figures may be wrong, since its code differs in {', '.join(unknown)}"
    return notice
