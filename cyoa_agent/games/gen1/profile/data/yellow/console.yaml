# Its code: where it waits for input, and where its tables are.
colour: true
deaf_frames: 2
twin_seeds: [[], [0]]
hooks:
  wait.intro:
    - $CheckForUserInterruption
    - $PlayIntroScene.loop
    - $DisplayTitleScreen.titleScreenLoop
    - $SurfingMinigame_ExitOnPressA  # The surfing game plays itself out, and then waits for A.
    - $SurfingMinigame_GameOver.waitPressA
  wait.printer: $Printer_StopIfPressB
  wait.options: $DisplayOptionMenu_.optionMenuLoop
  wait.overworld: $OverworldLoopLessDelay.noDirectionButtonsPressed+3
  menu.yes_no: $DisplayTwoOptionMenu.noBlankLine
  menu.forget: $TryingToLearn.loop+63
  menu.start: $RedisplayStartMenu_DoNotDrawStartMenu.loop
  mark.stepped: $OverworldLoopLessDelay.moveAhead2+25
repeating_waits: [intro, continue, options, overworld, page, printer, keyboard, wheels, town_map]

# As in Red, and then the sound, which a save may have set to one of three earphones.
options:
  presses: [
    [left, 0x0F], [left, 0x0F], [down, 0], [right, 0x80], [down, 0], [right, 0x40],
    [down, 0], [right, 0x30], [right, 0x30], [right, 0x30]]

sizes: {tilesets: 25}
rom:
  last_base_stats: REMOVED
  hidden_objects: REMOVED

fingerprint:
  pointers:
    base_stats: [$GetMonHeader+59, $Evolution_PartyMonLoop.doEvolution+147]
    last_base_stats: REMOVED
    growth: [$RedrawPartyMenu_.evolutionStoneMenu+2, $Evolution_PartyMonLoop+40, $GetMonLearnset+1]
    trainer_teams: [$ReadTrainer+18]
    map_pointers: [$GetMapHeaderPointer+16]
    tilesets: [$LoadTilesetHeader+13]
    land_pairs: [$CollisionCheckOnLand.noSpriteCollision+1, $CheckForCollisionWhenPushingBoulder+9]
    toggles: [$InitializeToggleableObjectsFlags+11]
    hidden_object_maps: [$CheckForHiddenEvent+9]
    hidden_objects: REMOVED
    rope_tilesets: [$ItemUseEscapeRope+26]
  # The digests of the randomiser's patches are known only for Red and Blue.
  patches: {flat_criticals: REMOVED, weak_x_accuracy: REMOVED, sure_catches: REMOVED}
