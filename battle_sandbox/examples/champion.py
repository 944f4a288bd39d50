from itertools import compress, repeat
from math import ceil, exp, inf, log
from operator import itemgetter, mul, sub
from typing import Any

from battle_sandbox.network import layers
from battle_sandbox.script import Foe, Item, Member, Move, Stat, battle

# Plays to win hard battles, in three steps:
# 1. It sizes up each member against this foe (`_Duel`), and the battle as a whole (`situation`).
# 2. It lists what it could do, each with the facts that speak for or against it (`options`).
# 3. A small neural network reads the first, and says what each fact is worth just now (`judge`).
# It takes the option whose facts add up to the most. A boss battle's report says which facts decided.
Facts = dict[str, float]
STATS: tuple[Any, ...] = ("attack", "defense", "speed", "special")
me, foe, memory, best = battle.me, battle.foe, battle.memory, battle.best_move
best = best if best and best.effect not in ("explode", "rage") else None
later, is_out = battle.foes_left - 1, not battle.must_switch
whom = f"{foe} {later}"

# Two choices need no thought: a sure knockout with nothing to prepare for, and leaving a wild battle in time.
is_sure = best and best.ko_chance * best.first_chance > 0.97 and not (best.two_turn or best.recoil)
if is_out and is_sure and battle.can_choose_move and not (later and battle.is_boss):
    battle.fight(best)
if is_out and battle.is_wild and (me.faint_chance > 0.3 or not best) and battle.turn < 6:
    battle.run()

# What it has learned in this battle: whether the foe's team keeps to a type, whether its trainer picks moves
# by type, how many stats the badges raise, and for how many decisions the foe has not been worn down.
theme, by_type, badges, stalled, lowest = memory.get("learned", (0, True, 0, 0, inf))
last_foe, last_types, last_move = memory.get("last", ("", [], None))
_, shunned, *_ = memory.get(me.slot, ("", ""))  # `_Duel` keeps this from `foresee`.
if not last_foe:
    badges = sum([me.stats_now[stat] > me.stats[stat] for stat in STATS])
elif last_foe != whom:
    theme, lowest = theme + (1 if any(kind in last_types for kind in foe.types) else -2), inf
elif foe.last_move != last_move and f" {foe.last_move} " in shunned:
    by_type = False
stalled = 0 if foe.hp_frac < lowest else stalled + 1
memory["learned"] = theme, by_type, badges, stalled, min(lowest, foe.hp_frac)
memory["last"] = whom, foe.types, foe.last_move

# Once it has chosen its best attack, or to wait, it goes on while `course` holds and it is unhurt or safe.
course = f"{me.slot} {me.status} {me.conditions} {me.stages['accuracy']} {whom} {foe.status} "
course += f"{best}" if battle.can_choose_move else "no move"
chosen_course, hp_then = memory.get("course", ("", 0))
is_safe = me.hp >= hp_then or me.hp > max(0.4 * me.max_hp, me.max_threat)
if is_out and course == chosen_course and is_safe and stalled < 5:
    if battle.is_boss:
        print("As before")
    battle.fight(best)

STATUS_MOVES = ("sleep", "poison", "paralysis")
TRICKS = (
    "sleep", "paralysis", "confusion", "poison", "leech_seed", "accuracy_down", "attack_down",
    "defense_down", "attack_up", "defense_up", "special_up", "heal", "trap", "explode",
)  # fmt: skip
ALIKE = {"freeze": "sleep", "burn": "poison", "special_down": "defense_down", "speed_down": "speed_up"}
ALIKE |= {"evasion_up": "defense_up", "reflect": "defense_up", "light_screen": "defense_up"}
OPPOSITE = {"attack": "defense", "defense": "attack", "accuracy": "evasion"}
usual_stat, usual_hp = 1.6 * foe.level + 6, 3 * foe.level + 8  # Of any Pokémon at the foe's level.
foe_hp, dose = max(1, foe.hp), max([item.heals for item in battle.bag], default=0)


def whole(numbers: list[float]) -> list[int]:
    """In 256ths, as the network takes them."""
    return list(map(round, map(mul, numbers, repeat(256))))


def trick(move: Move) -> str:
    """Its effect, or the one of `TRICKS` that is most like it."""
    return move.effect if move.effect in TRICKS or not move.effect else ALIKE.get(move.effect, move.effect)


def ailments(one: Member | Foe) -> list[float]:
    idle = max(0.2, 1 - one.turns_asleep / 8) if one.status == "sleep" else 1.5 * (one.status == "freeze")
    return [idle, one.status == "paralysis", one.status in ("poison", "burn")]


def shares(ranks: list[int]) -> list[float]:
    """A foe picks at random among the moves that it ranks highest."""
    top = max(ranks, default=0)
    return [(rank == top) / ranks.count(top) for rank in ranks]


def strength(move: Move, user: Member | Foe) -> float:
    """Its damage times the target's Defense or Special, by the game's formula, shortened."""
    stat: Stat = "special" if move.is_special else "attack"
    power = move.power * min(3, move.max_hits) * (1.5 if move.type in user.types else 1)
    # A critical hit nearly doubles the damage, but ignores stages.
    power *= 1.8 * user.stats[stat] if move.crit_chance > 0.5 else user.stats_now[stat]
    return power * (user.level + 5) / 125


def figures(move: Move, member: Member, factor: float) -> tuple[float, float, float]:
    """The mean damage, and the chances to hit and of the effect, of one of `me.foe_moves` on any member.

    A benched member's own `foe_moves` would be exact, but to ask for each is slow.
    """
    if member is me:
        return move.expected_damage, move.hit_chance, move.effect_chance
    aim = min(1, move.accuracy * staged(foe.stages["accuracy"]))
    if move.power <= 1:
        return move.expected_damage, aim, move.effect_chance if move.power else aim
    defense = member.stats_now["special_defense" if move.is_special else "defense"]
    return (strength(move, foe) / defense + 2) * factor * aim, aim, move.effect_chance


def foresee(member: Member) -> tuple[str, list[int]]:
    """The moves that the foe should shun against this member, and the mean figures of its next move."""
    moves = [move for move in me.foe_moves if not move.name.startswith("Unseen")]
    factors, ranks, typed_ranks = list(map(battle.effectiveness, moves, repeat(member))), [], []
    # Trainers avoid a second status. Most bosses also go by type, even for harmless moves.
    for move, factor in zip(moves, factors, strict=True):
        ranks.append(-5 * bool(member.status and not move.power and move.effect in STATUS_MOVES))
        typed_ranks.append(ranks[-1] + (factor > 1) - (factor < 1))
    trust, tricks, shunned = 0.85 if by_type else 0.1, [0.0] * len(TRICKS), ""
    mean = square = physical = lands = 0.0
    for move, factor, plain, typed in zip(moves, factors, shares(ranks), shares(typed_ranks), strict=True):
        odds, kind = trust * typed + (1 - trust) * plain, trick(move)
        damage, hit_chance, effect_chance = figures(move, member, factor)
        shunned += "" if typed else f" {move.name} "  # Using one of these shows that it does not go by type.
        if kind in TRICKS:
            tricks[TRICKS.index(kind)] += 2 * odds * effect_chance
        if harm := odds * damage:
            mean, square = mean + harm, square + harm * damage / hit_chance
            physical += harm * (move.power > 1 and not move.is_special)
            lands += odds * hit_chance
    return shunned, whole([mean, square / (mean + 0.01), physical / (mean + 0.01), lands, *tricks])


def force_of(move: Move, member: Member) -> float:
    """The share of an ordinary foe's HP that it takes. Later foes are unknown, so that is the best guess."""
    return (strength(move, member) / usual_stat + 2 if move.power > 1 else move.expected_damage) / usual_hp


