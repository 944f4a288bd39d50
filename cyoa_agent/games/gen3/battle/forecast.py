"""What a move is likely to do by Generation 3's rules, as the shared `figures` asks it."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from cyoa_agent.core.view import KnownMove
from cyoa_agent.games.gen3.battle import damage
from cyoa_agent.games.gen3.battle.damage import Battler, Field, Strike
from cyoa_agent.games.gen3.battle.effects import effect_of
from cyoa_agent.games.gen3.rom import TYPES, Gen3Rom
from cyoa_agent.levels.foe import BAR_PIXELS, bar_pixels
from cyoa_agent.levels.forecast import Forecast, Rolls, Target, fixed_damage, ko_chance, merged
from cyoa_agent.levels.pokemon import Move, MoveSlot

_FASTEST = 1 << 16
_NO_RANGE = ("beat_up", "bide", "counter", "mirror_coat")
"""What these do depends on more than the two Pokémon."""
_FIXED = ("dragon_rage", "endeavor", "level_damage", "ohko", "psywave", "sonic_boom", "super_fang")
_SOUNDS = (
    "Grasswhistle", "Growl", "HyperVoice", "MetalSound", "Roar", "Screech", "Sing", "Snore",
    "Supersonic", "Uproar",
)  # fmt: skip
_REACHES = {
    "in_the_air": ("Gust", "Twister", "Thunder", "SkyUppercut"),
    "underground": ("Earthquake", "Magnitude"),
    "under_water": ("Surf", "Whirlpool"),
}
"""The moves that hit a Pokémon in the middle of Fly, Dig or Dive. All but two are then doubled."""
_MAGNITUDES = ((10, 0.05), (30, 0.1), (50, 0.2), (70, 0.3), (90, 0.2), (110, 0.1), (150, 0.05))
_PRESENTS = ((40, 102 / 256), (80, 76 / 256), (120, 26 / 256), (0, 52 / 256))
_FLAILS = ((1, 200), (4, 150), (9, 100), (16, 80), (32, 40), (BAR_PIXELS, 20))
"""The most pixels of the user's HP bar for each power."""
_KICK_WEIGHTS = (100, 250, 500, 1000, 2000)
_WEATHER_TYPES = {"rain": "Water", "sun": "Fire", "sandstorm": "Rock", "hail": "Ice"}
_HIDDEN_TYPES = [kind for kind, name in enumerate(TYPES) if name not in ("Normal", "???")]
_CHANCE_OF_DOUBLE = {"revenge": 0.75, "pursuit": 0.01}
"""Rough guesses: the foe's choice decides."""
_GUARDS = {
    "sleep": ("Insomnia", "VitalSpirit"),
    "yawn": ("Insomnia", "VitalSpirit"),
    "poison": ("Immunity",),
    "burn": ("WaterVeil",),
    "freeze": ("MagmaArmor",),
    "paralysis": ("Limber",),
    "confusion": ("OwnTempo",),
    "flinch": ("InnerFocus",),
    "attract": ("Oblivious",),
    "attack_down": ("HyperCutter",),
    "accuracy_down": ("KeenEye",),
}
"""The abilities that stop each effect."""
_IMMUNE_TYPES = {
    "poison": ("Poison", "Steel"),
    "burn": ("Fire",),
    "freeze": ("Ice",),
    "leech_seed": ("Grass",),
}
_STATUSES = ("sleep", "yawn", "poison", "burn", "freeze", "paralysis")
_ALREADY = {"confusion": "confused", "leech_seed": "seeded", "yawn": "drowsy", "attract": "infatuated"}
_OWN_ALREADY = {"focus_energy": "focused"} | {
    name: name for name in ("light_screen", "mist", "reflect", "safeguard", "substitute")
}
_AIMED = ("attract", "disable", "encore", "foresight", "lock_on", "spite", "taunt", "torment", "trick")
"""The status moves that check accuracy, besides those that cause a status or lower a stat."""


