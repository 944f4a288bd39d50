from battle_sandbox.script import Member, Move, battle

# The walkthrough's battle script. One or two Pokémon do the fighting; the rest carry field moves.
me, foe = battle.me, battle.foe
attacks = [move for move in me.moves if move.usable and move.max_damage]


def threat(member: Member) -> float:
    """The share of the foe's HP that a member takes in a turn."""
    best = member.best_move
    return min(1, best.expected_damage / max(1, foe.hp)) if best else 0


def worth(move: Move) -> tuple[float, float]:
    """Of the moves that are sure to win, the one with most PP left; else the hardest."""
    turns = 2 if move.name in ("Dig", "Fly", "SkullBash", "Solarbeam") else 1
    if move.ko_chance > 0.93:
        return 2, move.pp / turns
    return move.ko_chance / turns, move.expected_damage / turns**0.5


def use_first(*items: str, on: Member = me) -> None:
    for item in items:
        if battle.can_use(item, on):
            battle.use_item(item, on)


def boosts_wanted(move: Move) -> list[str]:
    """The X items that it lacks to knock out each foe to come with one hit."""
    most = 2 if foe.species in ("Pidgeot", "Onix", "Arcanine") else 6  # Past that, they blow it away.
    aims = {"speed": 1, "attack": 0 if battle.opponent == "Agatha" else 5, "special": 0}
    if battle.opponent not in ("Lorelei", "Lance"):
        aims["special"] = 2
    if move.min_damage < foe.hp:
        aims["special" if move.is_special else "attack"] = most
    lacking = sorted((stat for stat in aims if me.stages[stat] < min(most, aims[stat])), key=me.stages.get)
    items = [f"X{stat.title()}" for stat in lacking]
    if foe.species == "Pidgeot" and "mist" not in me.conditions and items:
        items.insert(0, "GuardSpec")
    return [item for item in items if battle.can_use(item)]


def prepare(move: Move) -> None:
    """Use X items in front of a foe that potions can keep up with, and stay out of the range of a hit."""
    potions = battle.memory.setdefault("potions", {})
    drain = me.max_hp // (6 if me.status in ("poison", "burn") else 16)
    seen = max((each.max_damage for each in me.foe_moves if each.name in foe.seen_moves), default=0)
    has_time = battle.foes_left > 1 and seen < 0.6 * me.max_hp and foe.stages["evasion"] < 2
    wanted = boosts_wanted(move) if has_time and potions.get(battle.foes_left, 0) < 3 else []
    is_safe = move.ko_chance > 0.9 and move.first_chance > 0.9 and me.hp > drain and not wanted
    if not is_safe and me.hp <= min(max(me.max_threat, 1.5 * seen) + drain, 0.6 * me.max_hp):
        potions[battle.foes_left] = potions.get(battle.foes_left, 0) + 1
        use_first(*(["FullRestore"] if me.status else []), "HyperPotion", "FullRestore")
    if "badly_poisoned" in me.conditions or ("confused" in me.conditions and me.stages["attack"] > 1):
        use_first("FullHeal")
    use_first(*wanted)


ace = max(battle.party, key=lambda member: member.level)
fighters = [member for member in battle.bench if member.level >= ace.level * 0.7 and member.best_move]
relief = max(fighters, key=lambda member: threat(member) * member.hp_frac, default=None)
if battle.must_switch:
    battle.switch(relief or max(battle.bench, key=lambda member: member.level))

if not foe.is_legendary:
    battle.allow("one_time", "wanted")
if foe.is_wanted:
    for ball in ("UltraBall", "GreatBall", "PokeBall", "Net"):
        if battle.can_use(ball):
            battle.use_item(ball)

move = max(attacks, key=worth, default=None)
finishes = move is not None and move.ko_chance > 0.9 and battle.can_choose_move
if (
    battle.is_wild
    and not foe.is_one_time
    and battle.turn < 5
    and (me.hp_frac < 0.3 or not move)
    and not finishes
):
    battle.run()
if not ace.hp:
    use_first("Revive", "MaxRevive", on=ace)
if me.level >= ace.level * 0.7 and me.hp_frac < (0.2 if finishes else 0.38):
    if me.status:
        use_first("FullRestore")
    if me.max_hp < 110:
        use_first("SuperPotion")
    use_first("HyperPotion", "FullRestore", "MaxPotion", "Lemonade", "SuperPotion")
    if me.max_hp < 70:
        use_first("Potion", "Tonic")
if me.status in ("sleep", "freeze") and not battle.is_wild:
    use_first("PokeFlute" if me.status == "sleep" else "IceHeal", "FullHeal", "Awakening", "FullRestore")

# FireRed's fights are longer, and its League takes X items to beat. Only that game's Pokémon have abilities.
is_boosted = me.stages["attack"] + me.stages["special"] > 1
if me.ability and not battle.is_wild and me.level >= ace.level * 0.7:
    if me.status == "paralysis":
        use_first("ParlyzHeal", "FullHeal")
    if me.stages["accuracy"] < -1 and battle.bench and not (is_boosted or battle.memory.get("stepped_out")):
        battle.memory["stepped_out"] = True  # It comes back with its accuracy restored.
        battle.switch(battle.bench[0])
if me.ability and battle.is_boss and any(item.role == "boost" for item in battle.bag):
    if me.level < ace.level * 0.7:  # Once it has fainted, the next comes in unhurt.
        if ace.hp_frac < 0.8:
            use_first("HyperPotion", "FullRestore", on=ace)
        relief = None
    elif move:
        prepare(move)
        relief = None if is_boosted else relief

# A switch costs a turn, so make at most one against each foe, and only for a much better attacker.
switched = battle.memory.setdefault("switched", set())
if relief and relief.hp_frac > 0.4 and threat(relief) > 2.5 * threat(me) and battle.foes_left not in switched:
    switched.add(battle.foes_left)
    battle.switch(relief)
if move or not battle.can_choose_move:
    battle.fight(move)
for member in battle.bench:
    if member.best_move:
        battle.switch(member)
battle.fight(min((move for move in me.moves if move.usable), key=lambda move: move.pp))
