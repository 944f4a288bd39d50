# Symbols that only the tests use.
for_tests:
- $gRngValue
- [$RunBattleScriptCommands, $PlayerBufferRunCommand, $gBattleScriptsForMoveEffects, $gBattleMainFunc, $gHitMarker]
- [$gBattlerTarget, $gBattleMoveDamage, $gCritMultiplier, $gMoveResultFlags, $gBattleScripting, $gWishFutureKnock]
- [$gBattlescriptCurrInstr, $gBattleMons, $gDynamicBasePower, $gLastUsedItem]
- $FLAG_GOT_COIN_CASE
- [$FLAG_GOT_BICYCLE, $FLAG_HIDE_RUIN_VALLEY_SCIENTIST, $VAR_MAP_SCENE_ONE_ISLAND_POKEMON_CENTER_1F]
- $FLAG_HIDE_SILPH_CO_5F_CARD_KEY
- $FLAG_ENABLE_SHIP_NAVEL_ROCK
