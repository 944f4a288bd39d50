# Marts, the bag, field moves, wild Pokémon and the PCs.
hooks:
  menu.mart: 0x74EA  # DoBuySellQuitMenu
  menu.pc: 0x17E48  # PCMainMenu
  menu.pc_items: 0x790C  # PlayerPCMenu
  menu.pc_boxes: 0x214E8  # BillsPCMenu
  menu.pc_member: 0x2174B  # DisplayDepositWithdrawMenu
  menu.pc_box: 0x7393F  # DisplayChangeBoxMenu

ram:
  darkness: 0xD35D  # wMapPalOffset
  home_map: 0xD719  # wLastBlackoutMap
  repel_steps: 0xD0DB  # wRepelRemainingSteps

rom:
  rope_tilesets: 0xDFFD  # EscapeRopeTilesets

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
