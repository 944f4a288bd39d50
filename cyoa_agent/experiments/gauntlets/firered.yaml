# The gauntlet of FireRed and LeafGreen: Kanto's parties, bags and levels, in this game's places.
extends: kanto
training: evs

battles:
  Rival-Lab:
    facts:
      place: PalletTownProfessorOaksLab
      at: [6, 7]
      events: [starter]
      cleared: [FLAG_HIDE_RIVAL_IN_LAB]
      variables: {VAR_MAP_SCENE_PALLET_TOWN_PROFESSOR_OAKS_LAB: 3}
    row: go:PalletTown
  Rival-Route22: {facts: {at: [34, 5], events: REMOVED}, row: go:Route22NorthEntrance}
  Brock: {facts: {place: PewterCityGym, at: [6, 6]}}
  Rival-Cerulean: {facts: {at: [22, 7]}, row: go:Route24}
  Misty: {facts: {place: CeruleanCityGym, at: [8, 7], beaten: [CeruleanCityGym]}}
  Rival-SSAnne: {facts: {place: SSAnne2FCorridor, at: [31, 7]}, row: go:SSAnneCaptainsOffice}
  LtSurge: {facts: {place: VermilionCityGym, at: [5, 3]}}
  Giovanni-Hideout: {facts: {at: [19, 5]}}
  Erika: {facts: {place: CeladonCityGym, at: [6, 5], beaten: [CeladonCityGym]}}
  Rival-Tower: {facts: {at: [17, 6]}, row: go:PokemonTower3F}
  Koga: {facts: {place: FuchsiaCityGym, at: [7, 14], beaten: [FuchsiaCityGym]}}
  Rival-Silph: {facts: {at: [3, 4]}, row: go:SilphCo11F}
  Giovanni-Silph: {facts: {at: [6, 14], events: [starter, pokedex, silph_door]}, row: go:SilphCo7F}
  Sabrina: {facts: {place: SaffronCityGym, at: [14, 12]}}
  Blaine: {facts: {place: CinnabarIslandGym, at: [5, 5]}}
  Giovanni-Gym: {facts: {place: ViridianCityGym, at: [2, 3], beaten: [ViridianCityGym]}}
  Rival-League: {facts: {at: [34, 5], events: REMOVED}, row: go:Route22NorthEntrance}
  Lorelei: {facts: {place: PokemonLeagueLoreleisRoom, at: [6, 12], after: victory_road}}
  Bruno: {facts: {place: PokemonLeagueBrunosRoom, at: [6, 12], after: Lorelei}}
  Agatha: {facts: {place: PokemonLeagueAgathasRoom, at: [6, 12], after: Bruno}}
  Lance:
    facts: {place: PokemonLeagueLancesRoom, at: [6, 9], after: Agatha, variables: {VAR_MAP_SCENE_POKEMON_LEAGUE: 4}}
    row: talk:Lance
  Champion: {facts: {place: PokemonLeagueChampionsRoom, at: [6, 19], after: Lance, events: REMOVED}}
  League:
    facts: {place: PokemonLeagueLoreleisRoom, at: [6, 12], after: victory_road}
    onward:
      - [go:PokemonLeagueBrunosRoom, talk:Bruno]
      - [go:PokemonLeagueAgathasRoom, talk:Agatha]
      - [go:PokemonLeagueLancesRoom, talk:Lance]
      - [go:PokemonLeagueChampionsRoom]
    bag: {Elixer: REMOVED, Elixir: 2}
