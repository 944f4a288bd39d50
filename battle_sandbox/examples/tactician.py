from math import exp, log, sin, sqrt, tau
from typing import Any

from battle_sandbox.script import Foe, Item, Member, Move, battle

# Plays to win hard battles. Odd numbers were fitted in simulated ones. Each action is scored in two steps:
# 1. An estimate of the chance to win the whole battle after it: a round and a duel with this foe (`Bout`),
#    and then what the rest of the party can do (`Reserve`).
# 2. Rules of thumb, for what that estimate gets wrong. They are added to its log-odds.
me, foe, party, memory, best = battle.me, battle.foe, battle.party, battle.memory, battle.best_move
best = best if best and best.effect != "explode" else None
later, knockout = battle.foes_left - 1, best.ko_chance if best else 0

# Two moves need no thought: one that ends the battle, and a clear choice again while nothing has changed.
scene = f"{foe} {later} {foe.status} {me.slot} {me.status}"
if best and battle.can_choose_move and not battle.must_switch:
    ends = knockout * best.first_chance > 0.97 and not best.two_turn and not (later and battle.is_boss)
    if ends or (memory.get("plan") == f"{scene} {best}" and me.hp > max(me.max_hp, me.max_threat) / 2):
        battle.fight(best)
if battle.is_wild and (me.faint_chance > 0.3 or not best) and battle.turn < 6 and not battle.must_switch:
    battle.run()

IS_FIRST_GENERATION = not me.ability
NEVER, PLAIN = -99, {"attack": 1, "defense": 1, "speed": 1, "special": 1, "accuracy": 1, "evasion": 1}
AFFLICTIONS = {"sleep": 0.84, "paralysis": 0.7, "leech_seed": -0.23, "poison": -0.35, "confusion": -0.42}
NAP = 4 if IS_FIRST_GENERATION else 2.5  # In turns.
NUISANCE = {"sleep": 5.08, "paralysis": 1.24, "confusion": 1.24}
OPPOSITE = {"attack": "defense", "defense": "attack", "accuracy": "evasion", "special_defense": "special"}
doses = [min(item.heals, 250) for item in battle.bag if item.heals for _ in range(item.count)][:6]
dose = sum(doses) / max(1, len(doses))
revives = sum([min(2, item.count) for item in battle.bag if item.revives])
edge = 1.03 + 0.18 * sum([min(2, item.count) for item in battle.bag if item.raises])  # For being out.

# Later foes are unknown. They are taken to be `alike` to this one, more so if the team has kept to a type.
name, types, theme, badged = memory.get("foe", ("", [], 0, []))
if name != f"{foe} {later}":
    badged = badged if name else [stat for stat, plain in me.stats.items() if me.stats_now[stat] > plain]
    theme += 0 if not name else 1 if any(kind in types for kind in foe.types) else -2
    memory["foe"] = f"{foe} {later}", foe.types, theme, badged
alike, bulk = 0.65 if theme > 0 else 0 if theme < 0 else 0.56, (foe.level + 10) ** 3
might = foe.max_hp * (foe.stats["attack"] + foe.stats["special"]) / foe.level / (9 * foe.level + 60)
work = later and (2.13 * later + 1.02) / might**0.55  # They are less than a mighty foe suggests.


def staged(stage: int) -> float:
    return 1 + min(6, stage) / 2 if stage > 0 else 2 / (2 - max(-6, stage))


def wear(one: Member | Foe) -> float:
    """The HP that it loses in each turn."""
    return ((one.status in ("poison", "burn")) + ("seeded" in one.conditions)) * one.max_hp / 16


def stupor(one: Member | Foe) -> float:
    """The turns that it is about to lose."""
    turns = max(1, NAP - one.turns_asleep / 2) if one.status == "sleep" else 25 * (one.status == "freeze")
    return turns + 0.59 * ("confused" in one.conditions) + ("recharging" in one.conditions)


