"""A Red, Blue or Yellow that is not the original: whether a profile still fits it, and the fixed rules."""

import struct
import zlib
from collections.abc import Callable, Iterable

from cyoa_agent.games.diagnose import title_of
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import Fingerprint
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.reader import END, address_at
from cyoa_agent.levels.pokemon import Move, Species
from cyoa_agent.support.errors import UserError

_GROWTH_RATES = 6
_MAX_NAMED = 5


def profile_claimed(data: bytes) -> Profile | None:
    """The profile of the game that a ROM's header and size say it is, if that game may be changed."""
    claim = title_of(data), len(data)
    for profile in map(load_profile, known_versions()):
        if (known := profile.fingerprint) and (known.header_title, known.rom_size) == claim:
            return profile
    return None


def what_differs(data: bytes, profile: Profile) -> str:
    """Empty if the profile fits: the hooks fire where they should, and every table can be trusted."""
    cartridge, known = Cartridge(data, profile), profile.fingerprint
    assert known
    found = list(known.changed(known.routines, data))
    for table, pointers in known.pointers.items():
        if any(cartridge.word(pointer) != address_at(getattr(profile.rom, table)) for pointer in pointers):
            found.append(f"the place of the table {table}")
    found = found or _faulty_tables(cartridge, known)
    more = f" and {len(found) - _MAX_NAMED} more" if len(found) > _MAX_NAMED else ""
    return ", ".join(found[:_MAX_NAMED]) + more


def _faulty_tables(cartridge: Cartridge, known: Fingerprint) -> list[str]:
    checks: dict[str, Callable[[Cartridge], bool]] = {
        "the layout of its maps": lambda rom: map_digest(rom) == known.maps,
        "moves that cannot be read or told apart": lambda rom: _are_distinct(rom.moves.values()),
        "species that cannot be read or told apart": _species_fit,
        "unknown types": lambda rom: max(rom.type_names) < known.types and all(rom.type_names.values()),
        "the names of items, types or field moves": lambda rom: name_digest(rom, known) == known.names,
        "a starter or a one-time Pokémon that is no species": _set_pokemon_fit,
        "a starter for which the rival has no team": _rival_fits,
        "wild Pokémon that are no species": _wild_pokemon_fit,
        "trainers' Pokémon that are no species": _teams_fit,
    }
    return [fault for fault, check in checks.items() if not _passes(check, cartridge)]


def _passes(check: Callable[[Cartridge], bool], cartridge: Cartridge) -> bool:
    try:
        return check(cartridge)
    except (LookupError, ValueError, struct.error):  # What parsing noise raises.
        return False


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


def _are_distinct(entries: Iterable[Move | Species]) -> bool:
    names = [entry.name for entry in entries]
    return all(names) and len(set(names)) == len(names)


def _species_fit(cartridge: Cartridge) -> bool:
    def fits(species: Species) -> bool:
        return (
            species.growth_rate < _GROWTH_RATES
            and all(move in cartridge.moves for _, move in species.learnset)
            and all(each.into in cartridge.species for each in species.evolutions)
            and all(each.item in cartridge.items for each in species.evolutions if each.item)
        )

    everyone = cartridge.species.values()
    is_whole = sorted(species.number for species in everyone) == list(range(1, cartridge.sizes.dex + 1))
    return is_whole and _are_distinct(everyone) and all(map(fits, everyone))


def _set_pokemon_fit(cartridge: Cartridge) -> bool:
    profile = cartridge.profile
    places = [*profile.uncatchable.values(), *(species for species, _ in profile.one_time.values())]
    places += [place for place in profile.starters.balls.values() if isinstance(place, int)]
    return all(cartridge.data[place] in cartridge.species for place in places)


def _rival_fits(cartridge: Cartridge) -> bool:
    """For a starter that a table lacks, the game reads on past its end, and makes a team of noise."""
    starters, data = cartridge.profile.starters, cartridge.data
    offered = {data[place] for place in starters.balls.values() if isinstance(place, int)}
    return all(offered <= {data[place] for place in table} for table in starters.rival_tables)


def _wild_pokemon_fit(cartridge: Cartridge) -> bool:
    maps = cartridge.map_ids.values() if cartridge.profile.save else ()
    met = {species for number in maps for table in cartridge.wild_pokemon(number) for species in table[2::2]}
    return met <= cartridge.species.keys()


def _teams_fit(cartridge: Cartridge) -> bool:
    """The teams lie one after another, and the last class has a single one."""
    starts = [cartridge.teams_of(number + 1) for number in range(cartridge.sizes.trainer_classes)]
    teams = cartridge.data[min(starts) : cartridge.data.index(0, max(starts))].split(b"\0")
    met = {species for team in teams if team for species in (team[2::2] if team[0] == END else team[1:])}
    return met <= cartridge.species.keys()


def with_fixed_rules(cartridge: Cartridge) -> bytes:
    """A corrected copy of the ROM. A fault that a randomiser has already corrected its own way is left."""
    data, known, changed = cartridge.data, cartridge.profile.fingerprint, cartridge.changed_arithmetic
    assert known
    for patch in known.patches.values():
        if patch.code and patch.routine not in changed:
            data = patch.applied_to(data)
        elif patch.code and changed[patch.routine] is None:
            raise UserError(
                f"--rules fixed corrects {patch.routine}, which this cartridge has changed in an unknown "
                "way; leave out --rules"
            )
    fixed, corrections = bytearray(data), {matchup[:3]: matchup[3] for matchup in known.wrong_matchups}
    for number, row in enumerate(cartridge.type_chart):
        fixed[cartridge.offsets.type_chart + 3 * number + 2] = corrections.get(row, row[2])
    return bytes(fixed)
