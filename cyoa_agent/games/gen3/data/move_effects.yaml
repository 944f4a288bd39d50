# The kinds of effect that a move has. One that Generation 1 has too goes by the same name.
# By the game's numbers, ten to a line. An empty name is a plain hit, or a number that no move has.
kinds: [
  "", sleep, poison_side, drain_hp, burn_side, freeze_side, paralyze_side, explode, dream_eater, mirror_move,
  attack_up1, defense_up1, "", special_attack_up1, "", "", evasion_up1, swift, attack_down1, defense_down1,
  speed_down1, "", "", accuracy_down1, evasion_down1, haze, bide, thrash_petal_dance, switch_and_teleport, two_to_five_attacks,
  conversion, flinch_side, heal, toxic, pay_day, light_screen, tri_attack, rest, ohko, charge,
  super_fang, dragon_rage, trapping, high_critical, attack_twice, jump_kick, mist, focus_energy, recoil, confusion,
  attack_up2, defense_up2, speed_up2, special_attack_up2, special_defense_up2, "", "", transform, attack_down2, defense_down2,
  speed_down2, "", special_defense_down2, "", "", reflect, poison, paralyze, attack_down_side, defense_down_side,
  speed_down_side, special_attack_down_side, special_defense_down_side, accuracy_down_side, "", sky_attack, confusion_side, twineedle, vital_throw, substitute,
  hyper_beam, rage, mimic, metronome, leech_seed, splash, disable, level_damage, psywave, counter,
  encore, pain_split, snore, conversion_2, lock_on, sketch, "", sleep_talk, destiny_bond, flail,
  spite, false_swipe, heal_bell, quick_attack, triple_kick, thief, mean_look, nightmare, minimize, curse,
  "", protect, spikes, foresight, perish_song, sandstorm, endure, rollout, swagger, fury_cutter,
  attract, return, present, frustration, safeguard, burn_side, magnitude, baton_pass, pursuit, rapid_spin,
  sonic_boom, "", sunlight_heal, sunlight_heal, sunlight_heal, hidden_power, rain_dance, sunny_day, steel_wing, metal_claw,
  ancient_power, "", belly_drum, psych_up, mirror_coat, skull_bash, twister, earthquake, future_sight, gust,
  stomp, solar_beam, thunder, switch_and_teleport, beat_up, fly, defense_curl, heal, fake_out, uproar,
  stockpile, spit_up, swallow, "", hail, torment, flatter, burn, memento, facade,
  focus_punch, smelling_salt, follow_me, nature_power, charge_up, taunt, helping_hand, trick, role_play, wish,
  assist, ingrain, superpower, magic_coat, recycle, revenge, brick_break, yawn, knock_off, endeavor,
  eruption, skill_swap, imprison, refresh, grudge, snatch, low_kick, secret_power, double_edge, confusion,
  blaze_kick, mud_sport, poison_fang, weather_ball, overheat, tickle, cosmic_power, sky_uppercut, bulk_up, poison_tail,
  water_sport, calm_mind, dragon_dance, camouflage]