def tempo(move: Move) -> float:
    """Its uses for each of the foe's."""
    is_fit = move.usable and move.effect not in ("explode", "rage")
    return is_fit * (0.58 if move.recharges or move.two_turn > move.dodges else 1)


def foresee(member: Member) -> list[float]:
    """The foe's usual blow, its chance, its physical share, the turns lost to it, and type advantage."""
    aim = foe.stages["accuracy"] - member.stages["evasion"]
    key = f"{foe.species} {later} {aim} {member.status} {member.max_crit_threat}"
    known, size, *others = memory.get(member.slot, ("", 0))
    if known != key:  # Looking the foe's moves up takes time, so the answer is kept.
        total = mean = square = physical = lost = 1e-6
        for move in member.foe_moves:
            factor = battle.effectiveness(move, member) if move.power or IS_FIRST_GENERATION else 1
            weight = 36 if factor > 1 else 1 if factor == 1 else 0.43  # Bosses choose by type.
            weight = 0.02 if move.name.startswith("Unseen") else weight
            hit = move.expected_damage / (move.hit_chance or 1) * (1.81 if move.effect == "trap" else 1)
            harm = weight * move.hit_chance * hit
            total += weight * bool(move.power or move.effect_chance or not member.status)
            mean, square, physical = mean + harm, square + harm * hit, physical + harm * (not move.is_special)
            lost += weight * move.effect_chance * NUISANCE.get(move.effect, 0.24 * (not move.power))
        blow = max(square / mean, member.max_hp / 18)
        weakness = sum([battle.effectiveness(kind, member) for kind in foe.types]) / len(foe.types)
        size, chance = blow / (member.max_threat + 2), max(0.21, min(1, mean / total / blow))
        others = [chance, physical / mean, lost / total, weakness]
        memory[member.slot] = key, size, *others
    return [size * (member.max_threat + 2), *others]


foe_naps, foe_wear, threat, hps = stupor(foe), wear(foe), foresee(me), [float(each.hp) for each in party]


def odds(load: float) -> float:
    """The chance to win, when the foes are this share of the party's strength."""
    return 1 / (1 + load * load)


def stairs(hits: float, sharpness: float) -> float:
    """Only whole hits count: 2.1 are much more than 1.9. Luck blurs the steps of a long duel."""
    return hits + sharpness * sin(tau * hits) / (1 + 0.4 * hits)


class Reserve:
    """The strength of all but the member that is `out`, against this foe and later ones."""

    def __init__(self, out: Member, hps: list[float], used: Item | None = None) -> None:
        self.any, self.potions = sum(hps) > hps[out.slot], len(doses) - bool(used and used.heals)
        lives, totals = revives - bool(used and used.revives), []
        for strengths in (benched_now, benched_later):
            total = potion = revival = 0.001
            for member, hp, (start, per_hp, per_dose) in zip(party, hps, strengths, strict=True):
                waits = hp > 0 and member is not out
                total += waits * (start + per_hp * hp)
                potion = per_dose if (waits or lives) and per_dose > potion else potion
                revival = max(revival, start + per_hp * member.max_hp / 2) if lives else 0
            totals += [total + 0.77 * lives * revival, potion]
        self.now, self.now_dose, self.later, self.later_dose = totals

    def finish(self, foe_hp: float, used: float = 0) -> float:
        """The chance to win after that member has `used` potions and fainted."""
        task, potions = (foe_hp / foe.max_hp + 0.061) * (1.62 if later else 1.39), self.potions - used
        load = task / (self.now + potions * self.now_dose)
        return self.any * odds(load + work / (self.later + potions * self.later_dose))


