# The gauntlet of Red and Blue. docs/battle-scripts.md says how its levels were chosen.

# A member is given by the level from which each form holds: a species, and then its moves if not the usual.
parties:
  water:
    starter: Squirtle
    members:
      - {2: [Squirtle], 16: [Wartortle, Bubblebeam, MegaPunch, Bubble, TailWhip],
         26: [Wartortle, Bubblebeam, Bite, Dig, IceBeam], 36: [Blastoise, Surf, IceBeam, Strength, Withdraw]}
      - {2: [Pidgey], 18: [Pidgeotto], 36: [Pidgeot, Fly, DoubleEdge, SandAttack, QuickAttack]}
      - {2: [Oddish], 21: [Gloom, Absorb, Acid, SleepPowder, StunSpore],
         33: [Vileplume, PetalDance, MegaDrain, SleepPowder, Acid]}
      - {2: [Pikachu], 28: [Raichu, Thunderbolt, ThunderWave, QuickAttack, BodySlam]}
  fire:
    starter: Charmander
    members:
      - {2: [Charmander], 16: [Charmeleon, Ember, MegaPunch, Leer, Growl],
         26: [Charmeleon, Ember, Dig, BodySlam, Leer], 36: [Charizard, Slash, FireBlast, Dig, Ember]}
      - {2: [Caterpie], 10: [Butterfree, Tackle, StringShot, Confusion],
         17: [Butterfree, Confusion, SleepPowder, StunSpore, Tackle],
         32: [Butterfree, Psybeam, SleepPowder, StunSpore, MegaDrain]}
      - {2: [NidoranM], 16: [Nidorino], 23: [Nidoking, Thrash, HornAttack, WaterGun, PoisonSting],
         36: [Nidoking, Earthquake, Thunderbolt, Thrash, RockSlide]}
      - {2: [Magikarp], 20: [Gyarados, Bite, Bubblebeam, DragonRage, Tackle],
         36: [Gyarados, Surf, HyperBeam, Bite, IceBeam]}
  grass:
    starter: Bulbasaur
    members:
      - {2: [Bulbasaur], 16: [Ivysaur], 30: [Ivysaur, RazorLeaf, LeechSeed, BodySlam, Poisonpowder],
         32: [Venusaur, RazorLeaf, LeechSeed, BodySlam, Poisonpowder],
         48: [Venusaur, RazorLeaf, SleepPowder, BodySlam, Growth]}
      - {2: [Spearow], 20: [Fearow], 34: [Fearow, DrillPeck, Fly, FuryAttack, Leer]}
      - {2: [Geodude], 25: [Graveler, RockThrow, Dig, Selfdestruct, DefenseCurl],
         36: [Graveler, Earthquake, RockSlide, Selfdestruct, Strength]}
      - {2: [Drowzee], 26: [Hypno, Hypnosis, Confusion, Headbutt, Disable],
         37: [Hypno, Hypnosis, Psychic, Headbutt, ThunderWave]}
  psychic:
    starter: Squirtle
    members:
      - {2: [Mankey], 16: [Kadabra, Confusion, Disable, MegaPunch],
         27: [Kadabra, Psybeam, Confusion, ThunderWave, SeismicToss],
         38: [Kadabra, Psychic, Recover, ThunderWave, SeismicToss]}
      - {2: [Squirtle], 16: [Wartortle], 36: [Blastoise, Surf, Blizzard, Bite, SkullBash]}
      - {2: [Diglett], 26: [Dugtrio], 36: [Dugtrio, Dig, Slash, RockSlide, SandAttack]}
      - {2: [Rattata], 20: [Raticate], 30: [Snorlax, BodySlam, Amnesia, Rest, Surf]}
  ground:
    starter: Bulbasaur
    members:
      - {2: [NidoranF], 16: [Nidorina, Scratch, PoisonSting, WaterGun, Growl],
         23: [Nidoqueen, BodySlam, Bubblebeam, PoisonSting, TailWhip],
         38: [Nidoqueen, BodySlam, Earthquake, IceBeam, Thunder]}
      - {2: [Bulbasaur], 16: [Ivysaur], 32: [Venusaur, RazorLeaf, LeechSeed, Cut, Toxic]}
      - {2: [Growlithe], 34: [Arcanine, Ember, TakeDown, Dig, Leer],
         45: [Arcanine, Flamethrower, TakeDown, Dig, Agility]}
      - {2: [Poliwag], 30: [Lapras, Surf, Sing, BodySlam, ConfuseRay],
         38: [Lapras, Surf, IceBeam, Sing, ConfuseRay]}
  electric:
    starter: Charmander
    members:
      - {2: [Pikachu], 24: [Pikachu, Thunderbolt, ThunderWave, QuickAttack, MegaPunch],
         30: [Jolteon, Thunderbolt, ThunderWave, QuickAttack, SandAttack],
         44: [Jolteon, Thunderbolt, ThunderWave, PinMissile, DoubleKick]}
      - {2: [Charmander], 16: [Charmeleon], 36: [Charizard, Slash, Ember, Strength, SwordsDance],
         46: [Charizard, Slash, Flamethrower, Earthquake, SwordsDance]}
      - {2: [Clefairy], 22: [Clefable, MegaPunch, Sing, WaterGun, Doubleslap],
         36: [Clefable, BodySlam, Sing, IceBeam, Psychic]}
      - {2: [Staryu], 32: [Starmie, Surf, Recover, Swift, Harden], 42: [Starmie, Surf, Recover, Psychic, Blizzard]}