class _Duel:
    """A member against this foe. One that has fainted is taken as a Revive would leave it."""

    def __init__(self, member: Member) -> None:
        hp, max_hp, now = member.hp or member.max_hp / 2, member.max_hp, member.stats_now
        foe_aim = foe.stages["accuracy"] - member.stages["evasion"]
        scene = f"{whom} {by_type} {foe_aim} {member.status} {member.max_threat} {member.max_crit_threat}"
        known_scene, _, *foreseen = memory.get(member.slot, ("", ""))
        if known_scene != scene:  # `foresee` is slow, so its answer is kept, even once the member comes in.
            shunned, foreseen = foresee(member)
            memory[member.slot] = scene, shunned, *foreseen
        # The foe's damage in a turn and in one hit, the share of it that is physical, and its chance to hit.
        mean, blow, physical, foe_lands = map(mul, foreseen[:4], repeat(1 / 256))

        # `force` is that of its best physical and special attacks, and `fuel` the sum over all their PP.
        tricks, force, fuel, can_lull = [0.0] * len(TRICKS), [0.02, 0.02], 0.3, False
        # Its best attack does `pace` in a turn and `hit` when it lands, and `is_fixed` if stages do not help.
        pace, knockout, hit, aim, uses, is_special, is_fixed = 0.0, 0.0, 0.0, 1.0, 0, False, False
        for move in [move for move in member.moves if move.usable]:
            if not (move.power or move.expected_damage) or move.effect in ("trap", "explode"):
                if (kind := trick(move)) in TRICKS:
                    tricks[TRICKS.index(kind)] = max(tricks[TRICKS.index(kind)], move.effect_chance)
                can_lull |= kind == "sleep"
                if kind != "trap":
                    continue
            tempo = 0.6 if move.recharges or (move.two_turn and not move.dodges) else 1
            if move.expected_damage * tempo > pace:
                pace, aim, uses = move.expected_damage * tempo, move.hit_chance, move.pp
                hit, is_special = move.expected_damage / aim, move.is_special
                is_fixed = not 0 < move.crit_chance < 0.5
            share = force_of(move, member) * tempo * move.accuracy
            force[move.is_special] = max(force[move.is_special], share)
            fuel, knockout = fuel + share * min(15, move.pp), max(knockout, move.ko_chance)

        # A fortieth of the HP keeps the ratios finite where a side does no damage.
        taken, pace, bulk = mean + max_hp / 40, pace + foe.max_hp / 40, hp / usual_hp / usual_stat
        life, progress, first = log(hp / taken) / 2, log(min(2, pace / foe_hp)) / 2, member.first_chance
        weakness = sum(map(battle.effectiveness, foe.types, repeat(member))) / len(foe.types)
        self.member, self.taken, self.blow, self.physical = member, taken, blow, physical
        self.pace, self.hit, self.aim, self.knockout = pace, hit, aim, knockout
        self.lever = "" if is_fixed else "special" if is_special else "attack"  # The stat that helps it.
        self.facts = {"its_knockout": knockout, "its_speed": first, "its_life": life, "its_pace": progress}
        inputs = [
            member.hp > 0, hp / max_hp, *ailments(member),
            # How long it lasts.
            life, log(max_hp / taken) / 2, log(hp / (blow + max_hp / 40)) / 2, hp <= 1.05 * blow,
            hp <= 2.05 * blow, hp <= member.max_threat, hp <= member.max_crit_threat,
            member.hp and member.faint_chance, physical, foe_lands,
            # How soon it wins.
            first, log((now["speed"] + 5) / (foe.stats_now["speed"] + 5)), progress,
            log(min(2, pace / foe.max_hp)) / 2, knockout, 2 * hit > 1.04 * foe_hp, 3 * hit > 1.03 * foe_hp,
            aim, is_special, is_fixed, min(2, uses * pace / foe.max_hp / 3),
            # What it is worth against later foes.
            log(force[0]) / 2 + 1, log(force[1]) / 2 + 1, log(fuel) / 2, log(bulk * now["defense"]) / 2,
            log(bulk * now["special_defense"]) / 2, log(now["speed"] / usual_stat),
            2 * log((member.level + 5) / (foe.level + 5)), log(weakness + 0.2),
            # What else each side can do.
            log(1 + min(dose, max_hp) / taken) / 2, can_lull, *tricks,
        ]  # fmt: skip
        self.inputs = whole(inputs) + foreseen[4:]  # The foe's tricks.


def situation() -> list[float]:
    """The network's inputs that are not about one member."""
    stock, stages, stats = [0] * 6, itemgetter(*STATS, "accuracy", "evasion"), itemgetter(*STATS)
    for item in battle.bag:
        stat = item.raises.removesuffix("_attack")
        boosts = stat == "attack", stat == "special", stat == "speed"
        for index in compress(range(6), (item.heals, item.revives, "sleep" in item.cures, *boosts)):
            stock[index] += item.count
    troubles, own = ("confused", "seeded", "badly_poisoned"), me.conditions if is_out else []
    return [
        not is_out, is_out and not battle.can_choose_move, foe.hp_frac, later / 3, later == 0, later == 1,
        (battle.team_size - later - 1) / 3, *ailments(foe),
        *map(mul, stages(me.stages), repeat(is_out / 3)), *map(mul, stages(foe.stages), repeat(1 / 3)),
        *[is_out * log(now / plain) for now, plain in zip(stats(me.stats_now), stats(me.stats), strict=True)],
        *[2 * log(value / usual_stat) for value in stats(foe.stats)], 2 * log(foe.max_hp / usual_hp),
        *map(own.count, (*troubles, "sure_aim")),
        *map(foe.conditions.count, (*troubles, "recharging", "trapping", "biding")),
        *[min(4, count) / 2 for count in stock], theme > 0, theme < 0, by_type, min(30, stalled) / 15,
        memory.get("switched", False), len(foe.seen_moves) / 2, min(3, len(battle.bench)) / 2, badges / 2,
        is_out * me.turns_confused / 2, foe.turns_confused / 2, not dose, log(max(0.02, foe.hp_frac)) / 2,
        log((foe.stats_now["speed"] + 5) / (foe.stats["speed"] + 5)),
    ]  # fmt: skip


def attack(move: Move, mine: _Duel) -> Facts:
    mean, kind, goes_on = move.expected_damage, trick(move), 1 - move.ko_chance
    damage, side_effect = min(mean, foe_hp * move.hit_chance), move.effect_chance * goes_on
    return {
        "attack": 1, "knockout": move.ko_chance, "best_knockout": 2 * (move.ko_chance - mine.knockout),
        "damage": damage / foe_hp, "pace": log((mean + foe.max_hp / 40) / mine.pace),
        "two_hits": 2 * mean / move.hit_chance > 1.04 * foe_hp, "power": move.power / 100,
        "priority": move.priority > 0, "dodges": move.dodges, "charges": move.two_turn and not move.dodges,
        "recharges": move.recharges * goes_on, "thrashes": kind == "thrash", "trap": kind == "trap",
        "own_hp": min(1, 5 * ((kind == "drain") / 2 - move.recoil) * damage / me.max_hp),
        "faints": move.recoil * damage >= me.hp, "may_maim": 4 * side_effect * (kind in STATUS_MOVES),
        "may_weaken": 3 * side_effect * (kind == "confusion" or bool(move.foe_stages)),
    }  # fmt: skip


def overtakes(factor: float) -> bool:
    return me.stats_now["speed"] <= foe.stats_now["speed"] < me.stats_now["speed"] * factor


def staged(stage: int) -> float:
    return 1 + min(6, stage) / 2 if stage > 0 else 2 / (2 - max(-6, stage))


def restage(mine: _Duel, stat: str, stage: int, by: int) -> Facts:
    """Of a change of a stage, on either side, that is as good as raising this `stat` of `me`."""
    gain = abs(log(staged(stage + by) / staged(stage)))
    deals = gain * (stat == mine.lever)
    guards = (stat == "defense") * mine.physical + (stat == "special") * (1 - mine.physical)
    hits, hits_after = ceil(foe_hp / (mine.hit + 0.5)), ceil(foe_hp / (mine.hit * exp(deals) + 0.5))
    # In Generation 1 any boost adds the badges again, and the third of those is for Speed.
    faster = exp(gain * (stat == "speed")) * (1.125 if by > 0 and badges >= 3 and not me.ability else 1)
    return {
        "deals_more": 3 * deals, "takes_less": 3 * gain * (guards + (stat == "evasion")), "size": 2 * gain,
        "fewer_hits": 2 * log(hits / hits_after), "overtakes": overtakes(faster),
    }  # fmt: skip


def healing(duel: _Duel, amount: float) -> Facts:
    hp, max_hp = duel.member.hp, duel.member.max_hp
    facts = {"restores": 2 * amount / max_hp, "buys_turns": log(1 + amount / duel.taken)}
    return facts | {"survives": hp <= 1.05 * duel.blow < hp + amount}


def support(move: Move, mine: _Duel) -> Facts | None:
    """A move that does no damage, unless it is of no use."""
    kind, facts = trick(move), {}
    if not move.effect_chance or kind not in (*TRICKS, "speed_up") or move.effect in me.conditions:
        return None
    for stat, by in move.own_stages.items():
        facts = restage(mine, stat.removesuffix("_attack"), me.stages[stat], by)
    for stat, by in move.foe_stages.items():
        facts = restage(mine, OPPOSITE.get(stat, stat), foe.stages[stat], by)
    if facts.get("size") == 0 or (move.heals and me.hp_frac > 0.8):
        return None
    if move.heals:
        facts = healing(mine, min(move.heals * me.max_hp, me.max_hp - me.hp)) | {"rests": move.heals == 1}
    elif kind == "paralysis":
        facts = {"overtakes": overtakes(4)}
    elif kind == "defense_up" and not facts:  # A screen.
        facts = {"takes_less": 2 * (mine.physical if move.effect == "reflect" else 1 - mine.physical)}
    return facts | {"support": 1, kind: 1}


