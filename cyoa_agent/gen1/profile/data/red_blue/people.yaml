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

# Buildings recognisable from outside, which a route may enter unvisited.
landmarks: [
  ViridianPokecenter, PewterPokecenter, MtMoonPokecenter, CeruleanPokecenter, VermilionPokecenter,
  RockTunnelPokecenter, LavenderPokecenter, CeladonPokecenter, FuchsiaPokecenter, SaffronPokecenter,
  CinnabarPokecenter, IndigoPlateauLobby]

starters:
  map: OaksLab
  balls: {ItemBall.3: Bulbasaur, ItemBall: Charmander, ItemBall.2: Squirtle}

flags:
  choosing_starter: [0xD74B, 0x02]  # EVENT_OAK_ASKED_TO_CHOOSE_MON
