# Symbols and names are those of pret/pokefirered.
editions:
  firered: {title: Pokémon FireRed, sha1: 41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc}
  leafgreen: {title: Pokémon LeafGreen, sha1: 574fa542ffebb14be69902d1d36f1ec0a4afd71e}
  firered-rev1: {title: Pokémon FireRed (revision 1), sha1: dd5945db9b930750cb39d00c84da8571feebf417}
  leafgreen-rev1: {title: Pokémon LeafGreen (revision 1), sha1: 7862c67bdecbe21d1d69ce082ce34327e1c6ed5e}
saves_of: Pokémon FireRed or LeafGreen
builds_saves: true
walkthrough: firered
gyms:
  - {badge: Boulder, leader: Brock, trainer: 414}
  - {badge: Cascade, leader: Misty, trainer: 415}
  - {badge: Thunder, leader: LtSurge, trainer: 416}
  - {badge: Rainbow, leader: Erika, trainer: 417}
  - {badge: Soul, leader: Koga, trainer: 418}
  - {badge: Marsh, leader: Sabrina, trainer: 420}
  - {badge: Volcano, leader: Blaine, trainer: 419}
  - {badge: Earth, leader: Giovanni, trainer: 350}
pockets: ["", key, ball, machine, berry]
rival: Terry
ghost_bit: 15
lesson_bits: [9, 16]

addresses:
  main: $gMain
  tasks: $gTasks
  palette_fade: $gPaletteFade
  save_block_1: $gSaveBlock1Ptr
  save_block_2: $gSaveBlock2Ptr
  storage: $gPokemonStoragePtr
  party: $gPlayerParty
  foe_party: $gEnemyParty
  pockets: $gBagPockets
  battlers: $gBattleMons
  battle_type: $gBattleTypeFlags
  battle_outcome: $gBattleOutcome
  battle_results: $gBattleResults
  battle_controllers: $gBattlerControllerFuncs
  opponent: $gTrainerBattleOpponent_A
  printers: $sTextPrinters
  field_text: $gStringVar4
  battle_text: $gDisplayedStringBattle
  script: $sGlobalScriptContext
  script_status: $sGlobalScriptContextStatus
  controls_locked: $sLockFieldControls
  in_help: $sInHelpSystem
  recap: $gQuestLogState
  start_cursor: $sStartMenuCursorPos
  start_entries: $sNumStartMenuItems
  avatar: $gPlayerAvatar
  objects: $gObjectEvents
  map_header: $gMapHeader
  map_blocks: $VMap
  map_groups: $gMapGroups
  species_names: $gSpeciesNames
  species: $gSpeciesInfo
  dex_numbers: $sSpeciesToNationalPokedexNum
  experience: $gExperienceTables
  learnsets: $sTMHMLearnsets
  machine_moves: $sTMHMMoves
  move_names: $gMoveNames
  moves: $gBattleMoves
  items: $gItems
  trainers: $gTrainers
  trainer_classes: $gTrainerClassNames
  type_chart: $gTypeEffectiveness
  title_screen: $Task_TitleScreenMain
  introduction: $Task_OakSpeech_Init
  overworld: $CB2_Overworld
  naming: $CB2_NamingScreen
  white_out: $CB2_WhiteOut
  yes_no: $Task_YesNoMenu_HandleInput
  fishing: $Task_Fishing
  evolution: $Task_EvolutionScene
  hall_of_fame: $Task_Hof_TryDisplayAnotherMon
  wait_for_press: $WaitForAorBPress

save_layout: {money: 0x290, stored_items: 0x298, stored_slots: 30, objects: 0x8E0, flags: 0xEE0, flag_bytes: 0x120,
  variables: 0x1000, key: 0xF20, first_badge_flag: 0x820, champion_flag: 0x82C}

tiles:
  primary_count: 640
  attributes_offset: 0x14
  attribute_size: 4
  behaviour_mask: 0x1FF
  warps: [0x60, 0x61, 0x66, 0x67, 0x68, 0x69, 0x6A, 0x6B, 0x71]
  pushed_warps: {0x62: right, 0x63: left, 0x64: up, 0x65: down, 0x6C: right, 0x6D: left, 0x6E: right, 0x6F: left}
  movers: [0x13, 0x23, 0x27, 0x40, 0x41, 0x42, 0x43, 0x44, 0x45, 0x46, 0x47, 0x50, 0x51, 0x52, 0x53, 0x54, 0x55,
    0x56, 0x57]
  walls: {right: [0x30, 0x34, 0x36], left: [0x31, 0x35, 0x37], up: [0x32, 0x34, 0x35], down: [0x33, 0x36, 0x37]}
  slopes: [0xD0, 0xD1]

