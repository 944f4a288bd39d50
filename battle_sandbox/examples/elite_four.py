from battle_sandbox.script import Member, battle

# For five battles with no Pokémon Center between them: spends items freely and keeps the strongest alive.
me, move = battle.me, battle.best_move


def threat(member: Member) -> float:
    """The share of the foe's HP that a member takes in a turn."""
    best = member.best_move
    return min(1, best.expected_damage / max(1, battle.foe.hp)) if best else 0


def use_first(*items: str, on: Member = me) -> None:
    for item in items:
        if battle.can_use(item, on):
            battle.use_item(item, on)


relief = max(battle.bench, key=lambda member: threat(member) * member.hp_frac, default=None)
if relief and battle.must_switch:
    battle.switch(relief)
if move and move.ko_chance > 0.9 and battle.can_choose_move and me.hp_frac > 0.2:
    battle.fight(move)

ace = max(battle.party, key=lambda member: member.level)
if ace.hp == 0:
    use_first("MaxRevive", "Revive", on=ace)
if me.hp_frac < 0.35:
    use_first("HyperPotion", "FullRestore", "MaxPotion", "SuperPotion")
if me.status in ("sleep", "freeze"):
    use_first("FullHeal", "FullRestore")

# A switch costs a turn, so make at most one against each foe, and only for a much better attacker.
switched = battle.memory.setdefault("switched", set())
if relief and threat(relief) > 3 * threat(me) and battle.foes_left not in switched:
    switched.add(battle.foes_left)
    print(f"{relief.name} does {threat(relief):.0%} a turn, {me.name} {threat(me):.0%}")
    battle.switch(relief)
if not move:
    use_first("MaxElixer", "Elixer", "MaxEther", "Ether")
if move or not battle.can_choose_move:
    battle.fight(move)
battle.ask("no move does damage")
