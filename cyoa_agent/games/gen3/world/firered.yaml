# Kanto and the Sevii Islands. facts.py, here and in levels/, explains each section.
milestones:
  starter: [$FLAG_SYS_POKEMON_GET, 1]
  pokedex: [$FLAG_SYS_POKEDEX_GET, 1]
  boulder: [$FLAG_BADGE01_GET, 1]
  cascade: [$FLAG_BADGE02_GET, 1]
  thunder: [$FLAG_BADGE03_GET, 1]
  rainbow: [$FLAG_BADGE04_GET, 1]
  soul: [$FLAG_BADGE05_GET, 1]
  marsh: [$FLAG_BADGE06_GET, 1]
  volcano: [$FLAG_BADGE07_GET, 1]
  earth: [$FLAG_BADGE08_GET, 1]
  hall-of-fame: [$FLAG_SYS_GAME_CLEAR, 1]
flags:
  has_pokedex: [$FLAG_SYS_POKEDEX_GET, 1]
  choosing_starter: [$VAR_MAP_SCENE_PALLET_TOWN_PROFESSOR_OAKS_LAB, 2]
  first_lock_open: [$FLAG_TEMP_1, 1]
  second_lock_open: [$FLAG_FOUND_BOTH_VERMILION_GYM_SWITCHES, 1]
  forced_bike: [$FLAG_SYS_ON_CYCLING_ROAD, 1]
  in_safari: [$FLAG_SYS_SAFARI_MODE, 1]
  strength_active: [$FLAG_SYS_USE_STRENGTH, 1]
badges: [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh, Volcano, Earth]
starters:
  map: PalletTownProfessorOaksLab
  balls: {ItemBall: Bulbasaur, ItemBall.3: Charmander, ItemBall.2: Squirtle}
bosses: [Brock, Misty, LtSurge, Erika, Koga, Sabrina, Blaine, Giovanni, Lorelei, Bruno, Agatha, Lance, Rival]
legendary: [144, 145, 146, 150, 151, 243, 244, 245, 249, 250, 386]
keyboard: [ABCDEF ., "GHIJKL ,", MNOPQRS, TUVWXYZ, "!?♂♀/-"]
rods: [OldRod, GoodRod, SuperRod]

# People and objects.
sprites: [
  Boy, Boy, Boy, Boy, Boy, Boy, Boy, Girl, Girl, Girl, Girl, Girl, Girl, Girl, Boy, Girl, LittleBoy,
  LittleGirl, Youngster, Boy, BugCatcher, Boy, Lass, Woman, CrushGirl, Man, Rocker, FatMan, Woman, Beauty,
  BaldingMan, Woman, OldMan, OldMan, OldMan, OldWoman, Tuber, Tuber, Tuber, Camper, Picnicker, CooltrainerM,
  CooltrainerF, Swimmer, Swimmer, Swimmer, Swimmer, Worker, Worker, Rocket, Rocket, GameboyKid, SuperNerd,
  Biker, Blackbelt, Scientist, Hiker, Fisher, Channeler, Chef, Guard, Gentleman, Sailor, Captain, Nurse,
  Receptionist, Receptionist, Receptionist, Clerk, Deliveryman, Attendant, Oak, Rival, Bill, Lance, Agatha,
  Daisy, Lorelei, MrFuji, Bruno, Brock, Misty, LtSurge, Erika, Koga, Sabrina, Blaine, Giovanni, Mom, Celio,
  Man, GymGuide, ItemBall, TownMap, Pokedex, Tree, Rock, Boulder, Fossil, Ruby, Sapphire, OldAmber, Statue,
  Sign, Sign, Clipboard, Meteorite, Doll, Ferry, Snorlax, Spearow, Cubone, Poliwrath, Clefairy, Pidgeot,
  Jigglypuff, Pidgey, Chansey, Omanyte, Kangaskhan, Pikachu, Psyduck, NidoranF, NidoranM, Nidorino, Meowth,
  Seel, Voltorb, Slowpoke, Slowbro, Machop, Wigglytuff, Doduo, Fearow, Machoke, Lapras, Zapdos, Moltres,
  Articuno, Mewtwo, Mew, Entei, Suicune, Raikou, Lugia, HoOh, Celebi, Kabuto, Deoxys, Deoxys, Deoxys, Ship]
