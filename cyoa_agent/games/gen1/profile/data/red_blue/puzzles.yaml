# Switches, gates, boulders and currents. ../../schema.py explains each section.
bin: Bin

flags:
  first_lock_open: $EVENT_1ST_LOCK_OPENED
  second_lock_open: $EVENT_2ND_LOCK_OPENED

switches:
  mansion:
    flag: $EVENT_MANSION_SWITCH_ON
    reset_on: [CinnabarIsland]
  road_1f:
    flag: $EVENT_VICTORY_ROAD_1_BOULDER_ON_SWITCH
    reset_on: [VictoryRoad2F, IndigoPlateauLobby]
  road_2f_west:
    flag: $EVENT_VICTORY_ROAD_2_BOULDER_ON_SWITCH1
    reset_on: [Route23]
  road_2f_east:
    flag: $EVENT_VICTORY_ROAD_2_BOULDER_ON_SWITCH2
    reset_on: [Route23]
  road_3f:
    flag: $EVENT_VICTORY_ROAD_3_BOULDER_ON_SWITCH1
    reset_on: [Route23]
  road_hole:
    flag: $EVENT_VICTORY_ROAD_3_BOULDER_ON_SWITCH2
    reset_on: [Route23]
    hides: {VictoryRoad3F: Boulder.4}
    shows: {VictoryRoad2F: Boulder.3}
  lorelei:
    flag: $EVENT_BEAT_LORELEIS_ROOM_TRAINER_0
    reset_on: [IndigoPlateauLobby]
  bruno:
    flag: $EVENT_BEAT_BRUNOS_ROOM_TRAINER_0
    reset_on: [IndigoPlateauLobby]
  agatha:
    flag: $EVENT_BEAT_AGATHAS_ROOM_TRAINER_0
    reset_on: [IndigoPlateauLobby]

levers: {MewtwoStatue: mansion}

gates:
  VermilionGym:
    reason: an electric lock holds the door shut
    blocks: [{at: [2, 2], open: 0x05, shut: 0x24}]
  RocketHideoutB1F:
    reason: a door is shut until its guards are beaten
    blocks: [{at: [12, 8], open: 0x0E, shut: 0x54}]
  RocketHideoutB4F:
    reason: a door is shut until its guards are beaten
    blocks: [{at: [12, 5], open: 0x0E, shut: 0x2D}]
  CinnabarGym:
    reason: a gate is shut until its quiz or its trainer is beaten
    blocks:
      - {at: [9, 3], open: 0x0E, shut: 0x54}
      - {at: [6, 3], open: 0x0E, shut: 0x54}
      - {at: [6, 6], open: 0x0E, shut: 0x54}
      - {at: [3, 8], open: 0x0E, shut: 0x5F}
      - {at: [2, 6], open: 0x0E, shut: 0x54}
      - {at: [2, 3], open: 0x0E, shut: 0x54}
  PokemonMansion1F:
    reason: a gate is shut until a switch is pressed
    blocks:
      - {at: [12, 6], open: 0x0E, shut: 0x2D, shut_by: mansion}
      - {at: [8, 3], open: 0x0E, shut: 0x2D, opened_by: mansion}
      - {at: [10, 8], open: 0x0E, shut: 0x2D, opened_by: mansion}
      - {at: [13, 13], open: 0x0E, shut: 0x2D, opened_by: mansion}
  PokemonMansion2F:
    reason: a gate is shut until a switch is pressed
    blocks:
      - {at: [4, 2], open: 0x0E, shut: 0x5F, shut_by: mansion}
      - {at: [9, 4], open: 0x0E, shut: 0x54, opened_by: mansion}
      - {at: [3, 11], open: 0x0E, shut: 0x5F, opened_by: mansion}
  PokemonMansion3F:
    reason: a gate is shut until a switch is pressed
    blocks:
      - {at: [7, 2], open: 0x0E, shut: 0x5F, shut_by: mansion}
      - {at: [7, 5], open: 0x0E, shut: 0x5F, opened_by: mansion}
  PokemonMansionB1F:
    reason: a gate is shut until a switch is pressed
    blocks:
      - {at: [13, 8], open: 0x0E, shut: 0x2D, shut_by: mansion}
      - {at: [6, 11], open: 0x0E, shut: 0x5F, shut_by: mansion}
      - {at: [4, 3], open: 0x0E, shut: 0x5F, opened_by: mansion}
      - {at: [8, 8], open: 0x0E, shut: 0x54, opened_by: mansion}
  VictoryRoad1F:
    reason: a barrier stands until its floor switch is weighed down
    blocks: [{at: [4, 6], open: 0x1D, opened_by: road_1f}]
  VictoryRoad2F:
    reason: a barrier stands until its floor switch is weighed down
    blocks:
      - {at: [3, 4], open: 0x15, opened_by: road_2f_west}
      - {at: [11, 7], open: 0x1D, opened_by: road_2f_east}
  VictoryRoad3F:
    reason: a barrier stands until its floor switch is weighed down
    blocks: [{at: [3, 5], open: 0x1D, opened_by: road_3f}]
  LoreleisRoom:
    reason: the door is shut until Lorelei is beaten
    blocks: [{at: [2, 0], open: 0x05, shut: 0x24, opened_by: lorelei}]
  BrunosRoom:
    reason: the door is shut until Bruno is beaten
    blocks: [{at: [2, 0], open: 0x05, shut: 0x24, opened_by: bruno}]
  AgathasRoom:
    reason: the door is shut until Agatha is beaten
    blocks: [{at: [2, 0], open: 0x0E, shut: 0x3B, opened_by: agatha}]

