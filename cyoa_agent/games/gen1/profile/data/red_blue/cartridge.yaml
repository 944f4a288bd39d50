# The story's course, the ROM's tables and its characters.
walkthrough: kanto

badges: [Boulder, Cascade, Thunder, Rainbow, Soul, Marsh, Volcano, Earth]

# A milestone is reached when its flag is set.
milestones:
  starter: [$wStatusFlags4, 0x08]
  pokedex: $EVENT_GOT_POKEDEX
  boulder: [$wObtainedBadges, 0x01]
  cascade: [$wObtainedBadges, 0x02]
  thunder: [$wObtainedBadges, 0x04]
  rainbow: [$wObtainedBadges, 0x08]
  soul: [$wObtainedBadges, 0x10]
  marsh: [$wObtainedBadges, 0x20]
  volcano: [$wObtainedBadges, 0x40]
  earth: [$wObtainedBadges, 0x80]
  hall-of-fame: [$wNumHoFTeams, 0xFF]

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
  base_stats: $BaseStats
  last_base_stats: $MewBaseStats
  dex_order: $PokedexOrder
  species_names: $MonsterNames
  growth: $EvosMovesPointerTable
  moves: $Moves
  move_names: $MoveNames
  type_names: $TypeNames
  type_chart: $TypeEffects
  high_critical_moves: $HighCriticalMoves
  trainer_teams: $TrainerDataPointers
  item_names: $ItemNames
  item_prices: $ItemPrices
  key_items: $KeyItemFlags
  machines: $TechnicalMachines
  machine_prices: $TechnicalMachinePrices
  trainer_names: $TrainerNames
  map_pointers: $MapHeaderPointers
  map_banks: $MapHeaderBanks
  tilesets: $Tilesets
  ledges: $LedgeTiles
  land_pairs: $TilePairCollisionsLand
  water_pairs: $TilePairCollisionsWater
  water_tilesets: $WaterTilesets
  bike_tilesets: $BikeRidingTilesets
  door_tiles: $DoorTileIDPointers
  warp_tiles: $WarpTileIDPointers
  carpet_tiles: $WarpTileListPointers
  toggles: $ToggleableObjectStates
  hidden_object_maps: $HiddenEventMaps
  hidden_objects: $HiddenEventPointers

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
