# Changes to the battle rules that the figures follow. Those with `code` are made by `--rules fixed`.
fingerprint:
  wrong_matchups:
    - [0x08, 0x18, 0, 20]  # GHOST against PSYCHIC_TYPE
  patches:
    # b holds half the base Speed, c the move and de the address of the user's status byte. b is left with
    # the chance out of 256: times 8 for a high-critical move, times 4 with Focus Energy, at most 255.
    focus_energy:
      routine: CriticalHitTest
      start: $CriticalHitTest.calcCriticalHitProbability+5
      code:
        - "21 $HighCriticalMoves"  # ld hl, HighCriticalMoves
        - "2A B9 28 04"  # next: ld a, [hli] / cp c / jr z, searched
        - "3C 20 F9 3C"  # inc a / jr nz, next / inc a
        - "26 00 68"  # searched: ld h, 0 / ld l, b
        - "20 03 29 29 29"  # jr nz, +3 / add hl, hl three times
        - "1A CB 57"  # ld a, [de] / bit GETTING_PUMPED, a
        - "28 02 29 29"  # jr z, +2 / add hl, hl twice
        - "45 7C A7"  # ld b, l / ld a, h / and a
        - "28 02 06 FF"  # jr z, +2 / ld b, 255
        - "00 00 00 00 00 00 00 00"
    # An accuracy of 255 hits without a roll. Any other keeps its chance. A miss falls out at the end.
    sure_hits:
      routine: MoveHitTest.calcHitChance
      start: $MoveHitTest.calcHitChance+3
      code:
        - "F0 F3 A7"  # ldh a, [hWhoseTurn] / and a
        - "FA $wPlayerMoveAccuracy"  # ld a, [wPlayerMoveAccuracy]
        - "28 03 FA $wEnemyMoveAccuracy"  # jr z, +3 / ld a, [wEnemyMoveAccuracy]
        - "47 3C C8"  # ld b, a / inc a / ret z
        - "CD $BattleRandom"  # call BattleRandom
        - "B8 D8 00"  # cp b / ret c / nop

    # Options of the Universal Pokémon Randomizer.
    flat_criticals: {routine: CriticalHitTest, digest: 0x111B646A}
    weak_x_accuracy: {routine: MoveHitTest, digest: 0x554452F5}
    sure_catches: {routine: ItemUseBall, digest: 0xF700C802}
