"""The figures in a row against what the cartridge then does, in scenes that are made at random.

Each move's own script is run from its start, with its words and animations stepped over, so that it costs
some ten frames.
"""

import random
import struct
from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from cyoa_agent.games.gen3.battle import damage, state
from cyoa_agent.games.gen3.battle.forecast import Gen3Mechanics
from cyoa_agent.levels.forecast import Target
from cyoa_agent.levels.menu import battle_record
from tests.support.gen3 import write
from tests.support.gen3_battles import TWINS, battle, mon, poke, put

ABILITIES = (
    "Blaze", "CloudNine", "Compoundeyes", "FlashFire", "Guts", "HugePower", "Hustle", "Levitate",
    "MarvelScale", "Minus", "Overgrow", "Plus", "SandVeil", "ShellArmor", "Swarm", "ThickFat", "Torrent",
    "VoltAbsorb", "WaterAbsorb",
)  # fmt: skip
HOLDERS = {"Marowak": "ThickClub", "Pikachu": "LightBall", "Chansey": "LuckyPunch", "Ditto": "MetalPowder"}
WEATHERS = (0, 0, 0x01, 0x08, 0x20, 0x80)
STATUSES = (0, 0, 0, 0, 0x02, 0x08, 0x10, 0x20, 0x40)
FOCUSED, IDENTIFIED, CURLED = 1 << 20, 1 << 29, 1 << 30
MINIMIZED, CHARGED, MUD_SPORT, WATER_SPORT = 1 << 8, 1 << 9, 1 << 16, 1 << 17
AWAY = {"Gust": 0x40, "Twister": 0x40, "Thunder": 0x40, "Earthquake": 0x80, "Surf": 1 << 18}
NO_RANGE = ("beat_up", "bide", "counter", "mirror_coat")
FIXED = ("dragon_rage", "endeavor", "level_damage", "ohko", "psywave", "sonic_boom", "super_fang")
# The commands of a battle script that only show something, with their sizes.
SHOWS = {2: 1, 3: 1, 9: 1, 10: 1, 11: 2, 12: 2, 13: 1, 14: 1, 15: 1, 16: 3, 18: 3, 19: 5, 57: 3, 58: 1, 92: 2}
TAKES_HP, MOVE_END, ENDS, NO_EFFECT = 12, 73, (21, 25, 61), 0x29
THROWS, FREE_RAM = 0xEF, 0x0203FE80
QUIET_AND_OBEDIENT, LAST_CHECK = 1 << 9 | 1 << 25, 15


