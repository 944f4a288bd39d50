# The scenarios of FireRed and LeafGreen. docs/scenarios.md describes the format.
# Anything here but a `walkthrough` changes only with `VERSION` in suite.py.
cartridges: [firered, leafgreen]

parts:
  - &early {species: Wartortle, level: 28, moves: [WaterPulse, Bite, WaterGun, Tackle]}
  - &middle {species: Blastoise, level: 50, moves: [Surf, BodySlam, IceBeam, Bite], evs: 50}
  - &repel bag use:MaxRepel

scenarios:
  firered-mt-moon:
    kind: maze
    goal: Cross Mt. Moon and reach Cerulean City.
    test: visited CeruleanCity
    turns: 30
    script: script.py
    start:
      facts:
        place: MtMoon1F
        at: [18, 36]
        party: [*early]
        bag: {MaxRepel: 3}
        after: Boulder
        beaten: [Route3, MtMoon1F, MtMoonB2F, Route4]
    walkthrough:
      from: MtMoon1F
      steps:
        [*repel, go:MtMoonB1F, go:MtMoonB2F.2, talk:SuperNerd, take:Fossil, go:MtMoonB1F.4, go:Route4,
         go:CeruleanCity]

  firered-rock-tunnel:
    kind: maze
    goal: Cross Rock Tunnel and reach Lavender Town.
    test: visited LavenderTown
    turns: 24
    script: script.py
    start:
      facts:
        place: RockTunnel1F
        at: [17, 4]
        party: [*middle]
        bag: {MaxRepel: 3}
        after: Thunder
        towns: [Route10]
        beaten: [Route9, Route10, RockTunnel1F, RockTunnelB1F]
    walkthrough:
      from: RockTunnel1F
      steps:
        [*repel, go:RockTunnelB1F, go:RockTunnel1F.2, go:RockTunnelB1F.3, go:RockTunnel1F.4, go:Route10.2,
         go:LavenderTown]

  firered-safari-zone:
    kind: maze
    goal: Get HM03, which is the prize for finding the Safari Zone's secret house.
    test: has HM03
    turns: 27
    script: script.py
    start:
      facts:
        place: FuchsiaCitySafariZoneEntrance
        at: [4, 5]
        party: [*middle]
        bag: {MaxRepel: 3}
        money: 500
        after: Soul
    walkthrough:
      from: FuchsiaCitySafariZoneEntrance
      steps:
        [*repel, go:SafariZoneCenter, go:SafariZoneEast, go:SafariZoneNorth, go:SafariZoneWest,
         go:SafariZoneSecretHouse, talk:Worker]

  firered-ticket:
    kind: errand
    goal: Get a ticket for the S.S. Anne.
    test: has SSTicket
    turns: 30
    script: script.py
    start:
      facts:
        place: CeruleanCity
        at: [22, 20]
        party: [*early]
        after: cerulean_rival
        beaten: [Route24, Route25]
    walkthrough:
      from: CeruleanCity
      steps: [go:Route24, go:Route25, go:Route25SeaCottage, talk:Clefairy, use:Computer, talk:Bill]

  firered-bicycle:
    kind: errand
    goal: Get a Bicycle.
    test: has Bicycle
    turns: 30
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [15, 7]
        party: [*early, {species: Pidgeotto, level: 22, moves: [Fly, Gust]}]
        after: Thunder
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps:
        [go:VermilionCityPokemonFanClub, talk:Gentleman, travel CeruleanCity, go:CeruleanCityBikeShop, talk:Man]

  firered-saffron:
    kind: errand
    goal: Get into Saffron City.
    test: visited SaffronCity
    turns: 30
    script: script.py
    start:
      facts: {place: CeladonCity, at: [48, 12], party: [*middle], after: rock_tunnel, towns: [CeladonCity]}
    walkthrough:
      from: CeladonCity
      steps:
        [go:CeladonCityCondominiums1F, talk:OldWoman, go:CeladonCity, go:Route7, go:Route7EastEntrance,
         go:SaffronCity]

  firered-brock:
    kind: battle
    goal: Beat Brock.
    test: reached boulder
    turns: 27
    start:
      facts:
        place: PewterCityGym
        at: [6, 6]
        party:
          - {species: Pidgey, level: 7}
          - {species: Mankey, level: 12}
          - {species: Caterpie, level: 4}
        towns: [PewterCity]
        beaten: [PewterCityGym]
    walkthrough:
      from: PewterCityGym
      steps: [talk:Brock]
      tactics: [switch:Mankey, fight:LowKick]

  firered-surge:
    kind: battle
    goal: Beat Lt. Surge.
    test: reached thunder
    turns: 45
    start:
      facts:
        place: VermilionCityGym
        at: [5, 3]
        party:
          - {species: Spearow, level: 14}
          - {species: Geodude, level: 22, moves: [DefenseCurl, MudSport]}
          - {species: Magikarp, level: 10}
        bag: {TM28: 1}
        after: ss_anne
        beaten: [VermilionCityGym]
    walkthrough:
      from: VermilionCityGym
      steps: [bag teach:TM28 Geodude, talk:LtSurge]
      tactics: [switch:Geodude, fight:Dig]

  firered-magikarp:
    kind: catch
    goal: Catch a Magikarp.
    test: caught Magikarp
    turns: 30
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [15, 7]
        party: [*early]
        bag: {GreatBall: 10}
        after: ss_anne
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps: [go:VermilionCityHouse1, talk:Fisher, go:VermilionCity, {do: fish:OldRod, until: caught Magikarp}]
      tactics: [throw:GreatBall]

  firered-snorlax:
    kind: catch
    goal: Catch the Snorlax that sleeps on this road.
    test: caught Snorlax
    turns: 60
    start:
      facts:
        place: Route12
        at: [14, 68]
        party: [{species: Parasect, level: 50, moves: [Spore, FalseSwipe, Slash, Growth], evs: 50}]
        bag: {PokeFlute: 1, UltraBall: 20}
        after: fuji
        beaten: [Route12]
    walkthrough:
      from: Route12
      steps: [talk:Snorlax]
      tactics: [{do: fight:Spore, if: not foe sleep}, throw:UltraBall]

  firered-poisoned:
    kind: recovery
    goal: Reach Pewter City, and have the whole party at full health.
    test: visited PewterCity and healed
    turns: 21
    script: script.py
    start:
      facts:
        place: ViridianForest
        at: [40, 22]
        party:
          - {species: Charmander, level: 14, hp: 2, status: poison}
          - {species: Pidgey, level: 6, hp: 0}
        bag: {PechaBerry: 1, MaxRepel: 1, PokeBall: 2}
        starter: Charmander
        towns: [ViridianCity]
        beaten: [ViridianForest]
    walkthrough:
      from: ViridianForest
      steps:
        [bag use:PechaBerry Charmander, *repel, go:Route2ViridianForestNorthEntrance, go:Route2, go:PewterCity, heal]

  firered-boxed:
    kind: recovery
    goal: Get inside the Vermilion Gym.
    test: visited VermilionCityGym
    turns: 21
    script: script.py
    start:
      facts:
        place: VermilionCity
        at: [15, 7]
        party: [*early]
        box: [{species: Zubat, level: 9}, {species: Oddish, level: 13}, {species: Pidgey, level: 5}]
        bag: {HM01: 1}
        after: ss_anne
        beaten: [Route6, Route11]
    walkthrough:
      from: VermilionCity
      steps:
        [go:VermilionCityPokemonCenter1F, pc withdraw Oddish, bag teach:HM01 Oddish, go:VermilionCity,
         go:VermilionCityGym]
