# Red and Blue, from power-on to the Hall of Fame. docs/walkthrough.md describes the format.
starters: [Bulbasaur, Squirtle, Charmander]
nickname: ACE
moves: [
  Surf, RazorLeaf, Flamethrower, Thunderbolt, DrillPeck, Earthquake, BodySlam, IceBeam, Slash, Blizzard,
  FireBlast, Dig, Bubblebeam, MegaDrain, Strength, Thunder, Ember, VineWhip, MegaPunch, Bite, WaterGun,
  Bubble, Tackle, Scratch, Thundershock]
items: [FullRestore, HyperPotion, SuperPotion, Revive, MasterBall, FreshWater, TM24]

goals:
  - goal: Get a first Pokémon
    from: RedsHouse2F
    until: reached starter
    steps:
      - go:RedsHouse1F
      - go:PalletTown
      - {do: go:Route1, until: visited OaksLab, to: OaksLab}
      - starter:$starter

  - goal: Run the professor's errand
    from: OaksLab
    until: reached pokedex
    train_at: Route1
    steps:
      - go:PalletTown
      - go:Route1
      - go:ViridianCity
      - go:ViridianMart
      - travel OaksLab
      - talk:Oak

  - goal: Cross Viridian Forest
    from: ViridianMart
    until: visited PewterCity
    steps:
      - try shop:Clerk Antidote 6, PokeBall 7
      - heal
      - go:ViridianCity
      - go:Route2
      - go:ViridianForestSouthGate
      - go:ViridianForest
      - talk:BugCatcher
      - talk:BugCatcher.2
      - take:ItemBall.2
      - {do: train $ace 13, until: level 13, if: not chose Squirtle}
      - go:ViridianForestNorthGate
      - go:Route2
      - go:PewterCity

  - goal: Beat Brock
    from: PewterCity
    until: reached boulder
    train_at: ViridianForest
    steps:
      - go:PewterMart
      - try shop:Clerk Potion 5
      - heal
      - go:PewterCity
      - go:PewterGym
      - talk:Brock

  - goal: Catch a Spearow on the way to Mt. Moon
    from: PewterPokecenter
    until: owns Spearow Farfetchd and visited MtMoonPokecenter
    train_at: Route3
    steps:
      - heal
      - travel PewterMart
      - try shop:Clerk PokeBall 7, Antidote 3, Potion 6
      - go:PewterCity
      - go:Route3
      - go:Route4
      - heal
      - travel Route3
      - {do: hunt Spearow, until: owns Spearow Farfetchd, if: has PokeBall}

  - goal: Cross Mt. Moon
    from: MtMoonPokecenter
    until: visited CeruleanCity
    train_at: MtMoon1F
    steps:
      - heal
      - go:Route4
      - go:MtMoon1F
      - talk:BugCatcher
      - {do: take:ItemBall.6, if: chose Squirtle and not knows WaterGun}
      - try bag teach:TM12 $ace
      - talk:Lass.2
      - talk:Youngster
      - go:MtMoonB1F
      - go:MtMoonB2F.2
      - talk:SuperNerd
      - take:Fossil
      - go:MtMoonB1F.4
      - go:Route4
      - go:CeruleanCity

  - goal: Help Bill
    from: CeruleanCity
    until: has SSTicket
    train_at: Route4
    steps:
      - go:CeruleanMart
      - try shop:Clerk Potion 8
      - heal
      - go:CeruleanCity
      - go:Route24
      - go:Route25
      - go:BillsHouse
      - {do: talk:Pokemon}
      - use:Computer
      - talk:SuperNerd

  - goal: Beat Misty
    from: CeruleanCity
    until: reached cascade
    train_at: Route24
    steps:
      - go:CeruleanTrashedHouse
      - go:CeruleanCity.2
      - talk:Rocket
      - {do: try bag teach:TM28 $ace, if: not knows Dig}
      - heal
      - go:CeruleanCity
      - go:CeruleanGym
      - talk:Misty
      - try bag teach:TM11 $ace

  - goal: Get Cut from the captain
    from: CeruleanPokecenter
    until: has HM01
    train_at: Route6
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanTrashedHouse
      - go:CeruleanCity.2
      - go:Route5
      - go:UndergroundPathRoute5
      - go:UndergroundPathNorthSouth
      - go:UndergroundPathRoute6
      - go:Route6
      - go:VermilionCity
      - go:VermilionMart
      - try shop:Clerk SuperPotion 6
      - heal
      - go:VermilionCity
      - go:VermilionDock
      - go:SSAnne1F
      - go:SSAnne1FRooms.5
      - take:ItemBall
      - try bag teach:TM08 $ace
      - go:SSAnne1F.5
      - go:SSAnne2F
      - try mend
      - go:SSAnneCaptainsRoom
      - talk:Captain

  - goal: Trade for a Pokémon that cuts and flies
    from: VermilionCity
    until: knows Cut
    steps:
      - go:PokemonFanClub
      - talk:Gentleman
      - go:VermilionCity
      - go:VermilionTradeHouse
      - {do: talk:LittleGirl, until: owns Farfetchd, answers: ["yes", "trade:Spearow"]}
      - bag teach:HM01 DUX

  - goal: Beat Lt. Surge
    from: VermilionPokecenter
    until: reached thunder
    steps:
      - heal
      - go:VermilionCity
      - go:VermilionGym
      - try search:Bins
      - try mend
      - talk:LtSurge

  - goal: Fetch the bicycle
    from: CeruleanPokecenter
    until: has Bicycle
    steps:
      - heal
      - go:CeruleanCity
      - go:BikeShop
      - talk:Clerk

  - goal: Reach Rock Tunnel
    from: CeruleanMart
    until: visited RockTunnelPokecenter
    steps:
      - go:CeruleanCity
      - go:Route9
      - go:Route10
      - heal

  - goal: Cross Rock Tunnel
    from: RockTunnelPokecenter
    until: visited LavenderTown
    train_at: Route9
    steps:
      - go:Route10
      - go:RockTunnel1F
      - go:RockTunnelB1F
      - go:RockTunnel1F.2
      - go:RockTunnelB1F.3
      - go:RockTunnel1F.4
      - go:Route10.3
      - go:LavenderTown

  - goal: Reach Celadon City
    from: LavenderTown
    until: visited CeladonCity
    steps:
      - heal
      - go:LavenderTown
      - go:Route8
      - go:UndergroundPathRoute8
      - go:UndergroundPathWestEast
      - go:UndergroundPathRoute7
      - go:Route7
      - go:CeladonCity

  - goal: Shop at the department store
    from: CeladonCity
    train_at: Route7
    steps:
      - go:CeladonMart1F
      - go:CeladonMartElevator
      - go:CeladonMart5F
      - go:CeladonMartRoof
      - buy:FreshWater 2
      - {do: talk:LittleGirl, answers: ["yes", "give:FreshWater"]}
      - try bag teach:TM13 $ace
      - travel CeladonMartElevator
      - go:CeladonMart2F
      - try shop:Clerk SuperPotion 10, Revive 2

  - goal: Bring Saffron's guard a drink
    from: CeladonMartRoof
    until: visited SaffronCity
    steps:
      - {do: buy:FreshWater 1, if: not has FreshWater}
      - travel Route7
      - go:Route7Gate.2
      - go:Route7.2
      - go:SaffronCity

  - goal: Learn to fly
    from: CeladonCity
    until: knows Fly
    steps:
      - go:Route16
      - go:Route16Gate1F.4
      - go:Route16.3
      - go:Route16FlyHouse
      - talk:Girl
      - bag teach:HM02 DUX/SandAttack

  - goal: Beat Erika
    from: CeladonCity
    until: reached rainbow
    steps:
      - heal
      - go:CeladonCity
      - go:CeladonGym
      - talk:Erika
      - try bag teach:TM21 $ace

  - goal: Find the lift key under the Game Corner
    from: CeladonPokecenter
    until: has LiftKey
    steps:
      - heal
      - go:CeladonCity
      - go:GameCorner
      - talk:Rocket
      - use:Poster
      - go:RocketHideoutB1F
      - go:RocketHideoutB2F
      - go:RocketHideoutB3F
      - go:RocketHideoutB4F
      - talk:Rocket.3
      - talk:Rocket.3
      - take:ItemBall.5

  - goal: Take the Silph Scope from Giovanni
    from: RocketHideoutB2F
    until: has SilphScope
    steps:
      - go:RocketHideoutElevator
      - go:RocketHideoutB4F
      - talk:Rocket
      - talk:Rocket.2
      - try mend
      - talk:Giovanni
      - take:ItemBall.4

  - goal: Rescue Mr. Fuji
    from: LavenderPokecenter
    until: has PokeFlute
    steps:
      - heal
      - go:LavenderTown
      - go:PokemonTower1F
      - go:PokemonTower2F
      - go:PokemonTower3F
      - go:PokemonTower4F
      - go:PokemonTower5F
      - go:PokemonTower6F
      - take:ItemBall
      - try bag use:RareCandy $ace
      - go:PokemonTower7F
      - {do: talk:OldGentleman, to: MrFujisHouse}
      - talk:OldGentleman

  - goal: Find the Card Key
    from: SaffronCity
    until: has CardKey
    steps:
      - go:SaffronMart
      - try shop:Clerk HyperPotion 8, Revive 3
      - heal
      - go:SaffronCity
      - go:SilphCo1F
      - go:SilphCoElevator
      - go:SilphCo5F
      - go:SilphCo9F
      - go:SilphCo5F
      - take:ItemBall.3

  - goal: Free Silph Co.
    from: SilphCoElevator
    until: has MasterBall
    steps:
      - go:SilphCo10F
      - {do: take:ItemBall, if: not chose Bulbasaur}
      - try bag teach:TM26 $ace
      - take:ItemBall.2
      - try bag use:RareCandy $ace
      - heal
      - travel SilphCoElevator
      - go:SilphCo3F
      - go:SilphCo7F
      - talk:Worker
      - try mend
      - go:SilphCo11F
      - talk:President

  - goal: Ride to Fuchsia City
    from: CeladonPokecenter
    until: visited FuchsiaCity
    steps:
      - heal
      - go:CeladonCity
      - go:Route16
      - try bag use:PokeFlute
      - go:Route16Gate1F.2
      - go:Route16
      - go:Route17
      - go:Route18
      - go:Route18Gate1F
      - go:Route18.2
      - go:FuchsiaCity

  - goal: Find Surf and the warden's teeth
    from: FuchsiaCity
    until: has HM03
    train_at: Route18
    steps:
      - go:SafariZoneGate
      - go:SafariZoneCenter
      - go:SafariZoneEast
      - go:SafariZoneNorth
      - go:SafariZoneWest
      - take:ItemBall.4
      - go:SafariZoneSecretHouse
      - talk:FishingGuru

  - goal: Get Strength from the warden
    from: FuchsiaCity
    until: knows Strength
    steps:
      - go:WardensHouse
      - talk:Warden
      - try bag teach:HM03 $ace
      - bag teach:HM03 Lapras
      - bag teach:HM04 Lapras

  - goal: Beat Koga
    from: FuchsiaCity
    until: reached soul
    steps:
      - heal
      - go:FuchsiaCity
      - go:FuchsiaGym
      - talk:Koga

  - goal: Catch Zapdos
    from: RockTunnelPokecenter
    until: owns Zapdos
    steps:
      - heal
      - go:Route10
      - go:PowerPlant
      - {do: talk:BirdPokemon, until: owns Zapdos}
      - bag teach:TM24 Zapdos
      - go:Route10.2

  - goal: Beat Sabrina
    from: SaffronPokecenter
    until: reached marsh
    steps:
      - heal
      - go:SaffronCity
      - go:SaffronGym
      - talk:Sabrina

  - goal: Cross the sea to Cinnabar Island
    from: PalletTown
    until: visited CinnabarIsland
    steps:
      - go:Route21
      - go:CinnabarIsland

  - goal: Find the key to the gym
    from: CinnabarIsland
    until: has SecretKey
    train_at: PokemonMansion1F
    steps:
      - heal
      - go:CinnabarIsland
      - go:PokemonMansion1F
      - go:PokemonMansion2F
      - go:PokemonMansion3F.3
      - use:MewtwoStatue
      - go:PokemonMansion1F
      - go:PokemonMansionB1F
      - use:MewtwoStatue.2
      - use:MewtwoStatue
      - take:ItemBall
      - try bag use:RareCandy $ace
      - take:ItemBall.5

  - goal: Beat Blaine
    from: CinnabarPokecenter
    until: reached volcano
    steps:
      - heal
      - go:CinnabarIsland
      - go:CinnabarGym
      - talk:Burglar
      - talk:SuperNerd.2
      - talk:Burglar.2
      - talk:SuperNerd.3
      - talk:Burglar.3
      - talk:SuperNerd.4
      - try mend
      - talk:Blaine

  - goal: Beat Giovanni
    from: ViridianPokecenter
    until: reached earth
    steps:
      - heal
      - go:ViridianCity
      - go:ViridianGym
      - talk:Giovanni

  - goal: Reach Victory Road
    from: ViridianPokecenter
    until: visited VictoryRoad1F
    steps:
      - heal
      - go:ViridianCity
      - go:Route22
      - go:Route22Gate
      - go:Route23
      - go:VictoryRoad1F

  - goal: Cross Victory Road
    from: VictoryRoad1F
    until: visited IndigoPlateauLobby
    steps:
      - push:Switch
      - go:VictoryRoad2F
      - push:Switch
      - go:VictoryRoad3F
      - push:Switch
      - push:Hole
      - go:VictoryRoad2F.5
      - push:Switch.2
      - go:VictoryRoad3F.2
      - go:VictoryRoad2F.2
      - go:Route23
      - go:IndigoPlateau
      - go:IndigoPlateauLobby

  - goal: Beat the Elite Four and the Champion
    from: IndigoPlateauLobby
    until: reached hall-of-fame
    steps:
      - try shop:Clerk FullRestore 10, Revive 8
      - heal
      - go:LoreleisRoom
      - talk:Lorelei
      - try mend
      - go:BrunosRoom
      - talk:Bruno
      - try mend
      - go:AgathasRoom
      - talk:Agatha
      - try mend
      - go:LancesRoom
      - talk:Lance
      - try mend
      - {do: go:ChampionsRoom, until: reached hall-of-fame}

  # With `--until none` it goes on to the places that it has left out, so that a soak starts from them too.
  - goal: Walk through Diglett's Cave
    from: VermilionCity
    until: visited DiglettsCaveRoute2
    steps:
      - go:Route11
      - go:DiglettsCaveRoute11
      - go:DiglettsCave
      - go:DiglettsCaveRoute2

  - goal: Climb down the Seafoam Islands
    from: CinnabarIsland
    until: visited SeafoamIslandsB4F
    steps:
      - go:Route20
      - go:SeafoamIslands1F.2
      - go:SeafoamIslandsB1F.3
      - go:SeafoamIslandsB2F.4
      - go:SeafoamIslandsB3F.3
      - go:SeafoamIslandsB4F.3

  - goal: Look into Cerulean Cave
    from: CeruleanPokecenter
    until: visited CeruleanCaveB1F
    steps:
      - heal
      - travel Route24
      - go:CeruleanCity.2
      - go:CeruleanCave1F
      - go:CeruleanCave2F.6
      - go:CeruleanCave1F.5
      - go:CeruleanCaveB1F
