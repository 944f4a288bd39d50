from itertools import compress, repeat
from math import ceil, exp, inf, log
from operator import gt, itemgetter, mul, sub
from typing import Any

from battle_sandbox.script import Foe, Item, Member, Move, Stat, battle

# Plays to win hard battles, in three steps:
# 1. It sizes up each member against this foe (`_Duel`), and the battle as a whole (`situation`).
# 2. It lists what it could do, each with the facts that speak for or against it (`options`).
# 3. A small neural network reads the first, and says what each fact is worth just now (`judge`).
# It takes the option whose facts add up to the most. A boss battle's report says which facts decided.
Facts = dict[str, float]
me, foe, memory, best = battle.me, battle.foe, battle.memory, battle.best_move
best = best if best and best.effect != "explode" else None
later, is_out = battle.foes_left - 1, not battle.must_switch

# Two choices need no thought: a sure knockout with nothing to prepare for, and leaving a wild battle in time.
is_sure = best and best.ko_chance * best.first_chance > 0.97 and not (best.two_turn or best.recoil)
if is_out and is_sure and battle.can_choose_move and not (later and battle.is_boss):
    battle.fight(best)
if is_out and battle.is_wild and (me.faint_chance > 0.3 or not best) and battle.turn < 6:
    battle.run()

STATS: tuple[Any, ...] = ("attack", "defense", "speed", "special")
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

# What it has learned in this battle: whether the foe's team keeps to a type, whether its trainer picks moves
# by type, how many stats the badges raise, and for how many decisions the foe has not been worn down.
whom = f"{foe} {later}"
theme, by_type, badges, stalled, lowest = memory.get("learned", (0, True, 0, 0, inf))
last_foe, last_types, last_move = memory.get("last", ("", [], None))
_, shunned, _ = memory.get(me.slot, ("", "", []))  # `_Duel` keeps this from `foresee`.
if not last_foe:
    badges = sum([me.stats_now[stat] > me.stats[stat] for stat in STATS])
elif last_foe != whom:
    theme, lowest = theme + (1 if any(kind in last_types for kind in foe.types) else -2), inf
elif foe.last_move != last_move and f" {foe.last_move} " in shunned:
    by_type = False
stalled = 0 if foe.hp_frac < lowest else stalled + 1
memory["learned"] = theme, by_type, badges, stalled, min(lowest, foe.hp_frac)
memory["last"] = whom, foe.types, foe.last_move


def whole(numbers: list[float]) -> list[int]:
    """In 256ths. Whole numbers are much quicker to multiply in bulk, and to keep in `memory`."""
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


def foresee(member: Member) -> tuple[str, list[int]]:
    """The moves that the foe should shun against this member, and the mean figures of its next move."""
    moves, ranks, typed_ranks = [move for move in member.foe_moves if move.name[:6] != "Unseen"], [], []
    # Trainers avoid a second status. Most bosses also go by type, even for harmless moves.
    for move in moves:
        factor = battle.effectiveness(move, member)
        ranks.append(-5 * bool(member.status and not move.power and move.effect in STATUS_MOVES))
        typed_ranks.append(ranks[-1] + (factor > 1) - (factor < 1))
    trust, tricks, shunned = 0.85 if by_type else 0.1, [0.0] * len(TRICKS), ""
    mean = square = physical = lands = 0.0
    for move, plain, typed in zip(moves, shares(ranks), shares(typed_ranks), strict=True):
        odds, kind = trust * typed + (1 - trust) * plain, trick(move)
        shunned += "" if typed else f" {move.name} "  # Using one of these shows that it does not go by type.
        if kind in TRICKS:
            tricks[TRICKS.index(kind)] += 2 * odds * move.effect_chance
        if harm := odds * move.expected_damage:
            mean, square = mean + harm, square + harm * move.expected_damage / move.hit_chance
            physical += harm * (move.power > 1 and not move.is_special)
            lands += odds * move.hit_chance
    return shunned, whole([mean, square / (mean + 0.01), physical / (mean + 0.01), lands, *tricks])


def force_of(move: Move, member: Member) -> float:
    """The share of an ordinary foe's HP that it takes. Later foes are unknown, so that is the best guess."""
    if move.power <= 1:
        return move.expected_damage / usual_hp
    stat: Stat = "special" if move.is_special else "attack"
    power = move.power * min(3, move.max_hits) * (1.5 if move.type in member.types else 1)
    # A critical hit nearly doubles the damage, but ignores stages. The rest is the game's formula, shortened.
    power *= 1.8 * member.stats[stat] if move.crit_chance > 0.5 else member.stats_now[stat]
    return (power * (member.level + 5) / 125 / usual_stat + 2) / usual_hp


class _Duel:
    """A member against this foe. One that has fainted is taken as a Revive would leave it."""

    def __init__(self, member: Member) -> None:
        hp, max_hp, now = member.hp or member.max_hp / 2, member.max_hp, member.stats_now
        foe_aim = foe.stages["accuracy"] - member.stages["evasion"]
        scene = f"{whom} {by_type} {foe_aim} {member.status} {member.max_threat} {member.max_crit_threat}"
        known_scene, _, foreseen = memory.get(member.slot, ("", "", []))
        if known_scene != scene:  # `foe_moves` is slow, so the answer is kept.
            _, _, foreseen = memory[member.slot] = scene, *foresee(member)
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


def layer(rows: list[str], inputs: list[int], relu: bool = True) -> list[int]:
    """One layer of the network, with a row of weights for a constant and for each input.

    Output `j` is the sum of `inputs[i] * weight[i][j]`, and with `relu` at least 0. For speed, a row is read
    as one long integer, four bytes to a weight, so that one product does the work of the loop over `j`.
    """
    inputs, width, zero = [256, *inputs], len(rows[0]), ord("S") * 2**15 // 32
    assert len(inputs) == len(rows), "the weights were fitted to other inputs"
    amounts = [*filter(None, inputs), 2**15 - sum(inputs)]  # The last lifts each sum to around `zero`.
    encoded = map(str.encode, [*compress(rows, inputs), "S" * width], repeat("utf-32"))
    order: Any = "little"
    total = sum(map(mul, amounts, map(int.from_bytes, encoded, repeat(order)))) >> 32  # Drops the BOM.
    data = (8 * total).to_bytes(4 * width, order)  # Without its lowest byte, a sum is in 256ths again.
    lifted = map(int.from_bytes, zip(data[3::4], data[2::4], data[1::4], strict=True))
    sums = list(map(sub, lifted, repeat(zero)))
    return list(map(mul, sums, map(gt, sums, repeat(0)))) if relu else sums


