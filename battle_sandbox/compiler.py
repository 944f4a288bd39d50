"""Compiles a script, or says why it is refused.

`Policy` is for RestrictedPython. It allows ordinary Python, counts operations and guards attribute access.
"""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple, get_args

from RestrictedPython import RestrictingNodeTransformer, compile_restricted_exec
from RestrictedPython.transformer import INSPECT_ATTRIBUTES

from battle_sandbox.data import Stat
from battle_sandbox.library import BUILTINS, MODULES, NETWORK, WITHHELD, is_guarded
from battle_sandbox.limits import FILENAME
from battle_sandbox.names import printable, suggestion

GLOBALS = frozenset({"battle", "print", "exit", "quit"} | {name for name in BUILTINS if name[0] != "_"})
_FENCE = re.compile(r"\s*(```|~~~)+\s*[\w+.-]*\s*")
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\x1a": None, "\u00a0": " ", "\u202f": " "})
STUB = "battle_sandbox.script"
"""Imported for an editor's sake only."""
_HOOKS = "getattr|getitem|getiter|write|print|apply|inplacevar|(iter_)?unpack_sequence"
_RESERVED = re.compile(rf"__.*|_({_HOOKS}|set|step|enter|handle|finish)_|_print|_tmp\d+")
_METHODS = re.compile(
    r"__(init|post_init|repr|str|bool|len|iter|next|contains|[gs]etitem|call|hash|enter|exit"
    r"|eq|ne|lt|le|gt|ge|r?add|sub|r?mul|truediv|neg)__"
)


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
    may_draw: bool = False
    """It imports `random`, whose seed takes time to make."""

    def locate(self, line: int, message: str) -> str:
        """An error message with its line's number and text."""
        message = printable(message, 500).replace("\n", " ")
        if not 0 < line <= len(self.lines):
            return message
        return f"line {line}: {message}\n    {printable(self.lines[line - 1].strip(), 120)}"


