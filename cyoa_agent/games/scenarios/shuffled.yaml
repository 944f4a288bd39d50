# Tasks whose seed picks a shuffle, counted from `first_shuffle`. docs/shuffles.md describes them.
# Each starts where the opening, which no shuffle changes, has ended. No ball or gift has been taken.
# Anything here changes only with `VERSION` in suite.py.
cartridges: [red, blue, yellow]

parts:
  - &start
    facts:
      place: PalletTown
      at: [12, 12]
      party: [{species: Charizard, level: 55, moves: [Flamethrower, Slash, Earthquake], stat_exp: 10000}]
      bag: {PokeBall: 10}
      money: 10000
      events: [starter, pokedex]
      towns: [ViridianCity, PalletTown]
  - &task {kind: errand, script: script.py, start: *start, walkthrough: {}}

scenarios:
  shuffled-brock:
    <<: *task
    first_shuffle: 1000000
    goal: Find Brock and beat him.
    test: reached boulder
    turns: 40

  shuffled-swimmer:
    <<: *task
    kind: catch
    first_shuffle: 2000000
    goal: Have a Pokémon in your party that knows Surf.
    test: knows Surf
    turns: 40
    start:
      facts:
        place: PalletTown
        at: [12, 12]
        party: [{species: Charmander, level: 9}]
        bag: {PokeBall: 15, HM03: 1}
        events: [starter, pokedex]
        towns: [ViridianCity, PalletTown]

  shuffled-vermilion:
    <<: *task
    first_shuffle: 3000000
    goal: Reach Vermilion City.
    test: visited VermilionCity
    turns: 100

  shuffled-lavender:
    <<: *task
    first_shuffle: 4000000
    goal: Reach Lavender Town.
    test: visited LavenderTown
    turns: 160

  shuffled-fuchsia:
    <<: *task
    first_shuffle: 5000000
    goal: Reach Fuchsia City.
    test: visited FuchsiaCity
    turns: 250
