"""The game's own integer arithmetic: stats, what a hit does, and the chances to hit, catch and escape."""

from dataclasses import dataclass
from functools import cache
from math import isqrt, prod
from typing import NamedTuple

from cyoa_agent.core.view import Status
from cyoa_agent.games.gen3.rom import FIRST_SPECIAL_TYPE, TYPES
from cyoa_agent.levels.pokemon import ItemKind, Move, Species, Tables
from cyoa_agent.support.caching import owned_cache


class Gen3Stats(NamedTuple):
    attack: int
    defense: int
    speed: int
    special_attack: int
    special_defense: int


STAGES = (*Gen3Stats._fields, "accuracy", "evasion")


@dataclass(frozen=True, slots=True)
class Battler:
    """A Pokémon in battle, or one guess at a foe."""

    species: Species
    level: int
    types: tuple[int, ...]
    stats: Gen3Stats
    """With its nature, and before stat stages, badges and statuses."""
    hp: int
    max_hp: int
    status: Status | None = None
    ability: str = ""
    item: ItemKind | None = None
    friendship: int = 70
    stages: tuple[int, ...] = (0,) * len(STAGES)
    conditions: frozenset[str] = frozenset()
    """Its volatile statuses, and its side's, such as `reflect`."""
    boosted: frozenset[str] = frozenset()
    """The stats that the player's badges raise."""
    partner: str | None = None
    """In a double battle, the ability of the one that stands beside it."""
    is_fresh: bool = True
    """It has not yet had a turn since it came in."""
    stockpiled: int = 0
    cuts: int = 0
    """Fury Cutter's hits in a row."""
    odds: float = 1.0
    """Of a guess, the probability that it is the right one."""

    @property
    def held(self) -> str:
        return self.item.held if self.item else ""

    def stage(self, stat: str) -> int:
        return self.stages[STAGES.index(stat)]

    def is_type(self, *names: str) -> bool:
        return any(TYPES[each] in names for each in self.types)


class Field(NamedTuple):
    """What holds for both sides."""

    tables: Tables
    weather: str = ""
    sports: frozenset[str] = frozenset()
    """`mud_sport` and `water_sport`, while any Pokémon has them."""

    def weather_for(self, one: Battler, other: Battler) -> str:
        return "" if not self.weather or abilities_of(one, other) & {"CloudNine", "AirLock"} else self.weather


def abilities_of(one: Battler, other: Battler) -> set[str | None]:
    """Of all on the field, given a Pokémon of each side."""
    return {one.ability, one.partner, other.ability, other.partner}


class Strike(NamedTuple):
    """A move as it is used. Some work out their power or their type, or are doubled, only then."""

    move: Move
    type: int
    power: int
    multiplier: int = 1


