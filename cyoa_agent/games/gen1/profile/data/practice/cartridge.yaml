# Symbols are C names. practice/build.py writes their addresses, the hooks and the maps' and sprites' names.
walkthrough: practice
notice: >-
  This is the practice cartridge, a small game of our own. To play Pokémon Red, Blue or Yellow, give your own
  cartridge with --rom FILE, or put it in {folder}

badges: [Cairn]
milestones:
  starter: [$events, 0x02]
  scout: [$events, 0x04]
  cairn: [$badges, 0x01]

sizes:
  species: 7
  dex: 7
  moves: 13
  items: 4
  trainer_classes: 2
  tilesets: 2
  first_trainer: 200
  first_special_type: 3
  box_corner_tile: 1
  battle_right_column: 11
  events: 1
  toggles: 1
  bag: 4

rom:
  base_stats: $base_stats
  dex_order: $dex_order
  species_names: $species_names
  growth: $growth
  moves: $moves
  move_names: $move_names
  type_names: $type_names
  type_chart: $type_chart
  item_names: $item_names
  item_prices: $item_prices
  key_items: $key_items
  trainer_names: $trainer_names
  map_pointers: $map_pointers
  map_banks: $map_banks
  tilesets: $tilesets
  ledges: $ledges
  door_tiles: $door_tiles
  toggles: $toggle_table

ram:
  joy_last: $joy_last
  tile_map: $tile_map
  speaker: $speaker
  cursor: $cursor
  cursor_last: $cursor_last
  menu_top: $menu_top
  menu_left: $menu_left
  quantity: $quantity
  quantity_most: $quantity_most
  keyboard_row: $keyboard_row
  named_species: $named_species
  typed: $typed
  player_name: $player_name
  player_id: $player_id
  party: $party_count
  party_data: $party
  party_names: $party_names
  bag: $bag
  money: $money_digits
  badges: $badges
  owned: $owned
  seen: $seen
  events: $events
  toggles: $toggles
  map: $map
  x: $player_x
  y: $player_y
  facing: $facing
  sprite_places: $people
  grass_rate: $grass_rate
  in_battle: $in_battle
  battle_active: $battle_active
  own_fighter: $fighters
  foe_fighter: $fighters+29
  own_stages: $stages
  foe_stages: $stages+6
  foe_move: $foe_move
  foe_party: $foe_count
  foe_party_data: $foes
  foe_class: $foe_class
  run_attempts: $run_attempts
  learner: $learner
  move_to_learn: $move_to_learn
  evolving_into: $evolving_into

flags:
  choosing_starter: [$events, 0x01]
  # The game is never in these states.
  no_speaker: ~
  single_spaced: ~
  has_pokedex: ~
  forced_bike: ~
  in_safari: ~
  strength_active: ~
  first_lock_open: ~
  second_lock_open: ~
busy:
  - [$in_scene, 0xFF]

repeating_waits: [overworld]

# Tiles are ASCII.
charmap:
  end: 0
  runs:
    0x20: " !\"#₽%&'()*+,-./0123456789:;<= ?"
    0x41: ABCDEFGHIJKLMNOPQRSTUVWXYZ
    0x61: abcdefghijklmnopqrstuvwxyz
keyboard: [ABCDEFGHI, JKLMNOPQR, "STUVWXYZ ", "-?!.,:/()"]
start_menu: [party, bag, exit]

outdoor_tilesets: [0]
ledge_tilesets: [0]
landmarks: [Clinic]
text_scripts: {0xFF: nurse, 0xFE: mart}
verbs: {Parcel: take, Basket: use}
starters:
  map: Workshop
  balls: {Basket: Budkin, Basket.2: Cindle, Basket.3: Drizzlet}

items:
  Net: {role: ball, roll: 256, divisor: 6}
  Tonic: {role: heal, amount: 20}
  Brew: {role: heal, amount: 50}
  Salts: {role: revive, share: 0.5}
move_effects: [~, attack_down1, defense_down1]
trainer_dvs: {hp: 8, attack: 9, defense: 8, speed: 8, special: 8}
bosses: [Marla]
