# The battery save. Places are offsets into its file.
save:
  size: 0x8000
  summed_from: $sGameData
  checksum: $sMainDataCheckSum
  # What loading copies: [from here, to this address, up to this one]
  copies:
    - [$sPlayerName, $wPlayerName, $wPlayerName+11]
    - [$sMainData, $wMainDataStart, $wMainDataEnd]
    - [$sPartyData, $wPartyDataStart, $wPartyDataEnd]
    - [$sCurBoxData, $wBoxDataStart, $wBoxDataEnd]
    - [$sSpriteData, $wSpriteDataStart, $wSpriteDataEnd]
  tile_animations: $sTileAnimations

  # The rest is for building a save from facts.
  ram:
    rival_name: $wRivalName
    rival_starter: $wRivalStarter
    player_starter: $wPlayerStarter
    text_delay: $wLetterPrintingDelayFlags
    music: $wMapMusicSoundID
    map_view: $wCurrentTileBlockMapViewPointer
    outside_map: $wLastMap
    border_block: $wMapBackgroundTile
    signs: $wNumSigns
    sign_texts: $wSignTextIDs
    sprite_count: $wNumSprites
    sprite_states: $wSpriteStateData1
    sprite_texts: $wMapSpriteData
    sprite_contents: $wMapSpriteExtraData
    map_size: $wCurrentMapHeight2
  map_music: $MapSongBanks
  wild_pokemon: $WildDataPointers
  talk_to_trainer: $TalkToTrainer
  dark_maps: [RockTunnel1F, RockTunnelB1F]
  story:
    starter:
      flags: [
        $EVENT_FOLLOWED_OAK_INTO_LAB,
        $EVENT_FOLLOWED_OAK_INTO_LAB_2|EVENT_OAK_ASKED_TO_CHOOSE_MON|EVENT_GOT_STARTER|EVENT_OAK_APPEARED_IN_PALLET,
        [$wStatusFlags4, 0x08]]
      scripts: {$wOaksLabCurScript: 18, $wPalletTownCurScript: 5, $wRedsHouse2FCurScript: 1}
      shows: [OaksLab.Oak]
    lab_rival_waits: {scripts: {$wOaksLabCurScript: 10}}
    lab_rival: {flags: [$EVENT_BATTLED_RIVAL_IN_OAKS_LAB], hides: [OaksLab.Rival]}
    pokedex:
      flags: [$EVENT_BATTLED_RIVAL_IN_OAKS_LAB|EVENT_GOT_POKEDEX, $EVENT_OAK_GOT_PARCEL|EVENT_GOT_OAKS_PARCEL]
      scripts: {$wViridianMartCurScript: 2}
      hides: [OaksLab.Rival, OaksLab.Book, OaksLab.Book.2, ViridianCity.SleepingMan]
      shows: [ViridianCity.OldMan.2]
    route22_rival_waits:
      flags: [$EVENT_1ST_ROUTE22_RIVAL_BATTLE|EVENT_ROUTE22_RIVAL_WANTS_BATTLE]
      shows: [Route22.Rival]
    route22_rival_waits_again:
      flags: [$EVENT_2ND_ROUTE22_RIVAL_BATTLE|EVENT_ROUTE22_RIVAL_WANTS_BATTLE]
      shows: [Route22.Rival.2]
    champion_waits: {scripts: {$wChampionsRoomCurScript: 1}}
    fossil:
      flags: [$EVENT_BEAT_MT_MOON_EXIT_SUPER_NERD|EVENT_GOT_HELIX_FOSSIL]
      hides: [MtMoonB2F.Fossil, MtMoonB2F.Fossil.2]
    cerulean_rival: {flags: [$EVENT_BEAT_CERULEAN_RIVAL]}
    bill:
      flags: [
        $EVENT_MET_BILL,
        $EVENT_USED_CELL_SEPARATOR_ON_BILL|EVENT_GOT_SS_TICKET|EVENT_MET_BILL_2|EVENT_BILL_SAID_USE_CELL_SEPARATOR|EVENT_LEFT_BILLS_HOUSE_AFTER_HELPING]
      hides: [BillsHouse.Pokemon, CeruleanCity.Guard.2]
      shows: [BillsHouse.SuperNerd.2, CeruleanCity.Guard]
    cerulean_thief:
      flags: [$EVENT_BEAT_CERULEAN_ROCKET_THIEF]
      hides: [CeruleanCity.Rocket, CeruleanCity.Guard.2]
    guards_drink: {flags: [[$wStatusFlags1, 0x40]]}
    tower_rival: {flags: [$EVENT_BEAT_POKEMON_TOWER_RIVAL], hides: [PokemonTower2F.Rival]}
    hideout_found: {flags: [$EVENT_FOUND_ROCKET_HIDEOUT], hides: [GameCorner.Rocket]}
    marowak: {flags: [$EVENT_BEAT_GHOST_MAROWAK]}
    fuji:
      flags: [$EVENT_RESCUED_MR_FUJI_2, $EVENT_RESCUED_MR_FUJI]
      hides: [PokemonTower7F.OldGentleman, SaffronCity.Rocket.8]
      shows: [MrFujisHouse.OldGentleman, SaffronCity.Rocket.9]
    route12_snorlax: {flags: [$EVENT_BEAT_ROUTE12_SNORLAX], hides: [Route12.Snorlax]}
    route16_snorlax: {flags: [$EVENT_BEAT_ROUTE16_SNORLAX], hides: [Route16.Snorlax]}
    Boulder:
      flags: [$EVENT_GOT_TM34|EVENT_BEAT_BROCK, [$wBeatGymFlags, 0x01]]
      hides: [PewterCity.Youngster]
    Cascade: {flags: [$EVENT_GOT_TM11|EVENT_BEAT_MISTY, [$wBeatGymFlags, 0x02]]}
    Thunder: {flags: [$EVENT_2ND_LOCK_OPENED|EVENT_1ST_LOCK_OPENED|EVENT_GOT_TM24|EVENT_BEAT_LT_SURGE, [$wBeatGymFlags, 0x04]]}
    Rainbow: {flags: [$EVENT_GOT_TM21|EVENT_BEAT_ERIKA, [$wBeatGymFlags, 0x08]]}
    Soul: {flags: [$EVENT_GOT_TM06|EVENT_BEAT_KOGA, [$wBeatGymFlags, 0x10]]}
    Marsh: {flags: [$EVENT_GOT_TM46|EVENT_BEAT_SABRINA, [$wBeatGymFlags, 0x20]]}
    Volcano: {flags: [$EVENT_GOT_TM38|EVENT_BEAT_BLAINE, [$wBeatGymFlags, 0x40]]}
    Earth: {flags: [$EVENT_GOT_TM27|EVENT_BEAT_VIRIDIAN_GYM_GIOVANNI, $EVENT_VIRIDIAN_GYM_OPEN, [$wBeatGymFlags, 0x80]]}

ram:
  map_header: $wCurMapTileset
  tileset_header: $wTilesetBank
