from math import exp, sqrt
from typing import Any

from battle_sandbox.script import Foe, Item, Member, Move, battle

# Plays to win hard battles. For each action it looks a round ahead, and estimates its chance to win the
# whole battle: from a duel with this foe, and the strength that is then left. Odd numbers are fitted.
me, foe, party, memory, best = battle.me, battle.foe, battle.party, battle.memory, battle.best_move
later, is_free = battle.foes_left - 1, battle.must_switch
scene = f"{foe} {later} {foe.status} {me.slot} {me.status}"
if best and battle.can_choose_move and not is_free and best.effect != "explode":  # Obvious moves.
    ends = best.ko_chance * best.first_chance > 0.97 and not (later or best.two_turn)
    if ends or (memory.get("plan") == f"{scene} {best}" and me.hp > max(me.max_hp, me.max_threat) / 2):
        battle.fight(best)
if battle.is_wild and (me.faint_chance > 0.3 or not best) and battle.turn < 6 and not is_free:
    battle.run()

GAINS = {"attack": 1, "defense": 1, "speed": 1, "special": 1, "accuracy": 1, "evasion": 1}
OPPOSITE = {"attack": "defense", "defense": "attack", "accuracy": "evasion"}
NUISANCE = {"sleep": 10, "paralysis": 2, "confusion": 2}
SLEEP = 2.5 if me.ability else 4  # In turns. Only Generation 1 has no abilities.
doses = [min(item.heals, 250) for item in battle.bag if item.heals for _ in range(item.count)][:6]
dose = sum(doses) / max(1, len(doses))
revives = sum([min(2, item.count) for item in battle.bag if item.revives])
boosts = sum([min(2, item.count) for item in battle.bag if item.raises])
work = later and 2.2 * later + 0.57  # The foes to come.


def staged(stage: int) -> float:
    return 1 + stage / 2 if stage > 0 else 2 / (2 - stage)


def gain(one: Member | Foe, stat: Any, by: int) -> float:
    stage = one.stages.get(stat, 0)
    return staged(max(-6, min(6, stage + by))) / staged(stage)


def wear(one: Member | Foe) -> float:
    """The HP that it loses in each turn."""
    return ((one.status in ("poison", "burn")) + ("seeded" in one.conditions)) * one.max_hp / 16


def stupor(one: Member | Foe) -> float:
    """The turns that it is about to lose."""
    turns = max(1, SLEEP - one.turns_asleep / 2) if one.status == "sleep" else 25 * (one.status == "freeze")
    return turns + ("confused" in one.conditions) + ("recharging" in one.conditions)


def tempo(move: Move) -> float:
    """Its uses for each of the foe's."""
    if not move.usable or move.effect in ("explode", "rage"):
        return 0
    return 0.38 if move.recharges or move.two_turn > move.dodges else 1


def foresee(member: Member) -> list[float]:
    """The foe's usual blow, its chance, its physical share, the turns lost to it, and type advantage."""
    aim = foe.stages["accuracy"] - member.stages["evasion"]
    key = f"{foe} {later} {aim} {member.status} {member.max_crit_threat}"
    if memory.get(member.slot, "?")[0] != key:
        total = mean = square = physical = lost = 1e-6
        for move in member.foe_moves:
            factor = battle.effectiveness(move, member) if move.power or not me.ability else 1
            weight = 25 if factor > 1 else 1 if factor == 1 else 0.68  # Bosses choose by type.
            weight = 0.02 if move.name[:6] == "Unseen" else weight
            hit = move.expected_damage / (move.hit_chance or 1) * (3 if move.effect == "trap" else 1)
            harm = weight * move.hit_chance * hit
            total += weight * bool(move.power or move.effect_chance or not member.status)
            mean, square, physical = mean + harm, square + harm * hit, physical + harm * (not move.is_special)
            lost += weight * move.effect_chance * NUISANCE.get(move.effect, 0.17 * (not move.power))
        blow = max(square / mean, member.max_hp / 18)
        chance = max(0.08, min(1, mean / total / blow))
        memory[member.slot] = key, blow / (member.max_threat + 2), chance, physical / mean, lost / total
    _, size, *others = memory[member.slot]
    weakness = sum([battle.effectiveness(kind, member) for kind in foe.types]) / len(foe.types)
    return [size * (member.max_threat + 2), *others, weakness]


