"""Changed copies of the user's Red or Blue, made by the tests themselves."""

from random import Random

from cyoa_agent.games.identify import load_cartridge

BASE_STATS, MOVES, TMS, WILD, TEAMS, TEAMS_END = 0x383DE, 0x38000, 0x13773, 0xCEEB, 0x39D99, 0x3A52E
HM_MOVES = (15, 19, 57, 70, 148)


def changed_copy(rom, path, *writes):
    """Each write is an offset and its bytes."""
    data = bytearray(rom.read_bytes())
    for offset, values in writes:
        data[offset : offset + len(values)] = bytes(values)
    path.write_bytes(data)
    return path


def species_id(rom, name):
    return next(each.id for each in load_cartridge(rom).species.values() if each.name == name)


def with_starters(rom, *names):
    """In the balls, and wherever a script picks the rival's team by its starter."""
    cartridge = load_cartridge(rom)
    pairs = zip(cartridge.tables.starters.values(), names, strict=True)
    new = {old.id: cartridge.species_by_name[name].id for old, name in pairs}
    return [(place, [new[cartridge.data[place]]]) for place in cartridge.profile.shuffle.starters]


def shuffled(rom, seed):
    """The writes that give other stats, types, moves, TMs, wild Pokémon, teams and starters."""
    cartridge, dice = load_cartridge(rom), Random(seed)
    species, types = list(cartridge.species), list(cartridge.type_names)
    for number in range(150):
        yield BASE_STATS + 28 * number + 1, [*dice.choices(range(20, 140), k=5), *dice.choices(types, k=2)]
    for move in list(cartridge.moves.values())[:-1]:
        power = dice.randrange(20, 130, 5) if move.power > 1 else move.power
        yield MOVES + 6 * (move.id - 1) + 2, [power, dice.choice(types), dice.choice([180, 230, 255])]
    yield TMS, dice.sample([number for number in range(1, 165) if number not in HM_MOVES], 50)
    for number in cartridge.map_ids.values():
        if cartridge.data[table := cartridge.follow(WILD + 2 * number)]:
            yield from ((table + 2 + 2 * slot, [dice.choice(species)]) for slot in range(10))
    start = TEAMS
    for team in cartridge.data[TEAMS : TEAMS_END - 1].split(b"\0"):
        step = 2 if team[0] == 0xFF else 1
        yield from ((start + at, [dice.choice(species)]) for at in range(step, len(team), step))
        start += len(team) + 1
    yield from with_starters(rom, *(cartridge.species[number].name for number in dice.sample(species, 3)))
