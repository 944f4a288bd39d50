from typing import Any

from battle_sandbox.script import Member, Move, battle

# The walkthrough's battle script for FireRed. One or two Pokémon do the fighting; the rest carry field moves.
me, foe = battle.me, battle.foe
attacks = [move for move in me.moves if move.usable and move.max_damage]
AIMS = {
    "Lorelei": {"attack": 5},
    "Bruno": {"special": 2},
    "Agatha": {"special": 2, "speed": 1},
    "Lance": {"speed": 1, "attack": 5},
    "Rival": {"attack": 4, "special": 2, "speed": 1},
}
"""The stages to reach in each battle of the League."""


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
    aims: dict[Any, int] = dict(AIMS.get(battle.opponent, AIMS["Rival"])) if me == ace else {}
    if move.min_damage < foe.hp:
        aims["special" if move.is_special else "attack"] = most
    if battle.opponent == "Bruno" and (foe.species != "Onix" or me.stages["speed"] < 0):
        aims = {}  # Most of his team know Rock Tomb.
    lacking = {stat: me.stages[stat] for stat in aims if me.stages[stat] < min(most, aims[stat])}
    items = [f"X{stat.title()}" for stat in sorted(lacking, key=lambda stat: lacking[stat])]
    if foe.species == "Pidgeot" and "mist" not in me.conditions and items:
        items.insert(0, "GuardSpec")
    return [item for item in items if battle.can_use(item)]


def prepare(move: Move) -> None:
    """Use X items in front of a foe that potions can keep up with, and stay out of the range of a hit."""
    potions = battle.memory.setdefault("potions", {})
    drunk = potions.get(battle.foes_left, 0)
    seen = max((each.max_damage for each in me.foe_moves if each.name in foe.seen_moves), default=0)
    is_overrated = foe.species in ("Dewgong", "Cloyster", "Slowbro", "Onix", "Pidgeot", "Gyarados")
    hit = max(seen, 0 if is_overrated else me.threat) / me.max_hp
    has_time = battle.foes_left > 2 and hit < 0.36 and foe.stages["evasion"] < 2 and drunk < 4
    wanted = boosts_wanted(move) if has_time else []
    drain = 0.17 if me.status in ("poison", "burn") else 0.07
    is_safe = move.ko_chance > 0.9 and move.first_chance > 0.9 and me.hp_frac > drain and not wanted
    needs_potion = not is_safe and me.hp_frac <= min(max(0.3, 1.2 * hit) + drain, 0.6)
    if (needs_potion and (hit < 0.48 or (is_boosted and drunk < 2))) or (has_time and me.hp_frac < 0.7 - hit):
        potions[battle.foes_left] = drunk + 1
        use_first(*(["FullRestore"] if me.status else []), "HyperPotion", "FullRestore")
    if "badly_poisoned" in me.conditions or ("confused" in me.conditions and me.stages["attack"] > 1):
        use_first("FullHeal")
    if not ace.hp and hit < 0.48 and not is_boosted:
        use_first("Revive", on=ace)
    if me.status in ("sleep", "freeze"):
        use_first("PokeFlute" if me.status == "sleep" else "FullHeal", "FullRestore")
    if not needs_potion:
        use_first(*wanted)


ace = max(battle.party, key=lambda member: member.level)
fighters = [member for member in battle.bench if member.level >= ace.level * 0.7 and member.best_move]
relief = max(fighters, key=lambda member: threat(member) * member.hp_frac, default=None)
# The League takes X items to beat.
in_league = battle.is_boss and any(item.role == "boost" for item in battle.bag)
is_fighter, is_boosted = me.level >= ace.level * 0.7, me.stages["attack"] + me.stages["special"] > 1
if battle.must_switch:
    for member in battle.bench:
        if in_league and relief and relief.hp_frac < 0.6 and member not in fighters:
            battle.switch(member)  # To give the other a potion.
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
if not ace.hp and not (in_league and is_fighter):
    use_first("Revive", "MaxRevive", on=ace)
if is_fighter and not in_league and me.hp_frac < (0.2 if finishes else 0.38):
    if me.status:
        use_first("FullRestore")
    if me.max_hp < 110:
        use_first("SuperPotion")
    use_first("HyperPotion", "FullRestore", "MaxPotion", "Lemonade", "SuperPotion")
    if me.max_hp < 70:
        use_first("Potion")
if me.status in ("sleep", "freeze") and not battle.is_wild and not in_league:
    use_first("PokeFlute" if me.status == "sleep" else "IceHeal", "FullHeal", "Awakening", "FullRestore")

if is_fighter and not battle.is_wild:
    if me.status == "paralysis":
        use_first("ParlyzHeal", "FullHeal")
    if me.stages["accuracy"] < -1 and battle.bench and not (is_boosted or battle.memory.get("stepped_out")):
        battle.memory["stepped_out"] = True  # It comes back with its accuracy restored.
        battle.switch(battle.bench[0])
if in_league and not move and "out_of_reach" in foe.conditions:
    move = max((move for move in me.moves if move.usable), key=lambda move: move.pp, default=None)
if in_league and is_fighter and move:
    prepare(move)
if in_league and not is_fighter:
    for member in battle.party:
        if member.level >= ace.level * 0.7 and member.hp_frac < 0.7:
            use_first("Revive", "HyperPotion", "FullRestore", on=member)
if in_league and (is_boosted or not is_fighter):
    relief = None  # Leaving would lose the boosts, and after a faint the next comes in unhurt.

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
