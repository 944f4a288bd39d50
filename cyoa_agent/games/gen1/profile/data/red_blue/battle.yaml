# Battles, and the prompts that follow from them: learning a move and evolving.
hooks:
  menu.battle:
    - $DisplayBattleMenu.leftColumn_WaitForInput
    - $DisplayBattleMenu.rightColumn_WaitForInput
  menu.moves: $SelectMenuItem.select
  menu.switch_stats: $PartyMenuOrRockOrRun.partyMonWasSelected
  menu.forget: $TryingToLearn.loop+64
  topic.mimic: $SelectMenuItem+15
  topic.use_next: $DoUseNextMonDialogue.displayYesNoBox
  topic.replace:
    - $ChooseNextMon
    - $ChooseNextMon.goBackToPartyMenu
  topic.shift: $EnemySendOutFirstMon.next3+82
  topic.learn: $TryingToLearn
  topic.abandon: $AbandonLearning
  wait.evolving: $EvolveMon.animLoop-3
  text.append: $Evolution_PartyMonLoop.doEvolution+105
  text.aside: $PrintEndBattleText+30
  mark.battle_start: $StartBattle
  mark.battle_end: $EndOfBattle
  mark.caught: $UseBagItem.returnAfterCapturingMon
  mark.foe_move: $EnemyCanExecuteMove

ram:
  battle_type: $wBattleType
  set_opponent: $wCurOpponent
  battle_active: $wPlayerMonNumber
  own_fighter: $wBattleMon
  own_stages: $wPlayerMonStatMods
  own_conditions: $wPlayerBattleStatus1
  own_disabled: $wPlayerDisabledMove
  foe_disabled: $wEnemyDisabledMoveNumber
  foe_fighter: $wEnemyMon
  foe_stages: $wEnemyMonStatMods
  foe_conditions: $wEnemyBattleStatus1
  foe_species: $wEnemyMonSpecies2
  foe_catch_rate: $wEnemyMonActualCatchRate
  foe_move: $wEnemyMoveNum
  foe_party: $wEnemyPartyCount
  foe_party_data: $wEnemyMons
  foe_class: $wTrainerClass
  foe_eating: $wSafariBaitFactor
  foe_angry: $wSafariEscapeFactor
  run_attempts: $wNumRunAttempts
  learner: $wWhichPokemon
  move_to_learn: $wMoveNum
  evolving_into: $wEvoNewSpecies
  evolution_forced: $wForceEvolution

sizes:
  battle_right_column: 13

battle_types: {1: tutorial, 2: safari}
# The volatile status in each bit of the three status bytes, from the lowest.
battle_conditions: [
  biding, ~, ~, ~, charging, trapping, out_of_reach, confused,
  sure_aim, mist, focused, ~, substitute, recharging, ~, seeded,
  badly_poisoned, light_screen, reflect, transformed]
badge_boosts: {Boulder: attack, Thunder: defense, Soul: speed, Volcano: special}
# A trainer's Pokémon all have these DVs. A wild one's are anything from 0 to 15.
trainer_dvs: {hp: 8, attack: 9, defense: 8, speed: 8, special: 8}

# Behaviour that the game ties to a move's id rather than to its effect.
move_rules:
  49: {fixed: 20}  # SONICBOOM
  68: {fixed: counter, priority: -1}  # COUNTER
  69: {fixed: level}  # SEISMIC_TOSS
  82: {fixed: 40}  # DRAGON_RAGE
  91: {dodges: true}  # DIG
  98: {priority: 1}  # QUICK_ATTACK
  101: {fixed: level}  # NIGHT_SHADE

bosses: [Brock, Misty, LtSurge, Erika, Koga, Sabrina, Blaine, Giovanni, Lorelei, Bruno, Agatha, Lance, Rival]
legendary: [144, 145, 146, 150, 151]
# Where the ROM holds the species and the level.
one_time:
  SeafoamIslandsB4F: [$SeafoamIslandsB4F_Object+44, $SeafoamIslandsB4F_Object+45]
  PowerPlant: [$PowerPlant_Object+86, $PowerPlant_Object+87]
  VictoryRoad2F: [$VictoryRoad2F_Object+78, $VictoryRoad2F_Object+79]
  CeruleanCaveB1F: [$CeruleanCaveB1F_Object+14, $CeruleanCaveB1F_Object+15]
  Route12: [$Route12DefaultScript+23, $Route12DefaultScript+28]
  Route16: [$Route16DefaultScript+23, $Route16DefaultScript+28]
uncatchable: {PokemonTower6F: $ItemUseBall.notOldManBattle+11}
# On these maps a wild Pokémon is a ghost, unless the item is in the bag.
ghosts:
  item: SilphScope
  maps: [
    PokemonTower1F, PokemonTower2F, PokemonTower3F, PokemonTower4F, PokemonTower5F, PokemonTower6F,
    PokemonTower7F]