barred_exits:
  LoreleisRoom: {IndigoPlateauLobby: &no_retreat there is no way back until you win or lose}
  BrunosRoom: {LoreleisRoom: *no_retreat}
  AgathasRoom: {BrunosRoom: *no_retreat}
  LancesRoom: {AgathasRoom: *no_retreat}

departures:
  - maps: [
      VermilionDock, SSAnne1F, SSAnne2F, SSAnne3F, SSAnneB1F, SSAnneBow, SSAnneKitchen, SSAnneCaptainsRoom,
      SSAnne1FRooms, SSAnne2FRooms, SSAnneB1FRooms]
    exit: [SSAnne1F, VermilionDock]
    ready: $EVENT_GOT_HM01
    gone: $EVENT_SS_ANNE_LEFT
    reason: the ship has sailed

dead_exits:
  RockTunnel1F: [Route10.2, Route10.4]
  SilphCo1F: [SilphCo3F]
  Route17: [Route18.2, Route18.3]
  Route18: [Route17.2, Route17.3]

pad_tiles: {16: 0x55, 22: 0x20}

boulder_stops: [0x15]
boulder_goals:
  VictoryRoad1F:
    Switch: {at: [17, 13], throws: road_1f}
  VictoryRoad2F:
    Switch: {at: [1, 16], throws: road_2f_west}
    Switch.2: {at: [9, 16], throws: road_2f_east}
  VictoryRoad3F:
    Switch: {at: [3, 5], throws: road_3f}
    Hole: {at: [23, 15], takes: Boulder.4, throws: road_hole}
  SeafoamIslands1F:
    Hole: {at: [17, 6], takes: Boulder}
    Hole.2: {at: [24, 6], takes: Boulder.2}
  SeafoamIslandsB1F:
    Hole: {at: [18, 6], takes: Boulder}
    Hole.2: {at: [23, 6], takes: Boulder.2}
  SeafoamIslandsB2F:
    Hole: {at: [19, 6], takes: Boulder}
    Hole.2: {at: [22, 6], takes: Boulder.2}
  SeafoamIslandsB3F:
    Hole: {at: [3, 16], takes: Boulder.2}
    Hole.2: {at: [6, 16], takes: Boulder.3}

currents:
  SeafoamIslandsB3F:
    - calmed_by: &upper_dam
        - $EVENT_SEAFOAM3_BOULDER1_DOWN_HOLE
        - $EVENT_SEAFOAM3_BOULDER2_DOWN_HOLE
      bars: [[15, 8]]
      catches: [[18, 7], [19, 7]]
      to: [SeafoamIslandsB4F, 20, 15]
  SeafoamIslandsB4F:
    - calmed_by: *upper_dam
      bars: [[20, 16], [21, 16]]
      catches: [[20, 17], [21, 17]]
      to: [SeafoamIslandsB4F, 20, 15]
    - calmed_by:
        - $EVENT_SEAFOAM4_BOULDER1_DOWN_HOLE
        - $EVENT_SEAFOAM4_BOULDER2_DOWN_HOLE
      bars: [[7, 12]]
      catches: [[4, 14], [5, 14]]
      to: [SeafoamIslandsB4F, 7, 10]

safari:
  gate: SafariZoneGate
  entrance: SafariZoneCenter
  fee: 500
  zone: [
    SafariZoneCenter, SafariZoneEast, SafariZoneNorth, SafariZoneWest, SafariZoneSecretHouse,
    SafariZoneCenterRestHouse, SafariZoneEastRestHouse, SafariZoneNorthRestHouse, SafariZoneWestRestHouse]
