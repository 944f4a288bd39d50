# What the game's code, and not its tables, says about moving through Kanto.
outdoor_tilesets: [0, 23]
gate_tilesets: [9, 12]
ledge_tilesets: [0]
water_tiles: [0x14, 0x32, 0x48]
dock: {tileset: 14, land: 0x32}
tree_tiles: {0: 0x3D, 7: 0x50}
# Here a warp that is not stepped on is left towards a carpet tile; elsewhere, towards the map's edge.
carpet_tilesets: [0, 13, 14, 23]
carpet_maps: [RocketHideoutB1F, RocketHideoutB2F, RocketHideoutB4F, RockTunnel1F]
edge_maps: [SSAnne3F]
own_carpets: {SSAnneBow: [0x15]}

bike_maps: [Route23, IndigoPlateau]
slopes: [Route17]
towns: 11

# The badge that each move needs outside battle.
field_moves: {Cut: Cascade, Fly: Thunder, Surf: Soul, Strength: Rainbow, Flash: Boulder, Dig: ~, Teleport: ~, Softboiled: ~}

locked_doors:
  key: CardKey
  tiles:
    SilphCo2F: &card_doors [0x18, 0x24]
    SilphCo3F: *card_doors
    SilphCo4F: *card_doors
    SilphCo5F: *card_doors
    SilphCo6F: *card_doors
    SilphCo7F: *card_doors
    SilphCo8F: *card_doors
    SilphCo9F: *card_doors
    SilphCo10F: *card_doors
    SilphCo11F: [0x18, 0x24, 0x5E]

spinners:
  RocketHideoutB2F: $RocketHideout2ArrowTilePlayerMovement
  RocketHideoutB3F: $RocketHideout3ArrowTilePlayerMovement
  ViridianGym: $ViridianGymArrowTilePlayerMovement

elevators:
  CeladonMartElevator:
    floors: $CeladonMartElevatorFloors
  SilphCoElevator:
    floors: $SilphCoElevatorFloors
  RocketHideoutElevator:
    floors: $RocketHideoutElevatorFloors
    key: LiftKey

# [x, y, the map below, the x and y there]
holes:
  SeafoamIslands1F: [[17, 6, SeafoamIslandsB1F, 18, 7], [24, 6, SeafoamIslandsB1F, 23, 7]]
  SeafoamIslandsB1F: [[18, 6, SeafoamIslandsB2F, 19, 7], [23, 6, SeafoamIslandsB2F, 22, 7]]
  SeafoamIslandsB2F: [[19, 6, SeafoamIslandsB3F, 18, 7], [22, 6, SeafoamIslandsB3F, 19, 7]]
  SeafoamIslandsB3F: [[3, 16, SeafoamIslandsB4F, 4, 14], [6, 16, SeafoamIslandsB4F, 5, 14]]
  VictoryRoad3F: [[23, 15, VictoryRoad2F, 22, 16]]
  PokemonMansion3F:
    - [16, 14, PokemonMansion1F, 16, 14]
    - [17, 14, PokemonMansion1F, 16, 14]
    - [19, 14, PokemonMansion2F, 18, 14]

# Visible scenery that the game lists among its hidden objects, by the routine that each one runs.
# Hidden items and coins run routines that are not named here, so they never reach a menu.
hidden_objects:
  PC:
    - $OpenPokemonCenterPC
  HomePC:
    - $OpenRedsPC
  Computer:
    - $BillsHousePC
  Statue:
    - $GymStatues
  Bin:
    - $GymTrashScript
  Quiz:
    - $PrintCinnabarQuiz
  Slots:
    - $StartSlotMachine
  MewtwoStatue:
    - $Mansion1Script_Switches
    - $Mansion2Script_Switches
    - $Mansion3Script_Switches
    - $Mansion4Script_Switches
  Notes:
    - $PrintNotebookText
    - $PrintBlackboardLinkCableText
  Bench:
    - $PrintBenchGuyText

# Maps whose hidden objects are a Pokémon Center's, left over in the ROM with nothing there to see.
no_hidden_objects: [SafariZoneWestRestHouse, SafariZoneEastRestHouse, SafariZoneNorthRestHouse]

# The appearance of each sign that looks like something else.
sign_names:
  GameCorner: [Poster]
  CeladonMartRoof: [VendingMachine, VendingMachine, VendingMachine]
  GameCornerPrizeRoom: [PrizeCounter, PrizeCounter, PrizeCounter]

# Objects that respond only when the player faces one of these ways.
used_facing:
  PC: [up]
  HomePC: [up]
  Computer: [up]
  Statue: [up]
  MewtwoStatue: [up]
  Quiz: [up]
  Slots: [left, right]
  Bench: [left]

rom:
  fly_landings: $FlyWarpDataPtr
