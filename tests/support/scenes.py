"""Setting a scene on Red, Blue or Yellow: a new game whose memory is written, so that a test starts anywhere.

with scene(red, "CeruleanCity", party=[mon("Wartortle", 20, "Cut")], badges=2) as game:
    play(game, "go:Route9")
"""

from functools import cache
from typing import NamedTuple

from cyoa_agent import Game
from cyoa_agent.core.render import turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.gen1.mechanics.damage import STATS, stat_value
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.levels.world.routes import fly_landings

TRAINER_NAMES, RIVAL_STARTER, REPEL_STEPS = 0xD273, 0xD715, 0xD0DB
WARP_MAP, WARP_INDEX, WARP_NOW, LAST_MAP, VIEW = 0xFF8B, 0xD42F, (0xD72D, 0x08), 0xD365, 0xD35F
FOLLOWED_OAK, GOT_STARTER, GOT_POKEDEX, GOT_PARCEL = (
    (0xD747, 0x01),
    (0xD74B, 0x04),
    (0xD74B, 0x20),
    (0xD74E, 0x03),
)
MART_SCENE = 0xD60D
HAS_STARTER = (0xD72E, 0x08)
_OWN_VALUE = 8
_EXPERIENCE = {
    0: lambda n: n**3,
    3: lambda n: 6 * n**3 // 5 - 15 * n**2 + 100 * n - 140,
    4: lambda n: 4 * n**3 // 5,
    5: lambda n: 5 * n**3 // 4,
}


class Mon(NamedTuple):
    species: str
    level: int
    moves: tuple
    hp: int | None
    pp: int | None
    status: int
    nearly: bool


def mon(species, level, *moves, hp=None, pp=None, status=0, nearly=False):
    """With no moves it knows the last four that it learned. `nearly` puts it a point short of a level."""
    return Mon(species, level, moves, hp, pp, status, nearly)


STRONG = (mon("Mewtwo", 100, "Psychic", "Swift", "IceBeam", "Thunderbolt"),)
ALL_FIELD_MOVES = (*STRONG, mon("Mew", 100, "Cut", "Surf", "Strength", "Fly"))


@cache
def _bedroom(rom):
    cartridge = rom if hasattr(rom, "data") else load_cartridge(rom)
    with Game.open(cartridge) as game:
        play(game, "2", "2")  # The first preset names.
        game.commit()
        return cartridge, game.checkpoint()


def scene(
    rom, place, at=None, *, party=STRONG, bag=None, badges=0, money=3000, flags=(), repel=False, luck=0
):
    """A game after the Pokédex, in `place`: at `at`, else where Fly lands, else on a warp or a thing."""
    cartridge, checkpoint = _bedroom(rom)
    game = Game.restore(cartridge, checkpoint, ())
    set_party(game, party)
    set_bag(game, bag or {})
    write(game, "badges", (1 << badges) - 1)
    write(game, "money", *bytes.fromhex(f"{money:06}"))
    write(game, "towns_visited", 1)
    write(game, RIVAL_STARTER, 0x99)
    write(game, MART_SCENE, 2)  # Played again after the parcel, the clerk's scene would crash the game.
    write(game, REPEL_STEPS, 255 if repel else 0)
    set_flags(game, FOLLOWED_OAK, GOT_STARTER, GOT_POKEDEX, GOT_PARCEL, HAS_STARTER, *flags)
    game.idle(luck)
    move_to(game, place, at)
    return game


def from_red(game, address):
    """Where this game keeps what Red has at that address. Most of Yellow's RAM is one byte lower."""
    return address - (game.cartridge.profile.name == "yellow" and 0xCF1B <= address < 0xDFFF)


def write(game, where, *values, offset=0):
    """Write bytes at an address of Red's, or at a role of the profile. Call `refresh` when all is written."""
    start = game.cartridge.profile.ram[where] if isinstance(where, str) else from_red(game, where)
    start += offset
    for address, value in enumerate(values, start):
        game.backend.console.memory[address] = value


def set_flags(game, *flags):
    for address, mask in flags:
        game.backend.console.memory[from_red(game, address)] |= mask


def refresh(game):
    game.idle(0)


def set_bag(game, bag, role="bag"):
    pairs = [
        byte for name, count in bag.items() for byte in (game.cartridge.tables.items_by_name[name].id, count)
    ]
    write(game, role, len(bag), *pairs, 0xFF)


