# What the builder of FireRed's and LeafGreen's battery saves needs.

story:  # In an order in which it can be played. An event gives no items.
  starter:
    flags: [$FLAG_SYS_POKEMON_GET, $FLAG_PALLET_LADY_NOT_BLOCKING_SIGN, $FLAG_OPENED_START_MENU,
      $FLAG_VISITED_OAKS_LAB, $FLAG_HIDE_RIVAL_IN_LAB, $FLAG_BEAT_RIVAL_IN_OAKS_LAB]
    cleared: [$FLAG_HIDE_OAK_IN_HIS_LAB]
    variables: {$VAR_MAP_SCENE_PALLET_TOWN_PLAYERS_HOUSE_2F: 1, $VAR_MAP_SCENE_PALLET_TOWN_OAK: 1,
      $VAR_MAP_SCENE_PALLET_TOWN_SIGN_LADY: 2, $VAR_MAP_SCENE_PALLET_TOWN_PROFESSOR_OAKS_LAB: 4}
    towns: [PalletTown]
  pokedex:
    flags: [$FLAG_SYS_POKEDEX_GET, $FLAG_HIDE_POKEDEX]
    variables: {$VAR_MAP_SCENE_POKEMON_CENTER_TEALA: 1, $VAR_MAP_SCENE_PALLET_TOWN_PROFESSOR_OAKS_LAB: 6,
      $VAR_MAP_SCENE_VIRIDIAN_CITY_MART: 2, $VAR_MAP_SCENE_VIRIDIAN_CITY_OLD_MAN: 2,
      $VAR_MAP_SCENE_PALLET_TOWN_RIVALS_HOUSE: 1, $VAR_MAP_SCENE_ROUTE22: 1}
  route22_rival:
    variables: {$VAR_MAP_SCENE_ROUTE22: 2}
    towns: [ViridianCity]
  Boulder:
    flags: [$FLAG_DEFEATED_BROCK, $FLAG_GOT_TM39_FROM_BROCK, $FLAG_HIDE_PEWTER_CITY_GYM_GUIDE, $FLAG_SYS_B_DASH]
    variables: {$VAR_MAP_SCENE_PEWTER_CITY: 2}
    beaten: [PewterCityGym]
    towns: [PewterCity]
  fossil:
    flags: [$FLAG_HIDE_DOME_FOSSIL, $FLAG_HIDE_HELIX_FOSSIL, $FLAG_GOT_HELIX_FOSSIL, $FLAG_GOT_FOSSIL_FROM_MT_MOON]
    variables: {$VAR_MAP_SCENE_MT_MOON_B2F: 1}
    towns: [Route4]
  cerulean_rival:
    flags: [$FLAG_GOT_FAME_CHECKER]
    variables: {$VAR_MAP_SCENE_CERULEAN_CITY_RIVAL: 1, $VAR_MAP_SCENE_ROUTE22: 2}
    towns: [CeruleanCity]
  bill:
    flags: [$FLAG_HELPED_BILL_IN_SEA_COTTAGE, $FLAG_HIDE_BILL_CLEFAIRY, $FLAG_GOT_SS_TICKET, $FLAG_GOT_SS_TICKET_DUP,
      $FLAG_HIDE_NUGGET_BRIDGE_ROCKET, $FLAG_SYS_NOT_SOMEONES_PC]
    cleared: [$FLAG_HIDE_BILL_HUMAN_SEA_COTTAGE]
    variables: {$VAR_MAP_SCENE_ROUTE24: 1}
  Cascade:
    flags: [$FLAG_DEFEATED_MISTY, $FLAG_GOT_TM03_FROM_MISTY]
    beaten: [CeruleanCityGym]
    towns: [CeruleanCity]
  cerulean_thief:
    flags: [$FLAG_HIDE_CERULEAN_ROCKET, $FLAG_GOT_TM28_FROM_ROCKET]
    variables: {$VAR_MAP_SCENE_CERULEAN_CITY_ROCKET: 1}
  ss_anne:
    flags: [$FLAG_GOT_HM01, $FLAG_HIDE_SS_ANNE]
    variables: {$VAR_MAP_SCENE_S_S_ANNE_2F_CORRIDOR: 1, $VAR_MAP_SCENE_VERMILION_CITY: 3}
    towns: [VermilionCity]
  Thunder:
    flags: [$FLAG_DEFEATED_LT_SURGE, $FLAG_GOT_TM34_FROM_SURGE, $FLAG_FOUND_BOTH_VERMILION_GYM_SWITCHES]
    beaten: [VermilionCityGym]
    towns: [VermilionCity]
  rock_tunnel:
    towns: [Route10, LavenderTown]
  tea:
    flags: [$FLAG_GOT_TEA]
    variables: {$VAR_MAP_SCENE_ROUTE5_ROUTE6_ROUTE7_ROUTE8_GATES: 1}
    towns: [CeladonCity]
  Rainbow:
    flags: [$FLAG_DEFEATED_ERIKA, $FLAG_GOT_TM19_FROM_ERIKA]
    beaten: [CeladonCityGym]
    towns: [CeladonCity]
  hideout_open:
    flags: [$FLAG_OPENED_ROCKET_HIDEOUT, $FLAG_HIDE_GAME_CORNER_ROCKET]
  hideout:
    flags: [$FLAG_CAN_USE_ROCKET_HIDEOUT_LIFT, $FLAG_HIDE_HIDEOUT_GIOVANNI, $FLAG_HIDE_CELADON_ROCKETS]
  tower_rival:
    flags: [$FLAG_HIDE_TOWER_RIVAL]
    variables: {$VAR_MAP_SCENE_POKEMON_TOWER_2F: 1}
  fuji:
    flags: [$FLAG_HIDE_TOWER_ROCKET_1, $FLAG_HIDE_TOWER_ROCKET_2, $FLAG_HIDE_TOWER_ROCKET_3, $FLAG_HIDE_TOWER_FUJI,
      $FLAG_RESCUED_MR_FUJI, $FLAG_GOT_POKE_FLUTE]
    cleared: [$FLAG_HIDE_POKEHOUSE_FUJI]
    variables: {$VAR_MAP_SCENE_POKEMON_TOWER_6F: 1}
  snorlax:
    flags: [$FLAG_HIDE_ROUTE_12_SNORLAX, $FLAG_WOKE_UP_ROUTE_12_SNORLAX, $FLAG_HIDE_ROUTE_16_SNORLAX]
  Soul:
    flags: [$FLAG_DEFEATED_KOGA, $FLAG_GOT_TM06_FROM_KOGA]
    beaten: [FuchsiaCityGym]
    towns: [FuchsiaCity]
  safari:
    flags: [$FLAG_GOT_HM03, $FLAG_GOT_HM04, $FLAG_HIDE_SAFARI_ZONE_WEST_GOLD_TEETH]
  silph_door:
    flags: [$FLAG_SILPH_11F_DOOR]
  silph:
    flags: [$FLAG_HIDE_SILPH_RIVAL, $FLAG_HIDE_SILPH_ROCKETS, $FLAG_HIDE_SAFFRON_ROCKETS]
    cleared: [$FLAG_HIDE_SAFFRON_CIVILIANS]
    variables: {$VAR_MAP_SCENE_SILPH_CO_7F: 1, $VAR_MAP_SCENE_SILPH_CO_11F: 1}
    towns: [SaffronCity]
  Marsh:
    flags: [$FLAG_DEFEATED_SABRINA, $FLAG_GOT_TM04_FROM_SABRINA]
    beaten: [SaffronCityGym]
    towns: [SaffronCity]
  Volcano:
    flags: [$FLAG_DEFEATED_BLAINE, $FLAG_GOT_TM38_FROM_BLAINE]
    cleared: [$FLAG_HIDE_CINNABAR_POKECENTER_BILL]
    variables: {$VAR_MAP_SCENE_CINNABAR_ISLAND: 2}
    beaten: [CinnabarIslandGym]
    towns: [CinnabarIsland]
  Earth:
    flags: [$FLAG_DEFEATED_LEADER_GIOVANNI, $FLAG_GOT_TM26_FROM_GIOVANNI, $FLAG_HIDE_VIRIDIAN_GIOVANNI,
      $FLAG_HIDE_MISC_KANTO_ROCKETS]
    variables: {$VAR_MAP_SCENE_VIRIDIAN_CITY_GYM_DOOR: 1, $VAR_MAP_SCENE_ROUTE22: 3}
    beaten: [ViridianCityGym]
    towns: [ViridianCity]
  last_rival:
    variables: {$VAR_MAP_SCENE_ROUTE22: 4}
  badge_checks:
    variables: {$VAR_MAP_SCENE_ROUTE23: 8}
  victory_road:
    towns: [IndigoPlateauExterior]
  Lorelei:
    flags: [$FLAG_DEFEATED_LORELEI]
    variables: {$VAR_MAP_SCENE_POKEMON_LEAGUE: 1}
  Bruno:
    flags: [$FLAG_DEFEATED_BRUNO]
    variables: {$VAR_MAP_SCENE_POKEMON_LEAGUE: 2}
  Agatha:
    flags: [$FLAG_DEFEATED_AGATHA]
    variables: {$VAR_MAP_SCENE_POKEMON_LEAGUE: 3}
  Lance:
    flags: [$FLAG_DEFEATED_LANCE]
    variables: {$VAR_MAP_SCENE_POKEMON_LEAGUE: 4}