class Bout:
    """A member against this foe, with some of its stats multiplied by `gains`."""

    def __init__(self, member: Member, **gains: float) -> None:
        attack, defense, speed, special, aim, evasion, *_ = (PLAIN | gains).values()
        stats, now, stages = member.stats, member.stats_now, member.stages
        sure = aim * (9 if "sure_aim" in member.conditions else staged(stages["accuracy"]))
        hit, lands, most, force, sleeper = foe.max_hp / 100, 1.0, 0.0, 1.0, 0.0
        for move in member.moves:
            if not (move.power or move.effect == "sleep") or not (uses := tempo(move)):
                continue
            stat: Any = "special" if move.is_special else "attack"
            gain, reach = special if move.is_special else attack, uses * min(1, move.accuracy * sure)
            sleeper = reach if move.effect == "sleep" else sleeper
            if move.power > 1:  # `force` is that of all its attacks, whatever the foe's types.
                power = move.power * min(3, move.max_hits) * (1.5 if move.type in member.types else 1)
                power *= 1.8 * stats[stat] if move.crit_chance > 0.5 else gain * now[stat]
                force += (power * reach * move.pp / (move.pp + 1.5)) ** 2
            if move.expected_damage:
                damage = move.expected_damage / move.hit_chance * (gain if 0 < move.crit_chance < 0.5 else 1)
                rate = uses * min(1, move.hit_chance * aim)
                if (value := min(damage, foe.hp) * rate) > most:
                    hit, lands, most = damage, rate, value
        blow, chance, physical, lost, weakness = threat if member is me else foresee(member)
        mobility, speed_now = 0.75 if member.status == "paralysis" else 1, now["speed"] * speed
        self.max_hp, self.wear, self.idle = member.max_hp, wear(member), stupor(member)
        self.first = (speed > 1 and speed_now > foe.stats_now["speed"]) or member.first_chance
        self.lull = sleeper if foe.status in (None, "sleep") and self.idle < 1 else 0  # To send it to sleep.
        self.lands = lands * mobility / (1 + lost)
        self.hit, self.menace = hit + foe_wear / self.lands, 1.0  # `menace` scales the foe's cost to others.
        self.blow = blow * (physical / defense + (1 - physical) / (special if IS_FIRST_GENERATION else 1))
        self.chance = chance / evasion * (0.75 if foe.status == "paralysis" else 1)
        self.taken = taken = self.blow * self.chance + self.wear
        pace = self.lands * min(1, self.hit / foe.max_hp) * (1 + 1.88 * self.lull)
        self.now = self.strength(pace, taken, 0.03 + 0.88 * self.first)
        self.worth = self.now[1] * self.max_hp  # Against this foe, at full HP.
        # Against later foes, its figures are between those against this one and against any of this level.
        frailty = 1 / defense / now["defense"] + 1 / special / now["special"]
        frailty += 0.52 * (1 / stats["defense"] + 1 / stats["special"])  # Critical hits ignore stages.
        taken = bulk * frailty * (weakness + 0.12) ** alike / evasion / staged(stages["evasion"]) / 940
        usual = 0.08 * sqrt(force) * (member.level + 5) / bulk + 0.017
        rate = (hit * lands / foe.max_hp + 0.0031) ** alike * usual ** (1 - alike) * mobility
        turns = 1 / rate + 2.98 / (1 + (speed_now / foe.level / 1.78) ** 4)
        self.later = self.strength((1 + 1.78 * sleeper) / turns, taken + self.wear / 2, 6.23)

    def strength(self, pace: float, taken: float, start: float) -> list[float]:
        """The foes that it beats, at `pace` a turn: by being there, for each HP, and for each potion."""
        pace /= 1 + self.idle * 0.061
        turns = min(dose, self.max_hp - taken) / taken - 1
        return [pace * start, pace / taken, pace * turns * 0.54 if turns > 0 else 0]

    def won(self, rest: Reserve, hp: float, used: float = 0) -> float:
        """The chance to win once this foe is down."""
        start, per_hp, per_dose = self.later
        potions = (rest.potions - used) * max(rest.later_dose, per_dose * edge)
        return odds(work / ((start + per_hp * hp * (hp > 0)) * edge + rest.later + potions)) if later else 1

    def fight_on(self, rest: Reserve, hp: float, foe_hp: float, naps: float, idle: float) -> float:
        """The chance to win if it attacks, and heals when it must, until one of the two faints."""
        if foe_hp <= 0:
            return self.won(rest, hp)
        blow, chance, first, lands = self.blow, self.chance, self.first, self.lands
        hits = max(1, stairs(foe_hp / self.hit, 0.27) + 0.34)
        turns = hits / lands + idle
        replies = turns - first - naps if turns - first >= 2 * naps else (turns - first) ** 2 / 4 / naps
        if self.lull:  # The foe strikes only between its naps.
            replies = min(replies, (1 / self.lull - first) * (replies / 5.07 + 0.76))
        blows = replies * chance + (turns - 1) * self.wear / blow
        doubt = 0.71 * sqrt(replies * chance * (1.2 - 2 * chance + chance / lands) + 0.016)
        life, used = max(0.5, stairs(hp / blow, 0.12)), 0.0  # In blows, as is what a potion adds.
        refill = min(dose, self.max_hp - 0.55 * blow) / blow - chance * replies / turns
        if refill > 0 and self.now[2] >= rest.now_dose:
            used = max(0, min(rest.potions, (blows + 0.3 * doubt - life) / refill))
        life += used * refill
        falls = 1 / (1 + exp(min(30, (life - blows) / doubt)))
        left = min(self.max_hp, max(min(hp, blow), hp + (used * refill - blows * (1 - falls / 3)) * blow))
        done = (life / (blows + first * chance + 0.001) * turns - idle - 1 + first) * lands
        undone = (foe_hp - max(0, min(done, (hits - 1) * 0.3)) * self.hit) * self.menace
        result = (1 - falls) * self.won(rest, left, used) + falls * rest.finish(undone, used)
        return result * (1 - min(turns, 30) * 0.0044)

    def round(self, rest: Reserve, hp: float, dealt: float = 0, naps: float = 0, late: bool = False) -> float:
        """The same after the foe's move, which comes first if this member is `late`."""
        if dealt >= foe.hp and not late:
            return self.won(rest, hp)
        facing, before = (mine, me.hp - mine.wear) if late else (self, hp - self.wear)
        asleep, blow = foe_naps + naps * (not late) >= 1, facing.blow
        chance = facing.chance * (not asleep)
        usual = 1 / (1 + exp(min(30, 12 * (before / blow - 1))))
        lethal = chance * (0.98 * usual + 0.021 * (before < 2 * blow))  # A critical hit reaches further.
        result = lethal * rest.finish(foe.hp if late else (foe.hp - dealt) * self.menace)
        naps, idle, hp = foe_naps + naps - asleep, self.idle - 1 if self.idle > 1 else 0, hp - facing.wear
        is_close = 0 < chance <= 0.85 and blow >= 0.4 * before  # If not, the mean will do.
        cases = ((chance - lethal, blow), (1 - chance, 0)) if is_close else ((1 - lethal, blow * chance),)
        for share, loss in cases:
            result += share * self.fight_on(rest, max(1, hp - loss), foe.hp - dealt, naps, idle)
        return result