def set_party(game, party):
    reader = game.backend.ctx.state
    records = [
        _record(game.cartridge, member, reader.read("player_id", 2), slot)
        for slot, member in enumerate(party)
    ]
    write(game, "party", len(party), *(record[0] for record in records), 0xFF)
    write(game, "party_data", *b"".join(records))
    write(game, TRAINER_NAMES, *reader.read("player_name", 11) * len(party))
    names = game.cartridge.profile.rom.species_names
    for slot, record in enumerate(records):
        name = game.cartridge.data[names + 10 * (record[0] - 1) :][:10]
        write(game, "party_names", *name, 0x50, offset=11 * slot)


def _record(cartridge, member, trainer_id, slot):
    species = next(species for species in cartridge.species.values() if species.name == member.species)
    by_name = {move.name: move for move in cartridge.moves.values()}
    learned = dict.fromkeys(
        cartridge.moves[move] for level, move in species.learnset if level <= member.level
    )
    moves = [by_name[name] for name in member.moves] or list(learned)[-4:]
    values = {"hp": 0, "special": 2 * slot}  # Even values give 0 for HP; Special tells twins apart.
    stats = [
        stat_value(stat, species.base[stat], member.level, values.get(stat, _OWN_VALUE)) for stat in STATS
    ]
    experience = _EXPERIENCE[species.growth_rate](member.level + member.nearly) - member.nearly
    return b"".join([
        bytes([species.id]),
        (stats[0] if member.hp is None else member.hp).to_bytes(2),
        bytes([member.level, member.status, species.types[0], species.types[-1], species.catch_rate]),
        bytes(move.id for move in moves).ljust(4, b"\0"),
        trainer_id + experience.to_bytes(3) + bytes(10),
        bytes([_OWN_VALUE * 17, _OWN_VALUE * 16 + values["special"]]),
        bytes(move.pp if member.pp is None else member.pp for move in moves).ljust(4, b"\0"),
        bytes([member.level]),
        *(stat.to_bytes(2) for stat in stats),
    ])  # fmt: skip


def move_to(game, place, at=None):
    """Warp there, as a map's script would."""
    cartridge, console = game.cartridge, game.backend.console
    goal = cartridge.map(place)
    x, y = (
        at or dict(fly_landings(atlas_of(cartridge))).get(goal.id) or [*goal.warps, *goal.objects][0].square
    )
    stride = goal.width // 2 + 6
    view = cartridge.profile.ram["blocks"] + stride * (y // 2 + 1) + x // 2 + 1
    write(game, VIEW, *view.to_bytes(2, "little"), y, x, y % 2, x % 2)
    write(game, WARP_INDEX, 0xFF)
    write(game, WARP_MAP, goal.id)
    set_flags(game, WARP_NOW)
    console.proceed()
    outdoors = (other for other in map(cartridge.map, cartridge.map_ids) if other.outdoors)
    if outside := next((other for other in outdoors if goal.id in (warp.map for warp in other.warps)), None):
        write(game, LAST_MAP, outside.id)
    game.backend.begin()
    game.run_on()
    assert game.decision().view.place == place, (place, x, y)


def ids(game):
    return [row.id for row in game.decision().rows]


def reasons(game):
    return {row.id: row.reason for row in game.decision().unavailable}


def text(game, outcome=None):
    """The present turn as a player reads it."""
    return turn_text(Turn(1, game.decision(), (Step(outcome),) if outcome else ()))


def fight(game):
    """Win the present battle, if there is one, with the hardest hits. Gives each outcome."""
    outcomes = []
    while (decision := game.decision()).kind == "battle":
        attacks = [row for row in decision.rows if row.verb == "fight"] or decision.rows
        outcomes.append(game.choose(max(attacks, key=lambda row: row.figures.get("max_damage", 0)).id))
        assert not outcomes[-1].failed, outcomes[-1]
    return outcomes


def play(game, *actions, fighting=False):
    """Take rows, each `ID` or `ID VALUE`, none of which may fail. Gives the last outcome."""
    outcome = None
    for action in actions:
        row, _, value = action.partition(" ")
        outcome = game.choose(row, value or None)
        assert not outcome.failed, (outcome, text(game))
        if fighting:
            outcome = [outcome, *fight(game)][-1]
    return outcome
