# FireRed and LeafGreen, from power-on to the Hall of Fame. docs/walkthrough.md describes the format.
starters: [Bulbasaur, Squirtle, Charmander]
moves: [
  Surf, RazorLeaf, Flamethrower, Thunderbolt, Earthquake, IceBeam, BrickBreak, Slash, Bite, WaterPulse,
  GigaDrain, Strength, SecretPower, AerialAce, WingAttack, Dig, Ember, MetalClaw, VineWhip, WaterGun, Bubble,
  Tackle, Scratch]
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
      - try shop:Clerk Antidote 4, Potion 4, PokeBall 8
      - heal
      - go:ViridianCity
      - go:Route2
      - go:Route2ViridianForestSouthEntrance
      - go:ViridianForest
      - talk:BugCatcher
      - talk:BugCatcher.2
      - {do: train $ace 13, until: level 13, if: chose Charmander}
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
    until: owns Spearow Farfetchd and visited Route4PokemonCenter1F
    train_at: Route3
    steps:
      - heal
      - travel PewterCityMart
      - try shop:Clerk PokeBall 8, Antidote 3, Potion 6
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
      - heal
      - go:Route4
      - go:MtMoon1F
      - go:MtMoonB1F
      - go:MtMoonB2F
      - talk:Scientist
      - take:Fossil
      - go:MtMoonB1F.4
      - go:Route4
      - go:CeruleanCity

  - goal: Help Bill
    from: CeruleanCity
    until: has SSTicket
    train_at: Route4
    steps:
      - go:CeruleanCityMart
      - try shop:Clerk SuperPotion 4, Potion 6
      - heal
      - go:CeruleanCity
      - go:Route24
      - go:Route25
      - go:Route25SeaCottage
      - talk:Clefairy
      - use:Computer
      - talk:Bill

  - goal: Beat Misty
    from: CeruleanCity
    until: reached cascade
    train_at: Route24
    steps:
      - go:CeruleanCityHouse2
      - go:CeruleanCity.2
      - talk:Rocket
      - {do: try bag teach:TM28 $ace, if: chose Charmander and not knows Dig}
      - heal
      - go:CeruleanCity
      - go:CeruleanCityGym
      - talk:Misty
      - try bag teach:TM03 $ace

  - goal: Get Cut from the captain
    from: CeruleanCityPokemonCenter1F
    until: has HM01
    train_at: Route6
    steps:
      - heal
      - go:CeruleanCity
      - go:CeruleanCityHouse2
      - go:CeruleanCity.2
      - go:Route5
      - go:UndergroundPathNorthEntrance
      - go:UndergroundPathNorthSouthTunnel
      - go:UndergroundPathSouthEntrance
      - go:Route6
      - go:VermilionCity
      - go:VermilionCityMart
      - try shop:Clerk SuperPotion 6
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

  - goal: Beat Lt. Surge
    from: VermilionCityPokemonCenter1F
    until: reached thunder
    steps:
      - heal
      - go:VermilionCity
      - go:VermilionCityGym
      - try search:Bins
      - try mend
      - talk:LtSurge
