from battle_sandbox.script import battle

me, move = battle.me, battle.best_move
fighters = [member for member in battle.bench if member.best_move]


def use(*items: str) -> None:
    for item in items:
        if battle.can_use(item):
            battle.use_item(item)


if fighters and (battle.must_switch or not move):
    battle.switch(
        max(fighters, key=lambda m: m.hp / (m.threat + 1) * max(x.damage_per_turn for x in m.moves))
    )
wins = move and move.ko_chance > 0.8 and move.first_chance > 0.7
if me.hp <= me.max_threat and not wins:
    if battle.is_wild and battle.escape_chance > 0.7:
        battle.run()
    if me.max_hp - me.hp > me.threat:
        use("HyperPotion", "FullRestore", "MaxPotion", "SuperPotion", "Potion")
if me.status in ("sleep", "freeze"):
    use("Awakening", "FullHeal")
if battle.is_boss and not wins:
    use("Revive")
    if move and me.hp > 2 * me.max_threat:
        use("XSpecial" if move.is_special else "XAttack")
if move or not battle.can_choose_move:
    battle.fight(move)
if battle.is_wild:
    battle.run()
battle.ask("no move does damage")
