# What `--shuffle` may move, and what the player needs to get to each place. docs/shuffles.md explains it.
# Stored runs depend on every line, and on their order.
#
# A need lists names that must all be had, and `|` parts two ways. A name is a rule, a key item, a building
# behind one of the `doors`, `N:Badges`, or `MOVE:User` for a wild Pokémon that can learn that HM.
shuffle:
  goal: 8:Badges Surf Strength

  rules:
    Cut: HM01 Cascade Cut:User
    Surf: HM03 Soul Surf:User
    Strength: HM04 Rainbow Strength:User

    # All from Pallet Town to Pewter City is open from the start.
    Cerulean: Boulder
    Vermilion: Cerulean BillsHouse | Cerulean Cut
    Lavender: Cerulean Cut | Vermilion PokeFlute
    Celadon: Lavender
    Saffron: Celadon  # Its roof sells the guards' drink.
    Fuchsia: Lavender PokeFlute

    # Foes are as strong behind any door, so these keep a way open that needs no long training.
    Seasoned: 2:Badges Vermilion
    Strong: 3:Badges Celadon

    Boulder: PewterGym
    Cascade: CeruleanGym Cerulean
    Thunder: VermilionGym Vermilion
    Rainbow: CeladonGym Cut Seasoned
    Soul: FuchsiaGym Strong
    Marsh: SaffronGym Strong
    Volcano: CinnabarGym Strong 4:Badges
    Earth: ViridianGym Strong 5:Badges

    Hideout: GameCorner Seasoned
    Tower: PokemonTower1F Seasoned
    FujiRescued: Tower SilphScope
    Silph: SilphCo1F Strong
    SilphFreed: Silph CardKey
    Mansion: PokemonMansion1F Strong
    Safari: SafariZoneGate

  # By what it looks like: the building that it leads into in the original, and its need.
  doors:
    PalletHouseDoor: [BluesHouse, ""]
    ViridianHouseDoor1: [ViridianSchoolHouse, ""]
    ViridianHouseDoor2: [ViridianNicknameHouse, ""]
    ViridianGymDoor: [ViridianGym, Boulder Cascade Thunder Rainbow Soul Marsh Volcano]
    Route2HouseDoor: [Route2TradeHouse, Cut | Vermilion]
    PewterGymDoor: [PewterGym, ""]
    PewterMartDoor: [PewterMart, ""]
    PewterHouseDoor1: [PewterNidoranHouse, ""]
    PewterHouseDoor2: [PewterSpeechHouse, ""]
    CeruleanGymDoor: [CeruleanGym, Cerulean]
    CeruleanMartDoor: [CeruleanMart, Cerulean]
    CeruleanHouseDoor: [CeruleanTradeHouse, Cerulean]
    CeruleanShopDoor: [BikeShop, Cerulean]
    Route25CottageDoor: [BillsHouse, Cerulean]
    Route5HouseDoor: [Daycare, Vermilion]
    VermilionGymDoor: [VermilionGym, Vermilion Cut]
    VermilionMartDoor: [VermilionMart, Vermilion]
    VermilionHouseDoor1: [PokemonFanClub, Vermilion]
    VermilionHouseDoor2: [VermilionPidgeyHouse, Vermilion]
    VermilionHouseDoor3: [VermilionTradeHouse, Vermilion]
    VermilionHouseDoor4: [VermilionOldRodHouse, Vermilion]
    Route10PlantDoor: [PowerPlant, Lavender Surf]
    LavenderTowerDoor: [PokemonTower1F, Lavender]
    LavenderMartDoor: [LavenderMart, Lavender]
    LavenderHouseDoor1: [MrFujisHouse, Lavender]
    LavenderHouseDoor2: [LavenderCuboneHouse, Lavender]
    LavenderHouseDoor3: [NameRatersHouse, Lavender]
    CeladonGymDoor: [CeladonGym, Celadon Cut]
    CeladonArcadeDoor: [GameCorner, Celadon]
    CeladonHouseDoor1: [GameCornerPrizeRoom, Celadon]
    CeladonHouseDoor2: [CeladonDiner, Celadon]
    CeladonHouseDoor3: [CeladonChiefHouse, Celadon]
    CeladonHouseDoor4: [CeladonHotel, Celadon]
    Route16HouseDoor: [Route16FlyHouse, Celadon Cut]
    SaffronGymDoor1: [FightingDojo, Saffron]
    SaffronGymDoor2: [SaffronGym, Saffron SilphFreed]
    SaffronMartDoor: [SaffronMart, Saffron]
    SaffronTowerDoor: [SilphCo1F, Saffron FujiRescued | Saffron SilphFreed]
    SaffronHouseDoor1: [CopycatsHouse1F, Saffron SilphFreed]
    SaffronHouseDoor2: [SaffronPidgeyHouse, Saffron SilphFreed]
    SaffronHouseDoor3: [MrPsychicsHouse, Saffron]
    Route12HouseDoor: [Route12SuperRodHouse, Fuchsia]
    FuchsiaGymDoor: [FuchsiaGym, Fuchsia]
    FuchsiaMartDoor: [FuchsiaMart, Fuchsia]
    FuchsiaGateDoor: [SafariZoneGate, Fuchsia]
    FuchsiaHouseDoor1: [FuchsiaBillsGrandpasHouse, Fuchsia]
    FuchsiaHouseDoor2: [WardensHouse, Fuchsia]
    FuchsiaHouseDoor3: [FuchsiaMeetingRoom, Fuchsia]
    CinnabarGymDoor: [CinnabarGym, Surf SecretKey]
    CinnabarMartDoor: [CinnabarMart, Surf]
    CinnabarMansionDoor: [PokemonMansion1F, Surf]
    CinnabarHouseDoor: [CinnabarLab, Surf]

  # By `MAP.NAME`, or else by map. A ball that is not listed never holds a key item: the S.S. Anne's sail
  # away, and Victory Road's and Cerulean Cave's come too late.
  balls:
    ViridianForest: ""
    ViridianGym: Earth
    Route2: Cut
    MtMoon1F: Boulder
    MtMoonB2F: Boulder
    Route4: Cerulean
    Route24: Cerulean
    Route25: Cerulean Cut
    Route9: Cerulean Cut
    Route12: Fuchsia Cut Surf
    Route15: Fuchsia Cut
    PowerPlant: PowerPlant Strong
    WardensHouse: WardensHouse Strength
    PokemonTower3F: Tower
    PokemonTower4F: Tower
    PokemonTower5F: Tower
    PokemonTower6F: Tower
    RocketHideoutB1F: Hideout
    RocketHideoutB1F.ItemBall.2: Hideout LiftKey
    RocketHideoutB2F: Hideout
    RocketHideoutB3F: Hideout
    RocketHideoutB4F: Hideout
    RocketHideoutB4F.ItemBall.3: Hideout LiftKey
    RocketHideoutB4F.ItemBall.4: Hideout LiftKey
    SilphCo3F: Silph CardKey
    SilphCo4F: Silph CardKey
    SilphCo5F: Silph CardKey
    SilphCo5F.ItemBall.3: Silph
    SilphCo6F: Silph CardKey
    SilphCo7F: Silph CardKey
    SilphCo10F: Silph CardKey
    PokemonMansion1F: Mansion
    PokemonMansion2F: Mansion
    PokemonMansion3F: Mansion
    PokemonMansionB1F: Mansion
    SafariZoneCenter: Safari Surf
    SafariZoneEast: Safari
    SafariZoneNorth: Safari
    SafariZoneWest: Safari

  # By giver: where the script holds the item's id, and its need. One with `~` never is a key item: a full
  # bag loses it, or it takes a count of species, or a purchase.
  gifts:
    Daisy: [$BluesHouseDaisySittingText+31, BluesHouse]
    Sample: [$Route1Youngster1Text+18, ~]
    ViridianFisher: [$ViridianCityFisherText+16, Cut]
    MuseumScientist: [$Museum1FScientist2Text+16, Cut]
    NuggetBridge: [$Route24CooltrainerM1Text+21, ~]
    Bill: [$BillsHouseBillSSTicketText+16, BillsHouse]
    Thief: [$CeruleanCityRocketText+57, Vermilion]
    Chairman: [$PokemonFanClubChairmanText+29, PokemonFanClub]
    BikeShop: [$BikeShopClerkText+32, BikeShop BikeVoucher]
    Captain: [$SSAnneCaptainsRoomCaptainText+22, Vermilion SSTicket]
    VermilionGuru: [$VermilionOldRodHouseFishingGuruText+25, VermilionOldRodHouse]
    FuchsiaGuru: [$FuchsiaGoodRodHouseFishingGuruText+25, Fuchsia]
    Route12Guru: [$Route12SuperRodHouseFishingGuruText+25, Route12SuperRodHouse]
    Route12Girl: [$Route12Gate2FBrunetteGirlText+15, Lavender]
    Route16Girl: [$Route16FlyHouseBrunetteGirlText+19, Route16FlyHouse]
    Fuji: [$MrFujisHouseMrFujiText+16, MrFujisHouse FujiRescued]
    CeladonGramps: [$CeladonCityGramps3Text+16, Celadon Surf]
    CeladonClerk: [$CeladonMart3FClerkText+16, Celadon]
    Diner: [$CeladonDinerGymGuideText+16, CeladonDiner]
    Copycat: [$CopycatsHouse2FCopycatText+34, ~]
    MrPsychic: [$MrPsychicsHouseMrPsychicText+16, MrPsychicsHouse]
    SilphWorker: [$SilphCo2FSilphWorkerFText+16, Silph CardKey]
    President: [$SilphCo11FSilphPresidentText+17, SilphFreed]
    SecretHouse: [$SafariZoneSecretHouseFishingGuruText+16, Safari]
    Warden: [$WardensHouseWardenText+79, WardensHouse GoldTeeth]
    LabScientist: [$CinnabarLabMetronomeRoomScientist1Text+16, CinnabarLab]
    Route2Aide: [$Route2GateOaksAideText+13, ~]
    Route11Aide: [$Route11Gate2FOaksAideText+12, ~]
    Route15Aide: [$Route15Gate2FOaksAideText+13, ~]
    Lemonade: [$CeladonMartRoofScript_GiveDrinkToGirl+116, ~]
    SodaPop: [$CeladonMartRoofScript_GiveDrinkToGirl+152, ~]
    FreshWater: [$CeladonMartRoofScript_GiveDrinkToGirl+188, ~]
    Brock: [$PewterGymScriptReceiveTM34+14, Boulder]
    Misty: [$CeruleanGymReceiveTM11+14, Cascade]
    LtSurge: [$VermilionGymLTSurgeReceiveTM24Script+14, Thunder]
    Erika: [$CeladonGymReceiveTM21+14, Rainbow]
    Koga: [$FuchsiaGymReceiveTM06+14, Soul]
    Sabrina: [$SaffronGymSabrinaReceiveTM46Script+14, Marsh]
    Blaine: [$CinnabarGymReceiveTM38+14, Volcano]
    Giovanni: [$ViridianGymReceiveTM27+14, Earth]

  # These texts spell out the original gift, so the scripts are given one that names what was received.
  receipt: $_CeladonGymReceivedTM21Text
  false_receipts: [
    $_CeladonMartRoofLittleGirlReceivedTM49Text, $_CeruleanCityRocketReceivedTM28Text,
    $_CeruleanGymMistyReceivedTM11Text, $_Museum1FScientist2ReceivedOldAmberText, $_PewterGymReceivedTM34Text,
    $_Route12Gate2FBrunetteGirlReceivedTM39Text, $_Route16FlyHouseBrunetteGirlReceivedHM02Text,
    $_SaffronGymSabrinaReceivedTM46Text, $_ViridianCityFisherReceivedTM42Text,
    $_ViridianGymGiovanniReceivedTM27Text, $_BikeShopExchangedVoucherText]

  # Where a Pokémon for an HM may be caught: by map, in the grass or cave.
  catching:
    Route1: ""
    Route2: ""
    Route22: ""
    ViridianForest: ""
    Route3: Boulder
    MtMoon1F: Boulder
    Route24: Cerulean
    Route25: Cerulean
    Route6: Vermilion
    Route11: Vermilion
    Route8: Lavender
    Route7: Celadon
    Route15: Fuchsia
  old_rod: $ItemUseOldRod+7
  good_rod: [$GoodRodMons+1, $GoodRodMons+3]
  super_rod: $SuperRodData

  # Mr. Fuji's script takes the player to his house, which may now be where no way leads out.
  escort: {to: PokemonTower1F, map: $PokemonTower7FWarpToMrFujiHouseScript+21, outside: $PokemonTower7FWarpToMrFujiHouseScript+30}

  # What would otherwise be missed for good.
  repairs:
    # Steps in Route 4's last ledge, which would cut off all before Mt. Moon.
    way_back: [$Route4_Blocks+218, 5C]
    # Viridian's gym door opens for exactly seven badges, and now also with the eighth: inc a / add a.
    eighth_badge: [$ViridianCityCheckGymOpenScript+9, 3C 87]
    # The guard of Cerulean's burgled house stands in its door, and not where he would shut in whoever comes
    # through it from behind, by Cut.
    guard: [$CeruleanCity_Object+125, 0F]
    # The chairman keeps his gift from whoever carries the voucher or the Bicycle: ret.
    chairman: [$PokemonFanClub_CheckBikeInBag+5, C9]
    # Oak does not take his parcel from whoever carries a Poké Ball: nop / nop.
    parcel: [$OaksLabOak1Text+54, 00 00]

  # Where the scripts hold a starter's id.
  starters: [
    $OaksLabCharmanderPokeBallText+2, $OaksLabCharmanderPokeBallText+12, $OaksLabSquirtlePokeBallText+2,
    $OaksLabSquirtlePokeBallText+12, $OaksLabBulbasaurPokeBallText+2, $OaksLabBulbasaurPokeBallText+12,
    $OaksLabChoseStarterScript+4, $OaksLabChoseStarterScript+8, $OaksLabRivalStartBattleScript+15,
    $OaksLabRivalStartBattleScript+23, $Route22Rival1StartBattleScript+77, $Route22Rival1StartBattleScript+79,
    $Route22Rival1StartBattleScript+81, $Route22Rival2StartBattleScript+82, $Route22Rival2StartBattleScript+84,
    $Route22Rival2StartBattleScript+86, $CeruleanCityRivalBattleScript+42, $CeruleanCityRivalBattleScript+50,
    $SSAnne2FRivalStartBattleScript+32, $SSAnne2FRivalStartBattleScript+40, $PokemonTower2FRivalText+47,
    $PokemonTower2FRivalText+55, $SilphCo7FRivalStartBattleScript+45, $SilphCo7FRivalStartBattleScript+53,
    $ChampionsRoomRivalReadyToBattleScript+52, $ChampionsRoomRivalReadyToBattleScript+60, $ReadTrainer+159,
    $ReadTrainer+165]
  rival: Rival
