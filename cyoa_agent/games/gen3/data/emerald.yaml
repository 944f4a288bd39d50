# Symbols and names are those of pret/pokeemerald.
editions:
  emerald: {title: Pokémon Emerald, sha1: f3ae088181bf583e55daf962a92bb46f4f1d07b7}
saves_of: Pokémon Emerald
gyms:
  - {badge: Stone, leader: Roxanne, trainer: 265}
  - {badge: Knuckle, leader: Brawly, trainer: 266}
  - {badge: Dynamo, leader: Wattson, trainer: 267}
  - {badge: Heat, leader: Flannery, trainer: 268}
  - {badge: Balance, leader: Norman, trainer: 269}
  - {badge: Feather, leader: Winona, trainer: 270}
  - {badge: Mind, leader: TateAndLiza, trainer: 271}
  - {badge: Rain, leader: Juan, trainer: 272}
pockets: ["", ball, machine, berry, key]
lesson_bits: [9]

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
  printers: $gTextPrinters
  field_text: $gStringVar4
  battle_text: $gDisplayedStringBattle
  script: $sScriptContext1
  script_status: $sScriptContext1Status
  controls_locked: $sScriptContext2Enabled
  start_cursor: $sStartMenuCursorPos
  start_entries: $sNumStartMenuActions
  avatar: $gPlayerAvatar
  objects: $gObjectEvents
  map_header: $gMapHeader
  map_blocks: $gBackupMapLayout
  map_groups: $gMapGroups
  species_names: $gSpeciesNames
  species: $gBaseStats
  dex_numbers: $gSpeciesToNationalPokedexNum
  experience: $gExperienceTables
  learnsets: $gTMHMLearnsets
  machine_moves: $sTMHMMoves
  move_names: $gMoveNames
  moves: $gBattleMoves
  items: $gItems
  trainers: $gTrainers
  trainer_classes: $gTrainerClassNames
  type_chart: $gTypeEffectiveness
  title_screen: $Task_TitleScreenPhase3
  introduction: $Task_NewGameBirchSpeech_Init
  overworld: $CB2_Overworld
  naming: $CB2_NamingScreen
  white_out: $CB2_WhiteOut
  yes_no: $Task_HandleYesNoInput
  fishing: $Task_Fishing
  evolution: $Task_EvolutionScene
  wait_for_press: $WaitForAorBPress

save_layout: {money: 0x490, stored_items: 0x498, stored_slots: 50, objects: 0xC70, flags: 0x1270, flag_bytes: 0x12C,
  variables: 0x139C, key: 0xAC, first_badge_flag: 0x867, champion_flag: 0x864}

tiles:
  primary_count: 512
  attributes_offset: 0x10
  attribute_size: 2
  behaviour_mask: 0xFF
  warps: [0x0D, 0x0E, 0x0F, 0x29, 0x60, 0x61, 0x66, 0x67, 0x68, 0x69, 0x6A, 0x6B, 0x6C, 0x6E, 0x70]
  pushed_warps: {0x62: right, 0x63: left, 0x64: up, 0x65: down, 0x6D: down, 0x1B: up, 0x1C: down}
  movers: [0x0F, 0x13, 0x20, 0x27, 0x40, 0x41, 0x42, 0x43, 0x44, 0x45, 0x46, 0x47, 0x48, 0x50, 0x51, 0x52, 0x53,
    0x66, 0xD0, 0xD2]
  walls: {right: [0x30, 0x34, 0x36, 0xC1], left: [0x31, 0x35, 0x37, 0xC1], up: [0x32, 0x34, 0x35, 0xC0],
    down: [0x33, 0x36, 0x37, 0xC0]}
  muddy: [0xD0]
  bike_only: [0xD1, 0xD3, 0xD4, 0xD5, 0xD6]

