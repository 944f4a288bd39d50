# Yellow, from power-on to the Hall of Fame. A goal that is only a title is Kanto's.
# Pikachu cannot hurt Brock's team, so a Nidoran does the fighting.
extends: kanto
starters: [Pikachu]
nickname: SPARKY
moves: [
  Surf, Thunderbolt, DrillPeck, Earthquake, IceBeam, BodySlam, Blizzard, Bubblebeam, Thrash, DoubleKick,
  Strength, Thunder, HornAttack, WaterGun, Thundershock, Tackle]
items: [FullRestore, HyperPotion, SuperPotion, Revive, MasterBall, FreshWater, MoonStone, TM24]

goals:
  - goal: Get a first Pokémon
    from: RedsHouse2F
    until: reached starter
    steps:
      - go:RedsHouse1F
      - go:PalletTown
      - {do: go:Route1, until: visited OaksLab, to: OaksLab}
      - take:ItemBall

  - Run the professor's errand

  - goal: Catch a Nidoran
    from: ViridianMart
    until: caught NidoranM
    steps:
      - try shop:Clerk PokeBall 10, Antidote 4
      - heal
      - go:ViridianCity
      - go:Route2
      - {do: hunt NidoranM, until: caught NidoranM, if: has PokeBall}

  - goal: Cross Viridian Forest
    from: Route2
    until: visited PewterCity
    train_at: Route2
    steps:
      - try party lead:NidoranM
      - heal
      - travel Route2
      - {do: train NidoranM 12, until: level 12}
      - go:ViridianForestSouthGate
      - go:ViridianForest
      - talk:BugCatcher
      - talk:BugCatcher.2
      - {do: train $ace 14, until: level 14}
      - go:ViridianForestNorthGate
      - go:Route2
      - go:PewterCity

  - Beat Brock
  - Catch a Spearow on the way to Mt. Moon

  - goal: Evolve the Nidoran with a Moon Stone
    from: MtMoonPokecenter
    until: owns Nidoking
    train_at: MtMoon1F
    steps:
      - heal
      - go:Route4
      - go:MtMoon1F
      - take:ItemBall.6
      - take:ItemBall.2
      - {do: train $ace 17, until: level 17}
      - bag use:MoonStone $ace

  - Cross Mt. Moon
  - Help Bill

  - goal: Take in the Charmander that was left behind
    from: Route24
    until: owns Charmander
    steps:
      - talk:YoungMan

  - Beat Misty
  - Get Cut from the captain

  - goal: Get the Bike Voucher, and learn to cut
    from: VermilionCity
    until: knows Cut
    steps:
      - go:PokemonFanClub
      - talk:Gentleman
      - go:VermilionCity
      - bag teach:HM01 Charmander

  - Beat Lt. Surge
  - Fetch the bicycle
  - Reach Rock Tunnel
  - Cross Rock Tunnel
  - Reach Celadon City
  - Shop at the department store
  - Bring Saffron's guard a drink

  - goal: Learn to fly
    from: CeladonCity
    until: knows Fly
    steps:
      - go:Route16
      - go:Route16Gate1F.4
      - go:Route16.3
      - go:Route16FlyHouse
      - talk:Girl
      - bag teach:HM02 Spearow

  - Beat Erika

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
      - talk:Rocket
      - take:ItemBall.5

  - goal: Take the Silph Scope from Giovanni
    from: RocketHideoutB2F
    until: has SilphScope
    steps:
      - go:RocketHideoutElevator
      - go:RocketHideoutB4F
      - try mend
      - talk:Giovanni
      - take:ItemBall.4

  - Rescue Mr. Fuji
  - Find the Card Key
  - Free Silph Co.
  - Ride to Fuchsia City
  - Find Surf and the warden's teeth
  - Get Strength from the warden
  - Beat Koga
  - Catch Zapdos
  - Beat Sabrina
  - Cross the sea to Cinnabar Island
  - Find the key to the gym

  # No trainer fights until his question has been answered. Each answer opens a gate, the wrong ones by a battle.
  - goal: Beat Blaine
    from: CinnabarPokecenter
    until: reached volcano
    steps:
      - heal
      - go:CinnabarIsland
      - go:CinnabarGym
      - use:Quiz
      - use:Quiz.2
      - use:Quiz.3
      - use:Quiz.4
      - use:Quiz.5
      - use:Quiz.6
      - try mend
      - talk:Blaine

  - Beat Giovanni
  - Reach Victory Road
  - Cross Victory Road
  - Beat the Elite Four and the Champion
  - Walk through Diglett's Cave
  - Climb down the Seafoam Islands