class Gen3Mechanics(NamedTuple):
    rom: Gen3Rom
    field: Field

    def forecast(self, move: Move, attacker: Battler, target: Target[Battler]) -> Forecast:
        """The range covers every guess, with 0 for one that is immune. The chances go by their odds."""
        return merged([(self._against(move, attacker, foe, target.hp), foe.odds) for foe in target.guesses])

    def damage_per_turn(self, move: Move, expected: Forecast) -> float:
        effect, is_at_once = effect_of(move), (move.effect, self.field.weather) == ("solar_beam", "sun")
        turns = 1 + (effect.two_turn and not is_at_once) + effect.recharges * expected.hit_chance
        return expected.expected_damage / turns

    def effect_chance(
        self, move: Move, attacker: Battler, target: Target[Battler], expected: Forecast
    ) -> float:
        effect = effect_of(move)
        if not effect.name or not move.power:
            return expected.hit_chance * bool(effect.name)
        chance = min(1, effect.chance * (2 if attacker.ability == "SereneGrace" else 1))
        return chance * sum(
            foe.odds * self._against(move, attacker, foe, target.hp).hit_chance
            for foe in target.guesses
            if not (
                _is_inflicted(effect.name) and (foe.ability == "ShieldDust" or _resists(effect.name, foe))
            )
        )

    def speeds(self, combatant: Battler) -> tuple[int, ...]:
        """A Quick Claw works one turn in five."""
        speed = damage.speed_of(combatant, self.field.weather_for(combatant, combatant))
        return (*[speed] * 4, _FASTEST) if combatant.held == "quick_claw" else (speed,)

    def priority(self, move: Move) -> int:
        return move.priority

    def known_move(self, slot: MoveSlot) -> KnownMove:
        return self.field.tables.known_move(slot)

    def _against(self, move: Move, user: Battler, foe: Battler, hps: tuple[int, ...]) -> Forecast:
        if not move.power:
            return self._status_move(move, user, foe)
        hit, can_ko = self._hit_chance(move, user, foe), "substitute" not in foe.conditions
        is_typeless = move.effect in ("beat_up", "future_sight") or move.name == "Struggle"
        ways = [] if move.effect in (*_NO_RANGE, *_FIXED) else self._ways(move, user, foe)
        kinds = {hits[0].type for hits, _ in ways} or {move.type}
        factors = {
            kind: 1.0 if is_typeless else damage.effectiveness(self.field, kind, foe) for kind in kinds
        }
        factor = factors[min(kinds)] if len(kinds) == 1 else 1.0
        if not factor or not hit or _fails(move, user, foe):
            return Forecast(factor, 0, 0, 0.0, 0.0)
        if move.effect in _FIXED:
            return fixed_damage([_fixed_amounts(move, user, hp) for hp in hps], hps, hit, can_ko)
        if not ways:
            return Forecast(1.0, 0, 0, hit, 0.0)
        critical = damage.critical_chance(move, user, foe)
        outcomes: list[Rolls] = []
        plain, most = [], 0
        for hits, share in ways:
            if not hits[0].power or not factors[hits[0].type]:
                outcomes.append(((0,), share))
                plain.append(0)
                continue
            rolls = [self._rolls(each, user, foe, critical) for each in hits]
            outcomes += [(amounts, share * chance) for amounts, chance in _summed(rolls)]
            plain += [sum(each[0][0][end] for each in rolls) for end in (0, -1)]
            most = max(most, sum(each[-1][0][-1] for each in rolls))
        low, high = min(plain), max(plain)
        mean = sum(sum(amounts) / len(amounts) * weight for amounts, weight in outcomes)
        if move.effect == "false_swipe" and can_ko:
            low, mean, can_ko = min(low, hps[0] - 1), min(mean, fmean(hps) - 1), False
            high, most = min(high, hps[-1] - 1), min(most, hps[-1] - 1)
        knockout = hit * can_ko * ko_chance(outcomes, hps)
        return Forecast(factor, low, high, hit, knockout, hit * mean, most, critical)

    def _rolls(self, hit: Strike, user: Battler, foe: Battler, critical: float) -> list[Rolls]:
        """Of one hit: the ordinary rolls, and then the critical ones if it can have them."""
        top = damage.top_damage(self.field, hit, user, foe)
        plain = ((top,) if hit.move.effect == "spit_up" else damage.amounts(top), 1 - critical)
        if not critical:
            return [plain]
        return [plain, (damage.amounts(damage.top_damage(self.field, hit, user, foe, True)), critical)]

    def _ways(self, move: Move, user: Battler, foe: Battler) -> list[tuple[list[Strike], float]]:
        """Each series of hits that one use may be, with its probability."""
        hit = self._first_hit(move, user, foe)
        match move.effect:
            case "magnitude" | "present":
                powers = _MAGNITUDES if move.effect == "magnitude" else _PRESENTS
                ways = [([hit._replace(power=power)], share) for power, share in powers]
            case "hidden_power":
                either = [Strike(move, kind, power) for kind in _HIDDEN_TYPES for power in (30, 70)]
                ways = [([each], 1 / len(either)) for each in either]
            case "triple_kick":  # The second and the third kick can miss.
                again = self._hit_chance(move, user, foe)
                kicks = [hit._replace(power=hit.power * n) for n in (1, 2, 3)]
                ways = [(kicks[:1], 1 - again), (kicks[:2], again * (1 - again)), (kicks, again**2)]
            case _:
                ways = [([hit] * count, share) for count, share in effect_of(move).hits]
        twice = _CHANCE_OF_DOUBLE.get(move.effect, 0.0)
        if _reaches(move, foe) and move.effect not in ("thunder", "sky_uppercut"):
            twice = self._goes_first(move, user, foe)
        doubled = [([each._replace(multiplier=2) for each in hits], share * twice) for hits, share in ways]
        return [way for way in (*((hits, share * (1 - twice)) for hits, share in ways), *doubled) if way[1]]

    def _first_hit(self, move: Move, user: Battler, foe: Battler) -> Strike:
        kind, power, multiplier = move.type, move.power, 1
        match move.effect:
            case "flail":
                power = next(power for most, power in _FLAILS if bar_pixels(user.hp, user.max_hp) <= most)
            case "return" | "frustration":  # A power of 0 leaves the move's own.
                feeling = user.friendship if move.effect == "return" else 255 - user.friendship
                power = feeling * 10 // 25 or power
            case "eruption":
                power = max(1, power * user.hp // user.max_hp)
            case "low_kick":
                power = 20 + 20 * sum(self.rom.weight(foe.species) >= step for step in _KICK_WEIGHTS)
            case "rollout":
                power *= 1 + ("curled" in user.conditions)
            case "fury_cutter":
                power <<= min(4, user.cuts)
            case "spit_up":
                multiplier = user.stockpiled
            case "facade":
                multiplier += user.status in ("burn", "poison", "paralysis")
            case "smelling_salt":
                multiplier += foe.status == "paralysis" and "substitute" not in foe.conditions
            case "stomp":
                multiplier += "minimized" in foe.conditions
            case "weather_ball" if weather := self.field.weather_for(user, foe):
                kind, multiplier = TYPES.index(_WEATHER_TYPES[weather]), 2
        return Strike(move, kind, power, multiplier)

    def _goes_first(self, move: Move, user: Battler, foe: Battler) -> float:
        """Before a foe that ends a move of two turns."""
        if move.priority:
            return float(move.priority > 0)
        theirs = self.speeds(foe)[0]
        return fmean([(own > theirs) + (own == theirs) / 2 for own in self.speeds(user)])

    def _hit_chance(self, move: Move, user: Battler, foe: Battler) -> float:
        if foe.ability == "Soundproof" and move.name in _SOUNDS:
            return 0.0
        chance = max(0.0, damage.accuracy_chance(self.field, move, user, foe))
        is_away = "out_of_reach" in foe.conditions and "locked_on" not in foe.conditions
        if is_away and not _reaches(move, foe) and not effect_of(move).two_turn:
            return chance * (1 - self._goes_first(move, user, foe))
        return chance

    def _status_move(self, move: Move, user: Battler, foe: Battler) -> Forecast:
        """Types matter to few of them."""
        name = effect_of(move).name
        if not _is_inflicted(name) and name not in _AIMED:
            return Forecast(1.0, 0, 0, float(not _is_futile(move, user)), 0.0)
        immune = foe.is_type(*_IMMUNE_TYPES.get(name, ())) or (name, foe.ability) == ("burn", "FlashFire")
        immune |= name == "paralysis" and 0 in damage.type_steps(self.field, move.type, foe)
        futile = immune or (_is_inflicted(name) and _resists(name, foe))
        return Forecast(float(not immune), 0, 0, 0.0 if futile else self._hit_chance(move, user, foe), 0.0)


def _summed(hits: Sequence[Sequence[Rolls]]) -> Sequence[Rolls]:
    """Each hit has a roll and a chance to be critical of its own."""
    if len(hits) == 1:
        return hits[0]
    totals = {0: 1.0}
    for rolls in hits:
        one: dict[int, float] = defaultdict(float)
        for amounts, weight in rolls:
            for amount in amounts:
                one[amount] += weight / len(amounts)
        before, totals = totals, defaultdict(float)
        for total, chance in before.items():
            for amount, share in one.items():
                totals[total + amount] += chance * share
    return [((total,), chance) for total, chance in totals.items()]


def _reaches(move: Move, foe: Battler) -> bool:
    return any(where in foe.conditions and move.name in moves for where, moves in _REACHES.items())


def _fails(move: Move, user: Battler, foe: Battler) -> bool:
    match move.effect:
        case "dream_eater":
            return foe.status != "sleep" or "substitute" in foe.conditions
        case "snore":
            return user.status != "sleep"
        case "fake_out":
            return not user.is_fresh
        case "spit_up":
            return not user.stockpiled
        case "explode":
            return "Damp" in damage.abilities_of(user, foe)
        case "ohko":
            return foe.ability == "Sturdy" or foe.level > user.level
    return False


def _fixed_amounts(move: Move, user: Battler, hp: int) -> Sequence[int]:
    """What a move that ignores stats may do to a target with that HP."""
    if move.effect == "psywave":
        return [user.level * percent // 100 for percent in range(50, 151, 10)]
    by_effect = {
        "dragon_rage": 40,
        "endeavor": max(0, hp - user.hp),
        "level_damage": user.level,
        "ohko": hp,
        "sonic_boom": 20,
        "super_fang": max(1, hp // 2),
    }
    return [by_effect[move.effect]]


def _stat_of(effect: str) -> str:
    stat = effect.rpartition("_")[0]
    return "special_attack" if stat == "special" else stat


def _is_inflicted(effect: str) -> bool:
    return effect in _GUARDS or effect in _ALREADY or effect.endswith("_down")


def _resists(effect: str, foe: Battler) -> bool:
    if foe.ability in _GUARDS.get(effect, ()) or foe.is_type(*_IMMUNE_TYPES.get(effect, ())):
        return True
    if _ALREADY.get(effect) in foe.conditions or ("substitute" in foe.conditions and effect != "attract"):
        return True
    if effect.endswith("_down"):
        is_guarded = "mist" in foe.conditions or foe.ability in ("ClearBody", "WhiteSmoke")
        return is_guarded or foe.stage(_stat_of(effect)) == -6
    is_warded = "safeguard" in foe.conditions and effect in (*_STATUSES, "confusion")
    return is_warded or (effect in _STATUSES and foe.status is not None)


def _is_futile(move: Move, user: Battler) -> bool:
    """Whether a move that the user makes on itself can only fail."""
    if move.effect[:-1].endswith("_up"):
        return user.stage(_stat_of(move.effect)) == 6
    return _OWN_ALREADY.get(move.effect) in user.conditions
