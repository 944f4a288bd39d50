# Written by practice/build.py from practice/profile.yaml. Edit that file, and build again.
versions:
  practice: {title: the practice cartridge, sha1: "7253a44476ef77f65ff6f57ab722ba82b7fc56c3"}
walkthrough: practice
notice: >-
  This is the practice cartridge, a small game of our own. To play Pokémon Red or Blue, give your own
  cartridge with --rom FILE, or put it in {folder}

badges: [Cairn]
milestones:
  starter: [0xC2CD, 0x02]
  scout: [0xC2CD, 0x04]
  cairn: [0xC2CE, 0x01]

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
  base_stats: 0x483E
  dex_order: 0x4837
  species_names: 0x47F1
  growth: 0x4927
  moves: 0x47A3
  move_names: 0x474C
  type_names: 0x4935
  type_chart: 0x4941
  item_names: 0x496F
  item_prices: 0x4984
  key_items: 0x4990
  trainer_names: 0x4991
  map_pointers: 0x4BD2
  map_banks: 0x4BE0
  tilesets: 0x4FD5
  ledges: 0x5535
  door_tiles: 0x553A
  toggles: 0x4BE7

ram:
  joy_last: 0xC438
  tile_map: 0xC2D0
  speaker: 0xC2CF
  cursor: 0xC2B9
  cursor_last: 0xC2BA
  menu_top: 0xC2BB
  menu_left: 0xC2BC
  quantity: 0xC2BD
  quantity_most: 0xC2BE
  keyboard_row: 0xC2BF
  named_species: 0xC0C8
  typed: 0xC2C0
  player_name: 0xC213
  player_id: 0xC21E
  party: 0xC0C5
  party_data: 0xC0C9
  party_names: 0xC1D1
  bag: 0xC04E
  money: 0xC059
  badges: 0xC2CE
  owned: 0xC0C6
  seen: 0xC0C7
  events: 0xC2CD
  toggles: 0xC22D
  map: 0xC224
  x: 0xC225
  y: 0xC226
  facing: 0xC227
  sprite_places: 0xC22F
  grass_rate: 0xC22E
  in_battle: 0xC05C
  battle_active: 0xC05D
  own_fighter: 0xC008
  foe_fighter: 0xC025
  own_stages: 0xC042
  foe_stages: 0xC048
  foe_move: 0xC0C3
  foe_party: 0xC05F
  foe_party_data: 0xC060
  foe_class: 0xC05E
  run_attempts: 0xC0C4
  learner: 0xC220
  move_to_learn: 0xC221
  evolving_into: 0xC222

flags:
  choosing_starter: [0xC2CD, 0x01]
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
  - [0xC2CC, 0xFF]

hooks:
  mark.battle_end: 0x2632
  mark.battle_start: 0x2631
  mark.blackout: 0x2630
  mark.bump: 0x262F
  mark.caught: 0x2633
  mark.foe_move: 0x2634
  mark.step: 0x262D
  mark.stepped: 0x262E
  menu.battle: 0x2623
  menu.forget: 0x2626
  menu.list: 0x2620
  menu.main: 0x261A
  menu.mart: 0x2622
  menu.member: 0x261F
  menu.moves: 0x2624
  menu.names: 0x261B
  menu.party: 0x261E
  menu.start: 0x261D
  menu.switch_stats: 0x2625
  menu.use_toss: 0x2621
  menu.yes_no: 0x261C
  open.menu: 0x2619
  text.begin: 0x2636
  text.end: 0x2638
  text.page: 0x2637
  text.speaker: 0x2635
  topic.abandon: 0x262C
  topic.learn: 0x262B
  topic.nickname: 0x2628
  topic.player: 0x2627
  topic.replace: 0x262A
  topic.use_next: 0x2629
  wait.evolving: 0x2618
  wait.keyboard: 0x2617
  wait.menu: 0x2615
  wait.overworld: 0x2613
  wait.quantity: 0x2616
  wait.text: 0x2614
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

map_names: [Willowby, Meadow, Highcairn, Workshop, Clinic, Shop, Hall]
sprite_names: [Front, Back, Side, Keeper, Guard, Gardener, Medic, Clerk, Scout, Marla, Basket, Parcel]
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
