# Names that the cartridge does not hold, by number. `~` is an unused number. Row ids are made of these.
map_names: [
  PalletTown, ViridianCity, PewterCity, CeruleanCity, LavenderTown, VermilionCity, CeladonCity, FuchsiaCity,
  CinnabarIsland, IndigoPlateau, SaffronCity, ~, Route1, Route2, Route3, Route4, Route5, Route6, Route7,
  Route8, Route9, Route10, Route11, Route12, Route13, Route14, Route15, Route16, Route17, Route18, Route19,
  Route20, Route21, Route22, Route23, Route24, Route25, RedsHouse1F, RedsHouse2F, BluesHouse, OaksLab,
  ViridianPokecenter, ViridianMart, ViridianSchoolHouse, ViridianNicknameHouse, ViridianGym,
  DiglettsCaveRoute2, ViridianForestNorthGate, Route2TradeHouse, Route2Gate, ViridianForestSouthGate,
  ViridianForest, Museum1F, Museum2F, PewterGym, PewterNidoranHouse, PewterMart, PewterSpeechHouse,
  PewterPokecenter, MtMoon1F, MtMoonB1F, MtMoonB2F, CeruleanTrashedHouse, CeruleanTradeHouse,
  CeruleanPokecenter, CeruleanGym, BikeShop, CeruleanMart, MtMoonPokecenter, ~, Route5Gate,
  UndergroundPathRoute5, Daycare, Route6Gate, UndergroundPathRoute6, ~, Route7Gate, UndergroundPathRoute7,
  ~, Route8Gate, UndergroundPathRoute8, RockTunnelPokecenter, RockTunnel1F, PowerPlant, Route11Gate1F,
  DiglettsCaveRoute11, Route11Gate2F, Route12Gate1F, BillsHouse, VermilionPokecenter, PokemonFanClub,
  VermilionMart, VermilionGym, VermilionPidgeyHouse, VermilionDock, SSAnne1F, SSAnne2F, SSAnne3F, SSAnneB1F,
  SSAnneBow, SSAnneKitchen, SSAnneCaptainsRoom, SSAnne1FRooms, SSAnne2FRooms, SSAnneB1FRooms, ~, ~, ~,
  VictoryRoad1F, ~, ~, ~, ~, LancesRoom, ~, ~, ~, ~, HallOfFame, UndergroundPathNorthSouth, ChampionsRoom,
  UndergroundPathWestEast, CeladonMart1F, CeladonMart2F, CeladonMart3F, CeladonMart4F, CeladonMartRoof,
  CeladonMartElevator, CeladonMansion1F, CeladonMansion2F, CeladonMansion3F, CeladonMansionRoof,
  CeladonMansionRoofHouse, CeladonPokecenter, CeladonGym, GameCorner, CeladonMart5F, GameCornerPrizeRoom,
  CeladonDiner, CeladonChiefHouse, CeladonHotel, LavenderPokecenter, PokemonTower1F, PokemonTower2F,
  PokemonTower3F, PokemonTower4F, PokemonTower5F, PokemonTower6F, PokemonTower7F, MrFujisHouse,
  LavenderMart, LavenderCuboneHouse, FuchsiaMart, FuchsiaBillsGrandpasHouse, FuchsiaPokecenter,
  WardensHouse, SafariZoneGate, FuchsiaGym, FuchsiaMeetingRoom, SeafoamIslandsB1F, SeafoamIslandsB2F,
  SeafoamIslandsB3F, SeafoamIslandsB4F, VermilionOldRodHouse, FuchsiaGoodRodHouse, PokemonMansion1F,
  CinnabarGym, CinnabarLab, CinnabarLabTradeRoom, CinnabarLabMetronomeRoom, CinnabarLabFossilRoom,
  CinnabarPokecenter, CinnabarMart, ~, IndigoPlateauLobby, CopycatsHouse1F, CopycatsHouse2F, FightingDojo,
  SaffronGym, SaffronPidgeyHouse, SaffronMart, SilphCo1F, SaffronPokecenter, MrPsychicsHouse, Route15Gate1F,
  Route15Gate2F, Route16Gate1F, Route16Gate2F, Route16FlyHouse, Route12SuperRodHouse, Route18Gate1F,
  Route18Gate2F, SeafoamIslands1F, Route22Gate, VictoryRoad2F, Route12Gate2F, VermilionTradeHouse,
  DiglettsCave, VictoryRoad3F, RocketHideoutB1F, RocketHideoutB2F, RocketHideoutB3F, RocketHideoutB4F,
  RocketHideoutElevator, ~, ~, ~, SilphCo2F, SilphCo3F, SilphCo4F, SilphCo5F, SilphCo6F, SilphCo7F,
  SilphCo8F, PokemonMansion2F, PokemonMansion3F, PokemonMansionB1F, SafariZoneEast, SafariZoneNorth,
  SafariZoneWest, SafariZoneCenter, SafariZoneCenterRestHouse, SafariZoneSecretHouse,
  SafariZoneWestRestHouse, SafariZoneEastRestHouse, SafariZoneNorthRestHouse, CeruleanCave2F,
  CeruleanCaveB1F, CeruleanCave1F, NameRatersHouse, CeruleanBadgeHouse, ~, RockTunnelB1F, SilphCo9F,
  SilphCo10F, SilphCo11F, SilphCoElevator, ~, ~, ~, ~, ~, ~, ~, ~, LoreleisRoom, BrunosRoom, AgathasRoom]

