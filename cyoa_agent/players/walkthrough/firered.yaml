# FireRed and LeafGreen, from power-on to the Hall of Fame. docs/walkthrough.md describes the format.
starters: [Bulbasaur, Squirtle, Charmander]
moves: [
  Surf, RazorLeaf, Flamethrower, Thunderbolt, Earthquake, Return, IceBeam, Blizzard, DrillPeck, ShockWave,
  BrickBreak, Bite, WingAttack, WaterPulse, GigaDrain, Strength, SecretPower, Dig, Ember, MegaPunch, MegaKick,
  MetalClaw, VineWhip, WaterGun, Bubble, Tackle, Scratch]
declines: [ONE ISLAND]  # Bill asks the player along as it leaves Blaine's gym.
full_bag: 99  # Its pockets never fill.

goals:
  - goal: Get a first Pokémon
    from: PalletTownPlayersHouse2F
    until: reached starter
    steps:
      - go:PalletTownPlayersHouse1F
      - go:PalletTown
      - {do: go:Route1, until: visited PalletTownProfessorOaksLab, to: PalletTownProfessorOaksLab}
      - starter:$starter

  - goal: Run the professor's errand
    from: PalletTownProfessorOaksLab
    until: reached pokedex
    train_at: Route1
    steps:
      - go:PalletTown
      - go:Route1
      - go:ViridianCity
      - go:ViridianCityMart
      - travel PalletTownProfessorOaksLab
      - talk:Oak

  - goal: Cross Viridian Forest
    from: ViridianCityMart
    until: visited PewterCity
    steps:
      - try shop:Clerk Antidote 3, Potion 4
      - bag allow cures, potions
      - heal
      - go:ViridianCity
      - go:Route2
      - go:Route2ViridianForestSouthEntrance
      - go:ViridianForest
      - talk:BugCatcher
      - talk:BugCatcher.2
      - {do: talk:BugCatcher.4, if: chose Charmander}
      - {do: talk:BugCatcher.5, if: chose Charmander}
      - {do: talk:BugCatcher.3, if: chose Charmander}
      - {do: train $ace 16, until: level 16, if: chose Charmander}
      - {do: train $ace 10, until: level 10}
      - go:Route2ViridianForestNorthEntrance
      - go:Route2
      - go:PewterCity

  - goal: Beat Brock
    from: PewterCity
    until: reached boulder
    train_at: ViridianForest
    steps:
      - go:PewterCityMart
      - try shop:Clerk Potion 5
      - heal
      - go:PewterCity
      - go:PewterCityGym
      - talk:Brock

  - goal: Catch a Spearow on the way to Mt. Moon
    from: PewterCityPokemonCenter1F
    until: owns Spearow Farfetchd and visited Route4
    train_at: Route3
    steps:
      - heal
      - travel PewterCityMart
      - {do: try shop:Clerk sell TM39 1, if: has TM39}
      - try shop:Clerk PokeBall 7, Potion 6, Repel 4, ParlyzHeal 1, Antidote 3
      - go:PewterCity
      - go:Route3
      - go:Route4
      - heal
      - travel Route3
      - {do: hunt Spearow, until: owns Spearow Farfetchd, if: has PokeBall}

  - goal: Cross Mt. Moon
    from: Route4PokemonCenter1F
    until: visited CeruleanCity
    train_at: MtMoon1F
    steps:
      - bag allow cures, potions, repels
      - heal
      - go:Route4
      - go:MtMoon1F
      - go:MtMoonB1F
      - go:MtMoonB2F
      - talk:Scientist
      - take:Fossil
      - go:MtMoonB1F.4
      - go:Route4
      - {do: try talk:Blackbelt, if: chose Squirtle and not knows MegaPunch, answers: ["choose:Wartortle"]}
      - {do: try talk:Blackbelt, if: chose Charmander and not knows MegaPunch, answers: ["choose:Charmeleon"]}
      - {do: try talk:Blackbelt.2, if: chose Charmander and not knows MegaKick, answers: ["choose:Charmeleon"]}
      - go:CeruleanCity

  - goal: Beat Misty
    if: not chose Charmander
    from: CeruleanCity
    until: reached cascade
    train_at: Route4
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanCityGym
      - talk:Misty
      - try bag teach:TM03 $ace

  - goal: Help Bill
    from: CeruleanCity
    until: has SSTicket
    train_at: Route4
    steps:
      - go:CeruleanCityMart
      - try shop:Clerk SuperPotion 4, ParlyzHeal 3, Antidote 3
      - heal
      - go:CeruleanCity
      - go:Route24
      - go:Route25
      - go:Route25SeaCottage
      - talk:Clefairy
      - use:Computer
      - talk:Bill

  - goal: Reach Vermilion City
    from: CeruleanCityPokemonCenter1F
    until: visited VermilionCity
    train_at: Route6
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanCityHouse2
      - go:CeruleanCity.2
      - talk:Rocket
      - {do: try bag teach:TM28 $ace, if: not chose Bulbasaur and not knows Dig}
      - go:Route5
      - go:UndergroundPathNorthEntrance
      - go:UndergroundPathNorthSouthTunnel
      - go:UndergroundPathSouthEntrance
      - go:Route6
      - go:VermilionCity

  - goal: Get Cut from the captain
    from: VermilionCity
    until: has HM01
    steps:
      - go:VermilionCityMart
      - {do: try shop:Clerk sell Nugget 1, if: has Nugget}
      - try shop:Clerk SuperPotion 10, ParlyzHeal 4, Repel 4
      - heal
      - go:VermilionCity
      - go:SSAnneExterior
      - go:SSAnne1FCorridor
      - go:SSAnne2FCorridor
      - go:SSAnneCaptainsOffice
      - talk:Captain

  - goal: Trade for a Pokémon that cuts and flies
    from: VermilionCity
    until: knows Cut
    steps:
      - go:VermilionCityPokemonFanClub
      - talk:Gentleman
      - go:VermilionCity
      - go:VermilionCityHouse2
      - {do: talk:LittleGirl, until: owns Farfetchd, answers: ["yes", "trade:Spearow"]}
      - bag teach:HM01 CHDING

  - goal: Beat Misty with the levels from the ship
    from: CeruleanCityPokemonCenter1F
    until: reached cascade
    train_at: Route5
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanCityGym
      - talk:Misty
      - try bag teach:TM03 $ace

  - goal: Fetch the bicycle
    from: CeruleanCityPokemonCenter1F
    until: has Bicycle
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanCityBikeShop
      - talk:Man

  - goal: Learn Secret Power
    if: chose Bulbasaur
    from: Route25
    until: knows SecretPower
    steps:
      - take:ItemBall
      - bag teach:TM43 $ace

  - goal: Reach Rock Tunnel
    from: CeruleanCity
    until: visited Route10PokemonCenter1F
    steps:
      - go:Route9
      - go:Route10
      - heal

  - goal: Cross Rock Tunnel
    from: Route10PokemonCenter1F
    until: visited LavenderTown
    train_at: Route9
    steps:
      - go:Route10
      - go:RockTunnel1F
      - go:RockTunnelB1F
      - go:RockTunnel1F.2
      - go:RockTunnelB1F.3
      - go:RockTunnel1F.4
      - go:Route10.2
      - go:LavenderTown

  - goal: Learn Return
    from: LavenderTown
    until: knows Return
    steps:
      - go:Route12
      - go:Route12NorthEntrance1F
      - go:Route12NorthEntrance2F
      - talk:Lass
      - bag teach:TM27 $ace

  - goal: Reach Celadon City
    from: LavenderTown
    until: visited CeladonCity
    steps:
      - go:LavenderTownMart
      - try shop:Clerk SuperPotion 8, SuperRepel 6, ParlyzHeal 5, Antidote 5, Revive 2
      - heal
      - go:LavenderTown
      - go:Route8
      - go:UndergroundPathEastEntrance
      - go:UndergroundPathEastWestTunnel
      - go:UndergroundPathWestEntrance
      - go:Route7
      - go:CeladonCity

  - goal: Learn to fly
    from: CeladonCity
    until: knows Fly
    train_at: Route7
    steps:
      - go:Route16
      - go:Route16NorthEntrance1F.2
      - go:Route16
      - go:Route16House
      - talk:Woman
      - bag teach:HM02 $Farfetchd/SandAttack

  - goal: Find the lift key under the Game Corner
    from: CeladonCityPokemonCenter1F
    until: has LiftKey
    steps:
      - heal
      - go:CeladonCity
      - go:CeladonCityGameCorner
      - talk:Rocket
      - use:Poster
      - go:RocketHideoutB1F
      - go:RocketHideoutB2F
      - go:RocketHideoutB3F
      - go:RocketHideoutB4F
      - talk:Rocket
      - take:ItemBall.2

  - goal: Take the Silph Scope from Giovanni
    from: RocketHideoutB2F
    until: has SilphScope
    steps:
      - go:RocketHideoutElevator
      - go:RocketHideoutB4F
      - talk:Rocket.2
      - talk:Rocket.3
      - try mend
      - talk:Giovanni
      - take:ItemBall

  - goal: Bring Saffron's guard some tea
    from: CeladonCity
    until: visited SaffronCity
    steps:
      - go:CeladonCityCondominiums1F
      - talk:OldWoman
      - travel Route7
      - go:Route7EastEntrance
      - go:SaffronCity

  - goal: Beat Lt. Surge  # His badge is first needed now, to fly.
    from: SaffronCity
    until: reached thunder
    steps:
      - go:SaffronCityMart
      - try shop:Clerk HyperPotion 4
      - go:SaffronCity
      - go:Route6NorthEntrance
      - go:Route6
      - heal
      - go:VermilionCity
      - go:VermilionCityGym
      - try search:Bins
      - talk:LtSurge

  - goal: Rescue Mr. Fuji
    from: LavenderTownPokemonCenter1F
    until: has PokeFlute
    steps:
      - heal
      - go:LavenderTown
      - go:PokemonTower1F
      - go:PokemonTower2F
      - go:PokemonTower3F
      - go:PokemonTower4F
      - take:ItemBall  # An Elixir, for the League.
      - go:PokemonTower5F
      - go:PokemonTower6F
      - take:ItemBall
      - try bag use:RareCandy $ace
      - go:PokemonTower7F
      - {do: talk:MrFuji, to: LavenderTownVolunteerPokemonHouse}
      - talk:MrFuji

  - goal: Beat Erika
    from: CeladonCity
    until: reached rainbow
    steps:
      - heal
      - go:CeladonCity
      - go:CeladonCityGym
      - talk:Erika
      - try bag teach:TM19 $ace

  - goal: Find the Card Key
    from: SaffronCity
    until: has CardKey
    steps:
      - go:SaffronCityMart
      - try shop:Clerk HyperPotion 8, Revive 3, MaxRepel 8, FullHeal 3
      - heal
      - go:SaffronCity
      - go:SilphCo1F
      - go:SilphCoElevator
      - go:SilphCo5F
      - go:SilphCo9F
      - go:SilphCo5F
      - take:ItemBall.3

  - goal: Free Silph Co.
    from: SaffronCityPokemonCenter1F
    until: has MasterBall
    steps:
      - heal
      - travel SilphCoElevator
      - go:SilphCo3F
      - go:SilphCo7F
      - talk:Worker
      - try mend
      - go:SilphCo11F
      - talk:OldMan

  - goal: Ride to Fuchsia City
    from: CeladonCityPokemonCenter1F
    until: visited FuchsiaCity
    steps:
      - heal
      - go:CeladonCity
      - go:Route16
      - try bag use:PokeFlute
      - go:Route16NorthEntrance1F.4
      - go:Route16.3
      - go:Route17
      - go:Route18
      - go:Route18EastEntrance1F
      - go:Route18.2
      - go:FuchsiaCity

  - goal: Find Surf and the warden's teeth
    from: FuchsiaCity
    until: has HM03
    train_at: Route18
    steps:
      - go:FuchsiaCitySafariZoneEntrance
      - go:SafariZoneCenter
      - go:SafariZoneEast
      - go:SafariZoneNorth
      - go:SafariZoneWest
      - take:ItemBall
      - go:SafariZoneSecretHouse
      - talk:Worker

  - goal: Get Strength from the warden
    from: FuchsiaCity
    until: knows Strength
    steps:
      - go:FuchsiaCityWardensHouse
      - talk:OldMan
      - try bag teach:HM03 $ace
      - bag teach:HM03 Lapras
      - bag teach:HM04 Lapras

  - goal: Beat Koga
    from: FuchsiaCity
    until: reached soul
    steps:
      - heal
      - go:FuchsiaCity
      - go:FuchsiaCityGym
      - talk:Koga

  - goal: Catch Zapdos
    from: Route10PokemonCenter1F
    until: owns Zapdos
    steps:
      - heal
      - go:Route10
      - go:PowerPlant
      - try take:ItemBall.5  # Another.
      - {do: talk:Zapdos, until: owns Zapdos}
      - bag teach:TM34 Zapdos
      - go:Route10.2

  - goal: Beat Sabrina
    from: SaffronCityPokemonCenter1F
    until: reached marsh
    steps:
      - heal
      - go:SaffronCity
      - go:SaffronCityGym
      - talk:Sabrina

  - goal: Cross the sea to Cinnabar Island
    from: PalletTown
    until: visited CinnabarIsland
    steps:
      - go:Route21North
      - go:Route21South
      - go:CinnabarIsland

  - goal: Find the key to the gym
    from: CinnabarIsland
    until: has SecretKey
    train_at: PokemonMansion1F
    steps:
      - go:CinnabarIslandMart
      - try shop:Clerk HyperPotion 8, MaxRepel 8, FullHeal 5
      - heal
      - go:CinnabarIsland
      - go:PokemonMansion1F
      - go:PokemonMansion2F
      - go:PokemonMansion3F
      - use:MewtwoStatue
      - go:PokemonMansion1F
      - go:PokemonMansionB1F
      - use:MewtwoStatue
      - use:MewtwoStatue.2
      - take:ItemBall.2
      - try bag teach:TM14 Lapras
      - take:ItemBall.4

  - goal: Beat Blaine
    from: CinnabarIslandPokemonCenter1F
    until: reached volcano
    steps:
      - heal
      - go:CinnabarIsland
      - go:CinnabarIslandGym
      - talk:SuperNerd
      - talk:Scientist.2
      - talk:SuperNerd.2
      - talk:Scientist.3
      - talk:SuperNerd.3
      - talk:Scientist.4
      - try mend
      - talk:Blaine
      - go:CinnabarIsland

  - goal: Beat Giovanni
    from: ViridianCityPokemonCenter1F
    until: reached earth
    steps:
      - heal
      - go:ViridianCity
      - go:ViridianCityGym
      - talk:Giovanni
      - try bag teach:TM26 $ace
      - travel CinnabarIslandMart
      - {do: "try shop:Clerk HyperPotion 7, Revive 5", if: chose Bulbasaur}

  - goal: Reach Victory Road
    from: ViridianCityPokemonCenter1F
    until: visited VictoryRoad1F
    steps:
      - heal
      - go:ViridianCity
      - go:Route22
      - go:Route22NorthEntrance
      - go:Route23
      - go:VictoryRoad1F

  - goal: Cross Victory Road
    from: VictoryRoad1F
    until: visited IndigoPlateauPokemonCenter1F
    train_at: VictoryRoad1F
    steps:
      - push:Switch
      - go:VictoryRoad2F
      - push:Switch
      - go:VictoryRoad3F.2
      - push:Switch
      - push:Hole
      - go:VictoryRoad2F.5
      - push:Switch.2
      - go:VictoryRoad3F.4
      - go:VictoryRoad2F.3
      - go:Route23
      - go:IndigoPlateauExterior
      - go:IndigoPlateauPokemonCenter1F
      - travel VictoryRoad2F
      - {do: train $ace 61, until: level 61, if: chose Squirtle}
      - {do: train $ace 67, until: level 67, if: chose Charmander}
      - {do: train $ace 66, until: level 66, if: chose Bulbasaur}

  - goal: Shop for the League
    from: CeladonCity
    steps:
      - go:CeladonCityDepartmentStore1F
      - go:CeladonCityDepartmentStore2F
      - {do: try shop:Clerk.2 TM31 1, if: chose Charmander and not knows BrickBreak}
      - try bag teach:TM31 $ace
      - go:CeladonCityDepartmentStore3F
      - go:CeladonCityDepartmentStore4F
      - go:CeladonCityDepartmentStore5F
      - try shop:Clerk XAttack 20, XSpecial 14, XSpeed 7, GuardSpec 2
      - travel SaffronCityMart
      - {do: "try shop:Clerk sell TM04 1, TM06 1, TM38 1", if: has TM38}
      - {do: "try shop:Clerk sell TM03 1, TM28 1", if: has TM28}
      - try shop:Clerk HyperPotion 12, Revive 6, FullHeal 8
      - try shop:Clerk HyperPotion 26

  - goal: Beat the Elite Four and the Champion
    from: IndigoPlateauPokemonCenter1F
    until: reached hall-of-fame
    train_at: VictoryRoad2F
    steps:
      - try shop:Clerk FullHeal 6, FullRestore 6, Revive 12
      - heal
      - go:PokemonLeagueLoreleisRoom
      - talk:Lorelei
      - try mend $ace, Zapdos
      - go:PokemonLeagueBrunosRoom
      - talk:Bruno
      - try mend $ace, Zapdos
      - go:PokemonLeagueAgathasRoom
      - talk:Agatha
      - try mend
      - try bag use:Elixir $ace
      - go:PokemonLeagueLancesRoom
      - talk:Lance
      - try mend
      - try bag use:Elixir $ace
      - {do: go:PokemonLeagueChampionsRoom, until: reached hall-of-fame}