def merit(chance: float) -> float:
    """Log-odds, in which a point counts for more in a battle that is nearly won or lost."""
    return log((max(0, chance) + 0.02) / (1.03 - chance))


def change(after: float, before: float) -> float:
    return max(-1, min(1, log(after / before)))


def better(after: Bout, pace: float, safety: float, speed: float, future: float) -> float:
    """What `me` gains by a change of stats, with a weight for each kind of gain."""
    score = pace * change(after.hit * after.lands, mine.hit * mine.lands) + speed * (after.first - mine.first)
    score += safety * change(mine.taken, after.taken)
    return score + (later and future * change(after.later[1], mine.later[1]))


def boosted(changes: dict[Any, int]) -> Bout:
    gains = {stat: staged(me.stages[stat] + by) / staged(me.stages[stat]) for stat, by in changes.items()}
    if not IS_FIRST_GENERATION:
        return Bout(me, **{stat.removesuffix("_attack"): gain for stat, gain in gains.items()})
    for stat in [stat for stat in changes if stat in me.stats]:  # Worked out afresh, and badges added again.
        gains[stat] *= staged(me.stages[stat]) * me.stats[stat] / me.stats_now[stat]
    return Bout(me, **gains | {stat: 1.125 * gains.get(stat, 1) for stat in badged})


