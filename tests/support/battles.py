"""Starting any battle from a scene, and watching the blows that the cartridge deals."""

from typing import NamedTuple

from cyoa_agent.games.gen1.mechanics.damage import Combatant, Stats, stat_value
from cyoa_agent.games.gen1.state.battle import active_pokemon
from cyoa_agent.levels.pokemon import Move
from tests.support.scenes import from_red, refresh, scene, write

OPPONENT, TRAINER_TEAM, FOE_LEVEL, DAMAGE, CRITICAL, WHOSE_TURN = (
    0xD059,
    0xD05D,
    0xD127,
    0xD0D7,
    0xD05E,
    0xFFF3,
)
SELECTED_MOVES = 0xCCDC
ROUTINES = {
    "red": ((0x3D65E, 0x3E6BC), 0x3E687, (0x3E142, 0x3E200)),
    "yellow": ((0x3D7D0, 0x3E842), 0x3E80D, (0x3E2B4, 0x3E372)),
}
"""Where a turn begins, and damage is rolled and dealt. A pair is the player's routine and then the foe's."""
HP, STATUS, MOVES, OWN_VALUES, PP = 1, 4, 8, 12, 25
ASLEEP, POISONED, FROZEN = 7, 8, 32


def begin(game, opponent, number):
    """Have the game start a battle: with a species at a level, or with a class of trainer's nth team."""
    cartridge = game.cartridge
    if opponent in cartridge.trainer_classes:
        first = cartridge.profile.sizes.first_trainer + 1
        write(game, OPPONENT, first + cartridge.trainer_classes.index(opponent))
        write(game, TRAINER_TEAM, number)
    else:
        write(game, OPPONENT, next(s.id for s in cartridge.species.values() if s.name == opponent))
        write(game, FOE_LEVEL, number)
    game.backend.begin()
    game.backend.console.proceed()
    return game.run_on()


def battle(rom, opponent, number, *foe_moves, place="ViridianCity", **setting):
    game = scene(rom, place, **setting)
    begin(game, opponent, number)
    if foe_moves:
        set_foe_moves(game, *foe_moves)
    return game


def poke(game, role, offset, *values):
    write(game, role, *values, offset=offset)
    refresh(game)


def set_foe_moves(game, *names):
    numbers = {move.name: move.id for move in game.cartridge.moves.values()}
    poke(game, "foe_fighter", MOVES, *bytes(numbers[name] for name in names).ljust(4, b"\0"))


def is_played(outcome):
    """The row was taken, though the Pokémon may have fainted or slept before it could move."""
    return outcome.status == "done" or (outcome.status, outcome.detail) == (
        "interrupted",
        "the move was not used",
    )


def foe_hp(game):
    return game.backend.ctx.state.word("foe_fighter", HP)


def row(game, row_id):
    return next(each for each in game.decision().rows if each.id == row_id)


def said(outcome):
    return " ".join(speech.text for speech in outcome.heard)


def results(outcome):
    return [each.result for each in outcome.battles]


class Hit(NamedTuple):
    by_foe: bool
    move: Move
    attacker: Combatant
    defender: Combatant
    defender_hp: int
    rolled: bool
    critical: bool
    damage: int


class Ringside:
    """Notes each hit with both sides' true stats, at the moment that the game takes it off the HP."""

    def __init__(self, game):
        self.hits, self._reader, self._state = [], game.backend.ctx.state, ""
        hook = game.backend.console.emulator.hook
        self._critical, self._damage = from_red(game, CRITICAL), from_red(game, DAMAGE)
        begins, rolled, dealt = ROUTINES.get(game.cartridge.profile.name, ROUTINES["red"])
        hook(rolled, self._note, "rolled")
        for by_foe in (0, 1):
            hook(begins[by_foe], self._note, "begun")
            hook(dealt[by_foe], self._dealt, by_foe)

    def _note(self, state):
        self._state = state

    def _dealt(self, by_foe):
        """The later hits of a series repeat the first, and a Pokémon that hurts itself is not attacking."""
        reader, state, self._state = self._reader, self._state, ""
        if not state or reader.read_at(WHOSE_TURN, 1)[0] != by_foe:
            return
        own, foe = active_pokemon(reader, "own"), active_pokemon(reader, "foe")
        values = [half for byte in reader.read("foe_fighter", 2, OWN_VALUES) for half in divmod(byte, 16)]
        pairs = zip(Stats._fields, values, strict=True)
        level = foe.combatant.level
        foe_plain = Stats(*(stat_value(stat, foe.species.base[stat], level, n) for stat, n in pairs))
        member = reader.party()[reader.byte("battle_active")]
        own_plain = Stats(*(member.stats[stat] for stat in Stats._fields))
        fighters = own.combatant._replace(unmodified=own_plain), foe.combatant._replace(unmodified=foe_plain)
        self.hits.append(
            Hit(
                bool(by_foe),
                reader.cartridge.moves[reader.read_at(SELECTED_MOVES + by_foe, 1)[0]],
                fighters[by_foe],
                fighters[1 - by_foe],
                (foe, own)[by_foe].hp,
                state == "rolled",
                reader.read_at(self._critical, 1)[0] == 1,
                int.from_bytes(reader.read_at(self._damage, 2)),
            )
        )
