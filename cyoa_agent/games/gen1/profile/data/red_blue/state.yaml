# The player's belongings and position.
ram:
  player_name: $wPlayerName
  player_id: $wPlayerID
  party: $wPartyCount
  party_species: $wPartyCount+1
  party_data: $wPartyMons
  party_names: $wPartyMonNicks
  box: $wBoxCount
  box_number: $wCurrentBoxNum
  bag: $wNumBagItems
  stored_items: $wNumBoxItems
  money: $wPlayerMoney
  coins: $wPlayerCoins
  badges: $wObtainedBadges
  owned: $wPokedexOwned
  seen: $wPokedexSeen
  events: $wEventFlags
  toggles: $wToggleableObjectFlags
  y: $wYCoord
  x: $wXCoord
  facing: $wSpritePlayerStateData1FacingDirection
  ride: $wWalkBikeSurfState
  blocks: $wOverworldMap
  sprite_places: $wSpriteStateData2
  warps: $wWarpEntries
  text_pointers: $wCurMapTextPtr
  grass_rate: $wGrassRate
  water_rate: $wWaterRate
  towns_visited: $wTownVisitedFlag
  safari_steps: $wSafariSteps
  safari_balls: $wNumSafariBalls

flags:
  forced_bike: [$wStatusFlags6, 0x20]
  in_safari: $EVENT_IN_SAFARI_ZONE
  strength_active: [$wStatusFlags1, 0x01]

sizes:
  events: 320
  toggles: 32
  bag: 20
  box: 20

# Offsets into the battery save.
stored_boxes: [$sBox1, $sBox2, $sBox3, $sBox4, $sBox5, $sBox6, $sBox7, $sBox8, $sBox9, $sBox10, $sBox11, $sBox12]
