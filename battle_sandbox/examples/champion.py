from battle_sandbox.script import Member, Move, battle

# Plays to win hard battles. It judges each member by a duel with the foe: who would faint first?
me, foe, best = battle.me, battle.foe, battle.best_move
POTIONS = {"Potion": 20, "Tonic": 20, "SuperPotion": 50, "FreshWater": 50, "SodaPop": 60, "Lemonade": 80}
POTIONS |= {"HyperPotion": 200, "MaxPotion": 999, "FullRestore": 999}
CURES = ("Awakening", "IceHeal", "ParlyzHeal", "BurnHeal", "Antidote", "FullHeal")
helpless = foe.status in ("sleep", "freeze") or "recharging" in foe.conditions


def dealt(member: Member) -> float:
    """Its damage in a turn."""
    move = member.best_move
    damage = move.damage_per_turn if move and move.effect != "explode" else 0
    return max(0.1, damage * {"sleep": 0.3, "freeze": 0, "paralysis": 0.75}.get(member.status or "", 1))


def taken(member: Member) -> float:
    """The damage to it in a turn. A foe does not always pick its strongest move."""
    return max(1, member.threat * (0.3 if helpless else 0.65))


def turns_to_win(member: Member) -> float:
    return -(-foe.hp // dealt(member))


def duel(member: Member, free_hits: int = 0) -> float:
    """Above 1, it wins with HP to spare. Below, the share of the foe's HP that it takes before it faints."""
    hp = member.hp - free_hits * taken(member)
    if hp <= 0:
        return 0
    lost = (turns_to_win(member) - member.first_chance) * taken(member)
    if lost < hp:
        return 2 - lost / hp
    attacks = -(-hp // taken(member)) - 1 + member.first_chance
    return min(0.99, attacks * dealt(member) / max(1, foe.hp))


def worth(member: Member) -> float:
    """How much it can do in the rest of the battle, given its HP back."""
    now = min(1, dealt(member) / foe.max_hp) * min(4, member.max_hp / max(1, member.threat))
    power = max((move.power for move in member.moves if move.pp and move.effect != "explode"), default=0)
    later = (member.level / foe.level) ** 2 * min(power, 100) / 80
    return now if battle.foes_left == 1 else (now + 2 * later) / 3


def use_first(*items: str, on: Member = me) -> None:
    for item in items:
        if battle.can_use(item, on):
            battle.use_item(item, on)


def heal(member: Member, at_least: float) -> None:
    """With the smallest potion that nearly fills it, or else the largest, if that gives enough."""
    missing = member.max_hp - member.hp
    potions = [name for name in POTIONS if battle.can_use(name, member)]
    if member.status and "FullRestore" in potions:
        potions = ["FullRestore"]
    potion = next(
        (name for name in potions if POTIONS[name] >= 0.8 * missing), potions[-1] if potions else ""
    )
    if potion and min(POTIONS[potion], missing) >= at_least:
        battle.use_item(potion, member)


def move_with(*effects: str) -> Move | None:
    """A usable status move that is likely to have one of these effects."""
    moves = [
        m for m in me.moves if m.usable and not m.power and m.effect in effects and m.effect_chance > 0.5
    ]
    return max(moves, key=lambda move: move.effect_chance) if moves and battle.can_choose_move else None


def try_move(*effects: str) -> None:
    if move := move_with(*effects):
        battle.fight(move)


def promise(member: Member) -> float:
    """Its duel. If that is lost, a sleep or paralysis that it has time to cause helps all who follow."""
    acts = 1 if member.hp > member.threat else member.first_chance
    moves = [move for move in member.moves if move.usable and not move.power]
    helps = [{"sleep": 1.2, "paralysis": 0.6}.get(move.effect, 0) * move.effect_chance for move in moves]
    return max([duel(member), *(min(0.99, acts * each) for each in helps)])


if battle.must_switch:
    battle.switch(max(battle.bench, key=promise))

can_attack = best is not None and battle.can_choose_move
finishes = can_attack and best is not None and best.ko_chance > 0.8 and not best.two_turn
in_danger = me.hp <= me.max_threat + (me.max_hp // 16 if me.status in ("poison", "burn") else 0)
in_danger = in_danger and foe.status != "freeze" and "recharging" not in foe.conditions
strikes_first = best is not None and best.first_chance > 0.7
harmless = helpless or me.max_threat * 4 < me.max_hp
more_to_come = battle.foes_left > 1
is_key = worth(me) >= 0.7 * max(worth(member) for member in battle.party)
boosted = max(me.stages.values()) > 0
held = "trapping" in foe.conditions  # It cannot attack, so an item costs nothing.

if battle.is_wild and not (finishes and strikes_first) and (in_danger or not best) and battle.turn < 6:
    battle.run()

# The time to heal is in front of a weak foe, before the next one comes out.
if battle.is_boss and is_key and (more_to_come or held) and me.hp_frac < 0.55 and (harmless or finishes):
    heal(me, 2 * me.threat)
if finishes and strikes_first and (in_danger or not more_to_come or not harmless):
    battle.fight(best)
if in_danger:
    for move in me.moves:
        in_time = battle.can_choose_move and move.usable and move.first_chance > 0.7 and not move.two_turn
        if in_time and move.ko_chance > 0.6 and (move.effect != "explode" or battle.bench):
            battle.fight(move)
    if me.first_chance > 0.7 and me.max_threat * 2.2 < me.max_hp:
        try_move("heal")
    if is_key or boosted or not any(worth(member) > worth(me) for member in battle.bench):
        heal(me, max(taken(me), min(me.threat, me.max_hp) - me.hp))
if me.status in ("sleep", "freeze") and (is_key or not battle.bench) and not in_danger:
    use_first("PokeFlute" if me.status == "sleep" else "IceHeal", *CURES, "FullRestore")

# A member that is losing, or that matters little, spends its turns on the others.
spare_turn = held or harmless or not is_key
if not battle.is_wild and (spare_turn or (duel(me) < 1 and not finishes and not boosted)):
    for member in sorted(battle.party, key=worth, reverse=True):
        needed = duel(me) < 1 or (more_to_come and battle.is_boss)
        if not member.hp and needed and (spare_turn or worth(member) > worth(me) or not battle.bench):
            use_first("MaxRevive", "Revive", on=member)
        if member.hp and member != me and member.hp_frac < 0.55 and worth(member) > 1.3 * worth(me):
            heal(member, max(taken(member), member.max_hp * 0.4))

if turns_to_win(me) > 1 and (turns_to_win(me) > 2 or duel(me) < 1.5):
    try_move("sleep")

# A switch costs a hit, so make at most two against each foe, and only for a much better duel.
switches = battle.memory.setdefault("switches", {})
relief = max(battle.bench, key=lambda member: duel(member, 1), default=None)
if relief and switches.get(battle.foes_left, 0) < 2:
    better = duel(relief, 1) > max(1, duel(me) + (0.8 if boosted else 0.4))
    stuck = (turns_to_win(me) > (3 if helpless else 8) or me.status == "freeze") and dealt(
        relief
    ) > 2 * dealt(me)
    if better or (stuck and duel(relief, 1) > 0):
        switches[battle.foes_left] = switches.get(battle.foes_left, 0) + 1
        battle.switch(relief)

# Boosts last until it leaves, so they pay with foes to come. A critical hit ignores them.
has_time = helpless or held or me.hp > me.max_threat + taken(me)
if battle.is_boss and best and is_key and has_time and (more_to_come or turns_to_win(me) > 3):
    if me.status in ("paralysis", "burn"):
        use_first(*CURES)
    if best.max_crit_damage > best.max_damage:
        if me.stages["special" if best.is_special else "attack"] < 2:
            try_move("special_up" if best.is_special else "attack_up")
        use_first("XSpecial" if best.is_special else "XAttack")
    if harmless and more_to_come:
        use_first("XSpecial")  # It guards against special attacks too.
    if me.first_chance < 0.5 or (battle.foes_left > 2 and me.level < foe.level and harmless):
        use_first("XSpeed")
    if best.accuracy < 0.9 or me.stages["accuracy"] < 0:
        use_first("XAccuracy")

if turns_to_win(me) > 2 and (me.first_chance < 0.5 or turns_to_win(me) > 4):
    try_move("paralysis")
if turns_to_win(me) > 4:
    try_move("leech_seed")
    try_move("confusion")
if turns_to_win(me) > 5:
    try_move("poison")
if turns_to_win(me) > 3 and duel(me) < 1 and not helpless and foe.stages["accuracy"] > -2:
    try_move("accuracy_down")
if turns_to_win(me) > 4 and best and not best.is_special and foe.stages["defense"] > -2:
    try_move("defense_down")
if in_danger and battle.bench and battle.can_choose_move and not finishes:
    for move in me.moves:
        if move.usable and move.effect == "explode" and move.hit_chance:
            battle.fight(move)

# Of two sure knockouts, best_move is the one with more PP.
if best or not battle.can_choose_move:
    battle.fight(best)
use_first("Ether", "MaxEther", "Elixer", "MaxElixer")
for member in battle.bench:
    if member.best_move:
        battle.switch(member)
battle.fight(min((move for move in me.moves if move.usable), key=lambda move: move.pp))
