# What there is to do beside the story: machines, prizes, trades, things to read.
hooks:
  menu.vending: {red: 0x74EE0, blue: 0x74EE1}  # VendingMachineMenu
  menu.bike_shop: 0x1D78C  # BikeShopClerkText.dontHaveVoucher
  menu.prizes: 0x52728  # CeladonPrizeMenu.havingCoinCase
  menu.bet: 0x373AA  # MainSlotMachineLoop.loop
  wait.wheels: 0x37882  # SlotMachine_HandleInputWhileWheelsSpin
  menu.hand_over:
    - 0x4840C  # CeladonMartRoofScript_GiveDrinkToGirl
    - 0x61006  # GiveFossilToCinnabarLab
  menu.topics:
    - 0x5DC51  # LinkCableHelp.linkHelpLoop
    - 0x1EC2D  # BillsHousePokemonList.billsPokemonLoop
  menu.blackboard: 0x5DD15  # ViridianSchoolBlackboard.blackboardLoop
  mark.found: {red: 0x76760, blue: 0x76761}  # FoundHiddenItemText+5
  topic.pages: 0x529DB  # TurnPageSchoolNotebook
  topic.badges: {red: 0x74E23, blue: 0x74E24}  # CeruleanBadgeHouseMiddleAgedManText.loop
  topic.trade: 0x71C07  # InGameTrade_DoTrade
  topic.daycare: 0x5628C  # DaycareGentlemanText
  topic.rater: 0x1DA72  # NameRatersHouseNameRaterText

ram:
  offered_items: 0xCC5B  # wFilteredBagItems
  prizes: 0xD13D  # wPrize1
  prize_prices: 0xD141  # wPrize1Price
  prize_counter: 0xD12F  # wWhichPrizeWindow
  trade_wants: 0xCD0F  # wInGameTradeGiveMonSpecies
  trade_gives: 0xCD34  # wInGameTradeReceiveMonSpecies

rom:
  drinks: {red: 0x75000, blue: 0x75001}  # VendingPrices

sizes:
  drinks: 3

game_corner:
  map: GameCorner
  seller: Clerk
  lot: 50
  price: 1000
  case_full: 9990
  item_counter: 2

hidden_objects:
  Exhibit:
    - 0x5DBAD  # AerodactylFossil
    - 0x5DBC3  # KabutopsFossil
  Binoculars:
    - 0x5DB8F  # Route15GateLeftBinoculars
  Notice:
    - 0x1E958  # DisplayOakLabLeftPoster
    - 0x1E965  # DisplayOakLabRightPoster
    - 0x52A08  # PrintFightingDojoText2
    - 0x52A15  # PrintFightingDojoText3

verbs: {Exhibit: read, Binoculars: read, Notice: read}
used_facing:
  Binoculars: [up]
