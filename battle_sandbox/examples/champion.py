from battle_sandbox.script import Item, Member, Move, battle

# Plays to win hard battles. It judges each member by a duel with the foe, spends the items on the member
# that is worth most, and lets the others buy it time. The rules at the end come in order of urgency.
me, foe, memory = battle.me, battle.foe, battle.memory
SLEEP_TURNS = 2.5 if me.ability else 4  # On average. Only the later games have abilities.
KEY_SHARE = 0.7  # A member is worth items if it has this share of the best one's worth.
more_to_come = battle.foes_left > 1
naps = {"sleep": SLEEP_TURNS - foe.turns_asleep / 2, "freeze": 20}.get(foe.status or "", 0)
helpless = naps > 0 or "recharging" in foe.conditions


def liking(move: Move, target: Member) -> float:
    """Most of Generation 1's bosses pick a move by its type alone, even a harmless one."""
    factor = battle.effectiveness(move, target)
    return 0.2 if move.name[:6] == "Unseen" else 8 if factor > 1 else 1 if factor == 1 else 0.4


def foresee(member: Member) -> tuple[float, float]:
    """The foe's mean damage to it in a turn, and the hardest hit that is likely."""
    if me.ability or not battle.is_boss:
        return 0.75 * member.threat + 1, member.max_threat
    name, scene = f"odds {member.slot}", f"{foe} {battle.foes_left} {len(foe.seen_moves) // 2}"
    if name not in memory or memory[name][0] != scene:  # Looking up the foe's moves takes time.
        now, mean, worst = battle.party[member.slot], 0.0, 0
        likings = [liking(move, now) for move in now.foe_moves]
        for move, share in zip(now.foe_moves, [each / sum(likings) for each in likings], strict=True):
            mean += share * move.damage_per_turn * (2.5 if move.effect == "trap" else 1)
            worst = max(worst, move.max_damage if share * move.hit_chance > 0.09 else 0)
        memory[name] = scene, mean / (now.threat + 1), worst / (now.max_threat + 1)
    _, mean_share, worst_share = memory[name]
    return mean_share * (member.threat + 1) + member.max_hp / 40, worst_share * (member.max_threat + 1)


def punch(move: Move) -> float:
    """Its damage for each hit that the foe gets in return. Dig and Fly take two turns, but dodge one hit."""
    if not move.usable or move.effect in ("explode", "rage"):
        return 0
    damage = move.expected_damage if move.dodges else move.damage_per_turn
    return damage * {"thrash": 0.8, "drain": 1.2}.get(move.effect, 1 - move.recoil / 2)


def kills_first(move: Move) -> float:
    return 0 if move.two_turn else move.ko_chance * (1 if naps else move.first_chance)


def dealt(member: Member) -> float:
    """What the foe loses in a turn against it."""
    acts = {"sleep": 0.3, "freeze": 0, "paralysis": 0.75}.get(member.status or "", 1)
    acts *= 0.7 if "confused" in member.conditions else 1
    wear = (foe.status in ("poison", "burn")) + ("seeded" in foe.conditions)
    return max(0.1, acts * max(map(punch, member.moves)) + wear * foe.max_hp / 16)


def lullaby(member: Member) -> float:
    """Its chance to put a foe to sleep."""
    return max([move.accuracy for move in member.moves if move.effect == "sleep" and move.usable], default=0)


