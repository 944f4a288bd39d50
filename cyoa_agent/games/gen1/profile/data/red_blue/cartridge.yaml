# Pokémon Red and Blue. Comments give each address's name in the pret/pokered disassembly.
versions:
  red: {title: Pokémon Red, sha1: ea9bcae617fdf159b045185467ae58b2e4a48b9a}
  blue: {title: Pokémon Blue, sha1: d7037c83e1ae5b39bde3c30787637ba1d4c48ce2}
walkthrough: kanto

badges: [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh, Volcano, Earth]

# A milestone is reached when its flag is set.
milestones:
  starter: [0xD72E, 0x08]  # wStatusFlags4
  pokedex: [0xD74B, 0x20]  # EVENT_GOT_POKEDEX
  boulder: [0xD356, 0x01]  # wObtainedBadges
  cascade: [0xD356, 0x02]  # wObtainedBadges
  thunder: [0xD356, 0x04]  # wObtainedBadges
  rainbow: [0xD356, 0x08]  # wObtainedBadges
  soul: [0xD356, 0x10]  # wObtainedBadges
  marsh: [0xD356, 0x20]  # wObtainedBadges
  volcano: [0xD356, 0x40]  # wObtainedBadges
  earth: [0xD356, 0x80]  # wObtainedBadges
  hall-of-fame: [0xD5A2, 0xFF]  # wNumHoFTeams

sizes:
  species: 190
  dex: 151
  moves: 165
  items: 83
  trainer_classes: 47
  tilesets: 24
  first_hm: 0xC4
  hms: 5
  tms: 50
  first_trainer: 200
  first_special_type: 0x14

rom:
  base_stats: 0x383DE  # BaseStats
  last_base_stats: 0x425B  # MewBaseStats
  dex_order: 0x41024  # PokedexOrder
  species_names: 0x1C21E  # MonsterNames
  growth: 0x3B05C  # EvosMovesPointerTable
  moves: 0x38000  # Moves
  move_names: 0xB0000  # MoveNames
  type_names: 0x27DAE  # TypeNames
  type_chart: 0x3E474  # TypeEffects
  high_critical_moves: 0x3E08E  # HighCriticalMoves
  trainer_teams: 0x39D3B  # TrainerDataPointers
  item_names: 0x472B  # ItemNames
  item_prices: 0x4608  # ItemPrices
  key_items: 0xE799  # KeyItemFlags
  machines: 0x13773  # TechnicalMachines
  machine_prices: 0x7BFA7  # TechnicalMachinePrices
  trainer_names: 0x399FF  # TrainerNames
  map_pointers: 0x01AE  # MapHeaderPointers
  map_banks: 0xC23D  # MapHeaderBanks
  tilesets: 0xC7BE  # Tilesets
  ledges: 0x1A6CF  # LedgeTiles
  land_pairs: 0x0C7E  # TilePairCollisionsLand
  water_pairs: 0x0CA0  # TilePairCollisionsWater
  water_tilesets: 0xE8E0  # WaterTilesets
  bike_tilesets: 0x09E2  # BikeRidingTilesets
  door_tiles: 0x1A62C  # DoorTileIDPointers
  warp_tiles: 0xC4CC  # WarpTileIDPointers
  carpet_tiles: 0xC477  # WarpTileListPointers
  toggles: 0xCAEA  # ToggleableObjectStates
  hidden_object_maps: 0x46A40  # HiddenEventMaps
  hidden_objects: 0x46A96  # HiddenEventPointers

# Runs of characters from a first code. A tile that is not here reads as a space.
charmap:
  end: 0x50
  runs:
    0x6D: [":"]
    0x70: ["‘", "’", "“", "”", "·", "…"]
    0x7F: " ABCDEFGHIJKLMNOPQRSTUVWXYZ():;[]abcdefghijklmnopqrstuvwxyzé"
    0xBB: ["'d", "'l", "'s", "'t", "'v"]
    0xE0: ["'", "PK", "MN", "-", "'r", "'m", "?", "!", "."]
    0xEF: "♂₽×./,♀0123456789"
    0x54: ["POKé"]
