# The battery save. Places are offsets into its file.
save:
  size: 0x8000
  summed_from: 0x2598  # sGameData
  checksum: 0x3523  # sMainDataCheckSum
  # What loading copies: [from here, to this address, up to this one]
  copies:
    - [0x2598, 0xD158, 0xD163]  # sPlayerName, wPlayerName, wPlayerName+11
    - [0x25A3, 0xD2F7, 0xDA80]  # sMainData, wMainDataStart, wMainDataEnd
    - [0x2F2C, 0xD163, 0xD2F7]  # sPartyData, wPartyDataStart, wPartyDataEnd
    - [0x30C0, 0xDA80, 0xDEE2]  # sCurBoxData, wBoxDataStart, wBoxDataEnd
    - [0x2D2C, 0xC100, 0xC300]  # sSpriteData, wSpriteDataStart, wSpriteDataEnd
  tile_animations: 0x3522  # sTileAnimations

  # The rest is for building a save from facts.
  ram:
    rival_name: 0xD34A  # wRivalName
    rival_starter: 0xD715  # wRivalStarter
    player_starter: 0xD717  # wPlayerStarter
    text_delay: 0xD358  # wLetterPrintingDelayFlags
    music: 0xD35B  # wMapMusicSoundID
    map_view: 0xD35F  # wCurrentTileBlockMapViewPointer
    outside_map: 0xD365  # wLastMap
    border_block: 0xD3AD  # wMapBackgroundTile
    signs: 0xD4B0  # wNumSigns
    sign_texts: 0xD4D1  # wSignTextIDs
    sprite_count: 0xD4E1  # wNumSprites
    sprite_states: 0xC100  # wSpriteStateData1
    sprite_texts: 0xD4E4  # wMapSpriteData
    sprite_contents: 0xD504  # wMapSpriteExtraData
    map_size: 0xD524  # wCurrentMapHeight2
    tileset_header: 0xD52B  # wTilesetBank
  map_music: 0xC04D  # MapSongBanks
  wild_pokemon: 0xCEEB  # WildDataPointers
  talk_to_trainer: 0x31CC  # TalkToTrainer
  dark_maps: [RockTunnel1F, RockTunnelB1F]
  # Flags are the disassembly's EVENT_ constants, and scripts its w...CurScript bytes.
  story:
    starter:
      flags: [[0xD747, 0x01], [0xD74B, 0x87], [0xD72E, 0x08]]
      scripts: {0xD5F0: 18, 0xD5F1: 5, 0xD60C: 1}
      shows: [OaksLab.Oak]
    lab_rival_waits: {scripts: {0xD5F0: 10}}
    lab_rival: {flags: [[0xD74B, 0x08]], hides: [OaksLab.Rival]}
    pokedex:
      flags: [[0xD74B, 0x28], [0xD74E, 0x03]]
      scripts: {0xD60D: 2}
      hides: [OaksLab.Rival, OaksLab.Book, OaksLab.Book.2, ViridianCity.SleepingMan]
      shows: [ViridianCity.OldMan.2]
    route22_rival_waits: {flags: [[0xD7EB, 0x81]], shows: [Route22.Rival]}
    route22_rival_waits_again: {flags: [[0xD7EB, 0x82]], shows: [Route22.Rival.2]}
    champion_waits: {scripts: {0xD64C: 1}}
    fossil: {flags: [[0xD7F6, 0x82]], hides: [MtMoonB2F.Fossil, MtMoonB2F.Fossil.2]}
    cerulean_rival: {flags: [[0xD75A, 0x01]]}
    bill:
      flags: [[0xD7F1, 0x01], [0xD7F2, 0xF8]]
      hides: [BillsHouse.Pokemon, CeruleanCity.Guard.2]
      shows: [BillsHouse.SuperNerd.2, CeruleanCity.Guard]
    cerulean_thief: {flags: [[0xD75B, 0x80]], hides: [CeruleanCity.Rocket, CeruleanCity.Guard.2]}
    guards_drink: {flags: [[0xD728, 0x40]]}
    tower_rival: {flags: [[0xD764, 0x80]], hides: [PokemonTower2F.Rival]}
    hideout_found: {flags: [[0xD77E, 0x02]], hides: [GameCorner.Rocket]}
    marowak: {flags: [[0xD768, 0x80]]}
    fuji:
      flags: [[0xD769, 0x80], [0xD7E0, 0x80]]
      hides: [PokemonTower7F.OldGentleman, SaffronCity.Rocket.8]
      shows: [MrFujisHouse.OldGentleman, SaffronCity.Rocket.9]
    route12_snorlax: {flags: [[0xD7D8, 0x80]], hides: [Route12.Snorlax]}
    route16_snorlax: {flags: [[0xD7E0, 0x02]], hides: [Route16.Snorlax]}
    Boulder: {flags: [[0xD755, 0xC0], [0xD72A, 0x01]], hides: [PewterCity.Youngster]}
    Cascade: {flags: [[0xD75E, 0xC0], [0xD72A, 0x02]]}
    Thunder: {flags: [[0xD773, 0xC3], [0xD72A, 0x04]]}
    Rainbow: {flags: [[0xD77C, 0x03], [0xD72A, 0x08]]}
    Soul: {flags: [[0xD792, 0x03], [0xD72A, 0x10]]}
    Marsh: {flags: [[0xD7B3, 0x03], [0xD72A, 0x20]]}
    Volcano: {flags: [[0xD79A, 0x03], [0xD72A, 0x40]]}
    Earth: {flags: [[0xD751, 0x03], [0xD74C, 0x01], [0xD72A, 0x80]]}

ram:
  map_header: 0xD367  # wCurMapTileset
  tileset_header: 0xD52B  # wTilesetBank
