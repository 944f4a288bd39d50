# Yellow's own scenarios, and those of Red and Blue that fit it as they are. docs/scenarios.md has the format.
# Anything here but a `walkthrough` changes only with `VERSION` in suite.py.
cartridges: [yellow]

shared: [
  viridian-forest, mt-moon, rock-tunnel, silph-co, safari-zone, mansion, victory-road, pokedex, ticket, bicycle,
  saffron, vaporeon, brock, misty, surge, blaine, magikarp, snorlax, poisoned, full-bag, boxed]

scenarios:
  three-gifts:
    kind: errand
    goal: Get a Bulbasaur, a Charmander and a Squirtle. Their owners are in or near Cerulean and Vermilion.
    test: caught Bulbasaur and caught Charmander and caught Squirtle
    turns: 45
    script: script.py
    start:
      facts:
        place: CeruleanCity
        at: [19, 18]
        party:
          - {species: Pikachu, level: 30}
          - {species: Pidgeotto, level: 22, moves: [Fly, Gust]}
        badges: [Boulder, Cascade, Thunder]
        events: [starter, happy_pikachu, pokedex, fossil, cerulean_rival, bill, cerulean_thief]
        towns: [PalletTown, VermilionCity, CeruleanCity]
        beaten: [Route24, Route25, Route6, Route11]
    walkthrough:
      from: CeruleanCity
      steps:
        [go:CeruleanMelaniesHouse, talk:Girl, go:CeruleanCity, go:Route24, talk:YoungMan, travel VermilionCity,
         talk:Officer]

  quiz:
    kind: maze
    goal: Beat Blaine.
    test: reached volcano
    turns: 45
    script: script.py
    start:
      facts:
        place: CinnabarGym
        at: [16, 16]
        party: [{species: Starmie, level: 75, moves: [Surf], stat_exp: 25000, pp: 5}]
        badges: [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh]
        towns: [CinnabarIsland]
    walkthrough:
      from: CinnabarGym
      steps:
        - {do: use:Quiz, answers: ["yes"]}
        - {do: use:Quiz.2, answers: ["no"]}
        - {do: use:Quiz.3, answers: ["no"]}
        - {do: use:Quiz.4, answers: ["no"]}
        - {do: use:Quiz.5, answers: ["yes"]}
        - {do: use:Quiz.6, answers: ["no"]}
        - talk:Blaine
