"""Running a script in this process, with no cap on time or memory. `child` adds those."""

import contextlib
import json
import traceback
from typing import Any, NoReturn

from battle_sandbox import limits
from battle_sandbox.api import memory
from battle_sandbox.api.battle import Battle
from battle_sandbox.api.objects import Thing
from battle_sandbox.child import guards
from battle_sandbox.child.budget import Meter, Over, limit_behind
from battle_sandbox.child.compiler import Program, compile_script, unknown_name
from battle_sandbox.child.library import BUILTINS, importer
from battle_sandbox.child.source import FILENAME
from battle_sandbox.data import Result, Situation
from battle_sandbox.names import printable, suggestion

_NO_ACTION = "the script ended without an action; every path needs fight, switch, use_item, run or ask"


def run_script(source: str, now: Situation, kept: str = "", review: bool = False) -> Result:
    """What the script does. `kept` is the last result's memory; `review` asks for `Result.doubts`."""
    try:
        program = compile_script(source)
    except (MemoryError, RecursionError):
        return Result(error="the source is nested too deeply", stopped=True)
    if program.code is None:
        return Result(error=program.refusal)
    meter = Meter()
    battle = Battle(now, memory.load(kept), meter)
    scope = _scope(program, battle, meter, now)
    with contextlib.suppress(Over):
        try:
            exec(program.code, scope)
        except Over:
            raise
        except BaseException as error:
            _fail(program, battle, meter, error)
        _finish(program, meter)
    scope.clear()
    assert meter.result is not None
    return meter.result._replace(
        error=program.locate(meter.line, meter.result.error) if meter.result.error else "",
        printed=printable(meter.printed, limits.PRINTED_CHARACTERS),
        doubts=_doubts(program, battle) if review else (),
    )


def _scope(program: Program, battle: Battle, meter: Meter, now: Situation) -> dict[str, Any]:
    def finish(value: object = None) -> NoReturn:
        _finish(program, meter)

    own = {
        "__import__": importer(lambda: json.dumps(now, sort_keys=True)),
        "_step_": meter.step,
        "_enter_": meter.enter,
        "_handle_": meter.handle,
        "_finish_": finish,
        "exit": finish,
        "quit": finish,
        "print": meter.print,
    }
    return {"__builtins__": BUILTINS | own, "__name__": "__main__", "battle": battle}


def _finish(program: Program, meter: Meter) -> NoReturn:
    hint = f". Nothing calls {program.uncalled[-1]}(): a script is top-level code" if program.uncalled else ""
    meter.end(Result(error=_NO_ACTION + hint))


def _fail(program: Program, battle: Battle, meter: Meter, error: BaseException) -> NoReturn:
    frames = traceback.walk_tb(error.__traceback__)
    line = [0, *(line for frame, line in frames if frame.f_code.co_filename == FILENAME)][-1]
    if why := limit_behind(error):
        meter.end(Result(error=why, stopped=True), line)
    try:
        cause = _cause(program, battle, error)
    except Exception:  # The script's own exception class may fail to describe itself.
        cause = ""
    meter.end(Result(error=f"{type(error).__name__}: {cause}".removesuffix(": ")), line)


def _cause(program: Program, battle: Battle, error: BaseException) -> str:
    text = str(error)
    match error:
        case NameError(name=str(name)):
            return unknown_name(program, name, battle)
        case KeyError(args=[str(key)]):
            return text + suggestion(key, [name for name in battle.memory if isinstance(name, str)], 0.7)
        case StopIteration():
            return "nothing was found; give next() a default, as in next(..., None)"
        case ValueError() if "empty" in text and text.startswith(("max", "min")):
            return f"{text}; check first, or pass default=None"
        case TypeError() if text.endswith("not subscriptable") and text.split("'")[1] in _FIELDED:
            return f"{text}; read its fields with a dot"
        case TypeError() if text.endswith("not callable"):
            return f"{text}; a field takes no ()"
    return text


_FIELDED = frozenset({"Battle", "Member", "Foe", "Move", "Item"})


def _doubts(program: Program, battle: Battle) -> tuple[str, ...]:
    """Misspelled fields of `battle` and undefined names other than types, on lines that ran or not."""
    found: dict[str, int] = {}
    for line, (root, *fields) in program.reads:
        thing: object = battle if root == "battle" else None
        for field in fields:
            if not isinstance(thing, Battle | Thing):
                break
            try:
                thing = guards.read(thing, field)
            except AttributeError as error:
                found.setdefault(str(error), line)
                break
        if root not in program.names and root[0].islower():
            found.setdefault(unknown_name(program, root, battle), line)
    return tuple(f"line {line}: {doubt}" for doubt, line in found.items())[:5]