disguises: {ViridianCity: OldMan, FuchsiaCity: Pokemon, BirthIslandExterior: Triangle}
devices:
  PalletTownPlayersHouse2F: {special: HomePC}
  Route25SeaCottage: {setflag: Computer}
  VermilionCityGym: {setmetatile: Bin}
  CeladonCityGameCorner: {setmetatile: Poster, playslotmachine: Slots}
  CeladonCityDepartmentStoreRoof: {additem: VendingMachine}
  PokemonMansion1F: &statues {setmetatile: MewtwoStatue}
  PokemonMansion2F: *statues
  PokemonMansion3F: *statues
  PokemonMansionB1F: *statues
  CinnabarIslandGym: {setmetatile: Quiz}
  FiveIslandMeadow: {setmetatile: Door}
  FiveIslandMemorialPillar: {setflag: Memorial}
  SixIslandRuinValley: {checkflag: Door}
verbs:
  PalletTownProfessorOaksLab.ItemBall: read
  ItemBall: take
  Fossil: take
  Ruby: take
  Sapphire: take
  OldAmber: use
  Boulder: use
  Meteorite: use
  Clipboard: read
  Doll: read
  Journal: read
  Pokedex: read
  Sign: read
  Statue: read
  TownMap: read
one_of: [MtMoonB2F.Fossil, SaffronCityDojo.ItemBall]
asks_again: [Fossil, MewtwoStatue]
proper_names:
  FiveIslandResortGorgeousHouse.Woman: Selphy
  FuchsiaCityHouse3.BaldingMan: the Move Deleter
  FuchsiaCityWardensHouse.OldMan: the warden
  LavenderTownHouse2.Gentleman: the Name Rater
  MtMoonB2F.Fossil: the Dome Fossil
  MtMoonB2F.Fossil.2: the Helix Fossil
  Route2EastBuilding.Scientist: Oak's aide
  Route10PokemonCenter1F.Scientist: Oak's aide
  Route11EastEntrance2F.Scientist: Oak's aide
  Route15WestEntrance2F.Scientist: Oak's aide
  Route16NorthEntrance2F.Scientist: Oak's aide
  SaffronCityCopycatsHouse2F.LittleGirl: Copycat
  SaffronCityDojo.Blackbelt.5: the Karate Master
  SaffronCityMrPsychicsHouse.BaldingMan: Mr. Psychic
  SilphCo11F.OldMan: the president
  ThreeIslandBerryForest.LittleGirl: Lostelle
  TwoIslandHouse.FatMan: the Move Maniac
  VermilionCityPokemonFanClub.Gentleman: the chairman
computers: {PC: [pokemon, items, rating], HomePC: [items]}
computers_off: [$FLAG_SYS_PC_STORAGE_DISABLED, 1]
repels_linger: true
sleeper: Snorlax
boulder: Boulder
bin: Bin
daycare_takes_hms: true
game_corner: {map: CeladonCityGameCorner, seller: Worker.2, lot: 50, price: 1000, case_full: 9950}
safari:
  gate: FuchsiaCitySafariZoneEntrance
  entrance: SafariZoneCenter
  fee: 500
  zone: [
    SafariZoneCenter, SafariZoneEast, SafariZoneNorth, SafariZoneWest, SafariZoneCenterRestHouse,
    SafariZoneEastRestHouse, SafariZoneNorthRestHouse, SafariZoneWestRestHouse, SafariZoneSecretHouse]

# Routes.
behaviours:
  grass: [$MB_TALL_GRASS, $MB_CYCLING_ROAD_PULL_DOWN_GRASS]
  water: [$MB_POND_WATER, $MB_FAST_WATER, $MB_DEEP_WATER, $MB_OCEAN_WATER, $MB_EASTWARD_CURRENT,
    $MB_WESTWARD_CURRENT, $MB_NORTHWARD_CURRENT, $MB_SOUTHWARD_CURRENT]
  currents: [$MB_FAST_WATER, $MB_EASTWARD_CURRENT, $MB_WESTWARD_CURRENT, $MB_NORTHWARD_CURRENT,
    $MB_SOUTHWARD_CURRENT]
  waterfall: $MB_WATERFALL
  ice: $MB_ICE
  thin_ice: $MB_THIN_ICE
  cracked_ice: $MB_CRACKED_ICE
  ledges: {right: $MB_JUMP_EAST, left: $MB_JUMP_WEST, up: $MB_JUMP_NORTH, down: $MB_JUMP_SOUTH}
  spinners: {0x54: right, 0x55: left, 0x56: up, 0x57: down}
  stop_spinning: $MB_STOP_SPINNING
  door: $MB_WARP_DOOR
  steps_out: {0x60: down, 0x69: down, 0x6A: right, 0x6B: right}
  hole: $MB_FALL_WARP
  pad: $MB_REGULAR_WARP
  counter: $MB_COUNTER
  pc: $MB_PC
field_moves: {Cut: Cascade, Fly: Thunder, Surf: Soul, Strength: Rainbow, Flash: Boulder, RockSmash: Marsh,
  Waterfall: Volcano, Dig: ~, Teleport: ~, Softboiled: ~}