threats, foe_naps, foe_wear = list(map(foresee, party)), stupor(foe), wear(foe)


def odds(load: float) -> float:
    """The chance to win, when the foes are this share of the party's strength."""
    return float(1 / (1 + load**1.7))


class Reserve:
    """The strength of all but the member that is `out`, against this foe and later ones."""

    def __init__(self, out: Member, hps: list[float], used: Item | None = None) -> None:
        self.any, self.potions = sum(hps) > hps[out.slot], len(doses) - bool(used and used.heals)
        lives, totals = revives - bool(used and used.revives), []
        for is_later in (False, True):
            total = potion = revival = 0.001
            for slot, duel in enumerate(benched):
                start, per_hp, per_dose = duel.later if is_later else duel.now
                waits = hps[slot] > 0 and slot != out.slot
                total += waits * (start + per_hp * hps[slot])
                potion = max(potion, per_dose * (waits or lives > 0))
                revival = max(revival, start + per_hp * duel.max_hp / 2)
            totals += [total + lives * revival, potion]
        self.now, self.now_dose, self.later, self.later_dose = totals

    def finish(self, foe_hp: float, used: float = 0) -> float:
        """The chance to win after that member has `used` potions and fainted."""
        task, potions = (foe_hp / foe.max_hp + 0.05) * (1.9 if later else 1.2), self.potions - used
        load = task / (self.now + potions * self.now_dose)
        return self.any * odds(load + work / (self.later + potions * self.later_dose))