def duel(member: Member, delay: int = 0) -> float:
    """Above 1, it wins with HP to spare. Below, the share of the foe's HP that it takes before it faints."""
    taken, first, turns = foresee(member)[0], member.first_chance, -(-foe.hp // dealt(member))
    hp = member.hp - max(0, delay - naps / 2) * taken
    hits = max(turns - first - max(0, naps - delay), (turns - first) / 4)
    if (aim := lullaby(member)) and not foe.status and not member.status:
        hits = min(hits, (1 / aim - first) * (1 + turns / SLEEP_TURNS))  # It strikes only between its naps.
    if hp <= 0 or hits * taken < hp:
        return 2 - hits * taken / hp if hp > 0 else 0
    return min(0.99, (-(-hp // taken) - 1 + first) / (hits + first))


def worth(member: Member) -> float:
    """How much it can do in the rest of the battle, given its HP back."""
    stats, power = member.stats, 10.0
    for move in member.moves:
        if move.pp and move.effect != "explode":
            bonus = (1.5 if move.type in member.types else 1) * (1.8 if move.crit_chance > 0.5 else 1)
            stat = stats["special" if move.is_special else "attack"]
            power = max(power, min(100, move.power) * move.accuracy * bonus * stat)
    bulk = member.max_hp * (stats["defense"] + stats["special"])
    later = member.level * power * bulk / (1500 * (foe.level + 3) ** 4)  # About 1 against its equal.
    now = min(1, max(map(punch, member.moves)) / foe.max_hp) * min(4, member.max_hp / (member.threat + 1))
    return ((now + 2 * later) / 3 if more_to_come else now) * (1.6 if lullaby(member) else 1)


def use(items: list[Item], on: Member = me) -> None:
    for item in items:
        if battle.can_use(item, on):
            battle.use_item(item, on)


def heal(member: Member, at_least: float) -> None:
    """With the smallest potion that nearly fills it, or else the largest, if that gives enough."""
    missing = member.max_hp - member.hp
    potions = [item for item in battle.bag if item.heals and min(item.heals, missing) >= at_least]
    potions.sort(key=lambda it: (member.status not in it.cures, -min(it.heals, 0.8 * missing), it.heals))
    use(potions, member)


def cure(member: Member) -> None:
    use(sorted([it for it in battle.bag if member.status in it.cures], key=lambda it: it.heals), member)


def try_effect(*effects: str) -> None:
    for move in moves:
        if not move.power and move.effect in effects and move.effect_chance > 0.45:
            battle.fight(move)


def pays(change: Item | Move, lasts: bool) -> bool:
    """Whether a change of stages is worth its turn: in this duel, or if it `lasts`, against later foes."""
    question = f"{foe} {battle.foes_left} {me.slot} {change}"
    if question in memory.setdefault("refused", []):
        return False
    after = me.what_if(change)
    gain = dealt(after) / dealt(me) * taken / foresee(after)[0]
    if lasts and (gain > 1.3 or after.first_chance > me.first_chance):
        return True
    hits = foe.hp / dealt(me) + 0.5 - me.first_chance
    if (hits + me.first_chance - after.first_chance) / gain + (0.3 if helpless else 1) < hits:
        return True
    memory["refused"] = [*memory["refused"][-7:], question]
    return False


if battle.must_switch:
    battle.switch(max(battle.bench, key=duel))

moves = [move for move in me.moves if move.usable and battle.can_choose_move]
attacks = [move for move in moves if punch(move)]
finisher = max(attacks, key=lambda move: (round(kills_first(move), 1), move.pp), default=None)
kill_chance = kills_first(finisher) if finisher else 0
if kill_chance > 0.8 and not (more_to_come and battle.is_boss):
    battle.fight(finisher)
attack = max(attacks, key=punch, default=None)
if (best := battle.best_move) and best in attacks and best.ko_chance > 0.6 and not best.two_turn:
    attack = best

taken, worst = foresee(me)
turns = foe.hp / dealt(me)
margin = me.max_hp / 16 * (me.status in ("poison", "burn") or "seeded" in me.conditions)
in_danger = me.hp <= 1.1 * worst + margin and not helpless
harmless = helpless or (taken < me.max_hp / 7 and worst < me.max_hp / 3)
is_waiting = "trapping" in foe.conditions or "biding" in foe.conditions  # An attack would be wasted.
if battle.is_wild and (in_danger or not battle.best_move) and battle.turn < 6:
    battle.run()
if memory.get("foe") != f"{foe} {battle.foes_left}":
    memory.update(foe=f"{foe} {battle.foes_left}", worths=list(map(worth, battle.party)), switches=0)
worths = memory["worths"]
boosted = max(me.stages.values()) > 0
is_key = boosted or all(worths[me.slot] >= KEY_SHARE * worths[other.slot] for other in battle.bench)
prepares = battle.is_boss and more_to_come and is_key

# 1. Survive. The time to heal is in front of a weak foe, before the next one comes out.
if kill_chance > (0.55 if in_danger else 0.8) and (in_danger or not (prepares and harmless)):
    battle.fight(finisher)
if me.hp_frac < 0.55 and taken < 0.4 * me.max_hp and (me.first_chance > 0.5 or not in_danger):
    for move in moves:  # Rest costs two more turns.
        if move.heals and (move.heals < 1 or (me.hp_frac < 0.4 and taken < me.max_hp / 5)):
            battle.fight(move)
if in_danger and is_key:
    heal(me, max(1.15 * taken, min(worst - me.hp, 0.6 * me.max_hp)))
if is_key and battle.is_boss and me.hp_frac < 0.55 and (is_waiting or (harmless and more_to_come)):
    heal(me, 0 if helpless else 2 * taken)
if is_key and me.status in ("sleep", "freeze") and not in_danger:
    cure(me)

# 2. A sleeping foe loses more turns than it costs to put it to sleep.
if turns > 1 and (turns > 2 or not harmless or prepares):
    try_effect("sleep")

# 3. A member that is losing, or that matters little, spends its turns on the others.
outlook = duel(me)
has_spare_turn = is_waiting or harmless or not is_key
if battle.is_boss and (more_to_come or outlook < 1.3) and kill_chance < 0.8:
    for member in sorted(battle.party, key=lambda other: -worths[other.slot]):
        is_better = worths[member.slot] > worths[me.slot]
        if not member.hp and (has_spare_turn or (outlook < 1 and (is_better or not battle.bench))):
            if worths[member.slot] >= KEY_SHARE * max(worths) or (outlook < 1 and not battle.bench):
                use([item for item in battle.bag if item.revives], member)
        elif member.hp and is_better and not is_key and member.hp_frac < 0.55:
            heal(member, min(20, 0.4 * member.max_hp))

# 4. A switch costs a hit and any boosts, so it must bring a much better duel. After a faint it is free.
may_leave = battle.bench and memory["switches"] < 2 and "biding" not in foe.conditions
if may_leave and (outlook < 1.5 or turns > 3) and (me.hp_frac > 0.25 or not in_danger):
    relief = max(battle.bench, key=lambda other: duel(other, 1))
    is_stuck = (turns > (3 if naps > 3 else 8) or me.status == "freeze") and dealt(relief) > 2 * dealt(me)
    if duel(relief, 1) > (0.3 if is_stuck else max(1, outlook + 0.4 * (1 + boosted))):
        memory["switches"] += 1
        battle.switch(relief)

# 5. Boosts last until it leaves, so they are best made early, in front of a foe that cannot hurt it.
has_time = helpless or is_waiting or me.hp > worst + taken
if has_time and (prepares or turns > 2):
    lasts = prepares and (harmless or taken < me.max_hp / 3)
    if is_key and not boosted and me.status in ("paralysis", "burn"):
        cure(me)
    for move in moves:
        if move.own_stages and not move.power and pays(move, lasts and "defense" not in move.own_stages):
            battle.fight(move)
    for item in [item for item in battle.bag if item.raises and is_key and battle.is_boss]:
        if item.raises == "accuracy":
            wanted = lullaby(me) or me.stages["accuracy"] < 0 or (attack and attack.accuracy < 0.9)
        else:  # A later foe may be faster than this one.
            wanted = (item.raises == "speed" and lasts and harmless) or pays(item, lasts)
        use([item] if wanted else [])

# 6. In a long or a lost duel, weaken the foe. That also helps whoever comes next.
if not any(lullaby(other) and not other.status for other in battle.bench) or in_danger:
    if turns > 1.5 and (me.first_chance < 0.5 or turns > 4 or outlook < 1):
        try_effect("paralysis")
    if turns > 5:
        try_effect("poison")
if turns > 3.5:
    try_effect("leech_seed", "confusion")
for move in moves if turns > 3 else []:
    if move.foe_stages and not move.power and move.effect_chance > 0.6 and pays(move, False):
        battle.fight(move)
for move in moves:
    is_doomed = (in_danger or outlook < 0.4) and turns > 1
    if move.effect == "explode" and move.effectiveness >= 1 and battle.bench and is_doomed:
        battle.fight(move)
    if "biding" in foe.conditions and not move.power and turns > 1:
        battle.fight(move)  # Bide returns twice the damage that it takes.

# 7. Attack.
if attack or not moves:
    battle.fight(attack)
use([item for item in battle.bag if item.restores_pp])
for member in battle.bench:
    if any(map(punch, member.moves)):
        battle.switch(member)
battle.fight(min(moves, key=lambda move: (move.effect == "explode", not move.max_damage, move.pp)))