needed_moves: [Cut, Surf, Strength]
obstacles_ask: true
worth_cycling: 200
towns: 20
landmarks: [
  ViridianCityPokemonCenter1F, PewterCityPokemonCenter1F, CeruleanCityPokemonCenter1F,
  LavenderTownPokemonCenter1F, VermilionCityPokemonCenter1F, CeladonCityPokemonCenter1F,
  FuchsiaCityPokemonCenter1F, CinnabarIslandPokemonCenter1F, IndigoPlateauPokemonCenter1F,
  SaffronCityPokemonCenter1F, Route4PokemonCenter1F, Route10PokemonCenter1F, SevenIslandPokemonCenter1F,
  OneIslandPokemonCenter1F, TwoIslandPokemonCenter1F, ThreeIslandPokemonCenter1F, FourIslandPokemonCenter1F,
  FiveIslandPokemonCenter1F, SixIslandPokemonCenter1F]
gatehouses: [
  Route2ViridianForestSouthEntrance, Route2EastBuilding, Route2ViridianForestNorthEntrance,
  Route5SouthEntrance, Route6NorthEntrance, Route7EastEntrance, Route8WestEntrance, Route11EastEntrance1F,
  Route12NorthEntrance1F, Route15WestEntrance1F, Route16NorthEntrance1F, Route18EastEntrance1F,
  Route22NorthEntrance]
slopes: [Route17]
locked_doors: {key: CardKey}
elevators: {RocketHideoutElevator: {key: LiftKey}}
thin_ice: {FourIslandIcefallCave1F: FourIslandIcefallCaveB1F}
barred_exits:
  PokemonLeagueLoreleisRoom: {IndigoPlateauPokemonCenter1F: &no_retreat there is no way back until you win or lose}
  PokemonLeagueBrunosRoom: {PokemonLeagueLoreleisRoom: *no_retreat}
  PokemonLeagueAgathasRoom: {PokemonLeagueBrunosRoom: *no_retreat}
  PokemonLeagueLancesRoom: {PokemonLeagueAgathasRoom: *no_retreat}
departures:
  - maps: [
      SSAnneExterior, SSAnne1FCorridor, SSAnne2FCorridor, SSAnne3FCorridor, SSAnneB1FCorridor, SSAnneDeck,
      SSAnneKitchen, SSAnneCaptainsOffice, SSAnne1FRoom1, SSAnne1FRoom2, SSAnne1FRoom3, SSAnne1FRoom4,
      SSAnne1FRoom5, SSAnne1FRoom7, SSAnne2FRoom1, SSAnne2FRoom2, SSAnne2FRoom3, SSAnne2FRoom4,
      SSAnne2FRoom5, SSAnne2FRoom6, SSAnneB1FRoom1, SSAnneB1FRoom2, SSAnneB1FRoom3, SSAnneB1FRoom4,
      SSAnneB1FRoom5, SSAnne1FRoom6]
    exit: [SSAnne1FCorridor, SSAnneExterior]
    ready: [$VAR_MAP_SCENE_VERMILION_CITY, 1]
    gone: [$VAR_MAP_SCENE_VERMILION_CITY, 2]
    reason: the ship has sailed
    ends_at: [VermilionCity, 23, 32]
ports:
  VermilionCity: {entry: VERMILION, at: [23, 32]}
  OneIslandHarbor: {entry: ONE ISLAND, at: [8, 5]}
  TwoIslandHarbor: {entry: TWO ISLAND, at: [8, 5]}
  ThreeIslandHarbor: {entry: THREE ISLAND, at: [8, 5]}
  FourIslandHarbor: {entry: FOUR ISLAND, at: [8, 5]}
  FiveIslandHarbor: {entry: FIVE ISLAND, at: [8, 5]}
  SixIslandHarbor: {entry: SIX ISLAND, at: [8, 5]}
  SevenIslandHarbor: {entry: SEVEN ISLAND, at: [8, 5]}
more_ports: [SEVII ISLANDS, Other]
ferries:
  errand: {ticket: TriPass, ports: [OneIslandHarbor, TwoIslandHarbor, ThreeIslandHarbor]}
  near:
    ticket: TriPass
    runs: [$VAR_MAP_SCENE_CINNABAR_ISLAND, 4]
    ports: [VermilionCity, OneIslandHarbor, TwoIslandHarbor, ThreeIslandHarbor]
  far:
    ticket: RainbowPass
    ports: [VermilionCity, OneIslandHarbor, TwoIslandHarbor, ThreeIslandHarbor, FourIslandHarbor,
      FiveIslandHarbor, SixIslandHarbor, SevenIslandHarbor]