class Bout:
    """A member against this foe, with some of its stats multiplied by `gains`."""

    def __init__(self, member: Member, **gains: float) -> None:
        attack, defense, speed, special, aim, evasion, *_ = (GAINS | gains).values()
        sure = aim * (9 if "sure_aim" in member.conditions else staged(member.stages["accuracy"]))
        hit, lands, most, self.lull = foe.max_hp / 100, 1.0, 0.0, 0.0
        for move in member.moves:
            if move.expected_damage:
                boost = (special if move.is_special else attack) if 0 < move.crit_chance < 0.5 else 1
                damage = boost * move.expected_damage / move.hit_chance
                rate = min(1, move.hit_chance * aim) * tempo(move)
                if min(damage, foe.hp) * rate > most:
                    hit, lands, most = damage, rate, min(damage, foe.hp) * rate
            elif move.effect == "sleep" and foe.status in (None, "sleep") and stupor(member) < 1:
                self.lull = min(1, move.accuracy * sure) * move.usable
        threat = threats[member.slot] if member is party[member.slot] else foresee(member)
        (blow, chance, physical, lost, weakness), stats = threat, member.stats_now
        overtakes = speed > 1 and stats["speed"] * speed > foe.stats_now["speed"]
        self.first, self.max_hp, self.menace = overtakes or member.first_chance, member.max_hp, 1.0
        self.lands = lands * (0.75 if member.status == "paralysis" else 1) / (1 + lost)
        self.hit, self.wear, self.idle = hit + foe_wear / self.lands, wear(member), stupor(member)
        self.blow = blow * (physical / defense + (1 - physical) / special)
        self.chance = chance / evasion * (0.75 if foe.status == "paralysis" else 1)
        self.taken = taken = self.blow * self.chance + self.wear
        pace = self.lands / (max(1, foe.max_hp / self.hit) + 0.5) * (1 + 1.9 * self.lull)
        self.now = self.strength(pace, taken, 0.18 + self.first)
        self.edge = 1.8 + 0.4 * boosts / (1 + 1.2 * taken / self.max_hp)  # It is out, and may boost.
        # A later foe is taken to be much like this one.
        taken = (foe.level + 10) ** 3 * (1 / defense / stats["defense"] + 1 / special / stats["special"])
        slowness = foe.level / (foe.level + stats["speed"] * speed / 2)
        turns = 1 / (hit * lands / foe.max_hp + 0.02) + 0.27 + 3.2 * slowness
        taken *= (weakness + 0.11) / evasion / staged(member.stages["evasion"]) / 780
        self.later = self.strength(1 / turns, taken, 1.3)

    def strength(self, pace: float, taken: float, start: float) -> list[float]:
        """The foes that it beats, at `pace` a turn: by being there, for each HP, and for each potion."""
        pace /= 1 + self.idle * 0.15
        turns = min(dose, self.max_hp - taken) / taken - 1
        return [pace * start, pace / taken, pace * max(0, turns) * 0.52]

    def won(self, rest: Reserve, hp: float, used: float = 0) -> float:
        start, per_hp, per_dose = self.later
        potions = (rest.potions - used) * max(rest.later_dose, per_dose * self.edge)
        return odds(work / ((start + per_hp * max(0, hp)) * self.edge + rest.later + potions))

    def fight_on(self, rest: Reserve, hp: float, foe_hp: float, naps: float, idle: float) -> float:
        """The chance to win if it attacks until one of the two faints."""
        if foe_hp <= 0:
            return self.won(rest, hp)
        blow, chance, first, lands = self.blow, self.chance, self.first, self.lands
        hits = max(1, foe_hp / self.hit + 0.4)
        turns = hits / lands + idle
        replies = turns - first - naps if turns - first >= 2 * naps else (turns - first) ** 2 / 4 / naps
        if self.lull:  # The foe strikes only between its naps.
            replies = min(replies, (1 / self.lull - first) * (replies / 3.4 + 0.37))
        blows = replies * chance + (turns - 1) * self.wear / blow
        doubt = 0.68 * sqrt(replies * chance * (1.04 - 2 * chance + chance / lands) + 0.02)
        life, used = max(0.5, hp / blow), 0.0  # In blows, as is what a potion adds.
        refill = min(dose, self.max_hp - 1.2 * blow) / blow - chance * replies / turns
        if refill > 0 and self.now[2] >= rest.now_dose:
            used = max(0, min(rest.potions, (blows + 0.65 * doubt - life) / refill))
        life += used * refill
        falls = 1 / (1 + exp(min(30, (life - blows) / doubt)))
        left = min(self.max_hp, max(min(hp, blow), hp + (used * refill - blows * (1 - falls / 3)) * blow))
        done = (life / (blows + first * chance + 0.001) * turns - idle - 1 + first) * lands
        undone = (foe_hp - max(0, min(done, (hits - 1) * 0.4)) * self.hit) * self.menace
        result = (1 - falls) * self.won(rest, left, used) + falls * rest.finish(undone, used)
        return result * (1 - min(turns, 30) * 0.001)

    def round(self, rest: Reserve, hp: float, dealt: float = 0, naps: float = 0, late: bool = False) -> float:
        """The same after the foe's move, which comes first if this member is `late`."""
        if dealt >= foe.hp and not late:
            return self.won(rest, hp)
        facing, before = (mine, me.hp - mine.wear) if late else (self, hp - self.wear)
        asleep, blow = foe_naps + naps * (not late) >= 1, facing.blow
        chance = facing.chance * (not asleep)
        lethal = chance * (0.92 / (1 + exp(min(30, 23 * (before / blow - 1)))) + 0.08 * (before < 2 * blow))
        result = lethal * rest.finish(foe.hp if late else (foe.hp - dealt) * self.menace)
        naps, idle, hp = foe_naps + naps - asleep, max(0, self.idle - 1), hp - facing.wear
        for share, left in ((chance - lethal, hp - blow), (1 - chance, hp)):
            result += share and share * self.fight_on(rest, max(1, left), foe.hp - dealt, naps, idle)
        return result


def less(score: float, price: float) -> float:
    """A price stands for what the estimate leaves out. It counts most in a close battle."""
    return score - price * score * max(0.02, 1 - score)


def attack(move: Move) -> float:
    damage = min(0.64 * foe.hp, move.expected_damage / move.hit_chance)
    hp, kills, late = me.hp - damage * move.recoil, move.ko_chance, move.first_chance <= 0.5
    score = kills and kills * mine.round(rest, hp, foe.hp, 0, late or move.two_turn > move.dodges)
    left = hp - mine.taken * (tempo(move) < 1)
    score += (move.hit_chance - kills) * mine.round(rest, left, damage, 0, late)
    bonus = 0.41 * move.effect_chance * (move.effect in ("burn", "freeze", "paralysis"))
    return less(score + (1 - move.hit_chance) * wasted, 0.15 * (move.effect == "thrash") + (hp <= 0) - bonus)