def attack(move: Move) -> float:
    damage, kills = min(0.56 * foe.hp, move.expected_damage / move.hit_chance), move.ko_chance
    hp, late, is_slow = me.hp - damage * move.recoil, move.first_chance <= 0.5, move.two_turn > move.dodges
    chance = kills and kills * mine.round(rest, hp, foe.hp, 0, late or is_slow)
    if (wounds := move.hit_chance - kills) > 0.001:
        chance += wounds * mine.round(rest, hp - mine.taken * (tempo(move) < 1), damage, 0, late)
    score = 2.5 * (merit(chance + (1 - move.hit_chance) * wasted) - base) + 0.55 * kills - 0.32 / move.pp
    score += 0.64 * min(1.5, min(foe.hp, move.expected_damage) / min(foe.hp, mine.hit * mine.lands))
    score -= 0.96 * is_slow + 1.04 * (move.effect == "thrash") + (hp <= 0)  # Drawbacks, then side effects.
    score -= (1 - kills) * (0.89 * move.recharges + 0.38 * ("biding" in foe.conditions))
    score += 0.59 * ((move.effect == "drain") - 2 * move.recoil) * min(1, 3 * damage / me.max_hp)
    score += 1.53 * move.effect_chance * (move.effect in ("burn", "freeze", "paralysis"))
    score += 1.24 * mine.first * (move.effect == "trap" and IS_FIRST_GENERATION)
    return score - 0.39 * knockout - 0.09 * foe_raised - 0.05 * min(4, foe_naps)  # Such a foe can wait.


def support(move: Move) -> float:
    """A move that does no damage. `trust` is in the estimate."""
    effect, hp, naps = move.effect, float(me.hp), 0.0
    rises = {stat: by for stat, by in move.own_stages.items() if me.stages[stat] < 6}
    drops = [(stat, foe.stages[stat], by) for stat, by in move.foe_stages.items() if foe.stages[stat] > -6]
    if (rises and "special_defense" not in rises) or (effect == "reflect" and effect not in me.conditions):
        after, trust = boosted(rises) if rises else Bout(me, defense=2), 1.56
        score = better(after, pace=0.56, safety=1, speed=0.36, future=1.41) - 0.63 * (not rises) - 0.1
        score += 0.18 * life + 0.45 * swift + 0.12 * foe_raised - 0.11 * (raised + blind)
        score += 0.66 * ("evasion" in rises)
    elif drops:
        gains = {OPPOSITE.get(stat, stat): staged(stage) / staged(stage + by) for stat, stage, by in drops}
        after, trust = Bout(me, **gains), 1.89
        after.later, after.menace = mine.later, after.taken / mine.taken * mine.hit / after.hit
        score = better(after, pace=0.92, safety=0.8, speed=0, future=0) + 0.47 * ("evasion" in gains)
        score += 0.23 * length - 0.42 * knockout - 0.03
    elif move.heals and me.hp_frac <= 0.6:
        after, trust, hp = mine, 1, min(me.max_hp, hp + move.heals * me.max_hp)
        score = 0.99 + 0.59 * (mine.taken < 0.08 * me.max_hp) - 0.2 * (move.heals == 1)  # Rest is slow.
    elif effect in AFFLICTIONS:  # These pay in a long duel.
        after, trust = mine if effect in ("sleep", "confusion") else Bout(me), 1.61
        score = AFFLICTIONS[effect] + 0.37 * length + 0.96 * move.effect_chance + 0.11 * mine.first
        score -= 0.38 * swift + 0.27 * blind + 0.79 * mine.lull * (effect != "sleep")
        if effect == "paralysis":
            after.first = 4 * me.stats_now["speed"] > foe.stats_now["speed"] or mine.first
            after.chance, after.lull, after.menace = 0.75 * mine.chance, 0, 0.36
        elif effect in ("poison", "leech_seed"):
            after.hit += foe.max_hp / 16 / mine.lands * (2.75 if effect == "poison" else 2.8)
            after.menace, score = 0.59, score + 0.4 * change(after.hit, mine.hit)
        else:
            naps = NAP if effect == "sleep" else 3.03
    else:
        return NEVER
    gain = move.effect_chance * (after.round(rest, hp, 0, naps, move.first_chance <= 0.5) - wasted)
    return score + trust * (merit(wasted + gain) - base)