# Puzzles. Which squares a switch opens and shuts is read from each map's script.
switches:
  mansion: {flag: [$FLAG_POKEMON_MANSION_SWITCH_STATE, 1], reset_on: []}
  road_1f: {flag: [$VAR_MAP_SCENE_VICTORY_ROAD_1F, 100], reset_on: [Route23]}
  road_2f_west: {flag: [$VAR_MAP_SCENE_VICTORY_ROAD_2F_BOULDER1, 100], reset_on: [Route23]}
  road_2f_east: {flag: [$VAR_MAP_SCENE_VICTORY_ROAD_2F_BOULDER2, 100], reset_on: [Route23]}
  road_3f: {flag: [$VAR_MAP_SCENE_VICTORY_ROAD_3F, 100], reset_on: [Route23]}
  road_hole:
    flag: [$FLAG_HIDE_VICTORY_ROAD_3F_BOULDER, 1]
    reset_on: [Route23]
    hides: {VictoryRoad3F: Boulder.2}
    shows: {VictoryRoad2F: Boulder.3}
  lorelei: {flag: [$FLAG_DEFEATED_LORELEI, 1], reset_on: [IndigoPlateauPokemonCenter1F]}
  bruno: {flag: [$FLAG_DEFEATED_BRUNO, 1], reset_on: [IndigoPlateauPokemonCenter1F]}
  agatha: {flag: [$FLAG_DEFEATED_AGATHA, 1], reset_on: [IndigoPlateauPokemonCenter1F]}
  lance: {flag: [$FLAG_DEFEATED_LANCE, 1], reset_on: [IndigoPlateauPokemonCenter1F]}
levers: {MewtwoStatue: mansion}
move_doors: {SixIslandRuinValley.Door: Cut}
gates:
  VermilionCityGym: {reason: an electric lock holds the door shut}
  RocketHideoutB1F: &door {reason: a door is shut until its guards are beaten}
  RocketHideoutB4F: *door
  FiveIslandMeadow: {reason: a door is shut until it is given its passwords}
  SixIslandRuinValley: {reason: a door is shut until its riddle is solved}
  CinnabarIslandGym: {reason: a gate is shut until its quiz or its trainer is beaten}
  PokemonMansion1F: &gate {reason: a gate is shut until a switch is pressed}
  PokemonMansion2F: *gate
  PokemonMansion3F: *gate
  PokemonMansionB1F: *gate
  VictoryRoad1F: &barrier {reason: a barrier stands until its floor switch is weighed down}
  VictoryRoad2F: *barrier
  VictoryRoad3F: *barrier
  PokemonLeagueLoreleisRoom: {reason: the door is shut until Lorelei is beaten}
  PokemonLeagueBrunosRoom: {reason: the door is shut until Bruno is beaten}
  PokemonLeagueAgathasRoom: {reason: the door is shut until Agatha is beaten}
  PokemonLeagueLancesRoom: {reason: the door is shut until Lance is beaten}
boulder_goals:
  VictoryRoad1F:
    Switch: {at: [20, 16], throws: road_1f}
  VictoryRoad2F:
    Switch: {at: [2, 19], throws: road_2f_west}
    Switch.2: {at: [14, 19], throws: road_2f_east}
  VictoryRoad3F:
    Switch: {at: [7, 7], throws: road_3f}
    Hole: {at: [34, 18], takes: Boulder.2, throws: road_hole}
  SeafoamIslands1F:
    Hole: {at: [21, 8], takes: Boulder}
    Hole.2: {at: [30, 8], takes: Boulder.2}
  SeafoamIslandsB1F:
    Hole: {at: [23, 8], takes: Boulder}
    Hole.2: {at: [28, 8], takes: Boulder.2}
  SeafoamIslandsB2F:
    Hole: {at: [24, 8], takes: Boulder}
    Hole.2: {at: [27, 8], takes: Boulder.2}
  SeafoamIslandsB3F:
    Hole: {at: [6, 18], takes: Boulder.6}
    Hole.2: {at: [9, 18], takes: Boulder.3}
currents:
  SeafoamIslandsB3F:
    - calmed_by: [[$FLAG_HIDE_SEAFOAM_B3F_BOULDER_1, 0], [$FLAG_HIDE_SEAFOAM_B3F_BOULDER_2, 0]]
      bars: []
      catches: [[23, 9], [24, 9]]
      to: [SeafoamIslandsB4F, 27, 18]
  SeafoamIslandsB4F:
    - calmed_by: [[$FLAG_HIDE_SEAFOAM_B4F_BOULDER_1, 0], [$FLAG_HIDE_SEAFOAM_B4F_BOULDER_2, 0]]
      bars: []
      catches: [[8, 17], [9, 17]]
      to: [SeafoamIslandsB4F, 12, 12]
