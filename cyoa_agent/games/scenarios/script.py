from battle_sandbox.script import battle

# The scenario's script: it flees from wild Pokémon and fights trainers. A catch is left to you.
move = battle.best_move
fighters = [member for member in battle.bench if member.best_move]
if battle.must_switch:
    battle.switch(max(fighters or battle.bench, key=lambda member: member.hp))
if battle.is_wild and not battle.foe.is_one_time:
    battle.run()
if move or not battle.can_choose_move:
    battle.fight(move)
if fighters:
    battle.switch(max(fighters, key=lambda member: member.level))
battle.ask("no move does damage")
