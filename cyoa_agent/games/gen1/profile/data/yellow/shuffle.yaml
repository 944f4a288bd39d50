# Stored runs depend on every line.
shuffle:
  # Pikachu's scenes in these two are reset by the map outside, so they stay where they are.
  rules: {BillsHouse: Cerulean, PokemonFanClub: Vermilion}
  doors:
    Route25CottageDoor: REMOVED
    VermilionHouseDoor1: REMOVED
    CeruleanHouseDoor: [CeruleanMelaniesHouse, Cerulean]
  gifts:
    Sample: {0: $Route1PrintYoungster1Text+17}
    ViridianFisher: {0: $ViridianCityPrintFisherText+15}
    MuseumScientist: {0: $Museum1FPrintScientist2Text+15}
    Bill: {0: $BillsHousePrintBillSSTicketText+15}
    Chairman: {0: $PokemonFanClubChairmanText+58}
    CeladonClerk: {0: $CeladonMart3FPrintClerkText+15}
    Diner: {0: $CeladonDinerPrintGymGuideText+15}
  super_rod: $SuperRodFishingSlots
  super_rod_in_rows: true
  repairs:
    chairman: REMOVED
    # Oak also never takes his parcel from whoever owns two species: jr past both tests.
    parcel: [$OaksLabOak1Text+21, 18 29]
  starters: []
