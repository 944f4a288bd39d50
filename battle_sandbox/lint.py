"""What a script's source shows without being run: fields that do not exist, and the game's names in it.

Types come from `script.pyi`. A variable may have the type of anything that is assigned to its name, anywhere.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from battle_sandbox.data import NameUse
from battle_sandbox.library import BUILTINS, MODULES
from battle_sandbox.names import no_such_field, suggestion

Types = frozenset[str]
"""Such as `Move` or `list[Move]`. A string that holds a name has its kind as its type, such as `species`."""
UNKNOWN: Types = frozenset({"?"})
_NAMES = {
    "Move": {"name": "move"},
    "Item": {"name": "item"},
    "Member": {"species": "species", "item": "item"},
    "Foe": {"species": "species", "seen_moves": "list[move]", "last_move": "move"},
    "Species": {"name": "species"},
}
_EQUAL_TO = {"Move": "move", "Item": "item", "Foe": "species", "Species": "species"}
"""These objects equal their names, however those are spelled. A plain string needs the exact one."""
_TAKES = {
    "fight": "Move",
    "species": "Species",
    **dict.fromkeys(("has", "can_use", "use_item", "catch_chance"), "Item"),
}
_PICK_ONE, _KEEP_ALL = ("max", "min", "next", "choice"), ("sorted", "list", "tuple", "reversed", "filter")
_PROSE = ("print", "ask", "switch", "startswith", "endswith")
"""Their arguments are free text, a nickname or a part of a name."""


_STUB = ast.parse(Path(__file__).with_name("script.pyi").read_text("utf-8"))
"""Read now, since the process is about to give up its access to files."""


def _read_stub() -> dict[str, dict[str, Types]]:
    """Each class's fields with their types. That of a method is what it returns."""
    classes: dict[str, dict[str, Types]] = defaultdict(dict)
    for owner in (each for each in _STUB.body if isinstance(each, ast.ClassDef)):
        for node in owner.body:
            match node:
                case ast.AnnAssign(ast.Name(name), hint) | ast.FunctionDef(name, returns=ast.expr() as hint):
                    kind = _NAMES.get(owner.name, {}).get(name, ast.unparse(hint).removesuffix(" | None"))
                    classes[owner.name][name] = frozenset({kind})
    return dict(classes)


_CLASSES = _read_stub()
_FIELDS = {field for fields in _CLASSES.values() for field in fields}
_PARAMETERS = {
    node.name: [each.arg for each in (*node.args.args[1:], *node.args.kwonlyargs)]
    for node in ast.walk(_STUB)
    if isinstance(node, ast.FunctionDef)
}