def stat_value(stat: str, base: int, level: int, iv: int, ev: int = 0, nature: int = 100) -> int:
    """`nature` is a percentage: 90, 100 or 110. The one species with a base HP of 1 always has 1 HP."""
    grown = (2 * base + iv + ev // 4) * level // 100
    if stat == "hp":
        return 1 if base == 1 else grown + level + 10
    return (grown + 5) * nature // 100


def staged(value: int, stage: int) -> int:
    return value * (2 + max(0, stage)) // (2 - min(0, stage))


_SPECIES_ITEMS = {
    ("thick_club", "attack"): (("Cubone", "Marowak"), 200),
    ("metal_powder", "defense"): (("Ditto",), 200),
    ("light_ball", "special_attack"): (("Pikachu",), 200),
    ("deep_sea_tooth", "special_attack"): (("Clamperl",), 200),
    ("deep_sea_scale", "special_defense"): (("Clamperl",), 200),
    ("soul_dew", "special_attack"): (("Latias", "Latios"), 150),
    ("soul_dew", "special_defense"): (("Latias", "Latios"), 150),
}
_IN_A_PINCH = {"Overgrow": "Grass", "Blaze": "Fire", "Torrent": "Water", "Swarm": "Bug"}
_SPORTS = {"Electric": "mud_sport", "Fire": "water_sport"}
_WEATHER_TENTHS = {("rain", "Water"): 15, ("rain", "Fire"): 5, ("sun", "Fire"): 15, ("sun", "Water"): 5}


def _with_badge_and_item(battler: Battler, stat: str, value: int, kind: str = "") -> int:
    """`kind` is the type of the move, if the battler is the one that uses it."""
    if stat in battler.boosted:
        value = value * 110 // 100
    if not battler.item:
        return value
    if battler.held == f"{kind.lower()}_power":
        return value * (100 + battler.item.held_amount) // 100
    if (battler.held, stat) == ("choice_band", "attack"):
        return value * 150 // 100
    holders, percent = _SPECIES_ITEMS.get((battler.held, stat), ((), 100))
    return value * percent // 100 if battler.species.name in holders else value


def _attack(hit: Strike, attacker: Battler, defender: Battler, crit: bool) -> int:
    kind, ability = TYPES[hit.type], attacker.ability
    if hit.type < FIRST_SPECIAL_TYPE:
        stat, value = "attack", attacker.stats.attack * (2 if ability in ("HugePower", "PurePower") else 1)
        is_helped = ability == "Hustle" or (ability == "Guts" and attacker.status is not None)
    else:
        stat, value = "special_attack", attacker.stats.special_attack
        is_helped = ability in ("Plus", "Minus") and {"Plus", "Minus"} <= abilities_of(attacker, defender)
    value = _with_badge_and_item(attacker, stat, value, kind)
    if defender.ability == "ThickFat" and kind in ("Fire", "Ice"):
        value //= 2
    if is_helped:
        value = value * 150 // 100
    return staged(value, max(0, attacker.stage(stat)) if crit else attacker.stage(stat))


def _defense(hit: Strike, defender: Battler, crit: bool) -> int:
    stat = "defense" if hit.type < FIRST_SPECIAL_TYPE else "special_defense"
    value = _with_badge_and_item(defender, stat, getattr(defender.stats, stat))
    if stat == "defense" and defender.ability == "MarvelScale" and defender.status:
        value = value * 150 // 100
    if hit.move.effect == "explode":
        value //= 2
    return max(1, staged(value, min(0, defender.stage(stat)) if crit else defender.stage(stat)))


def base_damage(field: Field, hit: Strike, attacker: Battler, defender: Battler, crit: bool = False) -> int:
    """Before a critical hit's doubling, the types and the roll."""
    kind, power, is_physical = TYPES[hit.type], hit.power, hit.type < FIRST_SPECIAL_TYPE
    if _SPORTS.get(kind) in field.sports:
        power //= 2
    if _IN_A_PINCH.get(attacker.ability) == kind and attacker.hp <= attacker.max_hp // 3:
        power = power * 150 // 100
    damage = _attack(hit, attacker, defender, crit) * power * (2 * attacker.level // 5 + 2)
    damage = damage // _defense(hit, defender, crit) // 50
    if is_physical and attacker.status == "burn" and attacker.ability != "Guts":
        damage //= 2
    is_pair = defender.partner is not None
    if not crit and ("reflect" if is_physical else "light_screen") in defender.conditions:
        damage = 2 * (damage // 3) if is_pair else damage // 2
    if is_pair and hit.move.reach == "foes":
        damage //= 2
    if is_physical:
        return max(1, damage) + 2
    weather = field.weather_for(attacker, defender)
    damage = damage * _WEATHER_TENTHS.get((weather, kind), 10) // 10
    if hit.move.effect == "solar_beam" and weather not in ("", "sun"):
        damage //= 2
    if kind == "Fire" and "flash_fire" in attacker.conditions:
        damage = damage * 15 // 10
    return damage + 2


@owned_cache(maxsize=1024)
def _type_steps(tables: Tables, kind: int, defending: tuple[int, ...], identified: bool) -> tuple[int, ...]:
    """The tenths by which damage is multiplied, in order, because each step rounds down."""
    rows = (row for row in tables.type_chart if row[0] == kind and row[1] in defending)
    return tuple(n for _, theirs, n in rows if n or not (identified and TYPES[theirs] == "Ghost"))


def type_steps(field: Field, kind: int, defender: Battler) -> tuple[int, ...]:
    return _type_steps(field.tables, kind, defender.types, "identified" in defender.conditions)


_ABSORBS = {"VoltAbsorb": "Electric", "WaterAbsorb": "Water", "FlashFire": "Fire", "Levitate": "Ground"}


def effectiveness(field: Field, kind: int, defender: Battler) -> float:
    """Of a move that does damage, with the abilities that stop one."""
    factor = prod((tenths / 10 for tenths in type_steps(field, kind, defender)), start=1.0)
    is_iced = defender.ability == "FlashFire" and defender.status == "freeze"
    if _ABSORBS.get(defender.ability) == TYPES[kind] and not is_iced:
        return 0.0
    return 0.0 if defender.ability == "WonderGuard" and factor <= 1 else factor


def top_damage(field: Field, hit: Strike, attacker: Battler, defender: Battler, crit: bool = False) -> int:
    """What a hit does on the best roll, to a Pokémon that it affects."""
    damage = base_damage(field, hit, attacker, defender, crit) * (1 + crit) * hit.multiplier
    if hit.move.effect == "future_sight" or hit.move.name == "Struggle":
        return damage
    if "charged" in attacker.conditions and TYPES[hit.move.type] == "Electric":
        damage *= 2
    if hit.type in attacker.types:
        damage = damage * 15 // 10
    for tenths in type_steps(field, hit.type, defender):
        damage = max(1, damage * tenths // 10)
    return damage


@cache
def amounts(top: int) -> tuple[int, ...]:
    """The damage on each of the 16 rolls, given that on the best."""
    return tuple(max(1, top * percent // 100) for percent in range(85, 101))


_KEEN_MOVES = ("high_critical", "sky_attack", "blaze_kick", "poison_tail")
_KEEN_HOLDERS = {"lucky_punch": "Chansey", "stick": "Farfetchd"}
_ONE_IN = (16, 8, 4, 3, 2)


def critical_chance(move: Move, attacker: Battler, defender: Battler) -> float:
    if defender.ability in ("BattleArmor", "ShellArmor") or move.effect in ("future_sight", "spit_up"):
        return 0.0
    stage = (move.effect in _KEEN_MOVES) + (attacker.held == "scope_lens")
    stage += 2 * ("focused" in attacker.conditions)
    stage += 2 * (_KEEN_HOLDERS.get(attacker.held) == attacker.species.name)
    return 1 / _ONE_IN[min(stage, len(_ONE_IN) - 1)]


_ACCURACY_PERCENT = (33, 36, 43, 50, 60, 75, 100, 133, 166, 200, 233, 266, 300)


def accuracy_chance(field: Field, move: Move, attacker: Battler, defender: Battler) -> float:
    """Against a Pokémon that is within reach."""
    weather, percent = field.weather_for(attacker, defender), round(move.accuracy / 2.55)
    is_sure = move.effect in ("swift", "vital_throw") or (move.effect, weather) == ("thunder", "rain")
    if is_sure or "locked_on" in defender.conditions:
        return 1.0
    if move.effect == "ohko":
        return min(100, percent + attacker.level - defender.level - 1) / 100
    if (move.effect, weather) == ("thunder", "sun"):
        percent = 50
    evasion = 0 if "identified" in defender.conditions else defender.stage("evasion")
    percent = percent * _ACCURACY_PERCENT[6 + max(-6, min(6, attacker.stage("accuracy") - evasion))] // 100
    if attacker.ability == "Compoundeyes":
        percent = percent * 130 // 100
    if (defender.ability, weather) == ("SandVeil", "sandstorm"):
        percent = percent * 80 // 100
    if attacker.ability == "Hustle" and move.type < FIRST_SPECIAL_TYPE:
        percent = percent * 80 // 100
    if defender.item and defender.held == "evasion":
        percent = percent * (100 - defender.item.held_amount) // 100
    return min(100, percent) / 100


def speed_of(battler: Battler, weather: str) -> int:
    """As it counts for the order of a turn."""
    is_swift = (battler.ability, weather) in (("SwiftSwim", "rain"), ("Chlorophyll", "sun"))
    speed = staged(battler.stats.speed * (1 + is_swift), battler.stage("speed"))
    if "speed" in battler.boosted:
        speed = speed * 110 // 100
    if battler.held == "macho_brace":
        speed //= 2
    return speed // 4 if battler.status == "paralysis" else speed


def ball_tenths(ball: str, foe: Battler, is_owned: bool, turns_played: int) -> int:
    """A Dive Ball's bonus needs a map under water, which FireRed lacks."""
    return {
        "UltraBall": 20,
        "GreatBall": 15,
        "SafariBall": 15,
        "NetBall": 30 if foe.is_type("Water", "Bug") else 10,
        "NestBall": max(10, 40 - foe.level),
        "RepeatBall": 30 if is_owned else 10,
        "TimerBall": min(40, 10 + turns_played),
    }.get(ball, 10)


def catch_chance(rate: int, tenths: int, hp: int, max_hp: int, status: Status | None) -> float:
    """That a ball with this bonus holds for all of its four checks."""
    odds = rate * tenths // 10 * (3 * max_hp - 2 * hp) // (3 * max_hp)
    if status:
        odds = odds * 2 if status in ("sleep", "freeze") else odds * 15 // 10
    if odds > 254:
        return 1.0
    return min(1.0, 1048560 // isqrt(isqrt(16711680 // max(1, odds))) / 65536) ** 4


def escape_chance(speed: int, foe_speed: int, attempts: int) -> float:
    """Stat stages and paralysis do not count. `attempts` are those of the whole battle."""
    return 1.0 if speed >= foe_speed else (128 * speed // foe_speed + 30 * attempts) % 256 / 256


def flight_chance(factor: int, mood: str) -> float:
    """That a Pokémon in the Safari Zone runs this turn."""
    return {"angry": min(20, 2 * factor), "eating": max(1, factor // 4)}.get(mood, factor) / 20


def traps(foe: Battler, own: Battler) -> bool:
    """Whether the foe's ability keeps the player's Pokémon from leaving."""
    is_grounded = not own.is_type("Flying") and own.ability != "Levitate"
    caught = {"ShadowTag": True, "ArenaTrap": is_grounded, "MagnetPull": own.is_type("Steel")}
    return caught.get(foe.ability, False)