def judge(duels: list[_Duel]) -> tuple[Facts, list[list[int]], list[list[float]]]:
    """What each fact is worth, the members' traits, and what those are worth for an item, switch or faint."""
    _, first, second, third, fourth, fifth = map(str.split, WEIGHTS.replace("\n", "").split("#"), repeat("!"))
    traits = [layer(second, layer(first, duel.inputs)) for duel in duels]
    reserve = map(sum, zip([0] * len(traits[0]), *traits[1:], strict=True))
    thought = layer(fourth, layer(third, [*traits[0], *reserve, *whole(situation()), *duels[0].inputs]))
    worth, size = list(map(mul, layer(fifth, thought, relu=False), repeat(1 / 256))), len(traits[0])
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
    memory["switched"] = is_out and act == battle.switch
    act(*choice)


# The network's outputs in order, and its weights: `#` begins a layer, and `!` divides its rows. A character
# is its distance from `S`, in 32nds. They were fitted together to the inputs above, so those cannot change.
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
#^]R\PTXG^_MXkYWOZY^UcnPS=SSP^WVN!hRYXTWQSTQ\PTVRSXR^NsPT@JT\OQCGX!Z]CFXYTOb^aZ[PXQUOS8VLAQOVXQS\XU!NPW@RPT8PW
KRUWONGWHJ[eLLMWVZXaUZ!P>JQPUYJHNPRUFRSQSQO]JMURLIZJN]S!ZNLSVOaQTRQPQURROOMRTVO\JOOMVLST!FQlTQQTM`I;H,PUZ.TQ?B
L>NWeMUYaGa!TZI`eGYFJakRSQbMUP][VG^PEKVHS]D@!:GSgHObRRNk[ccKPiPYrIQ[\XPPOGNe)!bTYUOUTRSYRTTTOQPRTXYPOSPSUPVU\O
!QUWVRSTPSWSSSRNQRPQfOTRUQVTPSSUN!GRWSUQWSVQVSRSVRQRVUVUSYUSORWOYP!QSVQSLTQRRQPTSVSVQRXTSQVSXQRRT[S!@VPRRRQUOU
RVUSPTYTOVXPSNPSXSRZHW!LN_OQPQRQGROVnST\]TPJPVVQSMUTRFW!@cUhTRWSRCXEVLRaVEYKU[eXOOXIO`dS!\SSX\NU}RQTUSPYSSRVST
RN@^Q8RRSAT!SUTRRRURSRTRRTTRFUSTRRUOGTRUSTQN!XOV_RQWXXXWMQYgJXSVZWUTX[ZYO[NWG!YX[^G>AU[TWKQWXNTSgSRMUIP]_WfXNJ
!PYNSPJTdPNRZMRQSSRSRNOPPUOWQRTOU!RTSQSQTUQSTSRSTQPRTUQSRRMSSTQSQU!TRSUQRSSQTRRTPQPSPSURSRSNTRTQTST!OOX]MaLV7L
SRQKRQHRd[S[RSeLUWVIVY!QSTRQNYSQSUNVSTSSURUQRSUPVSR\PTQ!SVQVUV[SSRUYTRURQUXVUQRSSWURUSPS!SQPROSUSVTSNUSSWUS(TQ
TSTURPUYTUS!QKUSUOQSVOSNTWQSRVVRRTTQXTVVORQR!SXSVTTRUMVSOQONPTUSSWPUUVPQNQRRS!SUVMU\AM^XQOTM^RTQHNPZUYRMQiXMTU
!OX^W[RPVCUTTYBXQ]WVM[QZPMEPENKOT!WdNQYUFUWJSVVUMPQTVTWYQSPPV`[LPU!OIQRSURVKRTSUHST\XUQXSRTfWOdSPTV!SjNRM_VWNR
UZLXQVQGQZR[ULOTRVMRWS!LIOPNNQRWZMEVTPQUOPQERQOS6XWOYYR!RTQRYQZPUPZUPSUOWWUYO>oQTTSVQSRI!N]NNXAIQS]ZPVWRPOAWQE
SRZ~LQaQJKT!\IIZ6PV[GQaOOW.AT`JVYZWS2_fZdgVN!S\`LNCUUPSY^S^J?QXQVPRVLOTSPSSPT!UOTVIQSUS[SoTTHIRPSPPRRVYJ^TXSRQ
!S[\SGNRPYURWTQT>TSUPRUUQMUVSTYOP!TWSTGSPUT_fn]EI<JSMMVVZH[^cHHgUN!QSPPOKLWVS\[PRI9RRUTOVUTP`QWNTOT!SPVNTUQSXX
VXTPWNTRVRSTPVMWSUMSRU!RRTQQRSUWTS\TRSPTTTTQSRVPRRVPTSR!RR\RQQOTLZVRVPUPQVVPVXVYRSQTOWRR!TQXKSPKT7]SSSKUPUQWNO
SSTQSSVMUSO!UJXVTTLRNXWVYPRTRXVSUXSRYST^SXTT!SQSQUTOQUSURSPWSSUVRPSTSOQWXOTRQ!NOMOYYFrTQUdQSYJRZVPQQTqXNTMKRPM
!UMVVNU^TMUVNV`PJROOWPQRRTMWWUNQU![_CSRZZ_PcGQLFE[C[MFaATV^HdTAFFZ!RKBVOF]PRfOQNXBUOZHU]NNTQ9RNPMbW!WPUVPaQ\LP
SMOZIT:uUSRSOZcKQ_SDUR!hUEGXG]UQYRMMVW]6^OWRA:^_N][NC?[!]TNfUW]TKWEUM?MYP[N`UJDN^L`ZSBYX!][M^PaSRLWLXLAQV_pRQZ
YSWOITWQQPS!T;QZ[PQXVOONMYIVVJQQTPXP\ATTZCRV!YWSSSOVVXKORLSQYTVUXSPVWYIRYWKSP!XMRPYPSRPPXOSVRV^PUSVXRRYNLQSKTS
!WRWWWWXTTOHUR^X[LYTVPVRQQUVeZ^MQ!QWUZUIINSMAPJRVZ]OQNK\LY[\^XK[VS!H[XK^YVZCJXM=V:[\TVMYSLS[TSWZHaS!`kWDJQV^QJ
PHKMKULGLA`R=fUToFYVTX!MK]ZK^XGOQCb9QH6a<Y@j=TF_=MPLG4b
#IWXGZO[QVYPjb`YT!UWGR`JSMYGWHYPZP!VPHTWVXT^UQQQPYW!UCUSTMNHQWPIY^QO!VKIRVKUG\H_SZQWU!dTSTMZRZSQLRORRZ!YDWQWWQ
YFPJPSNWP!TTORLMU\MRSJLBXX!XWNS_]PJSFdPVRXC!NMSSRL]SRUZTNAWV!TWMSNYZVVMUZKYU[!RU^RQRNL]SWK_YUI!FWHSQ_VG\VRTZSJ
N!IXHS[dSTYJSXMPL`!VZDS^XYWSUTVUKUU!HOJRIURHQOcTX\NS!aOLRbNS]WPSOU]Xd!RKOQWUF_c_PXSOdQ!YUESSXcWSSTUNV_O!pUSSQG
PoKTNPONZJ!OTZRQUMYP_TfV\US!UUNSaQTYZeS]TLQW!N\NSTVYZQUSXFJTU!YGNSJ[RNOOSQe_VS!SYVTRNSVVULPQUR_!TX^UKgLLNKZI\S
KW![RBQ[U]PVURVTSLX!YQPRLYPRUcMUMLPY!WZUTYTNRcVOSU]XV!OX[SGTWJQSWWWWLP!ZUpTKTNRELUPXWRR!XEQRB[PWIRRHTPZQ!Q[]SB
OTWIVPBVMVN
#]hcIWVGTbXigbZUNSNbcVXTKR^fMZN\_ZKaI\`UZKOWV_NUVMN[SNhU[TZVED`KY!`IICRNNNT_LZ8KXPSSIYUT\`\LEQP~JJQH^H_VQHMQQJ
PVSRKPLCJJ[GTGY@UTOb!GZW[UKOdWUUUPKXHOUUT]LQVYY^YTbNL_ERAeMKGQHHMTUSIUJLJTV_VWcSNSLPM!MMMWMXTMWXRYLMYUORWUXEIR
B>XPVBZRXLNDJK@C_T^GYQUKUNVId\UMNdHOSYab!RSSSTRSRSSSSSRSSSSSTSSSSSSRSSSTTSSSSSSSSSSSRRSSSSSRSSTRSSSSSSTSS!NYWK
;Q]eZCQab@TIUNTOGNNRSNXWVI]aQL]bQHVDLIURY]UbVXERQZ_PMldcVXPN!\N=aY_;VWWXO7OUNNVI9h?OW[HO<R>HCcTHJY[cMLILPNIH`O
K@UVUXVKUYXGBI7!iQgVBXM]T@][YMTPhOLRBRWWTYcGgQgJSTMRIhWXPgK^YSWPbRPOXIAZ_eV]R]PU!TWEUI<TBDGNFY:X]DQRRW@IZ`>MR[
NPMDLOZHKJ?RYQ^H[ULPqWCZQQL@`IIIYqm!SU_YTK@QTQP]WRZbRRN\VMX]?O_UVW`FYU=KWK]GRR?7V]]B]@Q@[Ye?ZJX[AKOG!MAXTUU\JV
_[5<>NJUNU]CTMTIKNNLFQTGRRJPgaBWKVJG[BR`_^_]HPM_YPPKFYh!ZTQZ9PEJPVUR<CK^TVZHW:TVV6MHRGIQKKOAMMF>cSOXHLOHNJE]VW
[]TQQK\A]d!_YfTU]WKWNNdWV[S`UUXR\ZQ_QVHPUXTLtUZ\XdeEGNWYPJV\`]ghPPI[DXXM]PG!RSPHjfP\TZIPP_QSfRQACVIPHITRQPTK[U
fYN8JXQ\ZFU8WKi6XCT_FfU:EETH[_!RJcUU\dZNNPHXY[THPTVWaWbRU@SNKWSNaGQZlVK\QXZGONCOKXJTR]OP`RUMWd@!W\N[U_TOUNReZ]
RI_MMbKGJVXNGOSZMUH:^EVbRPAFZM^XMTICZXTODRTWYMHOLG!HhFRWTIJYOe;maLRT\<KXVDIIjXPTNVFWP`EYY[^A=[SW`OgMig[VN=OSUa
7PKOQ!OWRQTWQXQSRNQQVUVQRQSPSRPUNWRVTSTXXROTKPLUQSTQPTMGONOOOSUSTNMVQT!TSUUUUOTORQOTQTTURSTSTVUURKSRTVSRNSTQSV
QQSUTNOMSTQRSNSSSSQRPVQTV!PSSRTSSRTVTVTWUXPRQQTTUVQQOUQRQUSRXOSS[UYNTRP]KTQPWWTSTUTPUSTPPY!RRSSSRSSSSSSTSSSSRS
SSRSRSSSSSSSSSRRSSSRSSRSTSTSSSSTSSSRSSSSTSSSS!RSOORXUNTUNQQQRRNRUSMURXQUQPRPTPOXUSUTRRSSROVNTPNPQQSWTVTMUPSTRQ
!TSPUPUXXSQPPWSPRRSSWOXNPUUTSSXXUPUUNSXQTMSPSQSQUVXRRRSSTSTSURRPS!OSTUSTNXVWSOUTSVQUTVVUXQRYXTRPXOT[VQZWXWQOMO
UWTPRUKRWUXRXRTTQTLJ!OXQPVWWSSVWPQXTWRSRUXQLOQPQSRVQRQMXVSSQQMUTQSLPVXVQVOSOTS\TQUMQS!VWXSTTQLPUURRXPVVSQUYPJO
TPXPUVTQNRVSPUPVQWTTORTYO]QUPQQRTUPNNIQX!TVRKRZRSRTQPOPTRPRRQVRIWSPLWQRHUVOUSVQROPUYNPQJRRKZQMNWPMRPTNPVP!SVXT
MVTTSRUSQORUQTVPRTXVQQXXQNNSVJQPOQPO_RWSSWQTPXWRSWVPRJVSQPST!PRSPOQWSVQTRTTQMTSQUPRV[WNKOROVZQPQPXVTUSTPVRVRUV
TTTTRTWOPXSS\U[!KQVQ_FWUTUQXQWM[OSWUQT_WWSXOVLXRPHKTTXWR\OQZP_WVNaQSNSWXSPUURTUU!QMSVHMPSSSQ\Q[RSPQKNWOKYXR\SS
GFSKQRNROOYUSVLQVU[RKSUPNQPSVJQ\OQT!VQ\`KSPRSJPTUORJVQVUPTUVYUTQTXNSSTOKPQUTSRQZTXWQVSUTPWQWPORTQQSM!SRRNTPSPT
QQSSOPRRSVPOTSUOSXRVLRPVVTURULSZPWQSSSQLKYSWUXPRHRWTVWP!okfXXMN[UNYgS[]=TJTfJUgVL[fKVKdFPEs]jeN\PUAPZ[OUNV]bvZ
LfP[TBWQRV!cKNVR\AgGKZVCTc[eXCOLYPaZK[VR=JPGNNPQI=TUE[QJ6XPMPEQU^CHPT\KNPNy!NWPYUJVUM=UiSYTIMOSRUYKqW]`QXdI[KN
r^Yem\QKVWYd=_QUaQTJMcRf`McYYI!ZTTW<P-nCBWQ]^MZ2QV]m\qGiGTSRKWr\NSDNIRUUzP]PVc`UCOKISb_jhGQJGE[!]W`>XO<@PiKLSZ
7U(ONWSb(I^NTURRT(DOWOcD;o2RH[HTSHQJC:e@QCWg`N;GF@!SMXRJ]*ORPQRVTRUHRPSRa_NUJVUYWQTWOIQTaS^]SH[KORV\OQM_BJ\Z]R
W4LMU!WmZXKORYLPLOV\KN_UYjXQPPTVYBXJZRL]WLYZSERVNEXUQORNYNRSbYaGTYa]`<!6`KOU_O^QgVBM\NRWURB^YbW(`S]O\4KSCUH(Y.
Q^dFdKDeN9NEEYPL)SPME^-Ec!QUJJXPRKLZLZXULY_MNNPZQ^\HIKNQSNLRSFLVU]FZFYN]SVS?TRVUWPRTW\MN~P!XQSNOVSQPWNRKWMUTSQ
TXPQWPFRUO@WZPYI[MUTRWPXTIRSRHCZ]RXTMTMSYQGPM!TNcMPKO_N_YVS`MYVVgSivPQV3[_Z`USbPW^KBdYQIX^~[Y:RKM\P]LNTYZRJZIR
!]USKTRYFZHV[TRXU_O_PIPUMROZ]OQMQaUEPRYO]SQN]]ZVRQ[XTRMTOTTQQMTO]!OVGSRYSVPUSHRO<HN59VRNSM]TVUUZPVLPZAMRJSJWM:
XW=;W\SIV`bTFLS\ERNG!SKERvCWTMat^QHJWVVgdVW[GUS<[ZROR@MT@CRD~N?D.FR\KDRcNUSXTU_^YKWP[!@JId]Sch@QQahPjkWXSF`^`Q
>MY_dI;Q~\-]^PBWc:aR_hN=GPZ=T6l_TedoDtGM!^MFX\aGLt=S^UNRV\R_PGMRFGOSN(XN(UaQVYKSRPHLM`JZ;O\LOSEeRIK~PGZEc!XPU[
eTF`RDNTVU[[XQUWQ]ZSO]PWWO[Q[T[`LNTXP[aUWPWYVY[XXUMaXPITUU@O!UQWPVVVVYSZSSTRXQQZRIKTYOISSTVLOWSQ[TZONXVXOOTNVS
PXXSLWSSTQRRUTV!RKOSMdWQRUQOMQO_TJXNTRSJITLOVPROUYPSSVOF[VZTQLMS\MRSJTQZRPQPSY<Y!UXKZIZ`SNW\QN[O\MROWRSTPOXWCR
SROOTVKR[OO[X]M[Q[YSVT\RXQUVKOVWQT[!GP_RPN][UULWSD]UMSNTWNIZ`YVKTWMRLPRVKPPW[S[KTYKVRKOTMNP[GZI`WQ`N!d]TQVWMHN
YSYadQUOSXb^SkOCQd>TWJTYROQ]]JVYQR^TVmEXRUWQ]LS^I\QFJMF!TS=TlZUPZ2FPPNhUPWElB)TUPtIXZCTTLXJIYcMMRQLM*OWGCa[HYK
STTITTQRWS!IJWeSdQYRWOPQRVMSVPTW@VYRQYQcYBUXRcWWONRTT`FSSS4RM]TVUUPpT_SWXLW!W^XKHMMVIBH]HRm=W|vZQRH?JO\QP\QTVO
WcQBSROO\\VIuh@N`VKHIT]RRNLTZh!O[cO(qQQOS(BUcfUQX4QGDMONWnUNdH^tU_i^[T6WhaRjT\KZMFYUP@NTD`^QJPR!UTZRUTRLT<T]WH
XU\TKZJQRXVW\JZSOPWVNWVXPKNLQT]WVSMXUO`NQWNRWRHO_K!SSTd\RKTUaQPQ]QSJQWVaOONKKQYQPLQOSVPVOQSV]YLNMJXRPQVOSOEM[P
OOTJO!HKVaZXNRW]UTWLLNQWYLVQJYUTYWPUQYMYYPSUOXUZWJPR[EWYUWRUDW\V[UCHIU!XTXKOTTRPIMYRNY]`URTJZ\ZTYMKXYQXTSRM[fZ
RTPUWTVOVPUWOWTTaTRSNLN[N!PaSkESQQNO[RZdROOPQSaF>\UOcXQMWEIXaTKNWRJVUKS[WRRVPUJ]RY^UWUCNET!VNTaTPJMfKVNTQaJTQU
RSMQ][XIPWcjOO]\SW`VSHOV^X_JUd\VaWTHK]YSR=HC]!MoIWMCDSYYOVZNMOMSNbZYa`YqADUm^XHI]MRhBRCfN[\fNh_agVURK[bR]KOSV^
!WSLPSHUOWWZWUBSRLWLLTVF`^^KSSQRTNND^^LFONSJ`WZMKnYMYLPRO`WVULPNT!IFRMXTKfUYQVVIWXURPBZQVOKKSXSVPQiQSTWRYP[O[Q
QNS@JHRKLUVQPYPTKZTL!MPPSYbKWWPROKQTRWW]PRP^\DTWTVSTN[UQMI^JL]OLWQLYQEAKNUUYH_MOPXOJQ!Y@RTXQRHURHZNXSVSROEoHQT
UGWRS4[SXcHcOKDT[]J\HGPPE2f]LbZRU9GNU=[K!]MZVPWSFZQSYP]WWTUSVZRTPTGZJUGVJ\WLQUSVT`QLWQPVUYJc]^`ZNRIHZNKIQ!LTYY
NS`SWWXVSWNNSSZOST]QQMTWNTSYRKYPGTQTT\QRWVRTTQLQNRZQKOTV]TQX![cPJVHPQg\a7]L:_EUaXQE[I]cDDXWXLaWhO=CEGJKOGccb^Z
adZYF`QWJNNWB8I!ZO]MZkbPRMaRFLXPCY:=HOXY]P(QNP:VPN^[;yWSPaVXhgTLc_]O@KpM[[gXOPPR!SRKZ`XMR\UKTPNTIOQ\QUXNRUHa[T
SUFUcRPSWRVZOFWTINMQORP\RMUPJMTQIPJ!]PGTVSQPERVEPEH]UT]NNR?BIVgTUbYMR=\UL]NUVVXZLZWI4=PKCSVKYHUW_ROQ!SLTVVQVZY
ZNORPNTFUWNWY\PSUPSQMVQOVWSMZPYXSQYVRVVPNUTXXXRSWQS`V^K!OQQSOUK[\SZYTQWPKPII]PTVPQXZQMXROSYOUXSTQ[OSBTPPGXNSSI
R[RbMRiFPQ!SMW_LOUQWSNWUQMRSRJK\UPXUPZRQOQMRRTZRVUQTXSXUULMLLRURXNSWTOVcPVO!SNNRKLWTTPRUPKNIWjIQWVNVRKTVSKQRMM
RFRXPSS]XWQOGQMRUKQWSQRWLP\LIZ!USReLQUYYMT\YV\>]SPX`PWUWXPUSVYWXPPVSXE\NWMZTRbJ_IRURUQQcOOT@W?W!PRQELSagaPN]XS
`=aTZQgRTOV]K\OW[`WQRORTLUI]SfTMeRXIVVLVTTaVIOEYBa!TRUSUNRYRSTVTSXZYSRUQQTTRTPOSPRXVRUXSULRVVWVRSSXUVUVVRVVUUV
UVLRO!UQUPSPYXSNKBISVYPRWMMPJNT\HXO[UQYSQVSNCNIIHOPLQNIJCJLTOJTTSVBQOW!WITWPLVXQSSUSZT\QRTSRTSTURUTTJTOVTKRONV
TRUNVSQSQRPRPROSSRWXTPUVS!TUSRTTOVOTWUSXRRWTQYTRSRRWTQTTZRQTWUS[MSSWRSQQUQTWVVSPQXUTVRVONT!+VZVUEVR\QO\PR\RNSW
XFR\WYfUWVXJFRaMVNOXX^LKL_PTUKd6HYYQRRJQJQXOR!P-Td=AdNf][VA\AM@TOB[T[[RMGfRRASWEXVM[LWYQYbSHRRDM[fMZaF._PPWGac
!TVUTW[NSPVURTRSSWSTSPWTNMPVSSPPQWQUQPTTSTPSOSNRPOTQNTPWVTXRQOPPQ!SRUSSSXSWQUMVSLWORWUPTRMVURSPSTUSSRWXWVROQQT
UTPSYPTWUQTVTTWUSSPV!OJ\\eYWUQSTNTSOA\R_NUZ]\XUQKXTQQS2VNR\\_PVY[OGPHV?WS7^LQONPTPKGO!QVSRUTRUSXSP^XRUTTVYTOOG
WLSYQFUTRUOINIJSTVYZPNRPSWVWSQKRNJNPPNUQ!TLRL\M\NYTVZRSUfSfPIV[TS]PONOSHOU]WPV\VXYUSMJ[RCQPTWNOFQURURL^jU!`gb4
QfTI[@rndWKOnQ_UVdYRGZg:dg[d`YN9YGa`@JaAYHQYf][ODjBHPbiM;cV;!HXeBjY`NbYU_SFNMdM^]KU[bQJQQOS\WT(TIZJcO\NYYZQUTF
J_RI_aMIZ\QOUNT!QPCaLYX\(R`h\@QKXOE_c\WP[\PWQM^TVEPG`SY@NX]WTBLYhaOY\<[PMX^NICP^!\JRQN\WLMNS^WKGORFOJGWQIXUJRQ
^KTORNKI[QVVTW]NPHXLGSTPCFTXSWVHYFS!YY[VPYGYQQSTZUHZMVQ`U_[WMZQIOPQSLUPKWSGTJe[WNZ[NWO`MaVWYZKUPVSWJ!MGHHQJ\RO
eYHNU]TZREROTNN[WNXONIZZBHW9_]RT^iNPf[YH^NOIUFY@PHMTM]Y!QhRZVhbI`lJ]GZ`GKPZTTSR]NJ\TTGWDQXURAECGaaTTW7WZ]OXXdP
VIPWLPRNZB!HTZbTZLKPM[BQRTeOYYSNRWOR^QVRRRQRPQQ`JVLHHmEX<ZO_ZS_JFOVkmRTbSNR!ZUPOIQOWQORPPN[QOSXWSEPLSSSNUSSJWV
PPRMZUSUKVZSNTUWQROUUTO\QTQTTQ!VTRQURRYSVWRPVRRSSTSUNOTRQTSRSUTWPTPTMROOUWQTUQUPSVUUSUTRXOTVNSU!VTOSQQQVVQTUSS
RSUTOTSUQQTRYVQMVVPSRXQNMSRNRRSSTVPSUTROSRTSTVSOTS!VTRSTZNTPQSXSSNYVRVUOSVVUTXPUUUSR`RUWTQPUUORVSUOWUUTTQRTXS^
[UQSU!VPUWZTXWSVOLVSRRNOVUOWRZSNKUV[YMSU[JT]VQRZVWMPRKSKTRWXWSOQRUUZNP!TcOvSOOVOXQLTNUYUUPMWQYGZZSRPS[L[RX~Q?`
XPO\@XU[PTOZSS^JZRDBQ]fab!YOK?\THM[]UXSbiFaLQM\hTNB^T`TPFNRMecHP`gWJr[LM`YN\W]]]LeX)LQQ]DS!^TUSN[I^FQBx^YNPTUh
SROQIZVLUWUXPRRZZUTNRX[KMLSSUTPGW\QIRUN^YQY[A!UKSO\P]L]V[VPRVdO(RLT\TRSRUROSIQZZSUT[SR^QWMJQT@SOWWLLGRTOULO[=W
!PUGPR\QPPTVZEQbBNPEdL_[GMIQ]WJX_SSgDQ_NT_SRI[<iT?VP^ViEKSTXCQTPM!Oa^_XRZS]T_OA_nVO_JeHMGC?K^Q[@JE]GaHLDUORQTT
X=OXWWGea_WZMVZ+RXP>!MIQRJT^RPKPO)>PURUYUPPNYQSTJST_PYMSV\SZMXSKSTOTYRIPM__dVNZ`,TfTO!UOTRTVSXSPWONTRVVSQORQRP
TVSOSNVQTTWRTWVSOTMWVVUWQTUTYQORUUSPPSUW!TTWROTPUSKTNXRQRRSRWPUVRUVUSTSRUUTQNRXSQRPPUSPSUYPTRVUOUUSUOTVUU!ORFJ
Z`[N.bXMXeweZSJcGZbHJMR~Wf1OIYLMmY4[[LGM~k^NWU^}UF~QIEN_JXN[!ZUWJHNYLWSXMZVUQNUQIUILYVMYOQHWVXN\ULIZ\WTS\VQUWF
VH`SUWS_]YMQUVT!QTYRYU[NTRVX\P\Q[SSKKSNXSRXJTNWJUTNTST[OQXNSOPQMTMTOVQTLISZPLVQT!WQWUSSUOVRWOWYTPSQ\VTQPRUWYRS
MVUORVUTNRTVSTTTQSWWVP\PWSVVWXTTQPQ!TMRSTPUPOQKUTWVTXTRWZXSURUSSSYRPWTKJTXTMQRRN]RQPRRWMV_TONMXTSMNU!QSYQOPNMT
U[TONQVVUQHQKZPSSUUTSNRWSUVTPSVWPSRLTTOPVSSRJYVSVOSQQ[S!S_PR[MX][QMU]aYdVT\_YOWMJ]HTS?WTWI\UYTQPZHWO[VVYYWY[RY
UR\VR_Z\DH!`gMQTGGgLGUQYXJWBXLaVeMIK\STQTSIVQYMRQSTNPMN\TOTUCGISSQTWSG_DNRH!PQM[R`SNZTJYMTMXTQYKTWPZTMIN]biLWL
YdV[^XUT[SFRGJQ?VaRQ`OSN_KZVNQ!QMSXWTTVYaXKYSUsW@SNONY`UYJVWOXP]NNJTYTURYIUTUOSeXGQXU[VLYVYXOTK!TFOIKFXVVUOROI
U\TS[OQVT\QW\UOQTTUOEKKLQ_UOQTSK_VK]WNWg\WYMQPVMRY!RN[MQRSLSMPKNNUKUTPKOLVZRMNMWOKWOMSXMYVWXWUSSTVUYVUUR]VS[QU
U\WR[!KPZRORPR?U_I\YSF[SLQYXSOSNJORNR\SS`WLRZ[G[iSFFJKO=[T@TPPOLM[USK]![\TNVMP^eRINARWQXS]EhLTWUOO5RL`RZMaY?TT
R^\VrJGDYS9QV\XPtRWW\bR=V!XJfjSKS>[aObM=[YUN@;[Dh@OIACELDFOc[OPUNcT8US`<P_`rZ]CjR>K\W~SLca!XNXTPVRRRTK]UGRaW(\
KURQ^RTQLPcPN]VPN_K^]NPKTUXETYJYXW^_VOVV]JTHP!LLUSQVXUYWUZMQSYORQJZMV\TSJMQK\MZSgLYTS^UOXWVRKSIQYZPVXSUZVhRMRM
!TRMRUXSMSLJ]V[UUPQV_O\QVN]URSNVNTUV@[M\[MPNPZ`PTZIUTRYMURSZeINKN!dOn_ZGYFECNaaQcPVRSc_IUYTVZS[SUV^\U_L?XV]PVb
UVYYLNbXQ_b]KIVP\VOZ!TVYRQQOJURQRVOOQPVQSTVU_X\JIO\TRRPRKU`^fSSQ]OVJTOQYYTQ]`QMS_WVPM!OXQTURRSQQVUYXRWRRT[RTRR
SVSQORSSVSR_PRSXPWUVZTTTPRZUWWVOXPOVOVPN!USRSQURVRSQTTUPURSUVRTVTSZQRRTRSUSSRRUVVSVTXVSTTSRYQTTTRSSTXTXTQ!]OUT
SMPVYNP]TOUO]QUNTUL^\\WNRZNRNS]TSXUPVaSRPQURRXWTQT`TQPSNVPWS!QQUWQQJQ?YN]WOVQYSKUSaQTRXWWUS]UMTYDPZSYUSRTNVMUW
YZWU[MQlcSQWMOK!TKbVWRHTTOMOQOS\VKaNMXU^NXPRNX[SPR[PTSP>^aZ@PWHMZY\XRWYTPXVNUUNN!WRMUOSVXRRTYSUXZSSQVPROWYQ[XT
T[OOSVTTPQVRTNMURWSWMOWPWOQMZQVUTPW!oUVUZVLWdRZ\(IMVTRVL]J\aTO`RWSVR`K]YL[PM`XXQWF\WJUK[W^SYRUQ_KWZA!SLGVV\NTT
`JeDfP_VVKOYhHZTQWZ^NTR[\YVMKPDPWOZJ`]KTNqHR]YRKN^\OVUN!RDfCLX,hUMXa\QUXIKRO^VYYLWX_VVFWTC_EYLQLTU[RTXJj^RRSJY
VhQNY]AXCK!RLeXV\ELUKZVZQ_bHNTEYDLVRQMJM[>`ESWV?YK\TRWVWVPNS]Y\XZXR^NR`N`SE!LPdSIUKNbMbP_V\WZYPKSNT[V`[XObXWR]
ZZcVLQJQ\L^\UNNSJUPRXTXecF:NKS!\V_bMS;lROWXVVGcLQQXS[XOMgRQPROVZKWJXITXMZZQWa\VXOdXYTEf]MVMdM=C!NTUL[O?aVZT^^S
N`QKUSX^VU]]SJPYTWTR\XOMZOPSWiPTWUPHRRORQYVU\RPQWO!R`IoTJUJKhT_[YH[FUd\[XS_YHiMRPrVO][THODaV_VRXaNGG<[]XbP[ZUX
MbSN\!UTZ\SUP<SX[`YMLYXSW;ONRPPU]ZTUZQWSXQU;Vd[bOIJZRORVPSOOZQPa\TMXMU![H^B]WSNUOXUUOMOZS^@3WU\^RYPQ]eWNUeQMSW
WS\KNTNUSVWPSPSZW\f^TM^>a!VPUSRQEXYQTXOSRP\QZHHWT[RPQXVQQTMVQDYRUO]NOPPXRVPONOSVTWZTYQKVQT!UVXTQX]YVDTISZYWPTM
NZVWDR`PRVUSQUWMMLiZYMLRSUQT]R]OVPKHV`XHUSbMM!YLPN_WObXFOQWLXUSRWMMXYQU\P[SWK^STKS\FRHLKRSWSZNVOPOOXOP\OXQDH@T
!L=IS>QgZ[ZLQVJQRBRfI^Y\RQgCWSjITWXjI`@IUGUTJWYJX>IDTGWW~PTYSIL:d![XaZ;ZQ]L?YIR[WETPOS[[NYZhE[TKSWbEO1QmQHPYiT
MRJ\PTZQFOXYPK6RZ[QW!Y:[FXDKAL[EWLRTI[W[YGMQTQUWHPOM`MWJV`SLHNPSTKcURL@TOgLWJUaGEM?e]
#`aUVhhLKQEZ\kXMWAaW@kcVdYdE^^g[t!R_PTWNkLMR`WWQWUXfMQ`KSXHTUSYFBX![]ZKXUMTOSTQQSGp[J]Q^lS@RUUTd[PI!SZSQ^[YNbR
[R^NLRQLWZJH?PDZ;maW`M!YRML[L[POSJ\SQR[UELWI[RIOI`\`U[]!RQQP`\MJWTRQ]NWTNYR\Z]XXdb`\SR\T!_dNKfMP_OSVcTRWMQPMaI
N\[i[ZXYYLM!WLTVCCCJQSPVTfP=UZK@8SRO]MOFCXLV!VZE][RPd]RNdS]NKODTRUOQ[UNW]SVRI!a[VI@PQOWSTCSPSWPVSG[ZIaVU[GOU\D
!U]GNSVYSHSQWFL^WPFMX\UIJVLNXZN\Z!NZLNLFI\gTZPR]A\*\c^`aXKTRINdVP_!Q]\Oj^C]TRdEKUYOD_SVVVRYQY_ea[PS!P^TXVsVCPS
OY_^KfUPFPaYQ^FKOEPdUW!P]USZ[QXQRKJ\]UGQLVYT`dUgUTILXTK!QGWF[NWS[SH\LL\RPVGPYEM=PI\WU]bV!_YWC[]_THRRVOLTSQKYZX
\OPHQUWaIR<!UF@aJKMRTSPVUaLOVL^JPZ\UiLLFF\IX!LY[Qe~TY;S]UA\ALT^UW?TKXPPN\TpOe!\NWQ`_ITASTZR^NVD_WUZYL@STORJ]PX
!jTS\TKWVUSQSYIKY\NHNXLV\TRSLTKFC!XH<YKNKG^RVTQaMcPV?GHWNSWOLSHLKI!ME_NKPRL\SWFUnZXPQWDV`MGTLHK^ONR!XBI]PQCLKS
lP`OQQZYIFRSc\iGOPGmP_!KLSV]>JNPRQWETS[\HJQLdTQSLLQIQ[M!RoY]eaU`YSUUNKQKKW\UV:JGNaJaSUg]!NTYZUQ>NTRL[]BeWROZIO
cWQAIL`NbL^!Q=GSRQXPGSEZhPbWZW=EaOJX^M`V]\_R!PJRWB\T@MROZMJU[[U_V>KoIEZFBYFYS!gl[B.jSdXSX_5QjSQJ^UiXR<af=l\V]J
!HEJID[F@^SZ[CPYIW^K>Va^NQ`QKGIX]!G\VJ\RWSQSfS\MLbQ_\KMUWSSI]WmVdX!MXSFRUPTQSFNUMiPNVQ\g\M?SIHc^LOP!\cSJ\AQaQS
QLdSRFfMH\LcI^QC_RIC>N!SOGJU?YQES[I3B6iRLkV;CHJSTZ@\@^H!aBWPT]WESSeb]SHNd^SRPg`dU9G\MXSX!aKWm\ZQFgSUQTUQXYcLW]
RgQbeYBPYLQ!CUfGXSnH`S\SPINcOW[QW.HU>aU`cQf^!ULPHcmZgTTST^JV_LXRR_\KSUWZa\MVW!OTT]QQWNPSTFRVUbXa]eQSRINSQEgXRR
!bZfR^]ZYaTScT[P]XVUcWR^K^TUX_jIA!SQTXILMDdTIfL`;LYS_VFPV\SKSC?KDM!CCORCTPISTLNPQJIT_]VGTIJP[VRHWd]!M]ZXSLCULR
OMSXXUUaQE]L[WL`ibSRSK!CTSE[\SWRSSWULbZQTIPNWPYfS[b]UVj!CRhUYgQL\Sl[XWUZP@^m^SVUZJd]U?]b!RHV_DXT]TRCJYV`OOaKHF
DAME^Qd9S^W!e`JPfJZeKR\M^VWX`\WQKX_LIVVQRDSQ!HSYQV\VRaTII>FN_OYSPRQA<QcVRX\cZ!OW@YHLAQYS]KLQAH_Q_O;WfTNI]@M[YX
!5Z[@MN_XJR=MQKM@SY\TMNASMXddX:TG!_fY`YSgPXRbX]TjGJ\LU[OXTIRLFKSXY!IN@TT[SgRS_RZMWRrM^FX=W]EQSKXYPT!JLY`IQNVMS
RaMJEIWGV[CIGa>jc@VPRT!ObEaSYQ^MSPGaRRS5c`GLJKQ^U>\cUTN!fQ>G^\RR\STTPWn\^BbJYCcWYU]TVWNW!XVbX_EfCMSMK\_]RSKZLd
9OXDW]M[TQY!Q`WJDBPWKSNNBLHNVSLSVLBOKUSPWU\T!`WYURONLZS[V]YNPWSGOGR`^]POLHQFT!U_UUJKRQNSBZRWSQ]POJMUKBMH`W^PNR
!?S_D^SY9^SV`DJ[ZKbB=TWVPY[M[FTJJ!BGV`KTW\pTSbNVFQBZTJDLHZT\I^VY^P!RGaRQX_^SSDGJGOQSIM^bTEDVHPMcRRV!ZTRLKEJMCR
]WQ^ZL_NYQMYj]a[\JPTFL!LSNI\RPVQSFUQJXRVRIPTPJIN[`_TQWR
#]]~XsTbCiF)+)l(nMi~k~v~?(KBnF:~t\g_f[RRXG(`^Zq~*(P=RZK~~FK_R[:\3QA`8(~F`ij~H8E(cRLBANMRK?Z~Q8)i~V)+:-T:|(z~F)
!lcU`JSN;YJMS@ONVPVJF@DIW_Z@O~QE^UVTgXMOQddXTY\R4WDaKWZSTQOYNZPKRSWKYRUQSQIRYFSRPU\NVMT]GNKSXHRQSU_ERSVZ_WWSTN
!YUEcgSPXJVJQCb(UVKS]aJSSEPLHJaWUSRKRTVO\`KQQMlWSdd`CU=TOUSNWSROGTRTMNQRT^MRTWZLIQIOa\KPRQVX`[aMPTQiN[FJ6E<>Yb
!PJ[gEPS_SYZUWPRaQcP^DwaYfiGHK?HVR\_VISfRS^[PSAC\XW?=JGRVTT[`QWQWTSEVZP_SV\VVNI>eRPc][ToZ@^OTK?TMRLcaOSdJG:L]=
!<TSaBOC~QQVVY@VSSXJ`VEKXSN^k;NOY[EEPPocW_EcKP]FB\VLfDVSOO\[SNQTXSQTQWNGZISQZAIdXRVL:EDVNW\IFVD`WSPTNHXRLY[VDL
!QUThISWCNTRSMUMNUc[MLV_OH[SgJNrJ=EaNSZG\[O\X_hfNA:P3_STgSZUUOUOSRPPKSYJTFMTCQTPMRW_JgISSCQTQYJV]RPFTkAJ[E[WOO
!hNO]cUNPJUJNV[[YRVZs_`WYSRbOCGZTITc(SbZM4UYVSMGJQbL_SUTQSRTYQUR\RPTWJQXYTMOXTZ\ORMUWRVML_G\VIVTURUVPL\ZT[TYQL
!U=L-WLUPi]`VUUUFZJHDPUSGQPgGiKPJ[SVLSKQVZZ`T\\<QTyrGTST`OGJQF^QAT\J<GLVXe]TZZi;[Q\NW]<bST_PgZ[@TS`DXkNHQERS]a
!VM[-DNO`cQYVWOaNTQ:RG@QM_ZdWlS?LZPTBON[VQST[P=aFMQL^XRT_TNPTOPOZSUYJWXWO]XOYOIMYSbMOG_XRXPOPSVUNUNNQIVMV\YXYR
!IcU?QXSO_WWUVNWaRNrXhW\\_9;BBUWUGQi~QbOQJYPHXW^oY`ZPPLTNR\UYJTVYRN\VSV`QGIYVITaIROWW^\Z@NMXNQ[cXRTXV_XP9NKWPT
!SSRTSSTRUSSSSSSSRSRTSRSSTSSRRPPUTTSTSTRTSSSRRSQTSSRSRTTUSTSVSSUQRTTRRRSSSUSTUTSSSTRQTRTTUSSSRSTRRSRSSRRRTTSQS
!Ad]=IZ[CLUIQQ`OQRKbEZ[ODF9pZcUcQUcPQVJZPGa`YSI\GKFCnQIR>OTMYVUG[SGMeW`ONPTXJHILgSYDZ_H>WWfLPXXJSQNQWQLJPOSRZQ
!=DZPSSVd[OWT^Qs[YW_adQ_dGSKLYFZUVWMZTM[]:]kWN^`,CSlLGUT^VLQVXLQSSUPMA[LRXPMXQYUOTSRT@SVKfUYT[I_VSVWQSV^@UMNPI
!_CUOgUXaWXJROf@STSd@QWRGM8`kMZ<OROK}SbTO[<_VOXTHLSPCURRUOWPJSUZMSNQJKVQTRRTVM_XYSTRVNYSTXVYPJ[TVRNQOOWWZP]S[R
!KALBURUoIO]QBOETLMQUH=[[QJ~DXRDUAbO:RPSLTHQSOPFsNXQ9\XQEYNLDQZVLR]ZE[YPLSQSUYdRUSSPMJuPMIRX=Q\VXTPT\\WQJDMOPY
!>QNPIS[_TQUQTX(LUNZ_VWXOMYCFCUGYVHScSgIXMT\SQHNYLFUdZPSNRKQILSP`SXQTURUNLU[YKOC\TWT\LLJ]aTRbRUNOTRKSEUNVSZ[XR
!/5XsdNWZTOMPWHbOZBQNQX]LPUL^KLJSQJK`RbPUPVQaSEYhKYQ|[SSLTKRJ_DQIRTPSP_TVXYLPUFQUQ`ODS[cOWb?]SVJPSONOEbR]ZSJRL
!NNWcPLTMPSW][FWPUMYPZNPLXF~^(gUQF-Q_LgNXTZYMP[`GWM]WXRSY>RYLLTMZRMSQOJVMS\[SSNUAQUS@^KVVJ]YXLQJRRZRSQQMY]POTS
!QkWG?SIEP\^RZOIRPYNPSXPOVEAUVTTTORbCOUNUx0SXUWM\]oXlVLT_USXbUXW^ROY[MKWRW_bb[MSWRNTIZNYVP_aVQ[KXRTMOQURPZU\RY
!G\THKQbWVNRSUU`RWQGND>BQFDg]gUTP~VU\VPI[FCNVQaFnRUUbP[SNXTYGMUSTS\MFXUVVSPNX[HN]TZREvDQRLN]lfRUXS[VTOWJNUS[QT
!-uPA+gZdDOXSY8ZTJS>T[;iTtUUFf:WS?BTXH:NXZha`K@DE@BTpG(RSR?GFe<JUSLKQFHJ[IVTGLJDoSqSjM_M/vIOEZPPVTOVUMZWW^KXQQ
!^XVndVRROSANVNbaQdTLYTR_O\dOZN~W_YcyV2gXN<FPWjNZZWNUX]SPRSXWVO[TTGOVOJ^^Zk\OPKTWS>ONJMSc2eXOFGTJSMG[HJUcS_TPS
!YWNbbQMJQMSVOP*`OR;JNpUOGZSJKPBVJbZ_TKKQt@VKV_XbRYQlG`TOSQU\UJKVSUXcNJSYSUOVVEQRUZdXJGRR^FGZ[JURRYV[\NTWVQVWT
!iBPG[RVQWRWWLROOR\ORT[jT]ZKipYUL^WFHR_iL(;NRPCX<OhEHVUQhYSPTQNWRQSTHT_VNZKSTZPRJUSULQe`NTM_:`QRSTPVMTVTSURTNP
!JbQVIPTLIY]XW>IYN`8F4:9`dfP`R2MN~IN<Q7SQpHQ]_T]aMOJEVKSTZ[Q]JQN[SXQHTQKNSRVUYZEVRL^LEQQUKH[YHTWWRIK]fTUPFQZIV
!ZOUJGNY3ZYaVC[SHRSUKRZXBOORU5[ISoR\aU\\XbJ]UVfbUSAREUUS^PMVVYTONSMOHMbRLYVWOUSSKSGdP?Y_UQT]SNULNRQ`LV[UAQITOT
!daO\YS]I`UPSK[QDP[T:M@HJW0dmfZ;HpEG[^CTK\EVdOZL[VDF4TXSVNYQSWGQ>RiFLbWCSXQFKQ[DVTmXaaPQFSKVNG^@RQUZ[fRPOBEJUR
!e[QJQXMPZOJTN`]_NSV_emMhY_E5XMWUN\FKQRfQ=JMWLMOIgdLiBJSGSOXa^KUNUZZVTW[Y_WOVYMNXSAMZ4MFRUSQRRK]LRCh[D]OREZXTO
!vbQXKV\LSI>RMI\QUhcadc^S@VHE@WfOLVAJRZhGqUCILIbA_b]KMYScUXVDRP]LSSSOWIa\Z\QYNRZZTNCTE`_^K]SCHKVRT\USAUZ[cRJJM
!crYZTUR`mM?M^E<GO8gc[NQT\O4O:\NSE\]d\[IPGWW[QKfc=EUPQQSnTYZVQLUVS\VP]KU]IMPMNLNGSOXO\IQ\TIHSVDPRTZXVeKPbGOLLP
!M;SOeR\bMSRWN_ATTU`ZVIXT^I)>g]VUTWO;POPY\<XSOTOTLHFgPZRPSUNLJWXTT[WQTZRKOVTJLQWVSQKPVVIVYSTVLZXQRRQJIZRRYZYXR
!tGOG\LVE^V\UVZdXPm>EGDe~ykWHSF/\IPBlL7K[>?S^SPFKR\?cUHQgXVN_SPJ\TMUN]ZWO^VSUZHQ^TMHTc[RQHfYX`UVYSLUO`RUXGTX]N
!TaW_MTD\[K\YHE\cOILYZJFCPjDUK^:UVYTKWN@[HIBO\irsZXeLXVSISTXMVNbKTXY^FPMYgWWWVH`RRU^YEBWUU\MaTFaSUOSUOMN]UXSPO
"""
decide()