sprite_names: [
  ~, Boy, Rival, Oak, Youngster, Pokemon, Woman, YoungMan, LittleGirl, BirdPokemon, Man, OldMan, SuperNerd,
  Girl, Hiker, Beauty, Gentleman, Daisy, Biker, Sailor, Cook, Clerk, OldGentleman, Giovanni, Rocket,
  Channeler, Waiter, Worker, Woman, Girl, Lance, Scientist, Scientist, Rocker, Swimmer, Attendant, GymGuide,
  Gramps, Clerk, FishingGuru, Granny, Nurse, Receptionist, President, Worker, Warden, Captain, Fisher,
  Ninja, Guard, Guard, Mom, Man, LittleBoy, Kid, Kid, Pokemon, Agatha, Bruno, Lorelei, Pokemon, ItemBall,
  Fossil, Boulder, Paper, Book, Clipboard, Snorlax, OldAmber, OldAmber, SleepingMan, SleepingMan,
  SleepingMan]

move_effects: [
  ~, ~, poison_side1, drain_hp, burn_side1, freeze_side1, paralyze_side1, explode, dream_eater, mirror_move,
  attack_up1, defense_up1, speed_up1, special_up1, accuracy_up1, evasion_up1, pay_day, swift, attack_down1,
  defense_down1, speed_down1, special_down1, accuracy_down1, evasion_down1, conversion, haze, bide,
  thrash_petal_dance, switch_and_teleport, two_to_five_attacks, ~, flinch_side1, sleep, poison_side2,
  burn_side2, freeze_side2, paralyze_side2, flinch_side2, ohko, charge, super_fang, special_damage,
  trapping, fly, attack_twice, jump_kick, mist, focus_energy, recoil, confusion, attack_up2, defense_up2,
  speed_up2, special_up2, accuracy_up2, evasion_up2, heal, transform, attack_down2, defense_down2,
  speed_down2, special_down2, accuracy_down2, evasion_down2, light_screen, reflect, poison, paralyze,
  attack_down_side, defense_down_side, speed_down_side, special_down_side, ~, ~, ~, ~, confusion_side,
  twineedle, ~, substitute, hyper_beam, rage, mimic, metronome, leech_seed, splash, disable]

# Trainer classes. A randomiser may rename them in the ROM, and row ids stay as they are here.
trainer_names: [
  Youngster, BugCatcher, Lass, Sailor, JrTrainerM, JrTrainerF, Pokemaniac, SuperNerd, Hiker, Biker, Burglar,
  Engineer, Juggler, Fisherman, Swimmer, CueBall, Gambler, Beauty, Psychic, Rocker, Juggler, Tamer,
  BirdKeeper, Blackbelt, Rival, ProfOak, Chief, Scientist, Giovanni, Rocket, CooltrainerM, CooltrainerF,
  Bruno, Brock, Misty, LtSurge, Erika, Koga, Blaine, Sabrina, Gentleman, Rival, Rival, Lorelei, Channeler,
  Agatha, Lance]
