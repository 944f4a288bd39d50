# Where the game waits for input, and where it writes text. docs/profiles.md explains each kind of hook.
hooks:
  wait.intro: 0x12F8  # CheckForUserInterruption
  wait.continue: 0x5BBA  # MainMenu.inputLoop
  wait.options: 0x5EEF  # DisplayOptionMenu.loop
  wait.overworld: 0x04CD  # OverworldLoopLessDelay.noDirectionButtonsPressed
  wait.text: 0x3865  # WaitForTextScrollButtonPress
  wait.page: 0x40423  # ShowPokedexDataInternal.waitForButtonPress
  wait.quantity: 0x2DBE  # DisplayChooseQuantityMenu.handleNewQuantity
  wait.keyboard: 0x65FF  # DisplayNamingScreen.inputLoop
  wait.fly: 0x70FD6  # LoadTownMap_Fly.townMapFlyLoop
  wait.town_map: 0x70EC8  # DisplayTownMap.inputLoop
  wait.menu: 0x3ACF  # HandleMenuInput_.loop1
  open.menu: 0x3AC2  # HandleMenuInput_
  menu.main: 0x5B84  # MainMenu
  menu.names: 0x6A6C  # DisplayIntroNameTextBox
  menu.yes_no: 0x7603  # DisplayTwoOptionMenu.notNoYesMenu
  menu.list: 0x2C81  # DisplayListMenuIDLoop.notOldManBattle
  menu.start: 0x2AF2  # RedisplayStartMenu.loop
  menu.party: 0x145A  # HandlePartyMenuInput
  menu.member: 0x13108  # StartMenu_Pokemon
  menu.use_toss: 0x13377  # StartMenu_Item
  topic.nickname: 0x64EB  # AskName
  topic.player: 0x695D  # ChoosePlayerName
  topic.rival: 0x69A4  # ChooseRivalName
  topic.floor: 0x1C9C6  # DisplayElevatorFloorMenu
  mark.step: 0x05AE  # OverworldLoopLessDelay.noCollision
  mark.stepped: 0x0603  # OverworldLoopLessDelay.doneStepCounting
  mark.bump:
    - 0x0C00  # CollisionCheckOnLand.collision
    - 0x0FF5  # CollisionCheckOnWater.collision
  mark.returning:
    - 0x29E8  # CloseTextDisplay
    - 0x03A6  # EnterMap
  mark.blackout: 0x0931  # HandleBlackOut
  text.speaker: 0x2920  # DisplayTextID
  text.begin: 0x3C59  # PrintText_NoCreatingTextBox
  text.write:
    - 0x1B8A  # TextCommand_START
    - 0x1B97  # TextCommand_RAM
  text.page: 0x1AB4  # Paragraph
  text.scroll:
    - 0x1B0A  # _ContTextNoPause
    - 0x1BE7  # TextCommand_SCROLL
  text.end: 0x1B5A  # NextTextCommand+5
  text.mute: 0x24D7  # TextScriptEnd

# These waits are loops whose hook fires on every pass.
repeating_waits: [intro, continue, overworld, page, keyboard, wheels, town_map]

sizes:
  box_corner_tile: 0x79

ram:
  joy_last: 0xFFB1  # hJoyLast
  tile_map: 0xC3A0  # wTileMap
  speaker: 0xFF8C  # hTextID
  in_battle: 0xD057  # wIsInBattle
  map: 0xD35E  # wCurMap
  cursor: 0xCC26  # wCurrentMenuItem
  cursor_last: 0xCC28  # wMaxMenuItem
  menu_top: 0xCC24  # wTopMenuItemY
  menu_left: 0xCC25  # wTopMenuItemX
  list_scroll: 0xCC36  # wListScrollOffset
  quantity: 0xCF96  # wItemQuantity
  quantity_most: 0xCF97  # wMaxItemQuantity
  options: 0xD355  # wOptions
  keyboard_row: 0xCC2A  # wLastMenuItem
  keyboard_subject: 0xD07D  # wNamingScreenType
  named_species: 0xCF91  # wCurPartySpecies
  typed: 0xCF4B  # wStringBuffer

flags:
  no_speaker: [0xCF11, 0x01]  # wTextPredefFlag
  single_spaced: [0xFFF6, 0x02]  # hUILayoutFlags
  has_pokedex: [0xD74B, 0x20]  # EVENT_GOT_POKEDEX

# While any of these is set, the game and not the player moves the player.
busy:
  - [0xCD6B, 0xFF]  # wJoyIgnore
  - [0xD730, 0xA4]  # wStatusFlags5
  - [0xD736, 0xC2]  # wMovementFlags
  - [0xCD60, 0x03]  # wMiscFlags
  - [0xCD38, 0xFF]  # wSimulatedJoypadStatesIndex
  - [0xCC57, 0xFF]  # wNPCMovementScriptPointerTableNum
ignoring_input:
  - [0xD730, 0x20]  # wStatusFlags5
# A script is walking an NPC while the player is free to move. The harness waits a while for it to end.
npc_moving:
  - [0xD730, 0x01]  # wStatusFlags5

# The presses that set fast text, no battle animations and Set style, and the byte that results.
options:
  presses: [[left, 0x07], [left, 0x07], [down, 0], [right, 0x80], [down, 0], [right, 0x40]]
  result: 0xC1
start_menu: [pokedex, party, bag, card, save, options, exit]
keyboard:
  - ABCDEFGHI
  - JKLMNOPQR
  - "STUVWXYZ "
  - "×():;[]"
  - "-?!♂♀/.,"
