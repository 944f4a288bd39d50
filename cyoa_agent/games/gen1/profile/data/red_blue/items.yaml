# What each item is for. `amount` is HP or PP restored (0 for all), or the steps that a repellent lasts.
items:
  MasterBall: {role: ball, sure: true, irreversible: true}
  UltraBall: {role: ball, roll: 151, divisor: 12}
  GreatBall: {role: ball, roll: 201, divisor: 8}
  PokeBall: {role: ball, roll: 256, divisor: 12}
  SafariBall: {role: ball, roll: 151, divisor: 12}
  Potion: {role: heal, amount: 20}
  SuperPotion: {role: heal, amount: 50}
  HyperPotion: {role: heal, amount: 200}
  MaxPotion: {role: heal, amount: 0}
  FullRestore: {role: heal, amount: 0, cures: [poison, burn, freeze, sleep, paralysis]}
  FreshWater: {role: heal, amount: 50}
  SodaPop: {role: heal, amount: 60}
  Lemonade: {role: heal, amount: 80}
  Antidote: {role: cure, cures: [poison]}
  BurnHeal: {role: cure, cures: [burn]}
  IceHeal: {role: cure, cures: [freeze]}
  Awakening: {role: cure, cures: [sleep]}
  ParlyzHeal: {role: cure, cures: [paralysis]}
  FullHeal: {role: cure, cures: [poison, burn, freeze, sleep, paralysis]}
  Revive: {role: revive, share: 0.5}
  MaxRevive: {role: revive, share: 1, irreversible: true}
  Ether: {role: pp, amount: 10, irreversible: true}
  MaxEther: {role: pp, amount: 0, irreversible: true}
  Elixer: {role: pp, amount: 10, all_moves: true, irreversible: true}
  MaxElixer: {role: pp, amount: 0, all_moves: true, irreversible: true}
  PpUp: {role: pp_up, irreversible: true}
  XAccuracy: {role: boost, raises: accuracy}
  XAttack: {role: boost, raises: attack}
  XDefend: {role: boost, raises: defense}
  XSpeed: {role: boost, raises: speed}
  XSpecial: {role: boost, raises: special}
  DireHit: {role: boost, raises: critical}
  GuardSpec: {role: boost, raises: guard}
  PokeDoll: {role: doll}
  HpUp: {role: vitamin, raises: hp, irreversible: true}
  Protein: {role: vitamin, raises: attack, irreversible: true}
  Iron: {role: vitamin, raises: defense, irreversible: true}
  Carbos: {role: vitamin, raises: speed, irreversible: true}
  Calcium: {role: vitamin, raises: special, irreversible: true}
  RareCandy: {role: candy, irreversible: true}
  MoonStone: {role: stone, irreversible: true}
  FireStone: {role: stone, irreversible: true}
  Thunderstone: {role: stone, irreversible: true}
  WaterStone: {role: stone, irreversible: true}
  LeafStone: {role: stone, irreversible: true}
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