def support(move: Move) -> float:
    own = {stat: gain(me, stat, by) for stat, by in move.own_stages.items()}
    lowered = {OPPOSITE.get(stat, stat): 1 / gain(foe, stat, by) for stat, by in move.foe_stages.items()}
    after, naps, price = Bout(me, **own | lowered), 0.0, 0.065 + (move.heals == 1)  # Rest is slow.
    if lowered:  # `menace` is what the foe then costs the others.
        after.later, after.menace = mine.later, after.taken / mine.taken * mine.hit / after.hit
    elif move.effect == "paralysis":
        after.first, after.chance, after.lull, after.menace, price = 1, 0.75 * mine.chance, 0, 0.67, -0.16
    elif move.effect in ("poison", "leech_seed"):
        after.hit, after.menace, price = mine.hit + foe.max_hp / 16 / mine.lands, 0.57, 0
    elif move.effect in ("sleep", "confusion"):
        naps, price = (SLEEP, -0.42) if move.effect == "sleep" else (3.2, 0)
    hp = min(me.max_hp, me.hp + move.heals * me.max_hp)
    score = after.round(rest, hp, 0, naps, move.first_chance <= 0.5)
    return less(wasted + move.effect_chance * (score - wasted), price) * (score != wasted)


def use(item: Item, member: Member) -> float:
    if stat := item.raises.removesuffix("_attack"):
        return Bout(me, **{stat: 9 if stat == "accuracy" else gain(me, stat, 1)}).round(rest, me.hp)
    hp = min(member.max_hp, member.hp + item.heals + item.revives * member.max_hp)
    healed = Reserve(me, [hp if each is member else each.hp for each in party], item)
    after = Bout(me.what_if(item)) if member is me and me.status in item.cures else mine
    price = -0.3 if item.revives else 0.25 if not item.heals else 0 if later else -0.17
    return less(after.round(healed, hp if member is me else me.hp), price if battle.is_boss else 0.5)


def send_in(member: Member) -> float:
    duel, others = duels[member.slot], Reserve(member, hps)
    if is_free:
        return duel.fight_on(others, member.hp, foe.hp, foe_naps, duel.idle)
    return less(duel.round(others, member.hp), 0.76)


# The decision.
duels, hps = list(map(Bout, party)), [float(each.hp) for each in party]
mine, benched = duels[me.slot], duels.copy()
plain = {name: 1.28 * stat / me.stats_now[name] for name, stat in me.stats.items()}  # Stages end on leaving.
benched[me.slot] = Bout(me, **plain, accuracy=1 / staged(me.stages["accuracy"]))
if is_free:
    battle.switch(max(battle.bench, key=send_in))
rest = Reserve(me, hps)
wasted = mine.round(rest, me.hp)  # If it does nothing.
moves = [move for move in me.moves if move.usable and battle.can_choose_move]
options: list[Any] = [(0, battle.fight, best or moves[0]) if moves else (wasted, battle.fight, None)]
for move in moves:
    if move.expected_damage * tempo(move) > 0.6 * min(foe.hp, mine.hit * mine.lands) * (not move.priority):
        options.append((attack(move), battle.fight, move))
    elif move.effect_chance and not move.power:
        options.append((support(move), battle.fight, move))
for member in battle.bench:
    if duels[member.slot].now[1] > 0.7 * mine.now[1]:
        options.append((send_in(member), battle.switch, member))
is_safe = battle.is_boss and (foe_naps >= 1 or me.hp > mine.blow or mine.chance < 0.5)
for item in battle.bag:
    hurt = [each for each in party if each.hp_frac < 0.54 and (item.heals or item.revives)]
    for member in [me] * bool((item.raises and is_safe) or me.status in item.cures) + hurt:
        if battle.can_use(item, member):
            options.append((use(item, member), battle.use_item, item, member))
_, act, *choice = max(options, key=lambda option: option[0])
memory["plan"] = f"{scene} {choice[0]}"
act(*choice)