maps:  # By group, and then by number.
  - [BattleColosseum2P, TradeCenter, RecordCorner, BattleColosseum4P, UnionRoom]
  - [ViridianForest, MtMoon1F, MtMoonB1F, MtMoonB2F, SSAnneExterior, SSAnne1FCorridor, SSAnne2FCorridor,
    SSAnne3FCorridor, SSAnneB1FCorridor, SSAnneDeck, SSAnneKitchen, SSAnneCaptainsOffice, SSAnne1FRoom1,
    SSAnne1FRoom2, SSAnne1FRoom3, SSAnne1FRoom4, SSAnne1FRoom5, SSAnne1FRoom7, SSAnne2FRoom1, SSAnne2FRoom2,
    SSAnne2FRoom3, SSAnne2FRoom4, SSAnne2FRoom5, SSAnne2FRoom6, SSAnneB1FRoom1, SSAnneB1FRoom2,
    SSAnneB1FRoom3, SSAnneB1FRoom4, SSAnneB1FRoom5, SSAnne1FRoom6, UndergroundPathNorthEntrance,
    UndergroundPathNorthSouthTunnel, UndergroundPathSouthEntrance, UndergroundPathWestEntrance,
    UndergroundPathEastWestTunnel, UndergroundPathEastEntrance, DiglettsCaveNorthEntrance, DiglettsCaveB1F,
    DiglettsCaveSouthEntrance, VictoryRoad1F, VictoryRoad2F, VictoryRoad3F, RocketHideoutB1F,
    RocketHideoutB2F, RocketHideoutB3F, RocketHideoutB4F, RocketHideoutElevator, SilphCo1F, SilphCo2F,
    SilphCo3F, SilphCo4F, SilphCo5F, SilphCo6F, SilphCo7F, SilphCo8F, SilphCo9F, SilphCo10F, SilphCo11F,
    SilphCoElevator, PokemonMansion1F, PokemonMansion2F, PokemonMansion3F, PokemonMansionB1F,
    SafariZoneCenter, SafariZoneEast, SafariZoneNorth, SafariZoneWest, SafariZoneCenterRestHouse,
    SafariZoneEastRestHouse, SafariZoneNorthRestHouse, SafariZoneWestRestHouse, SafariZoneSecretHouse,
    CeruleanCave1F, CeruleanCave2F, CeruleanCaveB1F, PokemonLeagueLoreleisRoom, PokemonLeagueBrunosRoom,
    PokemonLeagueAgathasRoom, PokemonLeagueLancesRoom, PokemonLeagueChampionsRoom, PokemonLeagueHallOfFame,
    RockTunnel1F, RockTunnelB1F, SeafoamIslands1F, SeafoamIslandsB1F, SeafoamIslandsB2F, SeafoamIslandsB3F,
    SeafoamIslandsB4F, PokemonTower1F, PokemonTower2F, PokemonTower3F, PokemonTower4F, PokemonTower5F,
    PokemonTower6F, PokemonTower7F, PowerPlant, MtEmberRubyPathB4F, MtEmberExterior, MtEmberSummitPath1F,
    MtEmberSummitPath2F, MtEmberSummitPath3F, MtEmberSummit, MtEmberRubyPathB5F, MtEmberRubyPath1F,
    MtEmberRubyPathB1F, MtEmberRubyPathB2F, MtEmberRubyPathB3F, MtEmberRubyPathB1FStairs,
    MtEmberRubyPathB2FStairs, ThreeIslandBerryForest, FourIslandIcefallCaveEntrance, FourIslandIcefallCave1F,
    FourIslandIcefallCaveB1F, FourIslandIcefallCaveBack, FiveIslandRocketWarehouse, SixIslandDottedHole1F,
    SixIslandDottedHoleB1F, SixIslandDottedHoleB2F, SixIslandDottedHoleB3F, SixIslandDottedHoleB4F,
    SixIslandDottedHoleSapphireRoom, SixIslandPatternBush, SixIslandAlteringCave]
  - [NavelRockExterior, TrainerTower1F, TrainerTower2F, TrainerTower3F, TrainerTower4F, TrainerTower5F,
    TrainerTower6F, TrainerTower7F, TrainerTower8F, TrainerTowerRoof, TrainerTowerLobby, TrainerTowerElevator,
    FiveIslandLostCaveEntrance, FiveIslandLostCaveRoom1, FiveIslandLostCaveRoom2, FiveIslandLostCaveRoom3,
    FiveIslandLostCaveRoom4, FiveIslandLostCaveRoom5, FiveIslandLostCaveRoom6, FiveIslandLostCaveRoom7,
    FiveIslandLostCaveRoom8, FiveIslandLostCaveRoom9, FiveIslandLostCaveRoom10, FiveIslandLostCaveRoom11,
    FiveIslandLostCaveRoom12, FiveIslandLostCaveRoom13, FiveIslandLostCaveRoom14,
    SevenIslandTanobyRuinsMoneanChamber, SevenIslandTanobyRuinsLiptooChamber,
    SevenIslandTanobyRuinsWeepthChamber, SevenIslandTanobyRuinsDilfordChamber,
    SevenIslandTanobyRuinsScufibChamber, SevenIslandTanobyRuinsRixyChamber,
    SevenIslandTanobyRuinsViapoisChamber, ThreeIslandDunsparceTunnel, SevenIslandSevaultCanyonTanobyKey,
    NavelRock1F, NavelRockSummit, NavelRockBase, NavelRockSummitPath2F, NavelRockSummitPath3F,
    NavelRockSummitPath4F, NavelRockSummitPath5F, NavelRockBasePathB1F, NavelRockBasePathB2F,
    NavelRockBasePathB3F, NavelRockBasePathB4F, NavelRockBasePathB5F, NavelRockBasePathB6F,
    NavelRockBasePathB7F, NavelRockBasePathB8F, NavelRockBasePathB9F, NavelRockBasePathB10F,
    NavelRockBasePathB11F, NavelRockB1F, NavelRockFork, BirthIslandExterior, OneIslandKindleRoadEmberSpa,
    BirthIslandHarbor, NavelRockHarbor]
  - [PalletTown, ViridianCity, PewterCity, CeruleanCity, LavenderTown, VermilionCity, CeladonCity,
    FuchsiaCity, CinnabarIsland, IndigoPlateauExterior, SaffronCity, SaffronCityConnection, OneIsland,
    TwoIsland, ThreeIsland, FourIsland, FiveIsland, SevenIsland, SixIsland, Route1, Route2, Route3, Route4,
    Route5, Route6, Route7, Route8, Route9, Route10, Route11, Route12, Route13, Route14, Route15, Route16,
    Route17, Route18, Route19, Route20, Route21North, Route21South, Route22, Route23, Route24, Route25,
    OneIslandKindleRoad, OneIslandTreasureBeach, TwoIslandCapeBrink, ThreeIslandBondBridge, ThreeIslandPort,
    PrototypeSeviiIsle6, PrototypeSeviiIsle7, PrototypeSeviiIsle8, PrototypeSeviiIsle9,
    FiveIslandResortGorgeous, FiveIslandWaterLabyrinth, FiveIslandMeadow, FiveIslandMemorialPillar,
    SixIslandOutcastIsland, SixIslandGreenPath, SixIslandWaterPath, SixIslandRuinValley,
    SevenIslandTrainerTower, SevenIslandSevaultCanyonEntrance, SevenIslandSevaultCanyon,
    SevenIslandTanobyRuins]
  - [PalletTownPlayersHouse1F, PalletTownPlayersHouse2F, PalletTownRivalsHouse, PalletTownProfessorOaksLab]
  - [ViridianCityHouse, ViridianCityGym, ViridianCitySchool, ViridianCityMart, ViridianCityPokemonCenter1F,
    ViridianCityPokemonCenter2F]
  - [PewterCityMuseum1F, PewterCityMuseum2F, PewterCityGym, PewterCityMart, PewterCityHouse1,
    PewterCityPokemonCenter1F, PewterCityPokemonCenter2F, PewterCityHouse2]
  - [CeruleanCityHouse1, CeruleanCityHouse2, CeruleanCityHouse3, CeruleanCityPokemonCenter1F,
    CeruleanCityPokemonCenter2F, CeruleanCityGym, CeruleanCityBikeShop, CeruleanCityMart, CeruleanCityHouse4,
    CeruleanCityHouse5]
  - [LavenderTownPokemonCenter1F, LavenderTownPokemonCenter2F, LavenderTownVolunteerPokemonHouse,
    LavenderTownHouse1, LavenderTownHouse2, LavenderTownMart]
  - [VermilionCityHouse1, VermilionCityPokemonCenter1F, VermilionCityPokemonCenter2F,
    VermilionCityPokemonFanClub, VermilionCityHouse2, VermilionCityMart, VermilionCityGym,
    VermilionCityHouse3]
  - [CeladonCityDepartmentStore1F, CeladonCityDepartmentStore2F, CeladonCityDepartmentStore3F,
    CeladonCityDepartmentStore4F, CeladonCityDepartmentStore5F, CeladonCityDepartmentStoreRoof,
    CeladonCityDepartmentStoreElevator, CeladonCityCondominiums1F, CeladonCityCondominiums2F,
    CeladonCityCondominiums3F, CeladonCityCondominiumsRoof, CeladonCityCondominiumsRoofRoom,
    CeladonCityPokemonCenter1F, CeladonCityPokemonCenter2F, CeladonCityGameCorner,
    CeladonCityGameCornerPrizeRoom, CeladonCityGym, CeladonCityRestaurant, CeladonCityHouse1,
    CeladonCityHotel]
  - [FuchsiaCitySafariZoneEntrance, FuchsiaCityMart, FuchsiaCitySafariZoneOffice, FuchsiaCityGym,
    FuchsiaCityHouse1, FuchsiaCityPokemonCenter1F, FuchsiaCityPokemonCenter2F, FuchsiaCityWardensHouse,
    FuchsiaCityHouse2, FuchsiaCityHouse3]
  - [CinnabarIslandGym, CinnabarIslandPokemonLabEntrance, CinnabarIslandPokemonLabLounge,
    CinnabarIslandPokemonLabResearchRoom, CinnabarIslandPokemonLabExperimentRoom,
    CinnabarIslandPokemonCenter1F, CinnabarIslandPokemonCenter2F, CinnabarIslandMart]
  - [IndigoPlateauPokemonCenter1F, IndigoPlateauPokemonCenter2F]
  - [SaffronCityCopycatsHouse1F, SaffronCityCopycatsHouse2F, SaffronCityDojo, SaffronCityGym,
    SaffronCityHouse, SaffronCityMart, SaffronCityPokemonCenter1F, SaffronCityPokemonCenter2F,
    SaffronCityMrPsychicsHouse, SaffronCityPokemonTrainerFanClub]
  - [Route2ViridianForestSouthEntrance, Route2House, Route2EastBuilding, Route2ViridianForestNorthEntrance]
  - [Route4PokemonCenter1F, Route4PokemonCenter2F]
  - [Route5PokemonDayCare, Route5SouthEntrance]
  - [Route6NorthEntrance, Route6UnusedHouse]
  - [Route7EastEntrance]
  - [Route8WestEntrance]
  - [Route10PokemonCenter1F, Route10PokemonCenter2F]
  - [Route11EastEntrance1F, Route11EastEntrance2F]
  - [Route12NorthEntrance1F, Route12NorthEntrance2F, Route12FishingHouse]
  - [Route15WestEntrance1F, Route15WestEntrance2F]
  - [Route16House, Route16NorthEntrance1F, Route16NorthEntrance2F]
  - [Route18EastEntrance1F, Route18EastEntrance2F]
  - [Route19UnusedHouse]
  - [Route22NorthEntrance]
  - [Route23UnusedHouse]
  - [Route25SeaCottage]
  - [SevenIslandHouseRoom1, SevenIslandHouseRoom2, SevenIslandMart, SevenIslandPokemonCenter1F,
    SevenIslandPokemonCenter2F, SevenIslandUnusedHouse, SevenIslandHarbor]
  - [OneIslandPokemonCenter1F, OneIslandPokemonCenter2F, OneIslandHouse1, OneIslandHouse2, OneIslandHarbor]
  - [TwoIslandJoyfulGameCorner, TwoIslandHouse, TwoIslandPokemonCenter1F, TwoIslandPokemonCenter2F,
    TwoIslandHarbor]
  - [ThreeIslandHouse1, ThreeIslandPokemonCenter1F, ThreeIslandPokemonCenter2F, ThreeIslandMart,
    ThreeIslandHouse2, ThreeIslandHouse3, ThreeIslandHouse4, ThreeIslandHouse5]
  - [FourIslandPokemonDayCare, FourIslandPokemonCenter1F, FourIslandPokemonCenter2F, FourIslandHouse1,
    FourIslandLoreleisHouse, FourIslandHarbor, FourIslandHouse2, FourIslandMart]
  - [FiveIslandPokemonCenter1F, FiveIslandPokemonCenter2F, FiveIslandHarbor, FiveIslandHouse1,
    FiveIslandHouse2]
  - [SixIslandPokemonCenter1F, SixIslandPokemonCenter2F, SixIslandHarbor, SixIslandHouse, SixIslandMart]
  - [ThreeIslandHarbor]
  - [FiveIslandResortGorgeousHouse]
  - [TwoIslandCapeBrinkHouse]
  - [SixIslandWaterPathHouse1, SixIslandWaterPathHouse2]
  - [SevenIslandSevaultCanyonHouse]
