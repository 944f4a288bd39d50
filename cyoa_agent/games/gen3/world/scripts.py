"""The scripts of maps and people, read from the ROM: all that one may do, or what it would do now."""

import operator
import struct
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from cyoa_agent.games.gen3.rom import ROM_START
from cyoa_agent.support.caching import owned_cache

Values = Callable[[int], int]
"""Gives a flag or a variable, by its number."""
FIRST_VARIABLE, FIRST_SCRATCH_VARIABLE, RESULT = 0x4000, 0x8000, 0x800D
FIRST_TRAINER_FLAG = 0x500


class Op(IntEnum):
    """The commands that matter here, named as in the disassembly."""

    end = 0x02
    ret = 0x03
    call = 0x04
    goto = 0x05
    goto_if = 0x06
    call_if = 0x07
    callstd = 0x09
    setvar = 0x16
    addvar = 0x17
    copyvar = 0x19
    setorcopyvar = 0x1A
    compare = 0x21
    compare_vars = 0x22
    special = 0x25
    specialvar = 0x26
    setflag = 0x29
    clearflag = 0x2A
    checkflag = 0x2B
    setdynamicwarp = 0x3F
    additem = 0x44
    trainerbattle = 0x5C
    checktrainerflag = 0x60
    setobjectxyperm = 0x63
    pokemart = 0x86
    playslotmachine = 0x89
    setmetatile = 0xA2
    setwildbattle = 0xB6
    setworldmapflag = 0xD0


_SIZES = (
    "0000445511220015" "2555284444422555" "8444424022224002" "0203202117772777"
    "7740444424422226" "8242424644030000" "2226230400000024" "550444014E242313"
    "3333354442300002" "5553232122142322" "0480201254824404" "4702225044455445"
    "2221703140005220" "27345"
)  # fmt: skip
"""By opcode, the bytes of arguments that a command has, as a hexadecimal digit."""
_FORMATS = {
    Op.call: "I", Op.goto: "I", Op.goto_if: "BI", Op.call_if: "BI", Op.callstd: "B", Op.setvar: "HH",
    Op.addvar: "HH", Op.copyvar: "HH", Op.setorcopyvar: "HH", Op.compare: "HH", Op.compare_vars: "HH",
    Op.specialvar: "HH", Op.setflag: "H", Op.clearflag: "H", Op.checkflag: "H", Op.setdynamicwarp: "BBxhh",
    Op.checktrainerflag: "H", Op.pokemart: "I", Op.setmetatile: "4H", Op.setwildbattle: "H",
    Op.setworldmapflag: "H", Op.setobjectxyperm: "3H",
}  # fmt: skip
_BATTLE_POINTERS = (2, 3, 3, 1, 3, 2, 4, 3, 4, 2)
"""By the kind of a trainer's battle: how many texts and scripts follow."""
_WITH_SEQUEL, _REMATCHES, _UNCONDITIONAL = (1, 2, 6, 8), (5, 7), (3, 9)
_CONDITIONS = (operator.lt, operator.eq, operator.gt, operator.le, operator.ge, operator.ne)
_ENDS = (Op.end, Op.ret, Op.goto, 0x08, 0x0C, 0x0D, 0x24, 0x5E, 0x5F)
"""No command runs after one of these."""
_MAX_COMMANDS = 1000


class Command(NamedTuple):
    op: int
    args: tuple[int, ...]
    """Empty unless they are needed. A jump's last one is its target, as is the sequel of a battle."""
    next: int

    @property
    def target(self) -> int | None:
        is_jump = self.op in (Op.call, Op.goto, Op.goto_if, Op.call_if)
        has_sequel = self.op == Op.trainerbattle and self.args[0] in _WITH_SEQUEL
        return self.args[-1] if is_jump or has_sequel else None


class Scripts:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def command(self, address: int) -> Command:
        data, at = self._data, address - ROM_START
        if (op := data[at]) == Op.trainerbattle:
            layout = f"<BH2x{_BATTLE_POINTERS[data[at + 1]]}I"
            return Command(
                op, struct.unpack_from(layout, data, at + 1), address + 1 + struct.calcsize(layout)
            )
        args = struct.unpack_from(f"<{_FORMATS[Op(op)]}", data, at + 1) if op in _FORMATS else ()
        return Command(op, args, address + 1 + int(_SIZES[op], 16))

    @owned_cache()
    def reachable(self, start: int) -> tuple[Command, ...]:
        """Every command on any branch, the nearest branch first. The address 0 is a script with none."""
        found: dict[int, Command] = {}
        branches = [start] if start else []
        for address in branches:
            while address not in found:
                command = found[address] = self.command(address)
                branches += [command.target] if command.target else []
                if command.op in _ENDS:
                    break
                address = command.next
        return tuple(found.values())

    def find(self, start: int, op: Op) -> list[tuple[int, ...]]:
        """The arguments of each such command on any branch."""
        return [command.args for command in self.reachable(start) if command.op == op]

    def trainers(self, start: int) -> list[int]:
        """Those whom a script may have the player fight, apart from rematches."""
        return [args[1] for args in self.find(start, Op.trainerbattle) if args[0] not in _REMATCHES]

    def run(self, address: int, values: Values) -> Iterator[Command]:
        """The commands that would run, up to any battle. Every question and routine is taken to say no."""
        changed: dict[int, int] = {RESULT: 0}
        returns: list[int] = []
        compared = 0, 0

        def value(number: int) -> int:
            return changed[number] if number in changed else values(number)

        for _ in range(_MAX_COMMANDS if address else 0):
            op, args, address = command = self.command(address)
            if (
                op == Op.trainerbattle
                and args[0] not in _UNCONDITIONAL
                and value(FIRST_TRAINER_FLAG + args[1])
            ):
                continue
            yield command
            match op:
                case Op.setvar | Op.addvar:
                    changed[args[0]] = args[1] + (value(args[0]) if op == Op.addvar else 0)
                case Op.copyvar | Op.setorcopyvar:
                    changed[args[0]] = value(args[1]) if args[1] >= FIRST_VARIABLE else args[1]
                case Op.setflag | Op.clearflag | Op.specialvar:
                    changed[args[0]] = op == Op.setflag
                case Op.compare | Op.compare_vars:
                    compared = value(args[0]), args[1] if op == Op.compare else value(args[1])
                case Op.checkflag | Op.checktrainerflag:
                    compared = value(args[0] + (FIRST_TRAINER_FLAG if op == Op.checktrainerflag else 0)), 1
                case Op.goto | Op.call | Op.goto_if | Op.call_if:
                    if len(args) == 1 or _CONDITIONS[args[0]](*compared):
                        returns += [address] if op in (Op.call, Op.call_if) else []
                        address = args[-1]
                case Op.ret if returns:
                    address = returns.pop()
                case _ if op in _ENDS or op == Op.trainerbattle:
                    return