@lru_cache(maxsize=8)
def compile_script(source: str) -> Program:
    text = _tidy(source)
    program = Program(text.split("\n"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, FILENAME)
            program = _with_names(program, tree)
            compiled = compile_restricted_exec(tree, FILENAME, dont_inherit=True, policy=Policy)
        errors = {int(line): why for line, _, why in (error.partition(":") for error in compiled.errors)}
        for line, (name, *_) in program.reads:
            if name in WITHHELD and name not in program.names:
                errors[line] = f"{name}() is not available in a script"
    except SyntaxError as error:
        errors = {error.lineno or 0: f"{type(error).__name__}: {error.msg}"}
    except ValueError as error:
        errors = {0: f"this is not Python source: {error}"}
    if errors:
        located = [program.locate(line, errors[line]) for line in sorted(errors)]
        return program._replace(refusal="\n".join(located[:5]))
    return program._replace(code=compiled.code)


def _with_names(program: Program, tree: ast.Module) -> Program:
    nodes = list(ast.walk(tree))
    reads = sorted(
        {(node.lineno, parts) for node in nodes if isinstance(node, ast.expr) and (parts := _dotted(node))}
    )
    mentioned = {parts[0] for _, parts in reads}
    functions = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return program._replace(
        may_draw="random" in modules,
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
    if name in MODULES[NETWORK]:
        return f"{name} is not defined; add `from {NETWORK} import {name}`"
    return f"{name} is not defined{suggestion(name, program.names | {'True', 'False', 'None'}, 0.5)}"


def _tidy(source: str) -> str:
    """The source without a byte order mark, odd spaces, Markdown or a common indent. Line numbers stay."""
    lines = re.split(r"\r*\n|\r", source.translate(_INVISIBLE))
    if _is_markdown(lines):
        inside = False
        for number, line in enumerate(lines):
            fence = bool(_FENCE.fullmatch(line))
            inside ^= fence
            if fence or not inside:
                lines[number] = ""
    elif (last := "\n".join(lines).rstrip().split("\n")) and _FENCE.fullmatch(last[-1]):
        lines = last[:-1]
    return textwrap.dedent("\n".join(lines))


def _is_markdown(lines: list[str]) -> bool:
    """Whether a fence opens a block of code, and is not part of a docstring."""
    first = next((number for number, line in enumerate(lines) if _FENCE.fullmatch(line)), None)
    if first is None or not "".join(lines[first + 1 :]).strip():
        return False
    before = "\n".join(lines[:first])
    return before.count('"""') % 2 == 0 and before.count("'''") % 2 == 0


def _call(hook: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(hook, ast.Load()), list(args), [])


def _statement(hook: str, at: ast.AST) -> ast.stmt:
    return ast.copy_location(ast.Expr(_call(hook)), at)


class Policy(RestrictingNodeTransformer):  # type: ignore[misc]
    """A kind of node that neither this class nor its base has a method for is refused."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._scopes: list[ast.AST] = []

    def _allow(self, node: Any) -> Any:
        return self.node_contents_visit(node)

    # Every container that a script can reach is its own, so items and iteration need no guard.
    visit_Assign = visit_AugAssign = visit_Call = visit_With = _allow
    visit_Match = visit_match_case = visit_MatchSingleton = visit_MatchSequence = visit_MatchOr = _allow

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self._allow(node)
        key = node.slice.value if isinstance(node.slice, ast.Constant) else None
        if not (isinstance(key, int) or key in get_args(Stat)):  # Neither is the name of an object.
            node.value = _call("_getitem_", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        self._allow(node)
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and not isinstance(node.comparators[-1], ast.Tuple):
            node.comparators[-1] = _call("_getitem_", node.comparators[-1])
        return node

    def visit_Module(self, node: ast.Module) -> Any:
        return ast.fix_missing_locations(self._allow(node))

    def error(self, node: ast.AST, info: str) -> None:
        self.errors.append(f"{getattr(node, 'lineno', 0)}:{info}")

    def check_name(self, node: ast.AST, name: str | None, allow_magic_methods: bool = False) -> None:
        if name and _RESERVED.fullmatch(name) and not (allow_magic_methods and _METHODS.fullmatch(name)):
            self.error(node, f"the name {name} is reserved; use one without the underscores")

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id != "__name__" or not isinstance(node.ctx, ast.Load):
            self.check_name(node, node.id)
        return node

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> Any:
        for name in node.names:
            self.check_name(node, name)
        return node

    visit_Nonlocal = visit_Global

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        name, owner, reading = node.attr, ast.unparse(node.value), isinstance(node.ctx, ast.Load)
        own = (owner == "self" and name[:2] != "__") or (reading and (owner, name) == ("super()", "__init__"))
        if (name.startswith("_") and not own) or name in INSPECT_ATTRIBUTES:
            self.error(node, f"the attribute {name} is not available in a script")
        self._allow(node)
        if reading and not is_guarded(name):
            return node
        if reading:
            return ast.copy_location(_call("_getattr_", node.value, ast.Constant(name)), node)
        node.value = _call("_write_", node.value)
        return node

    # The hooks of `StepBudget`.

    def visit_For(self, node: ast.For | ast.While) -> Any:
        self._allow(node).body.insert(0, _statement("_step_", node))
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        self._allow(node).ifs.insert(0, _call("_step_"))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        in_class = bool(self._scopes) and isinstance(self._scopes[-1], ast.ClassDef)
        self.check_name(node, node.name, allow_magic_methods=in_class)
        self.check_function_argument_names(node)
        node.returns = None
        self._scopes.append(node)
        self._allow(node).body.insert(0, _statement("_enter_", node))
        self._scopes.pop()
        return node

    def visit_Lambda(self, node: ast.Lambda) -> Any:
        self.check_function_argument_names(node)
        node.body = ast.BoolOp(ast.And(), [_call("_enter_"), self._allow(node).body])
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        self.check_name(node, node.name)
        self._allow(node).body.insert(0, _statement("_handle_", node))
        return node

    def visit_Try(self, node: ast.Try) -> Any:
        if self._allow(node).finalbody:
            node.finalbody.insert(0, _statement("_handle_", node.finalbody[0]))
        return node

    # Constructs that stock RestrictedPython, or Python itself, would refuse.

    def visit_ClassDef(self, node: ast.ClassDef) -> Any:
        self._scopes.append(node)
        guarded = super().visit_ClassDef(node)
        self._scopes.pop()
        return ast.copy_location(guarded, node)

    def visit_Return(self, node: ast.Return) -> Any:
        self._allow(node)
        if self._scopes:
            return node
        return ast.copy_location(ast.Expr(_call("_finish_", node.value or ast.Constant(None))), node)

    def visit_arg(self, node: ast.arg) -> Any:
        node.annotation = None  # Hints are never evaluated, so they may name any type.
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        node.annotation = ast.Constant(None)
        return self._allow(node)

    def visit_Set(self, node: ast.Set) -> Any:
        return ast.copy_location(_call("_set_", ast.List(self._allow(node).elts, ast.Load())), node)

    def visit_SetComp(self, node: ast.SetComp) -> Any:
        items = self.visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node))
        return ast.copy_location(_call("_set_", items), node)

    def visit_MatchAs(self, node: ast.MatchAs | ast.MatchStar) -> Any:
        self.check_name(node, node.name)
        return self._allow(node)

    visit_MatchStar = visit_MatchAs

    def visit_MatchValue(self, node: ast.MatchValue) -> Any:
        self._refuse_dotted([node.value])
        return self._allow(node)

    def visit_MatchMapping(self, node: ast.MatchMapping) -> Any:
        self.check_name(node, node.rest)
        self._refuse_dotted(node.keys)
        return self._allow(node)

    def visit_MatchClass(self, node: ast.MatchClass) -> Any:
        self.error(node, "class patterns are not available; use `case x if isinstance(x, ...)`")
        return node

    def _refuse_dotted(self, values: list[ast.expr]) -> None:
        for value in values:
            if isinstance(value, ast.Attribute):
                self.error(value, f"a pattern cannot be dotted; use `case x if x == {ast.unparse(value)}`")

    # Imports.

    def visit_Import(self, node: ast.Import) -> Any:
        for alias in node.names:
            self._check_module(node, alias.name)
            self.check_name(node, alias.asname)
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        module = "." * node.level + (node.module or "")
        if module in (STUB, "__future__"):
            return ast.copy_location(ast.Pass(), node)
        if self._check_module(node, module):
            for alias in node.names:
                self.check_name(node, alias.asname)
                if alias.name != "*" and alias.name not in MODULES[module]:
                    near = suggestion(alias.name, MODULES[module])
                    self.error(node, f"{module}.{alias.name} is not available in a script{near}")
        return node

    def _check_module(self, node: ast.AST, module: str) -> bool:
        if module == "battle":
            self.error(node, "battle needs no import; remove this line")
        elif module.startswith("battle_sandbox") and (module != NETWORK or isinstance(node, ast.Import)):
            self.error(node, f"write `from {NETWORK} import layers` or `from {STUB} import battle`")
        elif module not in MODULES:
            self.error(node, f"{module} cannot be imported; a script has {', '.join(sorted(MODULES))}")
        return module in MODULES