class Ring:
    def __init__(self, game, rng):
        self.game, self.rng, self.rom = game, rng, game.cartridge
        self.memory, self.emulator = game.backend.ctx.state, game.backend.console.emulator
        self.start, self.numbers = self.emulator.save_state(), state.on_field(self.memory)
        tables = self.rom.tables
        self.moves = [move for move in tables.moves.values() if move.power and move.effect not in NO_RANGE]
        self.species = list(tables.species.values())
        self.items = [item for item in tables.items.values() if item.held.endswith("_power")]
        self.items += [tables.items_by_name[name] for name in ("ChoiceBand", "ScopeLens", "Brightpowder")] * 3

    def set_scene(self):
        """Gives the move that the player's first Pokémon knows."""
        game, rng, memory = self.game, self.rng, self.memory
        self.emulator.load_state(self.start)
        move, level = rng.choice(self.moves), rng.randint(5, 90)
        for number in self.numbers:
            self.set_battler(number, level + rng.randint(-3, 10), move)
        poke(game, 0, moves=[move.id, 0, 0, 0], pp=[5, 0, 0, 0])
        if move.name in AWAY and rng.random() < 0.4:
            put(game, "gStatuses3", "I", AWAY[move.name], offset=4)
            poke(game, 0, stats=[200, 200, 9999, 200, 200], status=0)
        put(game, "gBattleWeather", "H", rng.choice(WEATHERS))
        put(game, "gSideStatuses", "2H", *rng.choices((0, 0, 0, 1, 2, 3), k=2))
        layout = self.rom.profile.save_layout
        write(game, memory.saved(layout.flags + layout.first_badge_flag // 8), rng.randbytes(1))
        return move

    def set_battler(self, number, level, move):
        """A foe is one that the game could make. The player's may have any ability and item."""
        game, rng, rom = self.game, self.rng, self.rom
        species = rng.choice(self.species)
        if rng.random() < 0.1:
            species = next(
                each for name in [rng.choice([*HOLDERS])] for each in self.species if each.name == name
            )
        ivs = [rng.choice((0, 31, rng.randrange(32))) for _ in range(6)]
        raised, lowered = divmod(rng.randrange(25), 5)
        hp, *others = (
            (2 * base + iv) * level // 100 for base, iv in zip(species.base.values(), ivs, strict=True)
        )
        stats = [(n + 5) * (10 + (at == raised) - (at == lowered)) // 10 for at, n in enumerate(others)]
        max_hp = 1 if species.name == "Shedinja" else hp + level + 10
        ability, items = rng.choice(species.abilities), [None]
        if not number & 1:
            ability = rng.choice([ability, *rng.sample(ABILITIES, 2)])
            suited = [
                item for item in self.items if item.held.startswith(rom.tables.type_names[move.type].lower())
            ]
            items += [
                rng.choice(self.items),
                *suited[:1],
                rom.tables.items_by_name.get(HOLDERS.get(species.name)),
            ]
        elif len(self.numbers) == 2:
            items += [item for item, _ in rom.wild_items(species) if item.held != "focus_band"]
        item = rng.choice(items)
        needs_sleep = move.effect in ("dream_eater", "snore") and rng.random() < 0.7
        poke(
            game, number, species=species.id, level=level, stats=stats, max_hp=max_hp,
            hp=rng.choice((max_hp, rng.randint(1, max_hp))), types=(species.types * 2)[:2],
            ivs=sum(iv << 5 * at for at, iv in enumerate(ivs)), friendship=rng.randrange(256),
            ability=rom.ability_names.index(ability), item=item.id if item else 0,
            stages=[6 + rng.choice((0, 0, 0, rng.randint(-6, 6))) for _ in range(7)],
            status=2 if needs_sleep else rng.choice(STATUSES) & ~(2 * (not number & 1)),
            status2=self.some_of(FOCUSED, IDENTIFIED, CURLED),
        )  # fmt: skip
        put(
            game,
            "gStatuses3",
            "I",
            self.some_of(MINIMIZED, CHARGED, MUD_SPORT, WATER_SPORT),
            offset=4 * number,
        )
        put(game, "gDisableStructs", "B6xB", rng.randrange(4), rng.randrange(6), offset=28 * number + 9)
        flags = self.memory.pointer(self.memory.pointer(rom.profile.symbols["gBattleResources"]) + 4)
        write(game, flags + 4 * number, bytes([ability == "FlashFire" and rng.random() < 0.5]))

    def some_of(self, *bits):
        return sum(bit for bit in bits if self.rng.random() < 0.1)

    def run(self, script, attacker, target):
        """Have the game go on with this battle script."""
        game, at = self.game, self.rom.profile.symbols
        for symbol, layout, value in (
            ("gBattleMainFunc", "I", at["RunBattleScriptCommands"] | 1),
            ("gBattlerControllerFuncs", "I", at["PlayerBufferRunCommand"] | 1),
            ("gBattleControllerExecFlags", "I", 0),
            ("gBattlescriptCurrInstr", "I", script),
            ("gHitMarker", "I", QUIET_AND_OBEDIENT),
            ("gRngValue", "I", self.rng.getrandbits(32)),
            ("gDynamicBasePower", "H", 0),
            ("gBattlerAttacker", "B", attacker),
            ("gBattlerTarget", "B", target),
            ("gCritMultiplier", "B", 1),
            ("gMoveResultFlags", "B", 0),
        ):
            put(game, symbol, layout, value)

    def use(self, move, attacker, target):
        """The damage of each hit that lands, with whether it is critical."""
        game, memory, at = self.game, self.memory, self.rom.profile.symbols
        effect = memory.number(at["gBattleMoves"] + 12 * move.id)
        self.run(memory.pointer(at["gBattleScriptsForMoveEffects"] + 4 * effect), attacker, target)
        poke(game, attacker, moves=[move.id, 0, 0, 0], pp=[5, 0, 0, 0])
        put(game, "gCurrentMove", "H", move.id)
        put(game, "gBattleScripting", "B", 1, offset=14)
        write(game, memory.pointer(at["gBattleStruct"]) + 0xB7, bytes([LAST_CHECK]))
        hits = []
        for _ in range(400):
            here = memory.pointer(at["gBattlescriptCurrInstr"])
            command, argument = memory.read(here, 2)
            if command in ENDS or (command == MOVE_END and argument != 2):
                [later] = memory.unpack("i", at["gWishFutureKnock"] + 8 + 4 * target)
                return [(later, False)] if later else hits
            [amount] = memory.unpack("i", at["gBattleMoveDamage"])
            if (
                (command, argument) == (TAKES_HP, 0)
                and amount >= 0
                and not memory.number(at["gMoveResultFlags"]) & NO_EFFECT
            ):
                hits.append((amount, memory.number(at["gCritMultiplier"]) == 2))
            if command == MOVE_END and (move.reach == "all" or not hits):
                return hits
            if size := 3 if command == MOVE_END else SHOWS.get(command):
                write(game, at["gBattlescriptCurrInstr"], struct.pack("<I", here + size))
            else:
                self.emulator.hold(0, 1)
        raise AssertionError(f"{move.name} never ended")

    def true_figures(self, attacker, target):
        """The rules, and the two Pokémon with all that is hidden."""
        found = {number: state.read_active(self.memory, number).battler for number in self.numbers}
        one, other = (
            replace(found[n], partner=found[n ^ 2].ability if n ^ 2 in found else None)
            for n in (attacker, target)
        )
        return Gen3Mechanics(self.rom, state.read_field(self.memory)), one, other


def check_scene(ring, tally, odds):
    move = ring.set_scene()
    is_own = ring.rng.random() < 0.85
    aims = [number for number in ring.numbers if number & 1]
    attacker, target = (0, 1 if move.reach == "all" else ring.rng.choice(aims)) if is_own else (1, 0)
    view = battle_record.situation(ring.game.backend.ctx).view if is_own else None
    rules, user, foe = ring.true_figures(attacker, target)
    exact = rules.forecast(move, user, Target((foe,), (foe.hp,)))
    ways = [] if exact.max_damage == 0 or move.effect in FIXED else rules._ways(move, user, foe)
    hits = ring.use(move, attacker, target)
    total, is_critical = sum(amount for amount, _ in hits), any(critical for _, critical in hits)
    scene = move.name, hits, exact, rules.field[1:], user, foe
    if move.effect not in ("future_sight", "present", "hidden_power", "endeavor", "triple_kick", "revenge"):
        odds["hit"].append((exact.hit_chance, bool(hits)))
        odds["KO"].append((exact.ko_chance, total >= foe.hp))
    if not hits:
        return
    for stated in [exact, *([(view.other_attacks if target == 3 else view.attacks)[0][0]] if view else [])]:
        assert stated.min_damage <= total <= (stated.max_crit_damage if is_critical else stated.max_damage), (
            stated,
            scene,
        )
    if ways and move.effect not in ("false_swipe", "hidden_power"):
        for amount, critical in hits:
            tops = {
                damage.top_damage(rules.field, hit, user, foe, critical) for each, _ in ways for hit in each
            }
            assert any(amount in damage.amounts(top) for top in tops), scene
    kinds = {
        "hits": True,
        "in a row's range": is_own,
        "critical": is_critical,
        "ability": bool({user.ability, foe.ability} & set(ABILITIES)),
        "item": bool(user.item or foe.item),
        "weather": bool(rules.field.weather),
        "screen": bool(foe.conditions & {"reflect", "light_screen"}),
        "double": len(aims) == 2,
    }
    tally.update(name for name, is_so in kinds.items() if is_so)


def check_odds(name, trials):
    """Each trial is a stated chance, and whether the thing happened."""
    expected, seen = sum(chance for chance, _ in trials), sum(came for _, came in trials)
    print(f"{name}: {seen} of {len(trials)}, and {expected:.0f} were expected")
    assert abs(seen - expected) < 4 * sqrt(sum(chance * (1 - chance) for chance, _ in trials)), name


def check_hits(count, seed):
    rng, tally, odds = random.Random(seed), Counter(), {"hit": [], "KO": []}
    party = [mon("Snorlax", 50, "Tackle"), mon("Lapras", 50, "Growl")]
    for share, foe in ((0.6, ("Rattata", 50)), (1, (TWINS,))):
        with battle(party[: 3 - len(foe)], *foe) as game:
            ring = Ring(game, rng)
            while tally["in a row's range"] < count * share:
                check_scene(ring, tally, odds)
    for name, trials in odds.items():
        check_odds(name, trials)
        assert all(came == chance for chance, came in trials if chance in (0, 1)), name
    print(dict(tally))
    assert min(tally.values()) > count // 50


def test_hits_are_within_their_stated_range():
    check_hits(60, seed=1)


@pytest.mark.soak
def test_three_thousand_hits_are_within_their_stated_range():
    check_hits(3000, seed=2)


@pytest.mark.soak
def test_balls_catch_as_often_as_their_rows_say():
    """A throw's outcome is settled by its first command, which is run alone."""
    rng, trials = random.Random(3), []
    with battle([mon("Snorlax", 50, "Tackle")], "Rattata", 50) as game:
        ring, at = Ring(game, rng), game.cartridge.profile.symbols
        balls = [
            item
            for item in ring.rom.tables.items.values()
            if item.role == "ball" and item.name != "SafariBall"
        ]
        for _ in range(600):
            ring.set_scene()
            ball = rng.choice(balls)
            put(game, "gBattleResults", "B", rng.randrange(40), offset=0x13)
            chance = battle_record.situation(game.backend.ctx).view.catch_chances[ball.name]
            put(game, "gLastUsedItem", "H", ball.id)
            write(game, FREE_RAM, bytes([THROWS]))
            ring.run(FREE_RAM, 0, 1)
            ring.emulator.hold(0, 1)
            trials.append(
                (
                    chance,
                    ring.memory.pointer(at["gBattlescriptCurrInstr"]) == at["BattleScript_SuccessBallThrow"],
                )
            )
    check_odds("catch", trials)
