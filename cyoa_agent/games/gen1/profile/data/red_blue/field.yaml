# Marts, the bag, field moves, wild Pokémon and the PCs.
hooks:
  menu.mart: $DoBuySellQuitMenu
  menu.pc: $PCMainMenu
  menu.pc_items: $PlayerPCMenu
  menu.pc_boxes: $BillsPCMenu
  menu.pc_member: $DisplayDepositWithdrawMenu
  menu.pc_box: $DisplayChangeBoxMenu

ram:
  darkness: $wMapPalOffset
  home_map: $wLastBlackoutMap
  repel_steps: $wRepelRemainingSteps

rom:
  rope_tilesets: $EscapeRopeTilesets

sizes:
  stored_items: 50

no_rope_maps: [AgathasRoom]
# What the flute wakes.
sleeper: Snorlax
# From worst to best.
rods: [OldRod, GoodRod, SuperRod]
# Without one of these the player may be unable to leave a place.
needed_moves: [Cut, Surf, Strength]
# What each kind of PC keeps.
computers: {PC: [pokemon, items, rating], HomePC: [items]}