def boost(item: Item) -> float:
    after = Bout(me, accuracy=9) if item.raises == "accuracy" else boosted({item.raises: 1})
    score = 2.48 * (merit(after.round(rest, me.hp)) - base) - 0.42 + 0.35 * (item.raises == "accuracy")
    score += 0.29 * knockout - 0.19 * length + 0.53 * ("trapping" in foe.conditions)
    score -= 0.64 * ("confused" in me.conditions) + 0.23 * blind  # It may have to leave, and lose the boost.
    return score + better(after, pace=0.66, safety=0, speed=0.52, future=0.99)


def heal(item: Item, member: Member) -> float:
    hp, bout = min(member.max_hp, member.hp + item.heals + item.revives * member.max_hp), bouts[member.slot]
    healed = Reserve(me, [hp if each is member else each.hp for each in party], item)
    if member is not me:  # Best for a stronger member, in a turn that `me` has little use for.
        score = 2.49 * (merit(mine.round(healed, me.hp)) - base) + 0.28 + 0.67 * bool(item.revives)
        score += 0.94 * (bout.worth - mine.worth) / top_worth + 0.64 * bout.first
        return score - 0.41 * life - 0.54 * mine.first - 0.17 * len(battle.bench)
    if me.status in item.cures:  # In Generation 1 a cure undoes boosts.
        after = Bout(me.what_if(item))
        score = 2.04 * (merit(after.round(healed, hp)) - base) + 0.51 - 0.25 * raised - 0.38 * is_worn
        return score - 0.44 * bool(item.heals) + better(after, 0, safety=0.52, speed=0.55, future=0.92)
    # A potion is best late, used in full, on a fit and strong member, and just before a knockout.
    score = 2.33 * (merit(mine.round(healed, hp)) - base) - 0.3 - 0.04 * base - 0.2 * later
    score += 0.28 * len(doses) + 0.34 * (me.hp <= me.max_threat) - 1.48 * me.hp_frac - 0.16 * life
    score += 0.81 * (hp - me.hp) / min(item.heals, me.max_hp) + 0.56 * knockout - 0.15 * length
    score += 0.6 * mine.worth / top_worth - 1.01 * min(1, mine.taken / me.max_hp)
    return score - 0.37 * idle - 0.6 * is_worn


def switch(member: Member) -> float:
    bout = bouts[member.slot]
    score = 2 * (merit(bout.round(Reserve(member, hps), member.hp)) - base) - 0.31 - 0.35 * swift
    score += -0.5 * change(bout.taken, mine.taken) + 0.11 * (bout.first - mine.first) + 0.55 * bout.lull
    # Leaving ends some troubles, and keeps a healthy member for later. A crippled one is better spent.
    score += 0.8 * ("confused" in me.conditions or "seeded" in me.conditions) + 0.15 * lowered + 0.24 * blind
    score += 0.26 * (1 - mine.lands) + 0.57 * me.hp_frac + 0.21 * life
    score -= 0.76 * idle + 0.86 * (me.status == "paralysis") + 0.54 * is_worn
    return score - 0.87 * (memory.get("plan") == "switch")


