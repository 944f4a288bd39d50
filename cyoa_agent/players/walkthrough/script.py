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
