from battle_sandbox.script import battle

# Catches each new species: puts it to sleep, weakens it with moves that cannot knock it out, then throws.
battle.allow("wanted")
me, foe = battle.me, battle.foe
balls = [item for item in battle.bag if item.name != "MasterBall" and item.role == "ball"]
balls = [ball for ball in balls if battle.can_use(ball)]

if balls and (foe.is_wanted or not foe.is_owned) and me.hp_frac > 0.25:
    ball = max(balls, key=foe.catch_chance)
    moves = [move for move in me.moves if move.usable]
    if foe.catch_chance(ball) < 0.6:
        for move in moves:
            if not foe.status and move.effect == "sleep":
                battle.fight(move)
        # A burn or poison would wear it down to nothing, and some moves go on by themselves.
        risky = ("burn", "poison", "trap", "thrash", "rage", "explode")
        safe = [move for move in moves if move.effect not in risky or not move.effect_chance]
        gentle = [move for move in safe if 0 < move.max_crit_damage < foe.hp * 0.9]
        if gentle:
            battle.fight(max(gentle, key=lambda move: move.max_damage))
    battle.memory["thrown"] = battle.memory.get("thrown", 0) + 1
    if battle.memory["thrown"] > 8:
        battle.ask(f"{foe.species} has broken out of 8 balls")
    battle.use_item(ball)

if me.hp_frac <= 0.25:
    for item in battle.bag:
        if item.role == "heal" and battle.can_use(item):
            battle.use_item(item)
if foe.is_wanted:
    battle.ask("out of balls or of health" if battle.has_room else "there is no room for it")
if battle.best_move or not battle.can_choose_move:
    battle.fight(battle.best_move)
if battle.is_wild:
    battle.run()
battle.ask("no move does damage")
