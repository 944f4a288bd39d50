from battle_sandbox.script import battle

me, move = battle.me, battle.best_move
fighters = [member for member in battle.bench if member.best_move]

if fighters and (battle.must_switch or not move):
    battle.switch(max(fighters, key=lambda member: member.level * member.hp_frac))
if me.hp_frac < 0.25 and not (move and move.ko_chance > 0.9):
    if battle.is_wild and battle.escape_chance > 0.7:
        battle.run()
    for potion in ("FullRestore", "MaxPotion", "HyperPotion", "SuperPotion", "Potion"):
        if battle.can_use(potion):
            battle.use_item(potion)
if move or not battle.can_choose_move:
    battle.fight(move)
if battle.is_wild:
    battle.run()
battle.ask("no move does damage")
