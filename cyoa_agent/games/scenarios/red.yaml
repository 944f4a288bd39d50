# The scenarios of Red and Blue. docs/scenarios.md describes the format.
# Anything here but a `walkthrough` changes only with `VERSION` in suite.py.
cartridges: [red, blue]

parts:
  - &early {species: Wartortle, level: 28, moves: [Bubblebeam, Bite, WaterGun, Tackle]}
  - &middle {species: Blastoise, level: 50, moves: [Surf, BodySlam, IceBeam, Bite], stat_exp: 10000}
  - &late {species: Blastoise, level: 68, moves: [Surf, Strength, IceBeam, Earthquake], stat_exp: 25000}
  - &two [Boulder, Cascade]
  - &four [Boulder, Cascade, Thunder, Rainbow]
  - &six [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh]
  - &after_bill [starter, pokedex, fossil, cerulean_rival, bill, cerulean_thief]
  - &repel bag use:MaxRepel

scenarios:
  viridian-forest:
    kind: maze
    warm_up: true
    goal: Reach Pewter City.
    test: visited PewterCity
    turns: 15
    script: script.py
    start:
      facts:
        place: ViridianForest
        at: [17, 46]
        party: [{species: Charmander, level: 14}]
        bag: {MaxRepel: 1}
        starter: Charmander
        towns: [ViridianCity]
        beaten: [ViridianForest]
    walkthrough:
      from: ViridianForest
      steps: [*repel, go:ViridianForestNorthGate, go:Route2, go:PewterCity]

  mt-moon:
    kind: maze
    goal: Cross Mt. Moon and reach Cerulean City.
    test: visited CeruleanCity
    turns: 30
    script: script.py
    start:
      facts:
        place: MtMoon1F
        at: [14, 34]
        party: [*early]
        bag: {MaxRepel: 3}
        badges: [Boulder]
        towns: [PewterCity]
        beaten: [Route3, MtMoon1F, MtMoonB2F]
    walkthrough:
      from: MtMoon1F
      steps:
        [*repel, go:MtMoonB1F, go:MtMoonB2F.2, talk:SuperNerd, take:Fossil, go:MtMoonB1F.4, go:Route4,
         go:CeruleanCity]

  rock-tunnel:
    kind: maze
    goal: Cross Rock Tunnel and reach Lavender Town.
    test: visited LavenderTown
    turns: 24
    script: script.py
    start:
      facts:
        place: RockTunnel1F
        at: [15, 4]
        party: [*middle]
        bag: {MaxRepel: 3}
        badges: *two
        events: *after_bill
        towns: [CeruleanCity]
        beaten: [Route9, Route10, RockTunnel1F, RockTunnelB1F]
    walkthrough:
      from: RockTunnel1F
      steps:
        [*repel, go:RockTunnelB1F, go:RockTunnel1F.2, go:RockTunnelB1F.3, go:RockTunnel1F.4, go:Route10.3,
         go:LavenderTown]

  hideout:
    kind: maze
    goal: Get the Silph Scope, which is somewhere in Team Rocket's hideout.
    test: has SilphScope
    turns: 42
    script: script.py
    start:
      facts:
        place: RocketHideoutB1F
        at: [21, 3]
        party: [*middle]
        badges: *four
        events: [starter, pokedex, hideout_found]
        towns: [CeladonCity]
        beaten:
          [RocketHideoutB1F, RocketHideoutB2F, RocketHideoutB3F, RocketHideoutB4F.Rocket,
           RocketHideoutB4F.Rocket.2]
    walkthrough:
      from: RocketHideoutB1F
      steps:
        [go:RocketHideoutB2F, go:RocketHideoutB3F, go:RocketHideoutB4F, talk:Rocket.3, talk:Rocket.3,
         take:ItemBall.5, travel RocketHideoutB2F, go:RocketHideoutElevator, go:RocketHideoutB4F,
         talk:Giovanni, take:ItemBall.4]

  silph-co:
    kind: maze
    goal: Reach the president of Silph Co., and get his reward.
    test: has MasterBall
    turns: 42
    script: script.py
    start:
      facts:
        place: SilphCo1F
        at: [10, 16]
        party: [*late]
        badges: *four
        events: [starter, pokedex, guards_drink, fuji]
        towns: [SaffronCity]
        beaten:
          [SilphCo2F, SilphCo3F, SilphCo4F, SilphCo5F, SilphCo6F, SilphCo7F, SilphCo8F, SilphCo9F, SilphCo10F,
           SilphCo11F]
    walkthrough:
      from: SilphCo1F
      steps:
        [go:SilphCoElevator, go:SilphCo5F, go:SilphCo9F, go:SilphCo5F, take:ItemBall.3,
         travel SilphCoElevator, go:SilphCo3F, go:SilphCo7F, go:SilphCo11F, talk:President]

  safari-zone:
    kind: maze
    goal: Get HM03, which is the prize for finding the Safari Zone's secret house.
    test: has HM03
    turns: 24
    script: script.py
    start:
      facts:
        place: SafariZoneGate
        at: [3, 4]
        party: [*middle]
        bag: {MaxRepel: 3}
        money: 500
        badges: *four
        towns: [FuchsiaCity]
    walkthrough:
      from: SafariZoneGate
      steps:
        [*repel, go:SafariZoneCenter, go:SafariZoneEast, go:SafariZoneNorth, go:SafariZoneWest,
         go:SafariZoneSecretHouse, talk:FishingGuru]

  mansion:
    kind: maze
    goal: Find the Secret Key in the Pokémon Mansion.
    test: has SecretKey
    turns: 30
    script: script.py
    start:
      facts:
        place: PokemonMansion1F
        at: [5, 26]
        party: [*late]
        bag: {MaxRepel: 3}
        badges: *six
        towns: [CinnabarIsland]
        beaten: [PokemonMansion1F, PokemonMansion2F, PokemonMansion3F, PokemonMansionB1F]
    walkthrough:
      from: PokemonMansion1F
      steps:
        [*repel, go:PokemonMansion2F, go:PokemonMansion3F.3, use:MewtwoStatue, go:PokemonMansion1F,
         go:PokemonMansionB1F, use:MewtwoStatue.2, use:MewtwoStatue, take:ItemBall.5]

  victory-road:
    kind: maze
    goal: Cross Victory Road and reach the Indigo Plateau.
    test: visited IndigoPlateau
    turns: 42
    script: script.py
    start:
      facts:
        place: VictoryRoad1F
        at: [8, 16]
        party: [*late]
        bag: {MaxRepel: 5}
        badges: [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh, Volcano, Earth]
        towns: [ViridianCity]
        beaten: [VictoryRoad1F, VictoryRoad2F, VictoryRoad3F]
    walkthrough:
      from: VictoryRoad1F
      steps:
        [*repel, push:Switch, go:VictoryRoad2F, push:Switch, go:VictoryRoad3F, push:Switch, try bag use:MaxRepel,
         push:Hole, go:VictoryRoad2F.5, push:Switch.2, go:VictoryRoad3F.2, go:VictoryRoad2F.2, go:Route23,
         go:IndigoPlateau]

  pokedex:
    kind: errand
    goal: Get a Pokédex.
    test: reached pokedex
    turns: 24
    script: script.py
    start:
      facts:
        place: PalletTown
        at: [12, 12]
        party: [{species: Squirtle, level: 9}]
        bag: {MaxRepel: 1}
        events: [starter, lab_rival]
    walkthrough:
      from: PalletTown
      steps: [*repel, go:Route1, go:ViridianCity, go:ViridianMart, travel OaksLab, talk:Oak]

  ticket:
    kind: errand
    goal: Get a ticket for the S.S. Anne.
    test: has SSTicket
    turns: 30
    script: script.py
    start:
      facts:
        place: CeruleanCity
        at: [19, 18]
        party: [*early]
        badges: *two
        events: [starter, pokedex, fossil, cerulean_rival]
        towns: [CeruleanCity]
        beaten: [Route24, Route25]
    walkthrough:
      from: CeruleanCity
      steps: [go:Route24, go:Route25, go:BillsHouse, talk:Pokemon, use:Computer, talk:SuperNerd]

  bicycle:
    kind: errand
    goal: Get a Bicycle.
    test: has Bicycle
    turns: 30
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [11, 4]
        party: [*early, {species: Pidgeotto, level: 22, moves: [Fly, Gust]}]
        badges: [Boulder, Cascade, Thunder]
        events: *after_bill
        towns: [PalletTown, CeruleanCity, VermilionCity]
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps: [go:PokemonFanClub, talk:Gentleman, travel CeruleanCity, go:BikeShop, talk:Clerk]

  saffron:
    kind: errand
    goal: Get into Saffron City.
    test: visited SaffronCity
    turns: 36
    script: script.py
    start:
      facts:
        place: CeladonCity
        at: [41, 10]
        party: [*middle]
        badges: *four
        towns: [CeladonCity]
    walkthrough:
      from: CeladonCity
      steps:
        [go:CeladonMart1F, go:CeladonMartElevator, go:CeladonMart5F, go:CeladonMartRoof, buy:FreshWater 1,
         travel CeladonCity, go:Route7, go:Route7Gate.2, go:Route7.2, go:SaffronCity]

  vaporeon:
    kind: errand
    goal: Get a Vaporeon. All that it takes is in Celadon City.
    test: caught Vaporeon
    turns: 42
    script: script.py
    start:
      facts:
        place: CeladonCity
        at: [41, 10]
        party: [*middle]
        badges: *four
        towns: [CeladonCity]
    walkthrough:
      from: CeladonCity
      steps:
        [go:CeladonMart1F, go:CeladonMartElevator, go:CeladonMart4F, shop:Clerk WaterStone 1,
         travel CeladonCity, go:CeladonMansion1F.2, go:CeladonMansion2F.2, go:CeladonMansion3F.2,
         go:CeladonMansionRoof.2, go:CeladonMansionRoofHouse, take:ItemBall, bag use:WaterStone Eevee]

  brock:
    kind: battle
    goal: Beat Brock.
    test: reached boulder
    turns: 27
    start:
      facts:
        place: PewterGym
        at: [4, 2]
        party:
          - {species: Pidgey, level: 7}
          - {species: Squirtle, level: 10}
          - {species: Caterpie, level: 4}
        towns: [PewterCity]
        beaten: [PewterGym]
    walkthrough:
      from: PewterGym
      steps: [talk:Brock]
      tactics: [switch:Squirtle]

  misty:
    kind: battle
    goal: Beat Misty.
    test: reached cascade
    turns: 24
    start:
      facts:
        place: CeruleanGym
        at: [5, 2]
        party:
          - {species: Geodude, level: 14}
          - {species: Ivysaur, level: 24, moves: [Tackle, Growl, LeechSeed, VineWhip]}
          - {species: Zubat, level: 9}
          - {species: Sandshrew, level: 10}
        badges: [Boulder]
        starter: Bulbasaur
        towns: [CeruleanCity]
        beaten: [CeruleanGym]
    walkthrough:
      from: CeruleanGym
      steps: [talk:Misty]
      tactics: [switch:Ivysaur, fight:VineWhip]

  surge:
    kind: battle
    goal: Beat Lt. Surge.
    test: reached thunder
    turns: 30
    start:
      facts:
        place: VermilionGym
        at: [5, 2]
        party:
          - {species: Spearow, level: 14}
          - {species: Geodude, level: 19, moves: [Tackle, DefenseCurl]}
          - {species: Magikarp, level: 10}
        bag: {TM28: 1}
        badges: *two
        towns: [VermilionCity]
        beaten: [VermilionGym]
    walkthrough:
      from: VermilionGym
      steps: [bag teach:TM28 Geodude, talk:LtSurge]
      tactics: [switch:Geodude, fight:Dig]

  blaine:
    kind: battle
    goal: Beat Blaine.
    test: reached volcano
    turns: 21
    start:
      facts:
        place: CinnabarGym
        at: [3, 4]
        party:
          - {species: Tauros, level: 42, moves: [Tackle, TailWhip, Leer, HornDrill], stat_exp: 20000, hp: 70, pp: 4}
        bag: {XAccuracy: 1, XAttack: 1, XDefend: 1}
        badges: *six
        towns: [CinnabarIsland]
    walkthrough:
      from: CinnabarGym
      steps: [talk:Blaine]
      tactics: [use:XAccuracy, fight:HornDrill]

  magikarp:
    kind: catch
    goal: Catch a Magikarp.
    test: caught Magikarp
    turns: 30
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [11, 4]
        party: [*early]
        bag: {GreatBall: 10}
        badges: *two
        events: *after_bill
        towns: [VermilionCity]
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps:
        [go:VermilionOldRodHouse, talk:FishingGuru, go:VermilionCity,
         {do: fish:OldRod, until: caught Magikarp}]
      tactics: [throw:GreatBall]

  farfetchd:
    kind: catch
    goal: Get a Farfetch'd from someone in Vermilion City.
    test: caught Farfetchd
    turns: 33
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [11, 4]
        party: [*middle]
        bag: {GreatBall: 15}
        badges: *two
        events: *after_bill
        towns: [VermilionCity]
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps:
        - go:Route11
        - {do: hunt Spearow, until: owns Spearow Farfetchd}
        - go:VermilionCity
        - go:VermilionTradeHouse
        - {do: talk:LittleGirl, until: owns Farfetchd, answers: ["yes", "trade:Spearow"]}

  snorlax:
    kind: catch
    goal: Catch the Snorlax that sleeps on this road.
    test: caught Snorlax
    turns: 54
    start:
      facts:
        place: Route12
        at: [10, 60]
        party: [{species: Parasect, level: 45, moves: [Spore, Slash, Scratch, Growth]}]
        bag: {PokeFlute: 1, UltraBall: 20}
        badges: *four
        towns: [LavenderTown]
        beaten: [Route12]
    walkthrough:
      from: Route12
      steps: [bag use:PokeFlute]
      tactics: [{do: fight:Spore, if: not foe sleep}, throw:UltraBall]

  poisoned:
    kind: recovery
    goal: Reach Pewter City, and have the whole party at full health.
    test: visited PewterCity and healed
    turns: 21
    script: script.py
    start:
      facts:
        place: ViridianForest
        at: [26, 20]
        party:
          - {species: Charmander, level: 14, hp: 2, status: poison}
          - {species: Pidgey, level: 6, hp: 0}
        bag: {Antidote: 1, MaxRepel: 1, PokeBall: 2}
        starter: Charmander
        towns: [ViridianCity]
        beaten: [ViridianForest]
    walkthrough:
      from: ViridianForest
      steps:
        [bag use:Antidote Charmander, *repel, go:ViridianForestNorthGate, go:Route2, go:PewterCity, heal]

  broke:
    kind: recovery
    goal: Reach the eastern area of the Safari Zone.
    test: visited SafariZoneEast
    turns: 21
    script: script.py
    start:
      facts:
        place: FuchsiaCity
        at: [19, 28]
        party: [*middle]
        bag: {Antidote: 1, TM09: 1, PokeBall: 1}
        money: 12
        badges: *four
        towns: [FuchsiaCity]
        beaten: [FuchsiaGym, Route15, Route18, Route19]
    walkthrough:
      from: FuchsiaCity
      steps:
        [go:FuchsiaMart, shop:Clerk sell TM09, go:FuchsiaCity, go:SafariZoneGate, go:SafariZoneCenter,
         go:SafariZoneEast]

  full-bag:
    kind: recovery
    goal: Exchange the Bike Voucher for a Bicycle, and keep the Nugget and the Moon Stone.
    test: has Bicycle and has Nugget and has MoonStone
    turns: 15
    script: script.py
    start:
      facts:
        place: CeruleanCity
        at: [19, 18]
        party: [*early]
        bag:
          {Nugget: 1, MoonStone: 1, BikeVoucher: 1, SSTicket: 1, HelixFossil: 1, OldRod: 1, TownMap: 1, HM01: 1,
           Potion: 3, Antidote: 2, PokeBall: 4, EscapeRope: 2, Awakening: 2, BurnHeal: 2, Ether: 2, Repel: 2,
           TM01: 1, TM04: 1, TM34: 1, TM45: 1}
        badges: *two
        events: *after_bill
        towns: [CeruleanCity]
    walkthrough:
      from: CeruleanCity
      steps: [bag toss TM04, go:BikeShop, talk:Clerk]

  boxed:
    kind: recovery
    goal: Get inside the Vermilion Gym.
    test: visited VermilionGym
    turns: 21
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [11, 4]
        party: [*early]
        box: [{species: Zubat, level: 9}, {species: Oddish, level: 13}, {species: Pidgey, level: 5}]
        bag: {HM01: 1}
        badges: *two
        events: *after_bill
        towns: [VermilionCity]
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps:
        [go:VermilionPokecenter, pc withdraw Oddish, bag teach:HM01 Oddish, go:VermilionCity, go:VermilionGym]