def use(item: Item, duel: _Duel) -> Facts | None:
    """An item for this member, unless it is of no use. X items are kept for bosses."""
    member = duel.member
    stat: Any = item.raises.removesuffix("_attack")
    if stat == "accuracy" and battle.is_boss:
        return {"x_item": 1, "sure_aim": 1, "deals_more": -3 * log(duel.aim)}
    if stat in STATS and battle.is_boss:
        return restage(duel, stat, me.stages[stat], 1) | {"x_item": 1, f"{stat}_up": 1}
    cures = member.status in item.cures
    if not (cures or (item.heals and member.hp_frac <= 0.8) if member.hp else item.revives):
        return None
    amount = min(item.heals + item.revives * member.max_hp, member.max_hp - member.hp)
    return healing(duel, amount) | {
        "potion": item.heals > 0, "used_in_full": item.heals and amount / min(item.heals, member.max_hp),
        "revives": item.revives > 0, "cures": cures, "scarce": bool(item.heals and item.cures),
        "undoes_boosts": cures and not amount and member is me, "for_the_bench": member is not me,
    }  # fmt: skip


def switch(duel: _Duel, mine: _Duel) -> Facts:
    if not is_out:
        return duel.facts | {"send_in": 1}
    safer = log(mine.taken / me.max_hp / duel.taken * duel.member.max_hp)
    facts = {"switch": 1, "may_faint": duel.member.hp <= 1.05 * duel.blow}
    return duel.facts | facts | {"stronger": log(duel.pace / mine.pace), "safer": safer}


def options(duels: list[_Duel]) -> list[tuple[Facts, int, tuple[Any, ...]]]:
    """Each has its facts, the index of the duel whose member it is for, and the action with its arguments."""
    mine, moves = duels[0], [move for move in me.moves if move.usable]
    found: list[Any] = []
    for move in moves if is_out and battle.can_choose_move else []:
        facts = attack(move, mine) if move.expected_damage else None if move.power else support(move, mine)
        # Rage never ends, and to explode may lose a Pokémon for good.
        if facts and move.effect not in ("rage", "explode") and not (move.hits_ally and battle.ally):
            facts |= {"scarce": 2 / (move.pp + 1), "accuracy": 2 * move.hit_chance - 2}
            found.append((facts, 0, (battle.fight, move)))
    if is_out and not found:
        last_resort = battle.best_move or min(moves, key=lambda move: move.effect == "explode", default=None)
        found.append(({"wait": 1, "scarce": 0}, 0, (battle.fight, last_resort)))
    ailing = [(i, duel) for i, duel in enumerate(duels) if duel.member.hp_frac <= 0.8 or duel.member.status]
    for item in battle.bag if is_out else []:
        for index, duel in [(0, mine)] if item.raises else ailing:
            if (facts := use(item, duel)) and battle.can_use(item, duel.member):
                found.append((facts | {"spare": item.count > 1}, index, (battle.use_item, item, duel.member)))
    ready = [(index, duel) for index, duel in enumerate(duels) if duel.member in battle.bench]
    return found + [(switch(duel, mine), index, (battle.switch, duel.member)) for index, duel in ready]


def judge(duels: list[_Duel]) -> tuple[Facts, list[tuple[int, ...]], list[list[float]]]:
    """What each fact is worth, the members' traits, and what those are worth for an item, switch or faint."""
    first, second, third, fourth, fifth = layers(WEIGHTS)
    traits = [second(first(duel.inputs)) for duel in duels]
    reserve = map(sum, zip([0] * len(traits[0]), *traits[1:], strict=True))
    thought = fourth(third([*traits[0], *reserve, *whole(situation()), *duels[0].inputs]))
    worth, size = list(map(mul, fifth(thought, relu=False), repeat(1 / 256))), len(traits[0])
    tastes = [worth[start : start + size] for start in range(len(FACTS), len(worth), size)]
    return dict(zip(FACTS, worth, strict=False)), traits, tastes


def promise(member: Member) -> float:
    return member.hp / (member.threat + 1) * (1 + max([move.damage_per_turn for move in member.moves]))


def reasons(points: Facts, rival: Facts, facts: Facts, rival_facts: Facts) -> str:
    """The two facts by which one option gains most on another, and whether it has less of them."""
    names = dict.fromkeys(points | rival, 0.0)
    gains = map(sub, (names | points).values(), (names | rival).values())
    words = []
    for gain, name in sorted(zip(gains, names, strict=True), reverse=True)[:2]:
        own, other = facts.get(name, 0), rival_facts.get(name, 0)
        if gain > 0:
            words.append(name if own >= other else f"less {name}" if own else f"no {name}")
    return ", ".join(words)


def decide() -> None:
    can_revive = any(item.revives for item in battle.bag)
    others = [each for each in battle.party if each is not me and (each.hp or can_revive)]
    if len(others) > 3:  # The network knows parties of four at most.
        others = sorted(others, key=promise)[-3:]
    duels = [_Duel(each) for each in [me, *others]]
    worth, traits, (for_an_item, for_a_switch, after_a_faint) = judge(duels)
    scored = []
    for facts, index, action in options(duels):
        points = dict(zip(facts, map(mul, facts.values(), itemgetter(*facts)(worth)), strict=True))
        if index:
            taste = for_an_item if action[0] == battle.use_item else for_a_switch if is_out else after_a_faint
            points["its_traits"] = sum(map(mul, traits[index], taste)) / 256
        if not battle.is_boss and action[0] != battle.fight:
            points["thrift"] = -2  # In an ordinary battle, time and items count for more.
        scored.append((sum(points.values()), action, points, facts))
    (score, (act, *choice), points, facts), *rest = sorted(scored, key=itemgetter(0), reverse=True)
    if rest and battle.is_boss:
        its_score, (_, *other), its_points, its_facts = rest[0]
        names = [" on ".join(map(str, filter(None, each))) or "Waiting" for each in (choice, other)]
        why = reasons(points, its_points, facts, its_facts)
        print(f"{' leads '.join(names)} by {score - its_score:.1f}: {why}")
    is_on_course = act == battle.fight and (choice[0] is best or not battle.can_choose_move)
    memory["course"] = course if is_on_course else "", me.hp
    memory["switched"] = is_out and act == battle.switch
    act(*choice)