class Lint:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = list(ast.walk(tree))
        self._parents = {child: node for node in self._nodes for child in ast.iter_child_nodes(node)}
        self._bound: dict[str, list[ast.expr | None]] = defaultdict(list)
        """By variable, each thing that it is given. None where that cannot be told."""
        self._types: dict[str, Types] = {}
        for node in self._nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._bound[node.id].append(self._given_to(node))
            elif isinstance(node, ast.arg):
                self._bound[node.arg].append(self._passed_to(node))
            elif isinstance(name := getattr(node, "asname", "") or getattr(node, "name", ""), str):
                self._bound[name] += [] if name == "battle" else [None]

    def unknown_fields(self) -> Iterator[tuple[int, str]]:
        """Each with its line. A read that the script guards, with `try` or `hasattr`, is its own affair."""
        tested = {
            _text(each) for node in self._nodes if _callee(node) == "hasattr" for each in ast.walk(node)
        }
        anywhere = _FIELDS | self._own_names() | _library_names()
        for node in self._nodes:
            if not isinstance(node, ast.Attribute) or node.attr in tested or self._is_tried(node):
                continue
            owners = self._type(node.value)
            if owners and owners <= _CLASSES.keys():
                if not any(node.attr in _CLASSES[owner] for owner in owners):
                    yield node.lineno, no_such_field(min(owners).lower(), node.attr, _CLASSES[min(owners)])
            elif node.attr not in anywhere:
                yield node.lineno, f"nothing has a field {node.attr!r}{suggestion(node.attr, _FIELDS)}"

    def unknown_keywords(self) -> Iterator[tuple[int, str]]:
        """Likewise the keyword arguments that a method does not take."""
        methods = _PARAMETERS.keys() - {name for name, given in self._bound.items() if given}
        for node in self._nodes:
            if (
                isinstance(node, ast.Call)
                and (method := _callee(node)) in methods
                and not self._is_tried(node)
            ):
                for name in (each.arg for each in node.keywords):
                    if name and name not in _PARAMETERS[method]:
                        yield node.lineno, no_such_field(f"{method}()", name, _PARAMETERS[method])

    def names(self) -> Iterator[NameUse]:
        """Each string that is used as a name, and with no kind, each other one that may be."""
        sure: dict[ast.Constant, tuple[str, bool]] = {}
        other: set[ast.Constant] = set()
        for value, types in self._expected():
            kinds = {_EQUAL_TO.get(each, each) for each in types}
            if len(kinds) == 1 and kinds <= set(_EQUAL_TO.values()):
                sure |= dict.fromkeys(self._strings(value), (min(kinds), kinds == types))
            elif types and "?" not in types:
                other.update(self._strings(value))
        for node in self._nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and 0 < len(node.value) <= 24:
                if node in sure:
                    yield NameUse(node.lineno, node.value, *sure[node])
                elif node not in other and not self._is_prose(node):
                    yield NameUse(node.lineno, node.value, "", False)

    def _expected(self) -> Iterator[tuple[ast.expr, Types]]:
        """Each value that is compared with something or passed as a name, with the type of that."""
        for node in self._nodes:
            match node:
                case ast.Call(ast.Attribute(attr=method), [first, *_]) if method in _TAKES:
                    yield first, frozenset({_TAKES[method]})
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                    yield from ((left, self._type(right)), (right, self._type(left)))
                case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                    yield left, _elements(self._type(right))
                    if not _text(right):  # That would be a test for a part of it.
                        yield right, self._type(left)
                case ast.Match(subject, cases):
                    patterns = (each for case in cases for each in ast.walk(case.pattern))
                    yield from (
                        (p.value, self._type(subject)) for p in patterns if isinstance(p, ast.MatchValue)
                    )

    def _strings(self, node: ast.expr | None, seen: tuple[str, ...] = ()) -> Iterator[ast.Constant]:
        """Those that the value is, or has as its items or keys."""
        match node:
            case ast.Constant():
                yield node
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(items):
                yield from (each for each in items if isinstance(each, ast.Constant))
            case ast.Starred(value):
                yield from self._strings(value, seen)
            case ast.Name(name) if name not in seen and len(self._bound[name]) == 1:
                yield from self._strings(self._bound[name][0], (*seen, name))

    def _given_to(self, target: ast.Name) -> ast.expr | None:
        """`*items` stands for any one of those items."""
        match self._parents[target]:
            case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.NamedExpr(value=value):
                return value
            case ast.For(iter=items) | ast.comprehension(iter=items):
                return ast.Starred(items, ast.Load())
            case ast.Tuple(targets) as row if not any(isinstance(each, ast.Starred) for each in targets):
                match self._parents[row]:
                    case ast.Assign(value=ast.Tuple(values)) if len(values) == len(targets):
                        return values[targets.index(target)]
        return None

    def _passed_to(self, parameter: ast.arg) -> ast.expr | None:
        """Known only for the lambda that is the `key` of `max` and its like."""
        keyword = self._parents.get(self._parents[self._parents[parameter]])
        if isinstance(keyword, ast.keyword) and keyword.arg == "key":
            match self._parents[keyword]:
                case ast.Call(ast.Name("max" | "min" | "sorted"), [items]):
                    return ast.Starred(items, ast.Load())
        return None

    def _type(self, node: ast.expr | None) -> Types:
        match node:
            case ast.Constant(None):
                return frozenset()
            case ast.Name(name):
                if name not in self._types:
                    self._types[name] = UNKNOWN  # For a variable that is made from itself.
                    given = [*map(self._type, self._bound[name]), *([{"Battle"}] if name == "battle" else [])]
                    self._types[name] = _union(given) if given else UNKNOWN
                return self._types[name]
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("random"), name), [*_, items] as given):
                if name in _KEEP_ALL and not self._bound[name]:
                    return self._type(items)
                if name in _PICK_ONE and not self._bound[name] and (name == "next" or not given[1:]):
                    defaults = [*given[1:], *(each.value for each in node.keywords if each.arg == "default")]
                    return _union([_elements(self._type(given[0])), *map(self._type, defaults)])
            case ast.Attribute(owner, field) | ast.Call(ast.Attribute(owner, field)):
                return _union(_CLASSES.get(each, {}).get(field, UNKNOWN) for each in self._type(owner))
            case ast.Subscript(items, ast.Slice()):
                return self._type(items)
            case ast.Subscript(items) | ast.Starred(items):
                return _elements(self._type(items))
            case ast.ListComp(item) | ast.GeneratorExp(item):
                return frozenset(f"list[{each}]" for each in self._type(item))
            case ast.IfExp(_, first, second) | ast.BoolOp(ast.Or(), [first, second]):
                return self._type(first) | self._type(second)
        return UNKNOWN

    def _own_names(self) -> set[str]:
        """All that could name a field of the script's own classes and named tuples."""
        stored = {
            n.attr for n in self._nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
        }
        bound = {name for name, given in self._bound.items() if given}
        return stored | bound | {word for node in self._nodes for word in re.findall(r"\w+", _text(node))}

    def _is_tried(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Try) or (node in self._parents and self._is_tried(self._parents[node]))

    def _is_prose(self, node: ast.AST) -> bool:
        parent = self._parents[node]
        return isinstance(parent, ast.Expr | ast.JoinedStr) or _callee(parent) in _PROSE


def _library_names() -> set[str]:
    """The members of each module, and the attributes of all that Python gives a script."""
    members = [*BUILTINS.values(), *(each for module in MODULES.values() for each in module.values())]
    return {name for module in MODULES.values() for name in module} | {
        n for each in members for n in dir(each)
    }


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _callee(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _elements(types: Types) -> Types:
    return frozenset(each[5:-1] if each.startswith("list[") else "?" for each in types)


def _union(all_types: Iterable[Iterable[str]]) -> Types:
    return frozenset().union(*all_types)
