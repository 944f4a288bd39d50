"""The code of a player of the user's own: a file and the local modules that it imports, or a whole folder.

An eval or a batch hands it to each run's process, which imports from it and not from the disk. A file's
modules keep their paths, so on the same machine the player still finds the data that lies beside it.
"""

import ast
import atexit
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from cyoa_agent.games.identify import holds_cartridge
from cyoa_agent.store.folder import is_run
from cyoa_agent.support.errors import UserError

NOT_LOCAL = {*sys.stdlib_module_names, "__main__", "cyoa_agent", "battle_sandbox", "vfs_templates"}
INIT = "__init__.py"
MAX_FOLDER_BYTES = 20_000_000


@dataclass(frozen=True, slots=True)
class PlayerCode:
    modules: dict[str, tuple[Path, bytes]]
    """By the name that imports them. The player's own file has the empty name."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Of a player that is a folder: all that is in it, data too, by its path there."""

    @classmethod
    def of_folder(cls, folder: Path) -> "PlayerCode":
        paths = list(_files_in(folder))
        if sum(path.stat().st_size for path in paths) > MAX_FOLDER_BYTES:
            largest = max(paths, key=lambda path: path.stat().st_size)
            raise UserError(
                f"a player's folder may hold {MAX_FOLDER_BYTES // 10**6} MB, since each job gets a copy; "
                f"move large files, such as {largest}, out of it"
            )
        return cls({}, {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})

    @classmethod
    def of(cls, module: ModuleType | None) -> "PlayerCode":
        """As it is on the disk now. Imports are read, not run, so one inside a function counts too."""
        if not (module and (file := file_of(module))):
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
                wanted += [package, *_imports(modules[name][1], name if path.name == INIT else package)]
        return cls(modules)

    @property
    def digest(self) -> str:
        named = [(name or path.stem, text) for name, (path, text) in self.modules.items()]
        texts = {(name, text.replace(b"\r\n", b"\n")) for name, text in [*named, *self.files.items()]}
        return hashlib.sha256(repr(sorted(texts)).encode()).hexdigest()[:12] if texts else ""

    def copy_of(self, folder: Path) -> Path:
        """A folder of that name with `files`, which lasts as long as this process."""
        scratch = tempfile.mkdtemp(prefix="cyoa-player-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        for name, content in self.files.items():
            path = Path(scratch, folder.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return Path(scratch, folder.name)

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


def file_of(module: ModuleType | None) -> Path | None:
    file = Path(getattr(module, "__file__", None) or "")
    return file if file.is_file() else None


def _files_in(folder: Path) -> Iterator[Path]:
    """Without what is hidden, such as `.env`, and without cartridges, runs and virtual environments."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file() and not holds_cartridge(path):
            yield path
        elif path.is_dir() and not (path.name == "__pycache__" or path.is_symlink()):
            yield from () if is_run(path) or (path / "pyvenv.cfg").exists() else _files_in(path)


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
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module" | "__import__"),
            [first, *_],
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
    modules = [prefix + path.stem for path in folder.glob("*.py") if path.name != INIT]
    return [*modules, *(f"{prefix}{path.parent.name}.*" for path in folder.glob(f"*/{INIT}")), package]


def _locate(name: str, beside: Path, own: str) -> Path | None:
    """A local module's source. A folder that is imported without an `__init__.py` counts as having one."""
    top, *parts = name.split(".")
    if top in NOT_LOCAL or not all(map(str.isidentifier, [top, *parts])):
        return None
    specs = [PathFinder.find_spec(top, [str(beside)]), PathFinder.find_spec(top)]
    with suppress(ValueError, ImportError):
        specs.append(find_spec(top))  # An editable install may have a finder of its own.
    places = [
        Path(place)
        for spec in sorted(filter(None, specs), key=lambda spec: not spec.origin)
        for place in spec.submodule_search_locations or [(spec.origin or "").removesuffix(".py")]
    ]
    is_installed = any({"site-packages", "dist-packages"} & {*place.parts} for place in places)
    if not places or (is_installed and top != own.partition(".")[0]):
        return None
    place = places[0].joinpath(*parts)
    files = (place / INIT, place.parent / f"{place.name}.py")
    return next(filter(Path.is_file, files), files[0] if place.is_dir() else None)