def send_in(member: Member) -> float:
    """After a faint, when coming in is free. One that the later foes will need is kept back."""
    bout = bouts[member.slot]
    score = 1.5 * merit(bout.fight_on(Reserve(member, hps), member.hp, foe.hp, foe_naps, bout.idle))
    score += 0.74 * bout.worth / top_worth + 0.64 * bout.first + 0.71 * bout.lull + 0.62 * bool(member.status)
    future = bout.later[1] * bout.max_hp / max([each.later[1] * each.max_hp for each in able]) if later else 0
    return score - 1.31 * min(1, bout.taken / member.max_hp) - 0.36 * future


# How things stand.
mine = Bout(me)  # It stands in for members that are lost for good, whose figures are not used.
bouts = [Bout(each) if each is not me and (each.hp or revives) else mine for each in party]
able = [bouts[each.slot] for each in party if each.hp or revives]
benched, top_worth = bouts.copy(), max([each.worth for each in able])
if any(me.stages.values()):  # They end when it leaves.
    undo = {stat: 1 / staged(stage) for stat, stage in me.stages.items()}
    undo |= {stat: 1.04 * plain / me.stats_now[stat] for stat, plain in me.stats.items()}
    benched[me.slot] = Bout(me, **undo)
benched_now, benched_later = [each.now for each in benched], [each.later for each in benched]
if battle.must_switch:
    memory["plan"] = ""
    battle.switch(max(battle.bench, key=send_in))
rest = Reserve(me, hps)
wasted = mine.round(rest, me.hp)  # The chance to win if this turn does nothing.
length = log(max(1, min(12, foe.hp / mine.hit)) / mine.lands)  # Of the turns that `me` needs for this foe.
life = log(max(0.3, min(8, me.hp / mine.blow)))  # Of the blows that it can take.
base, swift, idle, is_worn = merit(wasted), knockout * mine.first, min(4, mine.idle), mine.wear > 0
stages = [me.stages[stat] for stat in me.stats]
raised, lowered = min(5, sum([by for by in stages if by > 0])), min(5, -sum([by for by in stages if by < 0]))
foe_raised = min(5, sum([foe.stages[stat] for stat in foe.stats]))  # It spends turns on that.
blind = 0 if "sure_aim" in me.conditions else -me.stages["accuracy"]

# The decision. Hopeless actions are not scored. In an ordinary battle, time and items count for more.
thrift = 0 if battle.is_boss else 0.6
moves = [move for move in me.moves if move.usable and battle.can_choose_move]
attacks: list[Any] = []
others: list[Any] = [] if moves else [(0.2 * later + 0.56 * mine.chance + 0.1, battle.fight, None)]
for move in moves:
    floor = 0 if move.priority or move.effect == "trap" else min(foe.hp, mine.hit * mine.lands) / 2
    if move.expected_damage * tempo(move) > floor:
        attacks.append((attack(move), battle.fight, move))
    elif move.effect_chance and not move.power and (score := support(move)) > NEVER:
        others.append((score - thrift, battle.fight, move))
others = others if attacks or others else [(-0.5, battle.fight, battle.best_move or moves[0])]
for member in battle.bench:
    if bouts[member.slot].now[1] > 0.45 * mine.now[1]:
        others.append((switch(member) - thrift, battle.switch, member))
is_safe = battle.is_boss and (foe_naps >= 1 or me.hp > mine.blow or mine.chance < 0.5)
hurt = [each for each in party if each.hp_frac < 0.65]
for item in battle.bag:
    if is_safe and item.raises.removesuffix("_attack") in PLAIN and battle.can_use(item):
        others.append((boost(item), battle.use_item, item))
    for member in [me] * (me.status in item.cures) + (hurt if item.heals or item.revives else []):
        if (member.hp > 0) != (item.revives > 0) and battle.can_use(item, member):
            others.append((heal(item, member) - thrift, battle.use_item, item, member))
top, act, *choice = max(attacks + others, key=lambda option: option[0])
is_clear = all(each[0] < top - 0.3 for each in others)
memory["plan"] = "switch" if act == battle.switch else f"{scene} {choice[0]}" if is_clear else ""
act(*choice)
