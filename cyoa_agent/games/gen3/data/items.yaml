# What each item is for. `amount` is HP or PP restored (0 for all), or the steps that a repellent lasts.
uses:
  MasterBall: {role: ball, sure: true, irreversible: true}
  UltraBall: &ball {role: ball}
  GreatBall: *ball
  PokeBall: *ball
  SafariBall: *ball
  NetBall: *ball
  DiveBall: *ball
  NestBall: *ball
  RepeatBall: *ball
  TimerBall: *ball
  LuxuryBall: *ball
  PremierBall: *ball
  Potion: {role: heal, amount: 20}
  SuperPotion: {role: heal, amount: 50}
  HyperPotion: {role: heal, amount: 200}
  MaxPotion: {role: heal, amount: 0}
  FullRestore: {role: heal, amount: 0, cures: &any [poison, burn, freeze, sleep, paralysis], ends_confusion: true}
  FreshWater: {role: heal, amount: 50}
  SodaPop: {role: heal, amount: 60}
  Lemonade: {role: heal, amount: 80}
  MoomooMilk: {role: heal, amount: 100}
  Energypowder: {role: heal, amount: 50}
  EnergyRoot: {role: heal, amount: 200}
  BerryJuice: {role: heal, amount: 20, irreversible: true}
  OranBerry: {role: heal, amount: 10}
  SitrusBerry: {role: heal, amount: 30}
  Antidote: &poison {role: cure, cures: [poison]}
  BurnHeal: &burn {role: cure, cures: [burn]}
  IceHeal: &freeze {role: cure, cures: [freeze]}
  Awakening: &sleep {role: cure, cures: [sleep]}
  ParlyzHeal: &paralysis {role: cure, cures: [paralysis]}
  FullHeal: &all {role: cure, cures: *any, ends_confusion: true}
  HealPowder: *all
  LavaCookie: *all
  LumBerry: *all
  PechaBerry: *poison
  RawstBerry: *burn
  AspearBerry: *freeze
  ChestoBerry: *sleep
  CheriBerry: *paralysis
  PersimBerry: {role: cure, ends_confusion: true}
  Revive: {role: revive, share: 0.5}
  MaxRevive: {role: revive, share: 1, irreversible: true}
  RevivalHerb: {role: revive, share: 1, irreversible: true}
  Ether: &ether {role: pp, amount: 10, irreversible: true}
  LeppaBerry: *ether
  MaxEther: {role: pp, amount: 0, irreversible: true}
  Elixir: {role: pp, amount: 10, all_moves: true, irreversible: true}
  MaxElixir: {role: pp, amount: 0, all_moves: true, irreversible: true}
  PpUp: &pp_up {role: pp_up, irreversible: true}
  PpMax: *pp_up
  XAccuracy: {role: boost, raises: accuracy}
  XAttack: {role: boost, raises: attack}
  XDefend: {role: boost, raises: defense}
  XSpeed: {role: boost, raises: speed}
  XSpecial: {role: boost, raises: special attack}
  DireHit: {role: boost, raises: critical}
  GuardSpec: {role: boost, raises: guard}
  PokeDoll: {role: doll}
  FluffyTail: {role: doll}
  HpUp: {role: vitamin, raises: hp, irreversible: true}
  Protein: {role: vitamin, raises: attack, irreversible: true}
  Iron: {role: vitamin, raises: defense, irreversible: true}
  Carbos: {role: vitamin, raises: speed, irreversible: true}
  Calcium: {role: vitamin, raises: special attack, irreversible: true}
  Zinc: {role: vitamin, raises: special defense, irreversible: true}
  RareCandy: {role: candy, irreversible: true}
  SunStone: &stone {role: stone, irreversible: true}
  MoonStone: *stone
  FireStone: *stone
  Thunderstone: *stone
  WaterStone: *stone
  LeafStone: *stone
  Repel: {role: repel, amount: 100}
  SuperRepel: {role: repel, amount: 200}
  MaxRepel: {role: repel, amount: 250}
  EscapeRope: {role: rope}
  Bicycle: {role: bicycle}
  OldRod: {role: rod}
  GoodRod: {role: rod}
  SuperRod: {role: rod}
  PokeFlute: {role: flute}
  Itemfinder: {role: finder}
  TownMap: {role: town_map}
  CoinCase: {role: coin_case}
  TmCase: &case {role: case}
  BerryPouch: *case
  FameChecker: &gadget {role: gadget}
  TeachyTv: *gadget
  VsSeeker: *gadget
  PowderJar: *gadget
  BlueFlute: *gadget
  YellowFlute: *gadget
  RedFlute: *gadget
  BlackFlute: *gadget
  WhiteFlute: *gadget
  SacredAsh: *gadget
  OrangeMail: *gadget
  HarborMail: *gadget
  GlitterMail: *gadget
  MechMail: *gadget
  WoodMail: *gadget
  WaveMail: *gadget
  BeadMail: *gadget
  ShadowMail: *gadget
  TropicMail: *gadget
  DreamMail: *gadget
  FabMail: *gadget
  RetroMail: *gadget

# The kinds of effect that an item has while it is held, by the game's numbers.
held: [
  "", restore_hp, cure_paralysis, cure_sleep, cure_poison, cure_burn, cure_freeze, restore_pp, cure_confusion,
  cure_status, restore_hp, restore_hp, restore_hp, restore_hp, restore_hp, pinch_boost, pinch_boost, pinch_boost,
  pinch_boost, pinch_boost, pinch_boost, pinch_boost, evasion, restore_stats, macho_brace, exp_share, quick_claw,
  friendship, cure_infatuation, choice_band, flinch, bug_power, double_prize, repel, soul_dew, deep_sea_tooth,
  deep_sea_scale, always_run, prevent_evolution, focus_band, lucky_egg, scope_lens, steel_power, leftovers,
  trade_evolution, light_ball, ground_power, rock_power, grass_power, dark_power, fighting_power, electric_power,
  water_power, flying_power, poison_power, ice_power, ghost_power, psychic_power, fire_power, dragon_power,
  normal_power, trade_evolution, shell_bell, lucky_punch, metal_powder, thick_club, stick]
