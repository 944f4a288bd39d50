# The player's belongings and position.
ram:
  player_name: 0xD158  # wPlayerName
  player_id: 0xD359  # wPlayerID
  party: 0xD163  # wPartyCount
  party_data: 0xD16B  # wPartyMons
  party_names: 0xD2B5  # wPartyMonNicks
  box: 0xDA80  # wBoxCount
  box_number: 0xD5A0  # wCurrentBoxNum
  bag: 0xD31D  # wNumBagItems
  stored_items: 0xD53A  # wNumBoxItems
  money: 0xD347  # wPlayerMoney
  coins: 0xD5A4  # wPlayerCoins
  badges: 0xD356  # wObtainedBadges
  owned: 0xD2F7  # wPokedexOwned
  seen: 0xD30A  # wPokedexSeen
  events: 0xD747  # wEventFlags
  toggles: 0xD5A6  # wToggleableObjectFlags
  y: 0xD361  # wYCoord
  x: 0xD362  # wXCoord
  facing: 0xC109  # wSpritePlayerStateData1FacingDirection
  ride: 0xD700  # wWalkBikeSurfState
  blocks: 0xC6E8  # wOverworldMap
  sprite_places: 0xC200  # wSpriteStateData2
  warps: 0xD3AF  # wWarpEntries
  text_pointers: 0xD36C  # wCurMapTextPtr
  grass_rate: 0xD887  # wGrassRate
  water_rate: 0xD8A4  # wWaterRate
  towns_visited: 0xD70B  # wTownVisitedFlag
  safari_steps: 0xD70D  # wSafariSteps
  safari_balls: 0xDA47  # wNumSafariBalls

flags:
  forced_bike: [0xD732, 0x20]  # wStatusFlags6
  in_safari: [0xD790, 0x80]  # EVENT_IN_SAFARI_ZONE
  strength_active: [0xD728, 0x01]  # wStatusFlags1

sizes:
  events: 320
  toggles: 32
  bag: 20
  box: 20

# Offsets into the battery save.
stored_boxes: [0x4000, 0x4462, 0x48C4, 0x4D26, 0x5188, 0x55EA, 0x6000, 0x6462, 0x68C4, 0x6D26, 0x7188, 0x75EA]
