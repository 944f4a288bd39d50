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

ram:
  map_header: 0xD367  # wCurMapTileset
