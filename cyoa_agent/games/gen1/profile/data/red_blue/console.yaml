# Where the game waits for input, and where it writes text. docs/profiles.md explains each kind of hook.
twin_seeds: [[0, 2], [0, 2, 3]]
hooks:
  wait.intro: $CheckForUserInterruption
  wait.continue: $MainMenu.inputLoop
  wait.options: $DisplayOptionMenu.loop
  wait.overworld: $OverworldLoopLessDelay.noDirectionButtonsPressed
  wait.text: $WaitForTextScrollButtonPress
  wait.page: $ShowPokedexDataInternal.waitForButtonPress
  wait.quantity: $DisplayChooseQuantityMenu.handleNewQuantity
  wait.keyboard: $DisplayNamingScreen.inputLoop
  wait.fly: $LoadTownMap_Fly.townMapFlyLoop
  wait.town_map: $DisplayTownMap.inputLoop
  wait.menu: $HandleMenuInput_.loop1
  open.menu: $HandleMenuInput_
  menu.main: $MainMenu.next2+37
  menu.names: $DisplayIntroNameTextBox
  menu.yes_no: $DisplayTwoOptionMenu.notNoYesMenu
  menu.list: $DisplayListMenuIDLoop.notOldManBattle
  menu.start: $RedisplayStartMenu.loop
  menu.party: $HandlePartyMenuInput
  menu.member: $StartMenu_Pokemon.storeMenuVariables+18
  menu.use_toss: $StartMenu_Item.choseItem+56
  topic.nickname: $AskName
  topic.player: $ChoosePlayerName
  topic.rival: $ChooseRivalName
  topic.floor: $DisplayElevatorFloorMenu
  mark.step: $OverworldLoopLessDelay.noCollision
  mark.stepped: $OverworldLoopLessDelay.doneStepCounting
  mark.bump:
    - $CollisionCheckOnLand.collision
    - $CollisionCheckOnWater.collision
  mark.returning:
    - $CloseTextDisplay
    - $EnterMap
  mark.blackout: $HandleBlackOut
  text.speaker: $DisplayTextID
  text.begin: $PrintText_NoCreatingTextBox
  text.write:
    - $TextCommand_START
    - $TextCommand_RAM
  text.page: $Paragraph
  text.scroll:
    - $_ContTextNoPause
    - $TextCommand_SCROLL
  text.end: $NextTextCommand+5
  text.mute: $TextScriptEnd

# These waits are loops whose hook fires on every pass.
repeating_waits: [intro, continue, overworld, page, keyboard, wheels, town_map]

sizes:
  box_corner_tile: 0x79

ram:
  joy_last: $hJoyLast
  tile_map: $wTileMap
  speaker: $hTextID
  in_battle: $wIsInBattle
  map: $wCurMap
  cursor: $wCurrentMenuItem
  cursor_last: $wMaxMenuItem
  menu_top: $wTopMenuItemY
  menu_left: $wTopMenuItemX
  list_scroll: $wListScrollOffset
  quantity: $wItemQuantity
  quantity_most: $wMaxItemQuantity
  options: $wOptions
  keyboard_row: $wLastMenuItem
  keyboard_subject: $wNamingScreenType
  named_species: $wCurPartySpecies
  typed: $wStringBuffer

flags:
  no_speaker: [$wTextPredefFlag, 0x01]
  single_spaced: [$hUILayoutFlags, 0x02]
  has_pokedex: $EVENT_GOT_POKEDEX

# While any of these is set, the game and not the player moves the player.
busy:
  - [$wJoyIgnore, 0xFF]
  - [$wStatusFlags5, 0xA4]
  - [$wMovementFlags, 0xC2]
  - [$wMiscFlags, 0x03]
  - [$wSimulatedJoypadStatesIndex, 0xFF]
  - [$wNPCMovementScriptPointerTableNum, 0xFF]
ignoring_input:
  - [$wStatusFlags5, 0x20]
# A script is walking an NPC while the player is free to move. The harness waits a while for it to end.
npc_moving:
  - [$wStatusFlags5, 0x01]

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
