"""Making a shuffled ROM: the Pokémon first, then doors and key items by the logic, then all other items."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.profile.sections import ShuffleRules
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import LAST_MAP, Gen1Map
from cyoa_agent.games.gen1.rom.reader import BANK, address_at
from cyoa_agent.games.gen1.shuffle.fill import Dice, Logic, Need, Pool, fill, parse_need
from cyoa_agent.games.gen1.shuffle.pokemon import shuffle_pokemon, wild_places

_COMMON_SLOTS = 6
"""The first so many of a map's ten wild Pokémon each come up once in ten battles, or more."""
_TEXT_FAR = 0x17


class _Holder(NamedTuple):
    """A ball or a gift."""

    place: int
    """The ROM offset of its item's id."""
    need: str | None


def shuffled(cartridge: Cartridge, shuffle: Shuffle) -> tuple[bytes, Profile]:
    """The ROM, and the profile that is true of it."""
    rules, parts = cartridge.profile.shuffle, shuffle.parts
    assert rules
    dice, holders = Dice(f"shuffle {shuffle.seed}"), _holders(cartridge, rules)
    items = {name: cartridge.items[cartridge.data[holder.place]] for name, holder in holders.items()}
    keys = {name: item.name for name, item in items.items() if item.key}
    needs = {name: parse_need(holder.need) for name, holder in holders.items() if holder.need is not None}
    buildings = {door: building for door, (building, _) in rules.doors.items()}
    doors = {door: parse_need(need) for door, (_, need) in rules.doors.items()}
    pools, staying = [], list[tuple[str, Need]]()
    for part, things, spots in (("doors", buildings, doors), ("items", keys, needs)):
        if part in parts:
            pools.append(Pool(list(things.values()), spots))
        else:
            staying += [(thing, spots[spot]) for spot, thing in things.items() if spot in spots]

    held = None
    while held is None:  # It goes round again only if the wild Pokémon leave an HM with no user.
        rom = bytearray(cartridge.data)
        if "pokemon" in parts:
            shuffle_pokemon(rom, cartridge, rules, dice)
        known = [(name, parse_need(need)) for name, need in rules.rules.items()]
        known += [*staying, *_hm_users(rom, cartridge, rules)]
        held = fill(Logic(known, frozenset(cartridge.profile.badges), parse_need(rules.goal)), pools, dice)

    for place, code in rules.repairs.values():
        rom[place : place + len(code.split())] = bytes.fromhex(code)
    if "items" in parts:
        others = iter(dice.shuffled(item for item in items.values() if not item.key))
        for name, holder in holders.items():
            rom[holder.place] = (
                cartridge.tables.items_by_name[held[name]] if name in held else next(others)
            ).id
        for text in rules.false_receipts:
            rom = rom.replace(_far_text(text), _far_text(rules.receipt))
    door_names = {held[door]: door for door in doors if door in held}
    _connect(rom, cartridge, rules, {buildings[door]: building for building, door in door_names.items()})
    return bytes(rom), cartridge.profile.model_copy(update={"door_names": door_names})


def _holders(cartridge: Cartridge, rules: ShuffleRules) -> dict[str, _Holder]:
    holders = {giver: _Holder(*gift) for giver, gift in rules.gifts.items()}
    for place in map(cartridge.map, cartridge.map_ids):
        for ball in (obj for obj in place.objects if obj.item):
            name = f"{place.name}.{ball.name}"
            need = rules.balls.get(name, rules.balls.get(place.name))
            holders[name] = _Holder(place.record.contents_at[ball.slot - 1], need)
    return holders


def _hm_users(rom: bytearray, cartridge: Cartridge, rules: ShuffleRules) -> Iterator[tuple[str, Need]]:
    """A rule for each place where a common wild Pokémon can learn a move that the game needs."""
    sources = [("GoodRod", [rom[place] for place in rules.good_rod])]
    for name, need in rules.catching.items():
        grass, _ = wild_places(cartridge, cartridge.map_ids[name])
        sources.append((need, [rom[place] for place in grass[:_COMMON_SLOTS]]))
    for move in (move for move in cartridge.moves.values() if move.name in cartridge.profile.needed_moves):
        for need, met in sources:
            if any(move.id in cartridge.species[each].machines for each in met):
                yield f"{move.name}:User", parse_need(need)


def _far_text(place: int) -> bytes:
    """The text command that prints the text at that offset."""
    return bytes([_TEXT_FAR, *address_at(place).to_bytes(2, "little"), place // BANK])


def _connect(rom: bytearray, cartridge: Cartridge, rules: ShuffleRules, moves: Mapping[str, str]) -> None:
    """By the building that a door led into, `moves` has the one that it leads into now.

    A warp is its y and x, and then the index of the warp that it arrives at, and that one's map.
    """
    outdoors = [place for place in map(cartridge.map, cartridge.map_ids) if place.outdoors]
    doors: dict[int, tuple[Gen1Map, int]] = {
        warp.map: (place, index) for place in outdoors for index, warp in enumerate(place.warps)
    }
    for old, new in moves.items():
        inside = cartridge.map(new)
        (outside, door), (home, own_door) = doors[cartridge.map_ids[old]], doors[inside.id]
        at = outside.record.warps_at + 4 * door + 2
        rom[at : at + 2] = home.warps[own_door].index, inside.id
        for index, warp in enumerate(inside.warps):
            if warp.map == LAST_MAP:
                rom[inside.record.warps_at + 4 * index + 2] = door
        if new == rules.escort.to:
            rom[rules.escort.map], rom[rules.escort.outside] = inside.id, outside.id
