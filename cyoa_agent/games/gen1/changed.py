"""A Red, Blue or Yellow that is not the original, such as a randomiser's: whether a profile still fits it."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from cyoa_agent.games.diagnose import HEADER_SIZE, title_of
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import Fingerprint
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.routines import changed_arithmetic, changed_routines
from cyoa_agent.games.gen1.rom.tables import BANK, END
from cyoa_agent.levels.pokemon import Species

_WILD_SLOTS = 10
_GROWTH_RATES = 6


def differences(cartridge: Cartridge, known: Fingerprint) -> list[str]:
    """Each is a noun phrase. With none, the hooks fire where they should and every table can be trusted."""
    found = [*changed_routines(cartridge.rom), *_moved_tables(cartridge, known)]
    return found or [what for what, check in _CHECKS.items() if not _passes(check, cartridge, known)]


def map_digest(cartridge: Cartridge) -> int:
    """Of the ground and of where things stand. It leaves out what they hold: items, species and teams."""
    facts = [
        (
            place.width,
            place.blocks,
            [(each.map, (each.align[0] % 256, each.align[1] % 256)) for each in place.connections],
            [(each.square, each.map, each.index) for each in place.warps],
            [(each.square, each.slot, each.visibility_bit) for each in place.objects],
            (dict(place.spinners), place.floors),
        )
        for place in map(cartridge.map, cartridge.map_ids)
    ]
    return zlib.crc32(repr(facts).encode())


def name_digest(cartridge: Cartridge, known: Fingerprint) -> int:
    """Of the names by which the harness knows what an item, a type or a field move does."""
    items = cartridge.items.values()
    names = [
        *(item.name for item in items),
        *(item.teaches.name for item in items if item.key and item.teaches),
        *(cartridge.moves[number].name for number in known.named_moves),
        *(cartridge.type_names.get(number, name) for number, name in known.named_types.items()),
    ]
    return zlib.crc32(" ".join(names).encode())


def _moved_tables(cartridge: Cartridge, known: Fingerprint) -> Iterable[str]:
    for table, pointers in known.pointers.items():
        place = getattr(cartridge.profile.rom, table)
        address = place if place < BANK else BANK + place % BANK
        if any(cartridge.rom.word(pointer) != address for pointer in pointers):
            yield f"the place of the table {table}"


def _are_distinct(names: list[str]) -> bool:
    return all(names) and len(set(names)) == len(names)


def _moves_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    return _are_distinct([move.name for move in cartridge.moves.values()])


def _species_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    def fits(species: Species) -> bool:
        return (
            species.growth_rate < _GROWTH_RATES
            and all(move in cartridge.moves for _, move in species.learnset)
            and all(each.into in cartridge.species for each in species.evolutions)
            and all(each.item in cartridge.items for each in species.evolutions if each.item)
        )

    everyone = cartridge.species.values()
    numbers = sorted(species.number for species in everyone)
    return (
        numbers == list(range(1, cartridge.profile.sizes.dex + 1))
        and _are_distinct([species.name for species in everyone])
        and all(map(fits, everyone))
    )


def _types_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    return max(cartridge.type_names) < known.types and all(cartridge.type_names.values())


def _set_pokemon_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    profile = cartridge.profile
    places = [*profile.uncatchable.values(), *(species for species, _ in profile.one_time.values())]
    places += [place for place in profile.starters.balls.values() if isinstance(place, int)]
    return all(cartridge.data[place] in cartridge.species for place in places)


def _wild_pokemon_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    met: set[int] = set()
    for number in cartridge.map_ids.values() if cartridge.profile.save else ():
        assert cartridge.profile.save
        place = cartridge.rom.follow(cartridge.profile.save.wild_pokemon + 2 * number)
        for _ in ("grass", "water"):
            size = 2 * _WILD_SLOTS if cartridge.data[place] else 0
            met.update(cartridge.data[place + 2 : place + 1 + size : 2])
            place += 1 + size
    return met <= cartridge.species.keys()


def _teams_fit(cartridge: Cartridge, known: Fingerprint) -> bool:
    """The teams lie one after another, and the last class has a single one."""
    starts = [cartridge.teams_of(number + 1) for number in range(cartridge.profile.sizes.trainer_classes)]
    teams = cartridge.data[min(starts) : cartridge.data.index(0, max(starts))].split(b"\0")
    met = {species for team in teams if team for species in (team[2::2] if team[0] == END else team[1:])}
    return met <= cartridge.species.keys()


_Check = Callable[[Cartridge, Fingerprint], bool]
_CHECKS: dict[str, _Check] = {
    "the layout of its maps": lambda cartridge, known: map_digest(cartridge) == known.maps,
    "moves that cannot be read or told apart": _moves_fit,
    "species that cannot be read or told apart": _species_fit,
    "unknown types": _types_fit,
    "the names of items, types or field moves": lambda each, known: name_digest(each, known) == known.names,
    "a starter or a one-time Pokémon that is no species": _set_pokemon_fit,
    "wild Pokémon that are no species": _wild_pokemon_fit,
    "trainers' Pokémon that are no species": _teams_fit,
}


def _passes(check: _Check, cartridge: Cartridge, known: Fingerprint) -> bool:
    try:
        return check(cartridge, known)
    except (LookupError, ValueError, StopIteration, RuntimeError):  # What parsing noise raises.
        return False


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
