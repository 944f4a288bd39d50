# Symbols that only the tests use.
for_tests:
- $gRngValue
- [$RunBattleScriptCommands, $PlayerBufferRunCommand, $gBattleScriptsForMoveEffects, $gBattleMainFunc, $gHitMarker]
- [$gBattlerTarget, $gBattleMoveDamage, $gCritMultiplier, $gMoveResultFlags, $gBattleScripting, $gWishFutureKnock]
- [$gBattlescriptCurrInstr, $gBattleMons, $gDynamicBasePower, $gLastUsedItem]
- $FLAG_GOT_COIN_CASE
