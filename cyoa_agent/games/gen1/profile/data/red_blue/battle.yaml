# Battles, and the prompts that follow from them: learning a move and evolving.
hooks:
  menu.battle:
    - 0x3CF56  # DisplayBattleMenu.leftColumn_WaitForInput
    - 0x3CF95  # DisplayBattleMenu.rightColumn_WaitForInput
  menu.moves: 0x3D32E  # SelectMenuItem.select
  menu.switch_stats: 0x3D119  # PartyMenuOrRockOrRun.partyMonWasSelected
  menu.forget: 0x6F79  # TryingToLearn
  topic.mimic: 0x3D30D  # SelectMenuItem
  topic.use_next: 0x3C7AD  # DoUseNextMonDialogue.displayYesNoBox
  topic.replace:
    - 0x3C7D8  # ChooseNextMon
    - 0x3C7E2  # ChooseNextMon.goBackToPartyMenu
  topic.shift: 0x3C9DA  # EnemySendOutFirstMon
  topic.learn: 0x6F07  # TryingToLearn
  topic.abandon: 0x6EDA  # AbandonLearning
  wait.evolving: 0x7BE60  # EvolveMon.animLoop-3
  text.append: 0x3AE1F  # Evolution_PartyMonLoop.doEvolution
  text.aside: 0x339F  # PrintEndBattleText+30
  mark.battle_start: 0x3C11E  # StartBattle
  mark.battle_end: 0x137AA  # EndOfBattle
  mark.caught: 0x3D0B7  # UseBagItem.returnAfterCapturingMon
  mark.foe_move: 0x3E72B  # EnemyCanExecuteMove

ram:
  battle_type: 0xD05A  # wBattleType
  set_opponent: 0xD059  # wCurOpponent
  battle_active: 0xCC2F  # wPlayerMonNumber
  own_fighter: 0xD014  # wBattleMon
  own_stages: 0xCD1A  # wPlayerMonStatMods
  own_conditions: 0xD062  # wPlayerBattleStatus1
  own_disabled: 0xD06D  # wPlayerDisabledMove
  foe_fighter: 0xCFE5  # wEnemyMon
  foe_stages: 0xCD2E  # wEnemyMonStatMods
  foe_conditions: 0xD067  # wEnemyBattleStatus1
  foe_species: 0xCFD8  # wEnemyMonSpecies2
  foe_catch_rate: 0xD007  # wEnemyMonActualCatchRate
  foe_move: 0xCFCC  # wEnemyMoveNum
  foe_party: 0xD89C  # wEnemyPartyCount
  foe_party_data: 0xD8A4  # wEnemyMons
  foe_class: 0xD031  # wTrainerClass
  foe_eating: 0xCCE9  # wSafariBaitFactor
  foe_angry: 0xCCE8  # wSafariEscapeFactor
  run_attempts: 0xD120  # wNumRunAttempts
  learner: 0xCF92  # wWhichPokemon
  move_to_learn: 0xD0E0  # wMoveNum
  evolving_into: 0xCEEA  # wEvoNewSpecies
  evolution_forced: 0xCCD4  # wForceEvolution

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
  98: {priority: 1}  # QUICK_ATTACK
  101: {fixed: level}  # NIGHT_SHADE

bosses: [Brock, Misty, LtSurge, Erika, Koga, Sabrina, Blaine, Giovanni, Lorelei, Bruno, Agatha, Lance, Rival]
legendary: [144, 145, 146, 150, 151]
# Where the ROM holds the species and the level.
one_time:
  SeafoamIslandsB4F: [0x468E8, 0x468E9]  # SeafoamIslandsB4F_Object
  PowerPlant: [0x1E415, 0x1E416]  # PowerPlant_Object
  VictoryRoad2F: [0x51963, 0x51964]  # VictoryRoad2F_Object
  CeruleanCaveB1F: [0x45F44, 0x45F45]  # CeruleanCaveB1F_Object
  Route12: [0x59630, 0x59635]  # Route12DefaultScript
  Route16: [0x59970, 0x59975]  # Route16DefaultScript
uncatchable: {PokemonTower6F: 0xD6F4}  # ItemUseBall
# On these maps a wild Pokémon is a ghost, unless the item is in the bag.
ghosts:
  item: SilphScope
  maps: [
    PokemonTower1F, PokemonTower2F, PokemonTower3F, PokemonTower4F, PokemonTower5F, PokemonTower6F,
    PokemonTower7F]
