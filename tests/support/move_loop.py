"""Thousands of uses of one move in a second: Red's own routine for a move, called over and over."""

import random
from typing import NamedTuple

from cyoa_agent.emulator.inputs import A
from tests.support.battles import HP, PP, ROUTINES

MAX_HP, FULL, ACCURACY_CHECK = 15, 999, 0x3E602
RANDOM, MISSED, OWN_FLAGS, CHARGING = 0xFFD3, 0xD05F, 0xD062, 16
_CALL_MOVE_FOREVER, _WAIT_A_FRAME, _RETURN = b"\xcd\x5e\x56\x18\xfb", b"\xc3\xaf\x20", b"\xc9"
_LOOP = {(15, 0x433D): _CALL_MOVE_FOREVER, (15, 0x437D): _CALL_MOVE_FOREVER}
"""By bank and address: where a round goes on, whichever side is first."""
_SHORTCUTS = {
    (0, 0x3C49): _WAIT_A_FRAME,  # PrintText. The random numbers depend on its ending as a frame begins.
    (0, 0x3739): _RETURN,  # DelayFrames
    (3, 0x7A1D): _RETURN,  # UpdateHPBar
    (15, 0x4D5A): _RETURN,  # DrawHUDsAndHPBars
    (15, 0x6F07): _RETURN,  # PlayMoveAnimation
}
"""Nothing from the roll for a critical hit to the check of accuracy is changed."""


class Use(NamedTuple):
    damage: int
    missed: bool


def repeat_first_move(game, count, seed, fair_accuracy=False):
    """Use the player's first move `count` times. The game cannot be played afterwards.

    With `fair_accuracy`, the check of accuracy draws a number that owes nothing to the damage roll.
    """
    emulator, memory, ram = (
        game.backend.console.emulator,
        game.backend.console.memory,
        game.cartridge.profile.ram,
    )
    dice, uses, foe = random.Random(seed), [], ram["foe_fighter"]

    def patch(patches):
        for (bank, address), code in patches.items():
            for offset, byte in enumerate(code):
                memory[bank, address + offset] = byte

    def stir(_=None):
        memory[RANDOM] = dice.randrange(256)

    def before_move(_):
        stir()  # In play, the frames between two moves do this.
        if memory[OWN_FLAGS] & CHARGING:
            return
        if not uses:
            patch(_SHORTCUTS)
        uses.append(Use(FULL - 256 * memory[foe + HP] - memory[foe + HP + 1], bool(memory[MISSED])))
        for field in (HP, MAX_HP):
            memory[foe + field], memory[foe + field + 1] = divmod(FULL, 256)
        memory[ram["own_fighter"] + PP] = 9

    patch(_LOOP)
    emulator.hook(ROUTINES["red"][0][0], before_move, None)
    if fair_accuracy:
        emulator.hook(ACCURACY_CHECK, stir, None)
    for _ in range(count):
        if len(uses) > count:
            return uses[1 : count + 1]
        emulator.hold(A, 4)
        emulator.hold(0, 30)
    raise AssertionError(f"the move was used only {len(uses)} times")
