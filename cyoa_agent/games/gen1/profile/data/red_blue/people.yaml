# People and other map objects.
text_scripts: {0xFF: nurse, 0xFE: mart}
boulder: Boulder

# The verb of an object's row, where it is not `talk` for a sprite or `use` for anything else.
# `MAP.APPEARANCE` is for one map only.
verbs:
  OaksLab.ItemBall: read
  ItemBall: take
  Fossil: take
  OldAmber: use
  Boulder: use
  Book: read
  Paper: read
  Clipboard: read
  Statue: read
  Notes: read
  Bench: read

# Objects of which the player may have only one, so that no row takes them all.
one_of: [MtMoonB2F.Fossil, FightingDojo.ItemBall]

asks_again: [Fossil, MewtwoStatue]

# Every person or thing that has a name of its own in the game's text, where its sprite's name is another.
proper_names:
  BillsHouse.SuperNerd: Bill
  BillsHouse.SuperNerd.2: Bill
  CopycatsHouse2F.Girl: Copycat
  FightingDojo.Blackbelt: the Karate Master
  FuchsiaBillsGrandpasHouse.OldMan: Bill's grandfather
  MrFujisHouse.OldGentleman: Mr. Fuji
  MrPsychicsHouse.FishingGuru: Mr. Psychic
  MtMoonB2F.Fossil: the Dome Fossil
  MtMoonB2F.Fossil.2: the Helix Fossil
  NameRatersHouse.President: the Name Rater
  PokemonFanClub.Gentleman: the chairman
  PokemonTower7F.OldGentleman: Mr. Fuji
  Route2Gate.Scientist: Oak's aide
  Route11Gate2F.Scientist: Oak's aide
  Route15Gate2F.Scientist: Oak's aide

hooks:
  mark.gift: $GiveItem
  mark.gift_taken: $GiveItem+18

# Buildings recognisable from outside, which a route may enter unvisited.
landmarks: [
  ViridianPokecenter, PewterPokecenter, MtMoonPokecenter, CeruleanPokecenter, VermilionPokecenter,
  RockTunnelPokecenter, LavenderPokecenter, CeladonPokecenter, FuchsiaPokecenter, SaffronPokecenter,
  CinnabarPokecenter, IndigoPlateauLobby]

starters:
  map: OaksLab
  balls:
    ItemBall.3: $OaksLabBulbasaurPokeBallText+12
    ItemBall: $OaksLabCharmanderPokeBallText+12
    ItemBall.2: $OaksLabSquirtlePokeBallText+12
  rival_tables:
    - [$Route22Rival1StartBattleScript+77, $Route22Rival1StartBattleScript+79, $Route22Rival1StartBattleScript+81]
    - [$Route22Rival2StartBattleScript+82, $Route22Rival2StartBattleScript+84, $Route22Rival2StartBattleScript+86]

flags:
  choosing_starter: $EVENT_OAK_ASKED_TO_CHOOSE_MON
