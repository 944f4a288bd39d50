"""The code of a user's own player: its file, and the local modules that it imports, however indirectly.

An eval or a batch hands it to each run's process, which imports from it and not from the disk. The modules
keep their paths, so a player still finds the data that lies beside it.
"""

import ast
import hashlib
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

FROZEN_VARIABLE = "CYOA_FROZEN_PLAYER"
_NOT_LOCAL = {*sys.stdlib_module_names, "__main__", "cyoa_agent", "battle_sandbox", "vfs_templates"}
_INIT = "__init__.py"


@dataclass(frozen=True, slots=True)
class PlayerCode:
    modules: dict[str, tuple[Path, bytes]]
    """By the name that imports them. The player's own file has the empty name."""

    @classmethod
    def of(cls, module: ModuleType | None) -> "PlayerCode":
        """As it is on the disk now. Imports are read, not run, so one inside a function counts too."""
        if not (module and (file := Path(getattr(module, "__file__", None) or "")).is_file()):
            return cls({})
        own = module.__spec__.name if module.__spec__ else ""
        modules = {"": (file, file.read_bytes())}
        wanted, seen = [own, *_imports(modules[""][1], "")], {""}
        while wanted:
            if (name := wanted.pop()) in seen:
                continue
            seen.add(name)
            package, _, last = name.rpartition(".")
            if last == "*":
                beside = _locate(package, file.parent, own) if package else file
                wanted += _all_in(beside.parent, package) if beside else []
            elif path := _locate(name, file.parent, own):
                modules[name] = path, path.read_bytes() if path.is_file() else b""
                wanted += [package, *_imports(modules[name][1], name if path.name == _INIT else package)]
        return cls(modules)

    @property
    def digest(self) -> str:
        texts = {
            (name or path.stem, text.replace(b"\r\n", b"\n")) for name, (path, text) in self.modules.items()
        }
        return hashlib.sha256(repr(sorted(texts)).encode()).hexdigest()[:12] if texts else ""

    def hand_over(self, option: str, folder: Path) -> dict[str, str]:
        """The variable that makes another process load this code for that `--player`."""
        (folder / "player").write_bytes(pickle.dumps({option: self}))
        return {FROZEN_VARIABLE: str(folder / "player")}

    @staticmethod
    def handed_over(option: str) -> "PlayerCode | None":
        """If there is any, imports are served from it from now on."""
        file = os.environ.get(FROZEN_VARIABLE)
        code: PlayerCode | None = pickle.loads(Path(file).read_bytes()).get(option) if file else None
        if code:
            sys.meta_path.insert(0, code)
        return code

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        file, text = self.modules[name]
        if not file.exists() and (installed := PathFinder.find_spec(name, path)) and installed.origin:
            file = Path(installed.origin)  # On a worker, whose own copy has the package's data.

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                return compile(text, file, "exec", dont_inherit=True)

        return spec_from_file_location(name, file, loader=Loader(name, str(file)))


@cache
def _imports(text: bytes, package: str) -> list[str]:
    """Each name that may be a module. `a.*` stands for all that is in the package `a`."""
    names = []
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            for name in _named_by(node):
                with suppress(ImportError):
                    names.append(resolve_name(name, package))
    return names


def _named_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module=module, names=aliases, level=level):
            yield (base := "." * level + (module or ""))
            yield from (f"{base}{'.' if module else ''}{alias.name}" for alias in aliases)
        case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called), args=[first, *_]) if called in (
            "import_module",
            "__import__",
        ):
            match first:
                case ast.Constant(value=str(name)):
                    yield name
                case ast.JoinedStr([ast.Constant(str(start)), *_]) | ast.BinOp(left=ast.Constant(str(start))):
                    yield "".join(start.rpartition(".")[:2]) + "*"
                case _:  # A computed name may be any module beside the player.
                    yield "*"


def _all_in(folder: Path, package: str) -> list[str]:
    prefix = f"{package}." if package else ""
    modules = [prefix + path.stem for path in folder.glob("*.py") if path.name != _INIT]
    return [*modules, *(f"{prefix}{path.parent.name}.*" for path in folder.glob(f"*/{_INIT}")), package]


def _locate(name: str, beside: Path, own: str) -> Path | None:
    """A local module's source. A folder that is imported without an `__init__.py` counts as having one."""
    top, *parts = name.split(".")
    if top in _NOT_LOCAL or not all(map(str.isidentifier, [top, *parts])):
        return None
    specs = [PathFinder.find_spec(top, [str(beside)]), PathFinder.find_spec(top)]
    with suppress(ValueError, ImportError):
        specs.append(find_spec(top))  # An editable install may have a finder of its own.
    places = [
        Path(place)
        for spec in sorted(filter(None, specs), key=lambda spec: not spec.origin)
        for place in spec.submodule_search_locations or [(spec.origin or "").removesuffix(".py")]
    ]
    if top != own.partition(".")[0] and any({"site-packages", "dist-packages"} & {*p.parts} for p in places):
        return None
    for place in (each.joinpath(*parts) for each in places[:1]):
        files = (place / _INIT, place.parent / f"{place.name}.py")
        return next(filter(Path.is_file, files), files[0] if place.is_dir() else None)
    return None