# The network's outputs in order, and its weights. They were fitted to the inputs above, which cannot change.
FACTS = (
    "attack", "knockout", "best_knockout", "damage", "pace", "two_hits", "accuracy", "scarce", "priority",
    "dodges", "charges", "recharges", "thrashes", "own_hp", "faints", "may_maim", "power", "support", "sleep",
    "paralysis", "confusion", "poison", "leech_seed", "accuracy_down", "attack_down", "defense_down",
    "attack_up", "defense_up", "special_up", "heal", "trap", "may_weaken", "speed_up", "deals_more",
    "takes_less", "overtakes", "fewer_hits", "size", "x_item", "spare", "sure_aim", "potion", "restores",
    "buys_turns", "survives", "used_in_full", "cures", "undoes_boosts", "rests", "for_the_bench", "revives",
    "switch", "safer", "stronger", "send_in", "wait", "may_faint", "its_knockout", "its_speed", "its_life",
    "its_pace",
)  # fmt: skip
WEIGHTS = r"""
#^]R\PSXG^`MYkYWOZY^VcnPS=TRQ^WVN!hRYXTXRSTP]OTURSWR^NsPT?JT]PQBHX!Z]CFXZTOb^`[[OXRUNS8WK@QOVXPS[YU!NPWARQT8PX
KRUWONGWHJ\eLLMWWZXaUZ!P>JQPVYJHNQRVFRSQSRO^JMTRLIZIN\S![OKTUPaQSRQPQURRPOMSTVO]JOOLWKRU!FQlTQQTM`I:I+PUY.TQ?A
K>NWdMUYbGa!UYIaeFXEJbkSSPbLUP][WG^QDKVIR^D@!9GRgHNcRQMk\cbKPjQYrIR\]WPONFNe(!cUXUOTTRSXSTSTOPORSXYPOSQSUQVT^O
!QUVUSSTPSWTRRROQSPQfOTRVQVTQTQTO!FRWSUQXSWRUSRRVQQRUTWUTYUSPRVPYP!PTVQQMSPQROQTSVTVRRWTTQURXRQQUZR!?VQRQRQUOU
RVVSPTYTOWXPSMPRYSRZHW!LM`OQQQRQGSOVnST]]TPJQWWQRMUSRDW!@cThTRXTQCYDWLRaVDXJV[fWOOWHO`dR![RSY\NU~RQTTROYTSQWST
RN?^Q8RQSAS!SVUQRSUSRRTSRTTRETSTSRUOGTQUSSPO!XPV`RPXYWXWMQYgJXSU[XUTYZZYO\OWE!YY[_F>AU[TWKPWXNUSgRRNUJQ]`VfXNI
!QXOSPJTcOORZNRPSSRSSNNOOUOWQRTOV!RSSQSQTTQSTTRSTQQRSTPSQRMSSSRSQU!URSTRRSSQURSTPQOSQSTRTRTMTQTQTST!POX]M`LW7L
TRQKSRGRd[T[RSfMTWVIWX!QTTRRMZTRSUNVRTTRURUPRTUQWSR]OSR!RVPVSV\SSRUYTSUSQUYVTPRSSWURVSOS!SQQSORUSVTRNUTTWVS(TQ
SSUURQUZUUS!QKUTUOQTWORMUVQSRVWRRTSQXTWVPRQT!RXSVSVRUMXTNRNNOSVSSXPTUWPPNQQRT!SVUMV]@L_YROSM_RUPINP[TYSMQiWLTV
!OY^VZRPVCVTTYBXR]WUMZQZPMCPEOJNU!WdMQYVEVWJSVVUMNPSVTWZQSPOVaZJQU!PHQRSVRUKQTTVGRT]XURWSQTfWNfSOTU!SjOSL_VWMR
UZKXQVQGQ[R\UKMTRUMSWR!KIOPPMRSW[MFVTQQUPQQESPOT5XXOZYQ!RURSZRZPUPZUPSUOWVUZN=oQUSSVQSSI!N^NNX@IRT]ZPUWQOO@XRE
SR[~MRaRJKS!]IHY5OV\GQaOOW-AT_KVYZWR2_gZegVN!S^_LNCTUQSY]R^I>QWQVPRULNURPSSQS!UNTWIPRUS[SqUTGIROSPPRRVYK^TXRRQ
!S\\RGNSPYUQWUQT=TSVPQTVQMUVSTYPP!UVSTGRPUS_go]EH<JRMMVW[GZ_cHGhUO!PTPPOKLXUS\[PRH8QQTTPVUTPaPWNSOT!SPVOSURSYX
VXTPWOSRVRRSPUNWSULSSV!SQURQRSUXUS\TRSPUUTTQTSVPRRVPUQQ!SR]PQQOSKZVQVPVPQVVPWXVYRSQTNXSQ!TRXJRPKS7^TSSMUQTRWMO
RSTPSSUMUSO!UIXVTTLRNWWUYPRTQXUSUXSQXRU^RXTU!TQSQTTOQTSUSSOVSRVVSPSTSORXWNTRQ!OPLOYZFrSQUeQSYJRZUPPQTqXNTNLRPM
!UMWVNU^TMUVNV`PKRPOWOPRRSMWVUNPU![_BSSYZ^PcHQJGF[C[LG`@SV`HcTAEF[!RKBVOG]QRfOQNXBUOZHU]NNTP8RNPMcW!XPUVQaQ[LP
SLOZJT:wVSRRNZcLQ`TCUR!gTEGVG\UPYSNNUV[6]MWRA9]^N][LE?\!\TNgTW]TKVETM?MYP[O`UJDN^L`ZSBZX!]ZM^PaTQLWLXK@QU_pQQZ
YSWNJTXQRPP!T:PZ\QQXVOOOMYIWWJQQURYP\@ST[CRV!YXRRROVWXIOSLSQYSWUXTPVVXIQYVLSP!XMRPYPRSPOXOSVRV^PUSVXRRYNLPSKTS
!WSWVUWYTSOHUR^X\KYSVPVSRQWVeZ_MQ!QVVZUJINSMBPKRVZ]OQNJ\KYZ[^XL[VS!I[XK_ZVZDIYM=V:\\UVMYSKT\USW[IaS!`kVDJPU_RJ
QGLMJTLFL@`S<fUUoEYWTX!MK]ZK^XHOQCc9QG6b<Y@j>TE`=MPMF4c
#IXYGZP[QVXPkb`ZT!VXGR_ITLZFWHZPZN!UPFTVVYS_URQRPXW!UBUSUNMHQWPIY_RO!VLIRWKUG]H_T[QWU!eSSTMZSZSQKRPSSZ![DVQVWR
YFPJOSNWP!STPRLLU]LRRILAYW!XVNS_]PJSFePWQYC!OMTSQL]SSUZTN@WW!VXMSMXZVVMT[JYU[!RV_RQRNL^SVK`YUI!EXGSP`WG\URUZRI
N!JYHS[eSUYISXLPL`!VYBS^WYVSVTVUKUU!HPKRITQGPOeUX\NS!aNMRcMS]WOSOU]We!RJOQWVE_c_OXROdQ!YUESRXdWSSUVNU`O!pURSPG
PpKUMPONZI!PTYRQUMYP_TgV\TQ!UVNSaQTZZfS^ULRX!N]NSUVZ[QVSYFITU!YFMSJ[RMPNTRf`VS!R[WTRNSVVTLQQTR`!TY_UKgKLNJZI]S
KV!\QAQ[V^QVUSVSTKX!YRORLYPRUcMUNLPY!WZVTZTNQdVNTU^XV!NY\SGTXJQSXWWXKP!YVpTLTNSDMUOXWRS!XDQRB[OVIRQGTPZQ!Q[]SA
OTXHUPBVNWN
#]hcHXVGTaYjgcZVNSNccVXTKR_fNZO]`ZKbJ]`UZKOWW`NVVNN\TNhU\U[VFE`KX!`IJDQMMNS_K\8LXPSSIZUU\`[KFQQ~IKRG^H_VPGMQQK
QVTRLPMCKJ[GUFY?UTOa!HZX[TKOcXUVVOJXHOVUS]KQXYX_XTaNM_DQAeMKFRGGMTUTIWJMJSV_WWbSNSKPM!LMLWNYUMXXRYLMYWORWUXEHR
C>XOVBZSXLNDJL@D`T^GYQWKVNVIc]UMMdIPRYbb!RSSSTRSRSSSSSRSSSSSTSSSSSSRSSSTTSSSSSSSSSSSRRSSSSSRSSTRSSSSSSTSS!MYWJ
:Q]eZCPcb@TIVMTNGNNRSNWWWH]aQK]bQIVEKHURY]UcWXFRRZ_PMnddUWPO!\M<bX_;UWXXO6PUNNVH9i?PW[HP=R=HCdSHJZ[cMKIKPNIH_O
L?TWTXVJSYYGBH8!jQhVBXM^S?]\ZMUPjPKRCRXWTZcGhPgJSUMSJhXXPhK_YTWPbQOOXIAZ`eU]Q\PT!UWEUH;UBDFNFZ9Y]DRRRW@HZ`>MS\
MPLDLO[GLJ>RZR_H\ULPrXC[PQM@_IHIZrn!SUaYUJ@QVSQ\WSZcQSO\WMY]>O_TVV`GZU>KWK]GRQ?7V]\B^@RAZXf?[JX\AKOF!N@XTTU[KV
_[4:=NJVOU]BTMTILNNKEQTGRQJPgaAWKWJFZBR_`^_^GQN_XQPKFYh!YUQY9QFJPVTQ<CJ^UVZHW:TUV6NHRGIRJLO@MLG=cSOXILOIOJD]VX
[]URQK\A\c!^YfSV]WKWOMdXXZS`UUXR]ZQ_PWHPVXTKuUY]XegEGMXXPIV\a]fhPPG[DXXM]PF!RRQIkgO\UZIPO`RRfRRACUIPGITRQPTK[U
fXN8JXQ\[EU7WKi5XBT_EfV:EDTIZ^!RIcUV\e[NNOIWY\UHOTWXaWbRT?SNKVSNaFQZmVK]QX[GOMBOKYKUR]NN`QUNXe?!X]N[U`TOTORf[]
RI`MMcLHJVXNGNT[NUI:^DVcRO@E[L_XMTICZXTOCQTXYNGOKH!HhFRWSIIZOe<n`LRS\<JXVDHJkXPTPVEWP`FYZ[^A<ZRW`OfMkh[UM=OTTa
7OJPQ!OWQRSWRYQTSOPSVUVRSRSPTRPUMWSUTRTYYRPVKPMUQSUQQTLHONOMORTSTONVPU!SRUTUTPUPSSOTQTUVSRTSUVVURJSQTVTTPSUQSW
PRSTTNONTSQRTOSSSSQSOVQSV!PSSRUSSQSVTVSWVXPSRQSUTUQPNUQPPVTRXORS[UYNURP\KTQPVXTSSUSPUSUPQY!RRSSSRSSSSSSTSSSSRS
SSRSRSSSSSSSSSRRSSSRSSRSTSTSSSSTSSSRSSSSTSSSS!QRPOQWVNTUMPRPRSORVTNURYPVPPTRVPPXTTURRRTTQPVPSQMOOQTXTUTNUPRVQQ
!SRRVQTXXTQPPUSQQTSSYNYNOUTTTSYWTPVUNSYPTNSPTRSQUVXQRRRTTRTRTQQOS!OSSSRTNYVWSOVSRUQURUUTYPRYXTRPXPT[VRZWXXQNLP
UXUQQVJRXVXQXRUUPVJI!PWROWXWSSVVORXSVRTRUYPMOSPQTQVQRPLVVSSQQMVUQTMOVWVQVOROTR]TQVLQT!VVYSUTRNPUUQQYOVVSQUYPJO
SQWQTWSQNRVSQURUPXTTORTYO]PUPQQRTVPMLIQW!TWRKRYSTQTQQOOUQPRSRUQHXSQLURQHSUOVTVPRONTZMPPISRK[QNMXPMSQUNOVO!TUYT
MVSSSQUTQORVQTVORTWUPPXYQMOSVIPOOQPO_SXSRWQTQXXRSWVPTJURRPST!PTRPOQWSUQSRTUQMTRRVORWZWMKOROVYRPQQXVSVRTPVRWRUW
UUTTRTXOPWTU\U\!JQWR_EXUTUQXQXN[PTXUQT`WXRXOWLWROILUTXWQ^NQZP]VUOaPSOTXXTPUUSUUU!QLSVHMQTTTQ]R\RSORKNWPLZYR[RR
GFSKQPNSPOYTSWLQVU\SJTUOMRQRWJQ^NQT!WQ[aJSORSJPTUORJVRWUPSVVZVTRTZOTSTOJQRUTSRQ[UYXPUTUSPXQWQPSTPQSN!SSRNTPRPT
QRTSOPRPSVONVSUPRYQVLRQVWUVRTLT[PVPSSTQLJYSXTWQRHQWUXVP!plfWXMN[UNYgT[]=TJUfJUhUM\fKVKdFPEt^jfN\OTAPZ\OUNV^cvZ
MfQ[TBWQRV!dKNTQ]AhGKZVBTd\eXCOLYObZK[XQ=JPGONOPI=TUD\RJ6XPMPERU_BGPS\KNPOy!MWNYTKUTN<UiSZTIMOSRUZKqV]`QXcH\KN
s^Yfl\QJVXYd=^QVbRTJLcSf`LdYYJ!ZTUV;P-nCAYQ]_MZ2QU]o[rHiGSUQKXs\OSCMISVU{P^PVd`UCNKHSc_jgHQKFE\!\Va>YN<?OiJKTZ
7U(PMXTb(J\NTVRRS(EOWOcD;p2SH\GTSHQLC:g@PBWhaN;GE?!TNXSJ\)PRORRVSQTGPQSR``NVIXUXWRUWNIQTaS]]RH[JMPW\PRM_AJ][^R
W3MMU!XnYXKORYLPLOV\LM`UZjWPQPUWZ@XJYRL]VLZZREQWMDXUPNRN[ORSbZbGTZb]a;!6_KPU_N_RfVBL^MRYUSA^XcX(`T]O]5KTBUG(X-
P`dEdJDfO8MDFZPL+TPMC_-Dc!QTJJXQRLLZLZXULY`MONO[Q^\HIKNQSNLQTEMWT]FZEYN\TWT?TRWUWPRSW\MN~O!XQSOOVSQQWNSLWMVTSP
TYPPWPEQUN@XZPYI[NSTRXOYTJRTRGBY_QXTNTMSYQGOM!TNcNPLO`N_YWT`NZVWgSjuOQU3Z`[`VSbOW^KAdYRIW_|[Y:RKM]O\LNSXZSJZIR
!_URLTQZFZGV\TRYU`P_PIPTMROZ\OQLQaUDPRZN^SRO]^ZVRR[YSRLTOTTOOLTP^!OVGTRZSWQUSHSN;GN5:VROSM^TWUVZPVLO[AMRJSJWM:
XW=:X\RIV`aTGLS\DROG!SJERvCWSLas^RHIWVUgdVV\GTS<[ZSOSAMT@BRD~O>D-FQ\KDRcOVTXUU_^XKWP[!@KId]Sci@QQaiQjkVWSEa^`Q
=MZ`eJ:Q~\-]_PCXc:aR`iN>HOZ=U6l_TednCvGN!^LEY\bGMu=T_UMSV\S^PGMQFGORN(XN(U`QWYKSRPGMMaIY;P[KOSEfRIJ~PFZFc!YOT[
fSFaSDNUXU[\WQVVQ][SN]PXXO\R\T\`MMUXO\cVWQXZVZ[YYVMaXOISVU@P!UQXPVWVVYT[RSTRYRQ[RHLUYOISSSUKOXSRZUZONYUYNPVNWS
PXXTLXTTTQSRTSV!RLNSMdVPRURPNQO_UIZNTSSJHTMOWPSOTYPRTXOG\VZTRLLS]LRTJTPZSQPOSX=Y!TXKZIY`SMW\QN[O[MSPVQSSPOXWCR
SRPPTVKR\OO[W\M[Q[XTVT]RXQUVKOUVQT[!GP_SON^\UULXTC\UMSNUXNIZ_XWLTXLRLORVLOPV[R[JVYKVQLPTMMQ[GZI`XQ`N!d^UQVXMHN
YRZbdQUOSYc^RkPCPc>UWJTYRPR^]JWYPR^TVnFXRUWQ^LS^I\QFJNE!TT<TlZUQZ1GPPNjVPXDnB(SUNuHWZBTTJXJJYcMKSQLM(PVFBaZHYJ
STTHUUQQVR!JJVeSdQYSWOPQRWMRVOSV?VXRQYPcYAVYRcXWOMSTVbFRST2TM^TUTUPpU^RWYMW!W_XLHLMWIAH]IQn=W|w[PQH?JO\RO]QSWP
XcQCTRPO\\UIugAN_WKGIT]QSNLTZi!PZcO(qQQNS(BVceTRW3PHCLONWnVNdH_vV_j]\T4WhbRjT\JYMFZUP@OSD`^QJQR!UV[QTURLU<S]VH
YT]TKZJQSWUW\JZROPWUNWUXQLMKQU^WVTLYWNaMQWOSXRJM_J!USTd]RJTU`POP]QSJPYVaOONKKPXRQLQOTUPUOPSV\XKNLJYSPRUOSODL[O
NOUIO!HJW`YYMSV^UTXLLNRVYLWQJZUVYWPUQYMYYQTVOXU[VIQS[DVZVWRUCW[W[TBGIT!XSYINTTRPHMYQOY]bUSTK[\YT[NKXYPXSSSL[h[
QUPTXSTPVOVWOXSS`RQTNLM[N!PbRjCTPQNO[RYeSNNOPSaG>]TNdWQLVCHXaSKOWRIUVJSZXRRVPTJ\RZ_TWTCNET!WMTbTPIMfKVLSPaJTRU
STMP\[XHQWelOO]\SX_WRHQW^X`JVd]U`XUFI\XSQ<HC^!MpHWMCDRZYOWZMLOMSNcZYa`YqAEUm^XHI^MRiBRBfOZ\fNh_agVVRJ[bR^KORV^
!WSKPSGTNWXZWUBSRLXKLTVF`^^JSSQRTNND^^LFNNTJaWZLKoYMYLPROaWVULPNT!HERMXUJfVZPUUIVYUQPB[QUOKJSXRVPRjQSTVPZP\OZQ
PMR?JHSJMUVRPYPTIZTL!MQOSYcKWWOROKQSRWW]PRP^\DTWTVSTO\UQLI_IL]OMWQLYQE@KMUVYH_NOPWOJQ!Y?RUWPRGURGZMWSWSRNEpIPS
UFXSR5[RWdHdOKDT]\J\GEPPC1e\Kb\QU9FMT=\L!]MZVPWSFZQSYP]WWTUSVZSTPTFZJTGVJ]WKRUSWT`QLWPPWUYIc^^aZNRIH[OKIR!LTYY
NS`SWWXVSWMNSSZOST]QPMTWNTSYRKYPGTQTT[QRWVRTTPLQNRZPKNTW]TQX!\dQIVHPQg\a6^L;`ETaXPF[I^cCDXXXLaWhO<BDGJKOIbcc^Z
ad[YE`QXJNMWB8H!ZO]MZkaPRMaRFLWPCY;=HOWY\P(PNQ:VON^\<zWSPaVXihTLc_]P@KqM[[fXOPOR!RQIZ_YLR]VJVPNTHOP\QVYNRTHa\S
SVEUcQPSVQVZNEWSHMOQMRP\SMTOHMSPGPK!^OHUWSQPESUDQEG]UT]MNR?BHVhTVbYLR=^TL]OVVVXZK[WJ3<PKBRVKYGUW^RQQ!SLTVVQU[Z
YMOSPMTDUXOXX\OTVQSQMVPOUWSLYQYYTQWWRVVNMUSYYYSSXQSbV^K!NRRQOVJ[]S[XTPXNKPHH^PTUPQX[QMYSPSYNUXTTP[PSBUPOGXOSTH
Q[RbMRiGPQ!SNW`MOUQUSNWTQMSTRJJ\UOXVOYRQPQNRQU[QVUQTYRXTUKLLLQTRWMRVUNWcPVO!SNNQKKWUTORUPKOIXiIQWVMWQKTVSKQSLM
QFRXPSS]XWPOFRMQVKRWTQRWLO\KI[!USRfLQTYYMS\YV]>\SQW`PWTXYNUSWYWYPQVTZD\MWL[URbJ_IRUQVRPcONT@V@V!QSPDJRaibON]XS
b<bT[RgRSOW^L\NV\_WQRPRUJUH^SgULeQYIWULUSTaUJOGXAb!TRVSUNSXRUUWUSX\YSRUQQTTRTPOSORYVQTXTULRWWVVSRSXUWVVWRWUVTV
VWKRN!UOVPRQYYSLJCHTUZPRWMLNKMT[HXPZVQYSPVRNBNJJGOOJQOJJDKLSNJTVQVCPNV!WJSWQKVXPRSTS[T\RRTSRUSTUQUSUITOWSLRONV
RQVNWRQTPROSPROSSSWWTQUVR!STSRUTOUPSXVRXRRWSRZURSRRXTQTSZRQUWUS[KSUXSTQQVRTUUVSOPXTUWRVONT!*V[VUDUQ\QO\OR\QNSX
YFR[XYfUWWWJERaMUNOYX]LKK`PVUJe4HYYPSQJQJQYNS!P+Tf=BdMg\[VB^@M?TOB[T[ZRNGgRSASXEZVL[KXXRYaTHRREM[gM[aF.`QPWFac
!UVUTV[NTOUTRTRSSWTTTQWSMMQUSRPORWQUQPUTSTPSPSORPOTPMUQWVTWRQOPPQ!SRUSSSYSXQUMVSLWPRWUPTQMVURSPSTUSTSWXWVRORRS
VTPSYPTVUQSVTSWUSSPV!OJ\[eZXTQTTNSSOA\S_NUZ]]WURKXUOPT2VOQ\]_PUY\OGPGV>XS6_LQONQTQKGO!PURSUUQUTWRQ_XRVTTVZTPNG
WLSYQGTTQUOJNIIQSVZZPNQPTWUWSPKSOKNPPMSQ!TLRL\M\NZTVZRSTgRfPIV[SS\PPMORIOU^VOU[VWYUSNJ\RCQOUWNOFQTRVRL]kU!agc3
QgTH[AsndWKOoQ_UVeYRGZf:dg[e`YN9YGa`AJaAYHQYf^\ODkBHPbiN;bV;!HXeBlYaMbYU`TENNdM_]JV[cRIQROS\XS(UKZKdO\NYYZQUTE
J_SI`bNIZ\QOTOT!QPBaLYX\(R`h\ARKWOE_c\WP[\PXQM_UVEPG`SY@NX]WUCLYhbOY\<[PLW^NIBQ^!\JRQM\WLMNS^WKGNQFOJFWQIXUJSQ
^KTORNKIZQVUTX]MPHXLGSTQCDUXSWVGYFT!ZZ[WPYGZPQSS[UHYLVQ`U^[WMZQHPQPRLVPKXSGTJf\WNYZNXN_LaWX[\KTPTSWJ!NGHGQK]RO
eZHNT]T[REQOUMN[XNXOOJYZCHX9_^QT^iNPg[XG^NNIVFY@PHMTM]Z!QhSZVhcH`mJ]GZ`GLPZTTSR\NK\TTHWDQYURAEDGabTUW8WZ]PXXdQ
VIOXMQRNZB!HSYaT[LKPMZBRQTeOYYRNSWOS^RWRTSQRPQR`KVKHGmDX=\M`[S^JFPVkmQTbSMS!ZTPOIQOWPPRQONZQOTYXTFOMTSSOUSSIXV
PPQNZUSTKXYSOTUVQROUVTP\QTPTTQ!UUSQVQQYSVWRPWQRSSRSTNOUQQUTRSUTVOUOUNSPNUWRSUQUPSVVVSUTQYOTVOSU!VTOSQQRVUQTURS
RTUTOTSTRRTRYWRNVWOSRWQOMSQNRQSSUVQSUSRPSSTSSVTQUS!VTRSSZMSPRRYSSNXVRWVORVUURYOVUURQ`RTVUQPVUPQVRUMXTUTTQRUXS_
\UOST!VPTWZTYWRWOLVRQRNOUVOWQ\TNJUV[YMSU[IS]VQR[VVMQRKRJTRVYVTOPRUV[NO!TePxRNOVOXPMSNTYVUPMVOZF[ZTQPS\K[SY~Q?`
YPM\AXU\OSO[SS^KZQDCP_eba!XNK>]UGL\]UXScjF`KRM]hTNC^T`TPGNRMfbHP`gXIsZML`YP]X^^]LfY)MQQ^DS!]TUSN\H^FQBy_YMPSUg
SRPQGZXLUWUXPSRZZUTNRW[KMMRSUUOHX\QIRTM_ZQY\A!UJSN\P^K]V\VPRVdO(RKU\SQTRUROSHQZYSUT\SR^RWLIQT@ROVWMKGRTOTKP\<W
!PUHPR[QNOTVZEPbBNQDdL_\HLIQ]XJX`STfDQ_MS_RRH[;iT>WO^UiEKSTXCQTQM!Na^`XRZR]T^OB^nUO_IfHMFD>K^P[@JE]G`HLCTORQUT
X<PXWWFfa^V[MUZ*RXP=!MJQSJS^RQKOO(?PVSUXUPQMZRSTKRT_QYMSV\SZNWSKTUPSYRHQN^^dUMZ`+SgTP!TNTRUVSYTOWNNTRUWSQORRQP
TWSPRNVRTSWQUWUSOTMWTVUWPUUTYPPRTTSOORUW!TSXQOUPUSKTNXRQRRTRVPUVRTVTRURRTUSQPRXRPSPPURPSVYQUSVUNUUTVNTVVU!PSEI
Z`\O.bYNXexfZSJdH[bHIMR~Wf0OHYLMnZ4[\LHN~k^NXV^~UF~QIDN^IXN\!YTWJHMYLVTYMYTTPNTPIUILYVNWPPHXUXN]VLIX\XUS]WRTWE
VG`SVWR`]YMPUXT!QSYSYSZNTRVX\P\S\TSJLRNVTSYKTNXJVTNSQS[NQWOROPQNUNTNVPULITZOMVQT!XRWTRTVPUSXOWXTORQ\WSQQRTXYQR
MVVOSVTTMRTURVUTRSXXVP]OWSUVWXTTRPQ!TNRSSOTQMPKUTWVUXSQW[XTTQUTSS[SPVTJKSWTKQRSM^RQPRQXMVaSONMXTSLNV!QTYRNPOMT
V[TONPWVTRHPJYPRTUUTSPRWRUUTPRXWPSSKUUNPVRTRIYVSWOSRQ\S!S_OR[MX][QMT]aYdUS\^XNWMJ^HTS?WTWI\UXSPPZGWP\WVYYWZ[RY
VQ[VT_Y\DH!`hMQTFGhLFTQXXJWBXKbVeMJK\TUQSTIVPXMRQSTMPMN\SOTTCHHSSPUXRF_DNRH!PQL[Q`SNZSJZMTLXUPXJRWQZULIO]cjLXL
YeV\^XUS\RERHIO?UaRQ_OSN^J[VNQ!RMRWWSTVYaXJZTUuW@RNOMY`UZJVWNYP^MMJTYSURZIUTUOReXGQYU[VLYVXXPTK!TEOHJEXUVTORNJ
U\TS[OPVT^RW\VNQUUTNEIKLQ`TOQTSK`VK^WMWg\WXMQQVLRZ!QMZLQSSKSNQKOMTLUSQJOKVZSLONWQLVOMSWMXWYYXUSSSUUZVTUR^VT[QU
T\WS\!LPZRPRPR?T`I[ZSF\TLRYXSOROINRMR\SS`VLSZZF]iSEGJLO=ZTATQOOLL\UTK]![[UNUMP\fRIM@RVQXS]EhLTWUNO5QLaS[MbX>ST
R_\WsJGDYS9QU[WPvTVV]cR=V!YJfjTKR=\aObM=ZYVN@;\Ei@OHACDLDFOc[NPUNdU8US`;P_asZ]CjR>K[W~SMca!XMXTQVSRQTL^UGRbW(]
JURR^QTRKQdQO]VQN_K_^NPLTUXFTZJYYW_`VPUV^IUGP!LKTRRVYUZWVZMQSYOSQJZMV\SSIMQJ\M[SfKZTS^UPXWVRJSIQYZPVWSUZVhRNSM
!TSLRUXSMRLI]V[VVPQWaO\QVN]VSSNVNTUV@ZM\[NPNQY_QT[ISURZMURTZfINJM!cPn_ZGYFECOabQcQVRTd`IUZTWZS[SUW^]U^M?XV\QUb
VVYYMNaXQ_c]KIVP]VO[!TUYSPQNKTTPQUOPPQVRSTVV`X\KIO\URSOQKUa^fTTQ]PVIUPPXYUQ^aPLS_WUOM!OXQUTRQSQQVUYWRVSRT[RTSR
TVRQORSQTSS`PSRWOVTVZSTTPRZTVYVPWPPVOVPN!USRRSVQURSQTTTPVRSUVQTWSSZQQRUQTTSRRRUXWSVTXWSSUSRXQTTTRQTTXTWTQ!^OUU
SMPVYNP]TOVO]QVMUUK^]\XORZNQMS^TRXTPVbSQOQVQQYWTQSaSRPROWPVT!RRUVORKQ?YN^WOWQYSJVRaQVQXWXVR]VMSYCQ[SYVSSTMUNUX
ZZXV[MQmcSRXNNK!TKbUWRHTTOMPQOS\VKbNMXV^NYPSNX[SNSZPSTP>_aZ@OWHMYY\XQWYUPXVNVUNN!XSMUPRVXQRSZRTWYTSRWOQPVYQ\XS
U[ONSVTTOQVRSMMVQXRWMNWPWNPMZRUTUPX!pUVV[VMVeR[\(JNVTRUL]I\aTPaQXSUTaK^YLZPN`XXQXE[WJUK[X]RYSVQaKWZ@!RLFVW\NTT
`JeEgQ_VVLOYhHZTQXY_MTR\\YWMKPDOWOZJ`^KUNrHR]YSJM_]OUSN!QDfCLX,hUMXa[QUXIKQO^VYYLXX`VVFXUC_EZKQKTV\RTYKj]RSTJX
UhQNY^@XCK!RKeXW\EKUKZWZR_bHNTDZDLVRQMJL[>`ERWU>ZJ]TRWVVVONS]Z]XYXS_MQ`NaRD!LPdSIUKNbMbO_V\WZYPKTMUZV`[YPbXWR]
ZZcVLRJQ\L^]UONSIUORXRWfcG:OJS!]W_bMT;lROWXVVFdKQPXS[XPMgRPPQOVZJWJWIUYLZZQWa\WXPdYZTDg]MVMeM=C!NTUK[O?aVZS^^S
O_QKUSX_VV]]SJPYTWTS]XPL[OPSWiPTVUPGRROSRYVU\RPQWO!R`IoUJTIKhT_\ZH[FVd][YS_YHkLROrWO^ZSHOD`W^WRXaNFH<[]XbP[[TX
McRN\!UUZ]SUP<RX[`ZLL[WRX:PNSOPT][SUYQXSXQT:We[aOIIZQORWPSONZPQa\SNYMT![H]A\WSNUOXUWPMO[S^@2VT]_SXOQ]gVNUeQNSV
WR]IOUMTSUXPRNT[X\g_TM^>a!VPURRQEYXPTXOSQP\QZHHWT[RPQXUQQTMUQEYRUO]NOPPXRWPNNOSVTWZUYQJVQT!TWYTOX][VCTJSZXWPTM
OZWWDR`QPVURPUVMMMjZZLLRRTPT]R^OXPJGV`WIUSaNM!YLPN_WPbWFOQWLWUSSXMLXYQU\PZRWL^TTKS[FRHLLRSXSZNUOPONYPP\OXQCH?T
!L<IS>Ph[[ZKQVKRRBQhH^Z]SOgBVSiITVXkH`@HTESSJVXIW?IEUGWY~PTYSJL:e![YbY<ZQ]M>ZIR[XESPNR[[MY[jFZTKTWcDO0QmPGPXiT
MSK\PTZQFOXYPK6RZZPW!Y:[FXDKAL[EWKRTI[W[YGMQSQUWHPOM`MWJV_SLHNQSSKbUSK@UOgLXJUbGEM>e]
#`aUWhhLKQE[]mXMWBbW@lcVdZdF_^g[t!Q_OSXNlLMRaVWPWTYgLQ`KSXITUSXFBY![\ZLXUMTOSVQQSFq[J]P_mS@RVVTd[QI!RZSQ_\ZNbR
[R_NLRQLXZJG>PCZ:naXaL!YQML\K\ONSK]TPQ[UELXI[RIOI_]bU[]!QPPQa]MJVTRR\MXSNZR][^WYec`\RRZT!_eMJgMQ^OSVcSRXLRPMaH
M\\j[[XXZJM!WKTWCBBKPSQUSgP;UZK@8SRP\MNECXLV!WZE_\RPd_RNeS]NJOCSRVPQ[SMX]TVRH!b\XI?OQOXSTBTPSVOVSG[[HaVU\GNV\D
!U]HMTVZSFSQVEL^VPFLY\VIJWKNXZN\Z!NZLMLDI\iTYPR]@^*\d_aaXKTRHNdVP`!P]]Nk_C^TRdEJVZOC^RVWVQZQW_eb\OR!O_TXVtVCPS
OY^^KfTPFPaXP^FJOEPeTW!P^TSZ[RYQRKI\^VGRKVYSadTgVUIKXTK!QFWF\OWS[SH\JK\RQVGOYDM<OI]WU]cW!`YXB[]_TGRRWOMTSQJXZX
^OPGQTWbIR<!UF@bJKMTUSPWUbLNVL_IPZ]TkKLFE]HX!LY[Qf~TX;S]UA]AMT^TV@TKXOPM\UqOf!]NXR`_IT@ST\R^NVC_XSZYK@STNQJ^OY
!jTR]SJXVUSQSYIKY]NFNYLX\SSTKTJFC!XH;YKMKF`RWTQaMdOV>GGXORWNLTFKLH!ME_NKPRL\SWEUoZYPPVDW`LFTMHK^POR!XBI^OQBLJS
mOaOPRZZIERSe[kGOPGmP`!KLUV]<JNPRPWETS\\IKQKeTPTLKQHQ\M!RoY]faT`YSTUNKPKKW\TU9IHNaIaQTg]!NU[ZUQ>NVRL\^@dXROZIO
eXQAIKaOdL_!R<FSRPXOGSDZiQcX[W<DaOJX_M`W][`Q!PIQXA^SAMRN[MJU[\V_V>JqIEZEBYFZS!gm\A,jRdXSX_4RkTRJ]UjXQ<af=l\V]I
!GFIJC\F?^S\[CQXHV_K=Ub^NQ`PKHHY]!F\VJ[RVTQSfS\LLbR`]KMUWSRI]WnVeY!MXRERUOSQSFNULiPNUQ]g\N>SHHd^KOP!]dSJ]@PbQS
QKeSRFgMH\KdH^QB_RHB>M!TNGJU?YQES[I2B5jRKkV:BGIST[?\@]H!bAWPT]VERSfb\RGMe_SSPg_eU9G\LXSX!bKWn\ZPEiSUQTUPYYcLW^
RgQafYAPYLP!BVgHXSoIaS\SOINdOW[RX.HU=bUadQg^!UKOHco[iTTST^IV_MXSR_]JSUXZa]LVV!PTS]PRVNPSUFQVUcYb]dQSRINSQDhXSR
!cYeQ^]ZX`TScT[O^XWTdVQ^K]UUX_lH@!RQTYILLCfTIgKa;LZS_VFPW]TKTC@JCM!BAMRCSPITTKNOQIIT_^XGTHIP]WRGWe_!M^[XSKBULR
OMSWWUUbRE]M[VKajcSQUK!CTSE[\SWRSRWTLb\QUIPMWOYgSZc\VVk!BRjUXhPK]Sm\YWVZO@^m_TWUZKd^U=]c!SIW`DXT^TRCJYWaNPbKHF
DANE]Qd8T^W!eaJOgJYeKR\M_VWX_\VQJX`KIVWPRDSP!GSYQW[VRaTIH<FN`OYTOSQA<QbVRY]dZ!OW?ZHL@QZS^KKPAH_Q_O:WgTNI^@M[ZX
!4[\@LN`YJR;LQJL?RY\TLNARMXedX9TF!`fY`ZSiPYRbX^TkFI\LT]OYUIQLDKSX[!HO?TS\TgRSaSZMWQtN^FY<X]DPSJYYPT!JLZ`IQNWMS
RbLJEHWEV\BHFa=jc?VORT!ObEbSXQ_MSOFbRQS4daHLJJR^U<]cVUM!gP>G_\SS\STTPWp\^@bJZBdWYT]TVWNX!YVbY_BgBNSNJ\`_RSJYLe
8OXCW]M[URZ!Q_WJDAPXJSNNBKHMVTLSVLBOKVSPWV^T!`WXURNLK[SZW]YNPWSFPFRb_]QNLHOEU!T`UUJKQQNSAZPXSQ]PNJLUKAMHaV_QMQ
!=S`D_SZ9^SV`DI[ZKcB=UWVPZZM\EUJI!AGVaKUW\rTSdMWFPB[TJDLHZU]I_WY^Q!QFaRQX`^SSCGJFPRSIM_cTDEUHPMcSQU!ZTTKKEINBR
]WQ^ZL_MZQLYk^a\\JQSEL!LRMI^RQVQSEUQJXPUSIQTQJHN\b_TRXR
#]]~XrSbCjG(+(m(nMi~j~v~>(KBnG:~t\g`f[SRXG(`_Zq~*(Q=RYK}~FL^Q\:\2QBa8(~F`ik}I8E(dRJA@NMRJ>Z~Q8)i~V(*:-S:}(z~F(
!lcV`KTN;XINS?ONVRVJE?DJW_Y?O~QC^TWThXMORdeXWZ\Q2WC`JX[STQNZN\PKRSWJXRTPSQHQXESQPU\NVLS\FNJRWHQQSU_DRRVZ`WWSTM
!ZTEdfSPXJVJQCc(UVKS]cIRUEPLGIaXTSSJRVUO]`KQQMlWSed`BW=TOSSLVSSNGTRUMMQQT^MSTWZKIQHOa\IPROUW`ZaMPTQjN[FJ5E;=Zc
!OJ[gEQT`TW[UWPRaRdP^CxaXhjFHJ?GWR]`VITgRS]ZPT@D\XW?>IFRUUU\_PWPWTSCVZP_SV\UVNI<eRPc^\SpZ@^PTK?SMRKd`OSeIF:L];
!;TSbCND~PQUVY?UTQXJ`VDLXTM^l:NOX]CDQPreV^EdJQ^FA]VLeDUSOO^]RNQSYSQTPWNGZJSQ[BJeXRVL:FEWMWZHEVDaWSQTMHXRLZ[VDL
!RUUiITWBNURSMVMMUe\NLW`PG\ShINsJ;BbNQZF\\O^Y_hhOA9N2_STiSYUTPUORRQPKSYKTFLSCPUPMRW_IgHSTBPSQYJV^RPETk@J\E\WON
!iNN^dVMPJVJNW[\XRWZu``WXSOdPBG[SHUe(TbYL2UYURMFJObM_SWTQTRT[PUS\RPUWJPXXSMOXTZ\ORNVWRWLK`F\WIVTURVUPK]ZT[TZQL
!U=L,WLUOj^`VTUVEYHIDNUSFQRgGiKPI[RVLRJPV[[aT^\<PUzsGUSTbOGIQF_RBT[J<GLVYe^TZZi:[Q]NW^:cST^Og[\?TS`CXkNHPDRS^a
!VL[,CMN`cPYVVNaNTQ9QFAQN`[dWmS?MZPUANO\WPRS[P<aFMQL_YRT_UMPUOQOZSUYJWXWO]YPYOIMYScMOG_XQYOPQTVUNUNNQIVLW\ZXYR
!GdU>RWSO`UWUVLWaROrWjW^\`6<BBUXVGPk~QcOQIXPGYV_oYaZQPKTMR[VYITVZRO\VTVaQHHYUJTbIRNXW^[Z?NMYNR[dXRUXV_XP7NJXPT
!SSRTSSTRUSSSSSSSRSRTSRSSTSSRRPPUTTSTSTRTSSSRRSQTSSRSRTTUSTSVSSUQRTTRRRSSSUSTUTSSSTRQTRTTUSSSRSTRRSRSSRRRTTSQS
!Ad\<IZ[CKUHQQcNRRJbEZ\NCF:q[cUcQVeOQWI\OHbbZRI\FJFCoQGR=OUM[VUG[SGMeVaOOPTXJGJLiSYDZ^H=XXhMPXXJSQNQWQLJQPSRZQ
!<DYOSSUc\OWT^Qs\YW_bdQ_eGTJKYF\TVWMZUN\^:^lXM_`-BTnKGVT^UMQVYLRSSUONA[LSWPMXPYUNTSQT@TVJgTZSYI_WSUWQTV^?TLNPI
!_DUOgTXbWYKRPf@TUTc@RWRGL7blN[;PSOK~RbSN\;_UNWUGMTQBTRRUNWPISVZMSNQJKVPTRRTVM^YYSTRVNZSTXVWOIZTVRNQOOVWZP]T[Q
!K@LATRUqJO^QBPETKLQUG<[[QK~CYRBU@dP:SQTLTIPSNPFsNXP8^YQEYNKDQZULR][DZZPLTQRVYdRUSSOMKvPLHRY<Q\VXTPT\\WQJCMOPZ
!=PNPGR\_UQUQTX(LVMZ`VVWMN[BFCUE[VIRdSiIYKS\RRHNZMFVeZQSOSJRIJSP`SXRSUQUMJT[YKOC\TWS]KMK]aTRcQUNOTRKSFUMVRZ[XR
!.5XtcOXZUNMPVHcNYAPLQX]LOVL_KKJSRIK`QdQUPWQcREXhKZP}]SSLTKRK_DPIRTPSP_TWYYKOUERTQaNDS]dOWb>_TVKPSONODcR]ZSJRK
!NNWcQKSLPRW][EWNTLYPXMOKXH~^(hWRE+R_MgNWUZZMP[aGXM]WWRSY>RYMLTMZRMSQOJVMS\\RTNTAQTS@^JVVI^YXLQJRRZRSPQMZ]PNTR
!OmVG?SHDO]_RZMIRQZOPRXQOVEAUVTTTNPcCOUNUy/RXVWM\]oXmVLT_VSYdUXV^ROZ[MKWRW_bb[OTWRMTI[OYVP_bWR[KXRUMOQVROZU]RZ
!F\THKRbVWNQSUT`TXRGME>BPFCh]hUSO~VV]VQJZFDNUQaFnRUTcO[SMYUYFLVSTS\MEXUWVSPNX[GN]TZQEwDRRMN]lfRUXS[WUOWJNTR[PT
!+tP@*iYeCPXSY7ZULT=T[:gTvVVEf9WP?BUYI:NW[k`cJACE@ATpH*RRR>FFf=JUSLKQGGJ[JVSFNIDmSrUkK`M.vHOD[QPUTOVULZWW^KXPP
!_YWofVQSPS@NVNbcQdSMYTS`N\dNYN~Y`YdzU1jXO;EOWjNZZVNTX^SPRRXVXNYTTGOTOI^^Zl]POKSWS=MNJKSd1fXPFGSISMF[HIUdR_SPS
!YWNcbPNIRMSVNQ)aNR;JMrUOGYSKKPAWIdZ`TKJQuAVJW_XbQYQnFaTOUQT\UIJUSUWdOJSZTUNVVDRQU[eYIGTS`GF[]JTRRYV\\NTWUQVWT
!iBQGYPVQXRWWLROPQ]ORT\kT\ZJir[WL^XGGQbjK(;MTPCW:PhEHVVQhYSPTPNWRQSTIU`WNZLST[PRKUSUKQe`MSM_:bPRSTPWMSWSSURTNP
!IdRVIPTKIZ]WW>JZN`8E2;9affO`P1MO~IM=Q9SPrIR\_U_bLOJDWJSUZZQ]IQN[SXRHURKNTSVUZZDVRL^MFQQUJH\YHUXWRIK]gSUPEQZHV
!YPTJFOX1[YbVB\RGQRUKRZXANPRU3ZJRpR\aT]\YcK^UVfbUSARETVS^PMVTZUPMSMPHMbRLYWVPURSJSHdP>Z^VQT^RMULNRRaLV[UAQITOU
!daO\YS]HbVPSK[QEP[T:N?IJW-dnhZ;GpEH\^CTI]EVfOZK[WBE3UXSWMYQRWHQ=RiFLbWBSWPFJQ[DUTmYb`PQFRKVNH^?RQUZ\gSQNAEJVR
!f[QJRXLOZOJTO^]_LQV`fnMiY_E1ZMWVN[EJRSfP<JLXLMOIgdLiAISGROXa^KUNUZZUTW[Y_WOVYMOXSAMZ3MFRURRRSK\MRCi[C^OREZXTO
!wbQXKV\LRH=RMI[QVhcacd_T?WFE?WhPKV>LRYiFrTBHLHbA_b^ILXScVYUCSP]LSSTOWIb\[\QYPQZZTNCSFb_^I]SBGJVRT[USAVZ[bRJJM
!gqXZTUSaoM>M^D<DO6hd[MQS]N3N9\NSD]\d]ZHQFXV[RKfd<DUPRRSmTXZVQLUUS\VQ]KU^IMQMNLMGSNXO\IR[THHSVCPRTZYWeLObGOKLP
!M;ROeQ]bLTRWNaAUTUbZVHXS_I(=i^UTTXO:PNPZ\;YSQROTMHEgPZRPRTOLJWYUT[VQTYRKNVTJLPVWSQKPWTJWZSUVLZXQRQPJIZRRYZYXR
!tGOF[LTD_U\UVYeYOm=EEDe~zlWGSF-]HO@mK7J[>?R_TPFJR]>dSHQiYVM`SQJ\TMUN]ZXO_WSUZHQ_TLHSb[RRGhZYaUVZSLUO`RUXGTX]N
!TbY_MTC][I\YHF\ePIMYZIDCOlCVJ^:SVZTLWN>\GHDN]irt\WfLZVSHSTWMVMcJTXY_FPMXgVWVVG`RRU^YDAWTU\MaUFaTUNSUPKN^VXSPO
"""
decide()