maps:  # By group, and then by number.
  - [PetalburgCity, SlateportCity, MauvilleCity, RustboroCity, FortreeCity, LilycoveCity, MossdeepCity,
    SootopolisCity, EverGrandeCity, LittlerootTown, OldaleTown, DewfordTown, LavaridgeTown, FallarborTown,
    VerdanturfTown, PacifidlogTown, Route101, Route102, Route103, Route104, Route105, Route106, Route107,
    Route108, Route109, Route110, Route111, Route112, Route113, Route114, Route115, Route116, Route117,
    Route118, Route119, Route120, Route121, Route122, Route123, Route124, Route125, Route126, Route127,
    Route128, Route129, Route130, Route131, Route132, Route133, Route134, UnderwaterRoute124,
    UnderwaterRoute126, UnderwaterRoute127, UnderwaterRoute128, UnderwaterRoute129, UnderwaterRoute105,
    UnderwaterRoute125]
  - [LittlerootTownBrendansHouse1F, LittlerootTownBrendansHouse2F, LittlerootTownMaysHouse1F,
    LittlerootTownMaysHouse2F, LittlerootTownProfessorBirchsLab]
  - [OldaleTownHouse1, OldaleTownHouse2, OldaleTownPokemonCenter1F, OldaleTownPokemonCenter2F, OldaleTownMart]
  - [DewfordTownHouse1, DewfordTownPokemonCenter1F, DewfordTownPokemonCenter2F, DewfordTownGym,
    DewfordTownHall, DewfordTownHouse2]
  - [LavaridgeTownHerbShop, LavaridgeTownGym1F, LavaridgeTownGymB1F, LavaridgeTownHouse, LavaridgeTownMart,
    LavaridgeTownPokemonCenter1F, LavaridgeTownPokemonCenter2F]
  - [FallarborTownMart, FallarborTownBattleTentLobby, FallarborTownBattleTentCorridor,
    FallarborTownBattleTentBattleRoom, FallarborTownPokemonCenter1F, FallarborTownPokemonCenter2F,
    FallarborTownCozmosHouse, FallarborTownMoveRelearnersHouse]
  - [VerdanturfTownBattleTentLobby, VerdanturfTownBattleTentCorridor, VerdanturfTownBattleTentBattleRoom,
    VerdanturfTownMart, VerdanturfTownPokemonCenter1F, VerdanturfTownPokemonCenter2F,
    VerdanturfTownWandasHouse, VerdanturfTownFriendshipRatersHouse, VerdanturfTownHouse]
  - [PacifidlogTownPokemonCenter1F, PacifidlogTownPokemonCenter2F, PacifidlogTownHouse1, PacifidlogTownHouse2,
    PacifidlogTownHouse3, PacifidlogTownHouse4, PacifidlogTownHouse5]
  - [PetalburgCityWallysHouse, PetalburgCityGym, PetalburgCityHouse1, PetalburgCityHouse2,
    PetalburgCityPokemonCenter1F, PetalburgCityPokemonCenter2F, PetalburgCityMart]
  - [SlateportCitySternsShipyard1F, SlateportCitySternsShipyard2F, SlateportCityBattleTentLobby,
    SlateportCityBattleTentCorridor, SlateportCityBattleTentBattleRoom, SlateportCityNameRatersHouse,
    SlateportCityPokemonFanClub, SlateportCityOceanicMuseum1F, SlateportCityOceanicMuseum2F,
    SlateportCityHarbor, SlateportCityHouse, SlateportCityPokemonCenter1F, SlateportCityPokemonCenter2F,
    SlateportCityMart]
  - [MauvilleCityGym, MauvilleCityBikeShop, MauvilleCityHouse1, MauvilleCityGameCorner, MauvilleCityHouse2,
    MauvilleCityPokemonCenter1F, MauvilleCityPokemonCenter2F, MauvilleCityMart]
  - [RustboroCityDevonCorp1F, RustboroCityDevonCorp2F, RustboroCityDevonCorp3F, RustboroCityGym,
    RustboroCityPokemonSchool, RustboroCityPokemonCenter1F, RustboroCityPokemonCenter2F, RustboroCityMart,
    RustboroCityFlat11F, RustboroCityFlat12F, RustboroCityHouse1, RustboroCityCuttersHouse,
    RustboroCityHouse2, RustboroCityFlat21F, RustboroCityFlat22F, RustboroCityFlat23F, RustboroCityHouse3]
  - [FortreeCityHouse1, FortreeCityGym, FortreeCityPokemonCenter1F, FortreeCityPokemonCenter2F,
    FortreeCityMart, FortreeCityHouse2, FortreeCityHouse3, FortreeCityHouse4, FortreeCityHouse5,
    FortreeCityDecorationShop]
  - [LilycoveCityCoveLilyMotel1F, LilycoveCityCoveLilyMotel2F, LilycoveCityLilycoveMuseum1F,
    LilycoveCityLilycoveMuseum2F, LilycoveCityContestLobby, LilycoveCityContestHall,
    LilycoveCityPokemonCenter1F, LilycoveCityPokemonCenter2F, LilycoveCityUnusedMart,
    LilycoveCityPokemonTrainerFanClub, LilycoveCityHarbor, LilycoveCityMoveDeletersHouse, LilycoveCityHouse1,
    LilycoveCityHouse2, LilycoveCityHouse3, LilycoveCityHouse4, LilycoveCityDepartmentStore1F,
    LilycoveCityDepartmentStore2F, LilycoveCityDepartmentStore3F, LilycoveCityDepartmentStore4F,
    LilycoveCityDepartmentStore5F, LilycoveCityDepartmentStoreRooftop, LilycoveCityDepartmentStoreElevator]
  - [MossdeepCityGym, MossdeepCityHouse1, MossdeepCityHouse2, MossdeepCityPokemonCenter1F,
    MossdeepCityPokemonCenter2F, MossdeepCityMart, MossdeepCityHouse3, MossdeepCityStevensHouse,
    MossdeepCityHouse4, MossdeepCitySpaceCenter1F, MossdeepCitySpaceCenter2F, MossdeepCityGameCorner1F,
    MossdeepCityGameCornerB1F]
  - [SootopolisCityGym1F, SootopolisCityGymB1F, SootopolisCityPokemonCenter1F, SootopolisCityPokemonCenter2F,
    SootopolisCityMart, SootopolisCityHouse1, SootopolisCityHouse2, SootopolisCityHouse3,
    SootopolisCityHouse4, SootopolisCityHouse5, SootopolisCityHouse6, SootopolisCityHouse7,
    SootopolisCityLotadAndSeedotHouse, SootopolisCityMysteryEventsHouse1F,
    SootopolisCityMysteryEventsHouseB1F]
  - [EverGrandeCitySidneysRoom, EverGrandeCityPhoebesRoom, EverGrandeCityGlaciasRoom,
    EverGrandeCityDrakesRoom, EverGrandeCityChampionsRoom, EverGrandeCityHall1, EverGrandeCityHall2,
    EverGrandeCityHall3, EverGrandeCityHall4, EverGrandeCityHall5, EverGrandeCityPokemonLeague1F,
    EverGrandeCityHallOfFame, EverGrandeCityPokemonCenter1F, EverGrandeCityPokemonCenter2F,
    EverGrandeCityPokemonLeague2F]
  - [Route104MrBrineysHouse, Route104PrettyPetalFlowerShop]
  - [Route111WinstrateFamilysHouse, Route111OldLadysRestStop]
  - [Route112CableCarStation, MtChimneyCableCarStation]
  - [Route114FossilManiacsHouse, Route114FossilManiacsTunnel, Route114LanettesHouse]
  - [Route116TunnelersRestHouse]
  - [Route117PokemonDayCare]
  - [Route121SafariZoneEntrance]
  - [MeteorFalls1F1R, MeteorFalls1F2R, MeteorFallsB1F1R, MeteorFallsB1F2R, RusturfTunnel,
    UnderwaterSootopolisCity, DesertRuins, GraniteCave1F, GraniteCaveB1F, GraniteCaveB2F,
    GraniteCaveStevensRoom, PetalburgWoods, MtChimney, JaggedPass, FieryPath, MtPyre1F, MtPyre2F, MtPyre3F,
    MtPyre4F, MtPyre5F, MtPyre6F, MtPyreExterior, MtPyreSummit, AquaHideout1F, AquaHideoutB1F, AquaHideoutB2F,
    UnderwaterSeafloorCavern, SeafloorCavernEntrance, SeafloorCavernRoom1, SeafloorCavernRoom2,
    SeafloorCavernRoom3, SeafloorCavernRoom4, SeafloorCavernRoom5, SeafloorCavernRoom6, SeafloorCavernRoom7,
    SeafloorCavernRoom8, SeafloorCavernRoom9, CaveOfOriginEntrance, CaveOfOrigin1F,
    CaveOfOriginUnusedRubySapphireMap1, CaveOfOriginUnusedRubySapphireMap2,
    CaveOfOriginUnusedRubySapphireMap3, CaveOfOriginB1F, VictoryRoad1F, VictoryRoadB1F, VictoryRoadB2F,
    ShoalCaveLowTideEntranceRoom, ShoalCaveLowTideInnerRoom, ShoalCaveLowTideStairsRoom,
    ShoalCaveLowTideLowerRoom, ShoalCaveHighTideEntranceRoom, ShoalCaveHighTideInnerRoom, NewMauvilleEntrance,
    NewMauvilleInside, AbandonedShipDeck, AbandonedShipCorridors1F, AbandonedShipRooms1F,
    AbandonedShipCorridorsB1F, AbandonedShipRoomsB1F, AbandonedShipRooms2B1F, AbandonedShipUnderwater1,
    AbandonedShipRoomB1F, AbandonedShipRooms21F, AbandonedShipCaptainsOffice, AbandonedShipUnderwater2,
    AbandonedShipHiddenFloorCorridors, AbandonedShipHiddenFloorRooms, IslandCave, AncientTomb,
    UnderwaterRoute134, UnderwaterSealedChamber, SealedChamberOuterRoom, SealedChamberInnerRoom, ScorchedSlab,
    AquaHideoutUnusedRubyMap1, AquaHideoutUnusedRubyMap2, AquaHideoutUnusedRubyMap3, SkyPillarEntrance,
    SkyPillarOutside, SkyPillar1F, SkyPillar2F, SkyPillar3F, SkyPillar4F, ShoalCaveLowTideIceRoom,
    SkyPillar5F, SkyPillarTop, MagmaHideout1F, MagmaHideout2F1R, MagmaHideout2F2R, MagmaHideout3F1R,
    MagmaHideout3F2R, MagmaHideout4F, MagmaHideout3F3R, MagmaHideout2F3R, MirageTower1F, MirageTower2F,
    MirageTower3F, MirageTower4F, DesertUnderpass, ArtisanCaveB1F, ArtisanCave1F, UnderwaterMarineCave,
    MarineCaveEntrance, MarineCaveEnd, TerraCaveEntrance, TerraCaveEnd, AlteringCave, MeteorFallsStevensCave]
  - [SecretBaseRedCave1, SecretBaseBrownCave1, SecretBaseBlueCave1, SecretBaseYellowCave1, SecretBaseTree1,
    SecretBaseShrub1, SecretBaseRedCave2, SecretBaseBrownCave2, SecretBaseBlueCave2, SecretBaseYellowCave2,
    SecretBaseTree2, SecretBaseShrub2, SecretBaseRedCave3, SecretBaseBrownCave3, SecretBaseBlueCave3,
    SecretBaseYellowCave3, SecretBaseTree3, SecretBaseShrub3, SecretBaseRedCave4, SecretBaseBrownCave4,
    SecretBaseBlueCave4, SecretBaseYellowCave4, SecretBaseTree4, SecretBaseShrub4, BattleColosseum2P,
    TradeCenter, RecordCorner, BattleColosseum4P, ContestHall, UnknownLinkContestRoom2529,
    UnknownLinkContestRoom2530, UnknownLinkContestRoom2531, UnknownLinkContestRoom2532,
    UnknownLinkContestRoom2533, UnknownLinkContestRoom2534, ContestHallBeauty, ContestHallTough,
    ContestHallCool, ContestHallSmart, ContestHallCute, InsideOfTruck, SSTidalCorridor, SSTidalLowerDeck,
    SSTidalRooms, BattlePyramidSquare01, BattlePyramidSquare02, BattlePyramidSquare03, BattlePyramidSquare04,
    BattlePyramidSquare05, BattlePyramidSquare06, BattlePyramidSquare07, BattlePyramidSquare08,
    BattlePyramidSquare09, BattlePyramidSquare10, BattlePyramidSquare11, BattlePyramidSquare12,
    BattlePyramidSquare13, BattlePyramidSquare14, BattlePyramidSquare15, BattlePyramidSquare16, UnionRoom]
  - [SafariZoneNorthwest, SafariZoneNorth, SafariZoneSouthwest, SafariZoneSouth, BattleFrontierOutsideWest,
    BattleFrontierBattleTowerLobby, BattleFrontierBattleTowerElevator, BattleFrontierBattleTowerCorridor,
    BattleFrontierBattleTowerBattleRoom, SouthernIslandExterior, SouthernIslandInterior, SafariZoneRestHouse,
    SafariZoneNortheast, SafariZoneSoutheast, BattleFrontierOutsideEast,
    BattleFrontierBattleTowerMultiPartnerRoom, BattleFrontierBattleTowerMultiCorridor,
    BattleFrontierBattleTowerMultiBattleRoom, BattleFrontierBattleDomeLobby, BattleFrontierBattleDomeCorridor,
    BattleFrontierBattleDomePreBattleRoom, BattleFrontierBattleDomeBattleRoom,
    BattleFrontierBattlePalaceLobby, BattleFrontierBattlePalaceCorridor, BattleFrontierBattlePalaceBattleRoom,
    BattleFrontierBattlePyramidLobby, BattleFrontierBattlePyramidFloor, BattleFrontierBattlePyramidTop,
    BattleFrontierBattleArenaLobby, BattleFrontierBattleArenaCorridor, BattleFrontierBattleArenaBattleRoom,
    BattleFrontierBattleFactoryLobby, BattleFrontierBattleFactoryPreBattleRoom,
    BattleFrontierBattleFactoryBattleRoom, BattleFrontierBattlePikeLobby, BattleFrontierBattlePikeCorridor,
    BattleFrontierBattlePikeThreePathRoom, BattleFrontierBattlePikeRoomNormal,
    BattleFrontierBattlePikeRoomFinal, BattleFrontierBattlePikeRoomWildMons, BattleFrontierRankingHall,
    BattleFrontierLounge1, BattleFrontierExchangeServiceCorner, BattleFrontierLounge2, BattleFrontierLounge3,
    BattleFrontierLounge4, BattleFrontierScottsHouse, BattleFrontierLounge5, BattleFrontierLounge6,
    BattleFrontierLounge7, BattleFrontierReceptionGate, BattleFrontierLounge8, BattleFrontierLounge9,
    BattleFrontierPokemonCenter1F, BattleFrontierPokemonCenter2F, BattleFrontierMart, FarawayIslandEntrance,
    FarawayIslandInterior, BirthIslandExterior, BirthIslandHarbor, TrainerHillEntrance, TrainerHill1F,
    TrainerHill2F, TrainerHill3F, TrainerHill4F, TrainerHillRoof, NavelRockExterior, NavelRockHarbor,
    NavelRockEntrance, NavelRockB1F, NavelRockFork, NavelRockUp1, NavelRockUp2, NavelRockUp3, NavelRockUp4,
    NavelRockTop, NavelRockDown01, NavelRockDown02, NavelRockDown03, NavelRockDown04, NavelRockDown05,
    NavelRockDown06, NavelRockDown07, NavelRockDown08, NavelRockDown09, NavelRockDown10, NavelRockDown11,
    NavelRockBottom, TrainerHillElevator]
  - [Route104Prototype, Route104PrototypePrettyPetalFlowerShop]
  - [Route109SeashoreHouse]
  - [Route110TrickHouseEntrance, Route110TrickHouseEnd, Route110TrickHouseCorridor, Route110TrickHousePuzzle1,
    Route110TrickHousePuzzle2, Route110TrickHousePuzzle3, Route110TrickHousePuzzle4,
    Route110TrickHousePuzzle5, Route110TrickHousePuzzle6, Route110TrickHousePuzzle7,
    Route110TrickHousePuzzle8, Route110SeasideCyclingRoadNorthEntrance,
    Route110SeasideCyclingRoadSouthEntrance]
  - [Route113GlassWorkshop]
  - [Route123BerryMastersHouse]
  - [Route119WeatherInstitute1F, Route119WeatherInstitute2F, Route119House]
  - [Route124DivingTreasureHuntersHouse]
