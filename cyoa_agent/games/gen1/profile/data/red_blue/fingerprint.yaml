# What a changed Red or Blue must share with the original. docs/changed-cartridges.md explains it.
# The digests, and the routines that have hooks in them, are generated.
fingerprint:
  # Cut, Whirlwind, Fly, Roar, Surf, Strength, Dig, Teleport, Softboiled and Flash.
  named_moves: [15, 18, 19, 46, 57, 70, 91, 100, 135, 148]
  named_types: {3: Poison, 4: Ground, 22: Grass, 23: Electric}
  types: 27
  # The three fossils' species in GiveFossilToCinnabarLab, and the ghost's in ItemUseBall.
  operands: [
    $GiveFossilToCinnabarLab.choseHelixFossil-3, $GiveFossilToCinnabarLab.choseHelixFossil+1,
    $GiveFossilToCinnabarLab.choseDomeFossil+1, $ItemUseBall.notOldManBattle+11]

  # The routines that the figures imitate.
  arithmetic: [
    CriticalHitTest, MoveHitTest, MoveHitTest.calcHitChance, CalcHitChance, GetDamageVarsForPlayerAttack,
    GetDamageVarsForEnemyAttack, CalculateDamage, AdjustDamageForMoveType, RandomizeDamage,
    ApplyAttackToEnemyPokemon, ApplyAttackToPlayerPokemon, StatModifierRatios, CalcStat,
    TryRunningFromBattle, ItemUseBall, ItemUseMedicine]
  # Where the game's code holds each table's address.
  pointers:
    base_stats: [$GetMonHeader+65, $Evolution_PartyMonLoop.doEvolution+147]
    last_base_stats: [$GetMonHeader.specialID+11]
    dex_order: [$PokedexToIndex+9, $IndexToPokedex+7]
    species_names: [$GetMonName+16, $NamePointers, $InitList.notPlayer+8]
    growth: [
      $RedrawPartyMenu_.evolutionStoneMenu+2, $Evolution_PartyMonLoop+40, $LearnMoveFromLevelUp+1,
      $LearnMoveFromLevelUp+14, $WriteMonMoves+7]
    moves: [
      $DontAbandonLearning.next+12, $GetMaxPP.next+4, $AddPartyMon_WriteMovePP.pploop+9, $HealParty.pp+17,
      $ReadMove+5, $WriteMonMoves.writeMoveToSlot2+17]
    move_names: [$NamePointers+2]
    type_names: [$PrintType_+2]
    type_chart: [$AdjustDamageForMoveType.skipSameTypeAttackBonus+5, $AIGetTypeEffectiveness+16]
    trainer_teams: [$ReadTrainer+19]
    item_names: [$NamePointers+6, $InitList.notMonster+8, $InitList.notBag+4]
    item_prices: [$PrintListMenuEntries.placeNameString+14, $InitList.done+20]
    key_items: [$IsKeyItem_+14]
    machines: [$CanLearnTM+20, $TMToMove+5]
    machine_prices: [$GetMachinePrice+8]
    trainer_names: [$NamePointers+12]
    map_pointers: [$LoadMapHeader+35]
    map_banks: [$SwitchToMapRomBank+11]
    tilesets: [$LoadTilesetHeader+19]
    ledges: [$HandleLedges+29]
    land_pairs: [$CollisionCheckOnLand+35, $CheckForCollisionWhenPushingBoulder+18]
    water_pairs: [$CollisionCheckOnWater+19, $ItemUseSurfboard+17, $ItemUseSurfboard.tryToStopSurfing+16]
    water_tilesets: [$IsNextTileShoreOrWater+4]
    bike_tilesets: [$IsBikeRidingAllowed+16]
    door_tiles: [$IsPlayerStandingOnDoorTile+2]
    warp_tiles: [$IsPlayerStandingOnDoorTileOrWarpTile+21]
    carpet_tiles: [$IsWarpTileInFrontOfPlayer+22]
    toggles: [$MarkTownVisitedAndLoadToggleableObjects.notInTown+16, $InitializeToggleableObjectsFlags+11]
    hidden_object_maps: [$CheckForHiddenEvent+12]
    hidden_objects: [$CheckForHiddenEvent+31]
    rope_tilesets: [$ItemUseEscapeRope+18]
    drinks: [$LoadVendingMachineItem+1]
    fly_landings: [$LoadSpecialWarpData.usedFlyWarp+5]
