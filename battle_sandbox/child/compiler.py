"""Compiles a script, or says why it is refused."""

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from RestrictedPython import compile_restricted_exec

from battle_sandbox.child.library import BUILTINS, MODULES, WITHHELD
from battle_sandbox.child.policy import Policy
from battle_sandbox.child.source import FILENAME, tidy
from battle_sandbox.names import printable, suggestion

GLOBALS = frozenset({"battle", "print", "exit", "quit"} | {name for name in BUILTINS if name[0] != "_"})


class Program(NamedTuple):
    """`code` is None if the script is refused, and `refusal` says why."""

    lines: list[str]
    code: CodeType | None = None
    refusal: str = ""
    names: frozenset[str] = GLOBALS
    uncalled: tuple[str, ...] = ()
    """Top-level functions that nothing mentions."""
    reads: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """The line and parts of each dotted name that is read, such as `battle.foe.hp`."""

    def locate(self, line: int, message: str) -> str:
        """An error message with its line's number and text."""
        message = printable(message, 500).replace("\n", " ")
        if not 0 < line <= len(self.lines):
            return message
        return f"line {line}: {message}\n    {printable(self.lines[line - 1].strip(), 120)}"


@lru_cache(maxsize=8)
def compile_script(source: str) -> Program:
    text = tidy(source)
    program = Program(text.split("\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, FILENAME)
            program = _with_names(program, tree)
            compiled = compile_restricted_exec(tree, FILENAME, dont_inherit=True, policy=Policy)
    except SyntaxError as error:
        return program._replace(
            refusal=program.locate(error.lineno or 0, f"{type(error).__name__}: {error.msg}")
        )
    except ValueError as error:
        return program._replace(refusal=f"this is not Python source: {error}")
    errors = [(int(line), why) for line, _, why in (error.partition(":") for error in compiled.errors)]
    errors += [
        (line, f"{parts[0]}() is not available in a script")
        for line, parts in program.reads
        if parts[0] in WITHHELD and parts[0] not in program.names
    ]
    if errors:
        one_for_each_line = sorted(dict(errors).items())
        return program._replace(refusal="\n".join(program.locate(*error) for error in one_for_each_line[:5]))
    return program._replace(code=compiled.code)


def _with_names(program: Program, tree: ast.Module) -> Program:
    nodes = list(ast.walk(tree))
    reads = sorted(
        {(node.lineno, parts) for node in nodes if isinstance(node, ast.expr) and (parts := _dotted(node))}
    )
    mentioned = {parts[0] for _, parts in reads}
    functions = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    return program._replace(
        names=GLOBALS | {name for node in nodes for name in _bound(node)},
        uncalled=tuple(name for name in functions if name not in mentioned),
        reads=tuple(reads),
    )


def _dotted(node: ast.expr) -> tuple[str, ...]:
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return (name,)
        case ast.Attribute(value=value, attr=name, ctx=ast.Load()) if owner := _dotted(value):
            return (*owner, name)
    return ()


def _bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            yield name
        case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
            yield from MODULES.get(module, ())
        case ast.alias():
            yield node.asname or node.name
        case ast.MatchMapping(rest=str(name)):
            yield name
        case _ if isinstance(name := getattr(node, "name", ""), str) and name:
            yield name


def unknown_name(program: Program, name: str, battle: object) -> str:
    """Why a name that the script never defines is wrong, and what it may have meant."""
    if name in program.names:
        return f"{name} is used before it has a value"
    if not name.startswith("_") and hasattr(battle, name):
        return f"{name} is not defined; nearest: battle.{name}"
    if name in MODULES:
        return f"{name} is not defined; add `import {name}`"
    return f"{name} is not defined{suggestion(name, program.names | {'True', 'False', 'None'}, 0.5)}"