bags:
  - &early {Potion: 3}
  - &cerulean {Potion: 4, Antidote: 1, Awakening: 1, ParlyzHeal: 1}
  - &vermilion {SuperPotion: 3, Awakening: 1, ParlyzHeal: 1}
  - &celadon {SuperPotion: 3, Revive: 1, Awakening: 1, ParlyzHeal: 1, XAttack: 1, XSpecial: 1, XSpeed: 1}
  - &saffron {HyperPotion: 2, Revive: 2, FullHeal: 2, XAttack: 1, XSpecial: 2, XSpeed: 1}
  - &league {FullRestore: 1, HyperPotion: 2, Revive: 2, FullHeal: 2, XAttack: 2, XSpecial: 2, XSpeed: 1,
             XAccuracy: 1}

# `levels` has the lead's for each party, in the order above.
battles:
  Rival-Lab:
    facts: {place: OaksLab, at: [5, 6], events: [starter, lab_rival_waits]}
    badges: 0
    size: 1
    levels: [5, 5, 5, 5, 5, 4]
  Rival-Route22:
    facts: {place: Route22, at: [29, 5], events: [starter, pokedex, route22_rival_waits]}
    badges: 0
    size: 2
    bag: *early
    levels: [7, 9, 7, 7, 9, 6]
  Brock:
    facts: {place: PewterGym, at: [4, 2]}
    row: talk:Brock
    badges: 0
    size: 2
    bag: *early
    levels: [9, 10, 14, 10, 14, 14]
  Rival-Cerulean:
    facts: {place: CeruleanCity, at: [20, 6]}
    badges: 1
    size: 3
    bag: *cerulean
    levels: [15, 16, 14, 19, 14, 15]
  Misty:
    facts: {place: CeruleanGym, at: [5, 2], beaten: [CeruleanGym]}
    row: talk:Misty
    badges: 1
    size: 3
    bag: *cerulean
    levels: [15, 19, 18, 19, 15, 18]
  Rival-SSAnne:
    facts: {place: SSAnne2F, at: [36, 8]}
    badges: 2
    size: 3
    bag: *vermilion
    levels: [19, 20, 19, 13, 18, 16]
  LtSurge:
    facts: {place: VermilionGym, at: [5, 2]}
    row: talk:LtSurge
    badges: 2
    size: 3
    bag: *vermilion
    levels: [18, 20, 17, 15, 20, 18]
  Giovanni-Hideout:
    facts: {place: RocketHideoutB4F, at: [24, 3]}
    row: talk:Giovanni
    badges: 3
    size: 3
    bag: *celadon
    levels: [18, 24, 20, 22, 23, 26]
  Erika:
    facts: {place: CeladonGym, at: [4, 4], beaten: [CeladonGym]}
    row: talk:Erika
    badges: 3
    size: 3
    bag: *celadon
    levels: [29, 29, 24, 20, 29, 29]
  Rival-Tower:
    facts: {place: PokemonTower2F, at: [15, 5]}
    badges: 4
    size: 3
    bag: *celadon
    levels: [26, 24, 25, 26, 25, 21]
  Koga:
    facts: {place: FuchsiaGym, at: [4, 11], beaten: [FuchsiaGym]}
    row: talk:Koga
    badges: 4
    size: 4
    bag: *saffron
    levels: [36, 27, 35, 26, 23, 34]
  Rival-Silph:
    facts: {place: SilphCo7F, at: [3, 3]}
    badges: 5
    size: 4
    bag: *saffron
    levels: [34, 32, 38, 40, 37, 33]
  Giovanni-Silph:
    facts: {place: SilphCo11F, at: [6, 13]}
    badges: 5
    size: 4
    bag: *saffron
    levels: [30, 27, 26, 24, 23, 29]
  Sabrina:
    facts: {place: SaffronGym, at: [9, 9]}
    row: talk:Sabrina
    badges: 5
    size: 4
    bag: *saffron
    levels: [41, 34, 36, 34, 37, 31]
  Blaine:
    facts: {place: CinnabarGym, at: [3, 4]}
    row: talk:Blaine
    badges: 6
    size: 4
    bag: *saffron
    levels: [35, 31, 30, 27, 32, 31]
  Giovanni-Gym:
    facts: {place: ViridianGym, at: [2, 2], beaten: [ViridianGym]}
    row: talk:Giovanni
    badges: 7
    size: 4
    bag: *saffron
    levels: [33, 34, 27, 35, 28, 40]
  Rival-League:
    facts: {place: Route22, at: [29, 5], events: [starter, pokedex, route22_rival_waits_again]}
    badges: 8
    size: 4
    bag: *saffron
    levels: [38, 33, 43, 44, 44, 37]
  Lorelei:
    facts: {place: LoreleisRoom, at: [5, 3]}
    row: talk:Lorelei
    badges: 8
    size: 4
    bag: *league
    levels: [43, 44, 47, 46, 46, 45]
  Bruno:
    facts: {place: BrunosRoom, at: [5, 3]}
    row: talk:Bruno
    badges: 8
    size: 4
    bag: *league
    levels: [37, 36, 44, 30, 30, 45]
  Agatha:
    facts: {place: AgathasRoom, at: [5, 3]}
    row: talk:Agatha
    badges: 8
    size: 4
    bag: *league
    levels: [44, 47, 41, 39, 35, 39]
  Lance:
    facts: {place: LancesRoom, at: [6, 2]}
    badges: 8
    size: 4
    bag: *league
    levels: [49, 58, 47, 55, 45, 49]
  Champion:
    facts: {place: ChampionsRoom, at: [3, 7], events: [starter, pokedex, champion_waits]}
    badges: 8
    size: 4
    bag: *league
    levels: [55, 64, 58, 47, 64, 46]
  League:
    facts: {place: LoreleisRoom, at: [5, 3]}
    row: talk:Lorelei
    onward: [[go:BrunosRoom, talk:Bruno], [go:AgathasRoom, talk:Agatha], [go:LancesRoom, talk:Lance], [go:ChampionsRoom]]
    badges: 8
    size: 4
    bag: {FullRestore: 4, HyperPotion: 6, Revive: 5, FullHeal: 4, Elixer: 2, XAttack: 3, XSpecial: 3, XSpeed: 2, XAccuracy: 1}
    levels: [61, 57, 57, 54, 55, 52]
