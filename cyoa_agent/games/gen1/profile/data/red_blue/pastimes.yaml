# What there is to do beside the story: machines, prizes, trades, things to read.
hooks:
  menu.vending: $VendingMachineMenu
  menu.bike_shop: $BikeShopClerkText.dontHaveVoucher
  menu.prizes: $CeladonPrizeMenu.havingCoinCase
  menu.bet: $MainSlotMachineLoop.loop
  wait.wheels: $SlotMachine_HandleInputWhileWheelsSpin
  menu.hand_over:
    - $CeladonMartRoofScript_GiveDrinkToGirl
    - $GiveFossilToCinnabarLab
  menu.topics:
    - $LinkCableHelp.linkHelpLoop
    - $BillsHousePokemonList.billsPokemonLoop
  menu.blackboard: $ViridianSchoolBlackboard.blackboardLoop
  mark.found: $FoundHiddenItemText+5
  topic.pages: $TurnPageSchoolNotebook
  topic.badges: $CeruleanBadgeHouseMiddleAgedManText.loop
  topic.trade: $InGameTrade_DoTrade
  topic.daycare: $DaycareGentlemanText+56
  topic.rater: $NameRatersHouseNameRaterText+28

ram:
  offered_items: $wFilteredBagItems
  prizes: $wPrize1
  prize_prices: $wPrize1Price
  prize_counter: $wWhichPrizeWindow
  trade_wants: $wInGameTradeGiveMonSpecies
  trade_gives: $wInGameTradeReceiveMonSpecies

rom:
  drinks: $VendingPrices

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
    - $AerodactylFossil
    - $KabutopsFossil
  Binoculars:
    - $Route15GateLeftBinoculars
  Notice:
    - $DisplayOakLabLeftPoster
    - $DisplayOakLabRightPoster
    - $PrintFightingDojoText2
    - $PrintFightingDojoText3

verbs: {Exhibit: read, Binoculars: read, Notice: read}
used_facing:
  Binoculars: [up]