# What a row says of each, where Generation 1's words lack it or would be wrong.
words:
  ancient_power: may raise all own stats
  assist: a random move of the party's
  attract: infatuates a foe of the other sex
  baton_pass: switches out, and passes on stat stages
  beat_up: each healthy member strikes once
  belly_drum: own attack to +6, for half your HP
  bide: waits 2 turns, then returns double
  blaze_kick: may burn, often critical
  brick_break: ends Reflect and LightScreen
  bulk_up: own attack and defense +1
  burn: burns
  calm_mind: own special attack and special defense +1
  camouflage: takes the ground's type
  charge_up: doubles the next Electric move
  conversion: takes the type of one of its moves
  conversion_2: takes a type that resists the last hit
  cosmic_power: own defense and special defense +1
  counter: goes last, and returns double a physical hit
  curse: own attack and defense +1, speed -1; a Ghost curses the foe for half its own HP
  defense_curl: own defense +1
  destiny_bond: a foe that KOs it faints too
  double_edge: recoil
  dragon_dance: own attack and speed +1
  encore: the foe repeats its last move
  endeavor: brings the foe's HP down to yours
  endure: survives this turn with 1 HP
  eruption: weaker as your HP falls
  facade: doubled by burn, poison or paralysis
  fake_out: flinches, but only on its first turn out
  false_swipe: always leaves 1 HP
  flail: stronger as your HP falls
  flatter: confuses, and foe's special attack +1
  focus_energy: makes critical hits likelier
  focus_punch: goes last, and fails if you are hit first
  follow_me: draws the foes' moves
  foresight: ends the foe's evasion and a Ghost's immunities
  frustration: stronger the less it likes you
  fury_cutter: doubles with each hit in a row
  future_sight: strikes in two turns
  grudge: a move that KOs it loses its PP
  hail: hail for 5 turns
  heal_bell: cures the party's statuses
  helping_hand: the ally's move does half as much again
  hidden_power: its true type and power are hidden
  high_critical: often critical
  hyper_beam: costs the next turn
  imprison: the foe cannot use moves that you know
  ingrain: heals each turn, but cannot leave
  jump_kick: a miss hurts you
  knock_off: removes the foe's item
  lock_on: the next move cannot miss
  low_kick: stronger on a heavier foe
  magic_coat: bounces back a status move
  magnitude: a random power
  mean_look: the foe cannot leave
  memento: the user faints; foe's attack and special attack -2
  metal_claw: may raise own attack
  minimize: own evasion +1
  mirror_coat: goes last, and returns double a special hit
  mud_sport: halves Electric moves
  nature_power: a move that depends on the ground
  nightmare: drains a sleeping foe each turn
  ohko: fails on a foe of a higher level
  overheat: own special attack -2
  pain_split: shares both sides' HP evenly
  perish_song: all who stay faint in 3 turns
  poison_fang: may poison badly
  poison_tail: may poison, often critical
  present: a random power, or heals the foe
  protect: blocks this turn's moves
  psych_up: copies the foe's stat stages
  pursuit: doubled on a foe that is leaving
  quick_attack: goes first
  rage: own attack +1 when hit
  rain_dance: rain for 5 turns
  rapid_spin: frees the user from traps, seeds and spikes
  recycle: gets back its used item
  refresh: cures own burn, poison or paralysis
  rest: heals fully, and sleeps 2 turns
  return: stronger the more it likes you
  revenge: goes last, and is doubled if you are hit first
  role_play: copies the foe's ability
  rollout: repeats 5 turns, doubling
  safeguard: no statuses for 5 turns
  sandstorm: a sandstorm for 5 turns
  secret_power: may have an effect that depends on the ground
  sketch: copies the foe's last move for good
  skill_swap: swaps abilities
  skull_bash: own defense +1, and strikes next turn
  sky_attack: strikes next turn, may flinch
  sleep_talk: a random move of its own, only while asleep
  smelling_salt: doubled on a paralysed foe, which it cures
  snatch: steals a move that the foe uses on itself
  snore: only while asleep
  solar_beam: strikes next turn, or at once in sun
  spikes: hurts foes as they come in
  spit_up: spends what Stockpile stored
  spite: takes PP from the foe's last move
  steel_wing: may raise own defense
  stockpile: stores up for SpitUp or Swallow
  stomp: may flinch
  sunlight_heal: heals the user, most in sun
  sunny_day: sun for 5 turns
  superpower: own attack and defense -1
  swagger: confuses, and foe's attack +2
  swallow: heals by what Stockpile stored
  swift: never misses
  taunt: the foe can only attack
  thief: steals the foe's item
  thrash_petal_dance: repeats 2–3 turns, then confuses you
  thunder: may paralyze
  tickle: foe's attack and defense -1
  torment: the foe cannot repeat a move
  toxic: poisons badly
  trapping: hurts the foe 2–5 turns, and it cannot leave
  tri_attack: may burn, freeze or paralyze
  trick: swaps held items
  triple_kick: hits up to 3 times
  twister: may flinch
  uproar: repeats 2–5 turns, and nobody sleeps
  vital_throw: goes last, never misses
  water_sport: halves Fire moves
  weather_ball: takes the weather's type, and is doubled
  wish: heals next turn
  yawn: puts to sleep next turn