starters:
  Bulbasaur: {flags: [$FLAG_HIDE_BULBASAUR_BALL, $FLAG_HIDE_CHARMANDER_BALL], variables: {$VAR_STARTER_MON: 0}}
  Squirtle: {flags: [$FLAG_HIDE_SQUIRTLE_BALL, $FLAG_HIDE_BULBASAUR_BALL], variables: {$VAR_STARTER_MON: 1}}
  Charmander: {flags: [$FLAG_HIDE_CHARMANDER_BALL, $FLAG_HIDE_SQUIRTLE_BALL], variables: {$VAR_STARTER_MON: 2}}

towns:
  PalletTown: $FLAG_WORLD_MAP_PALLET_TOWN
  ViridianCity: $FLAG_WORLD_MAP_VIRIDIAN_CITY
  PewterCity: $FLAG_WORLD_MAP_PEWTER_CITY
  CeruleanCity: $FLAG_WORLD_MAP_CERULEAN_CITY
  LavenderTown: $FLAG_WORLD_MAP_LAVENDER_TOWN
  VermilionCity: $FLAG_WORLD_MAP_VERMILION_CITY
  CeladonCity: $FLAG_WORLD_MAP_CELADON_CITY
  FuchsiaCity: $FLAG_WORLD_MAP_FUCHSIA_CITY
  CinnabarIsland: $FLAG_WORLD_MAP_CINNABAR_ISLAND
  IndigoPlateauExterior: $FLAG_WORLD_MAP_INDIGO_PLATEAU_EXTERIOR
  SaffronCity: $FLAG_WORLD_MAP_SAFFRON_CITY
  Route4: $FLAG_WORLD_MAP_ROUTE4_POKEMON_CENTER_1F
  Route10: $FLAG_WORLD_MAP_ROUTE10_POKEMON_CENTER_1F
  OneIsland: $FLAG_WORLD_MAP_ONE_ISLAND
  TwoIsland: $FLAG_WORLD_MAP_TWO_ISLAND
  ThreeIsland: $FLAG_WORLD_MAP_THREE_ISLAND
  FourIsland: $FLAG_WORLD_MAP_FOUR_ISLAND
  FiveIsland: $FLAG_WORLD_MAP_FIVE_ISLAND
  SevenIsland: $FLAG_WORLD_MAP_SEVEN_ISLAND
  SixIsland: $FLAG_WORLD_MAP_SIX_ISLAND

pockets: {items: [0x310, 42], key: [0x3B8, 30], ball: [0x430, 13], machine: [0x464, 58], berry: [0x54C, 43]}
cases: {machine: $ITEM_TM_CASE, berry: $ITEM_BERRY_POUCH}
