"""Other starters, wild Pokémon and teams, each about as strong as the one that it replaces."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from cyoa_agent.games.gen1.profile.sections import ShuffleRules
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.reader import END
from cyoa_agent.games.gen1.shuffle.fill import Dice
from cyoa_agent.levels.pokemon import Species
from cyoa_agent.support.caching import owned_cache

_ALIKE, _ALIKE_IN_WATER, _ALIKE_STARTERS = 12, 6, 24
"""A Pokémon is replaced by one of so many whose base stats add up nearest to its own."""
_STARTER_LEVEL = 5
_ROD_ROW_SIZE = 9


def shuffle_pokemon(rom: bytearray, cartridge: Cartridge, rules: ShuffleRules, dice: Dice) -> None:
    def replace(places: Iterable[int], chosen: dict[int, int], in_water: bool = False) -> None:
        """At each of these offsets. What is `chosen` for a species holds for all of it."""
        for place in places:
            if (old := cartridge.data[place]) not in chosen:
                chosen[old] = dice.pick(_alike(cartridge, old, in_water)).id
            rom[place] = chosen[old]

    rivals = _starters(cartridge, dice)
    replace(rules.starters, rivals)
    for grass, water in dict.fromkeys(wild_places(cartridge, each) for each in cartridge.map_ids.values()):
        replace(grass, {})
        replace(water, {}, in_water=True)
    for places in ([rules.old_rod], rules.good_rod, *_super_rod_places(cartridge, rules)):
        replace(places, {}, in_water=True)
    for trainer, places in _team_places(cartridge):
        replace(places, rivals if trainer == rules.rival else {})


def _pool(cartridge: Cartridge) -> list[Species]:
    """No legendary one is handed out, nor the species that follows the player."""
    profile = cartridge.profile
    follower = profile.follower and cartridge.data[profile.follower.species]
    common = (each for each in cartridge.species.values() if each.number not in profile.legendary)
    return [each for each in common if each.id != follower]


@owned_cache()
def _alike(cartridge: Cartridge, old: int, in_water: bool) -> list[Species]:
    if not in_water:
        return _nearest(cartridge.species[old], _pool(cartridge), _ALIKE)
    swimmers = (each for each in _pool(cartridge) if "Water" in map(cartridge.type_names.get, each.types))
    return _nearest(cartridge.species[old], swimmers, _ALIKE_IN_WATER)


def _total(species: Species) -> int:
    return sum(species.base.values())


def _nearest(old: Species, options: Iterable[Species], count: int) -> list[Species]:
    return sorted(options, key=lambda each: (abs(_total(each) - _total(old)), each.number))[:count]


def _starters(cartridge: Cartridge, dice: Dice) -> dict[int, int]:
    """For each starter and its evolutions, another that can attack at once and evolves by level."""
    pool = _pool(cartridge)
    evolved = {each.into for species in pool for each in species.evolutions}
    fit = [
        species
        for species in pool
        if species.id not in evolved
        and any(each.level for each in species.evolutions)
        and any(cartridge.moves[move].power > 1 for at, move in species.learnset if at <= _STARTER_LEVEL)
    ]
    chosen: dict[int, int] = {}
    for old in cartridge.tables.starters.values():
        new = dice.pick(
            _nearest(old, (each for each in fit if each.id not in chosen.values()), _ALIKE_STARTERS)
        )
        chosen[old.id] = new.id
        while old.evolutions:
            old = cartridge.species[old.evolutions[0].into]
            new = cartridge.species[new.evolutions[0].into] if new.evolutions else new
            chosen[old.id] = new.id
    return chosen


def wild_places(cartridge: Cartridge, number: int) -> tuple[range, range]:
    """The offsets of the species in a map's grass and in its water, the commonest first."""
    grass, water = cartridge.wild_pokemon(number)
    start = cartridge.wild_table(number)
    return range(start + 2, start + len(grass), 2), range(
        start + len(grass) + 2, start + len(grass + water), 2
    )


def _super_rod_places(cartridge: Cartridge, rules: ShuffleRules) -> list[range]:
    """Yellow has a row of four for each map. Red has a pointer for each, to a group with a count."""
    table, size = rules.super_rod, _ROD_ROW_SIZE if rules.super_rod_in_rows else 3
    rows = range(table, table + size * len(cartridge.table(table, size)), size)
    if rules.super_rod_in_rows:
        return [range(row + 1, row + size, 2) for row in rows]
    groups = sorted({cartridge.follow(row + 1) for row in rows})
    return [range(group + 2, group + 2 + 2 * cartridge.data[group], 2) for group in groups]


def _team_places(cartridge: Cartridge) -> Iterator[tuple[str, range]]:
    """Each team's class, and the offsets of its species. The last class has a single team."""
    data, classes = cartridge.data, cartridge.trainer_classes
    starts = [cartridge.teams_of(number + 1) for number in range(len(classes))]
    for trainer, (place, end) in zip(classes, pairwise([*starts, starts[-1] + 1]), strict=True):
        while place < end:
            last = data.index(0, place)
            yield trainer, range(place + 2, last, 2) if data[place] == END else range(place + 1, last)
            place = last + 1
