"""A player of the user's own: loading its class, and telling its mistakes from the harness's.

Its code is its file and the local modules that it imports, however indirectly. An eval or a batch hands that
to each run's process, which imports from it and not from the disk. The modules keep their paths, so a player
still finds the data that lies beside it.
"""

import ast
import hashlib
import importlib
import inspect
import json
import logging
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, resolve_name, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.values import read_queue
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import MAX_TRIES, Choice, Pause, Player, PlayerContext, corrected
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.errors import Signalled, UserError
from cyoa_agent.support.liveness import CLOSING, Timeout, player_time_limit, report_activity
from cyoa_agent.support.secrets import hide_secrets
from cyoa_agent.support.userfiles import read_text

logger = logging.getLogger(__name__)

_NOT_LOCAL = {*sys.stdlib_module_names, "__main__", "cyoa_agent", "battle_sandbox", "vfs_templates"}
_INIT = "__init__.py"
_PACKAGE = Path(__file__).parents[1]
_LOADING = ContextVar("loading", default=False)


@dataclass(frozen=True, slots=True)
class PlayerCode:
    modules: dict[str, tuple[Path, bytes]]
    """By the name that imports them. The player's own file has the empty name."""

    @classmethod
    def of(cls, module: ModuleType | None) -> "PlayerCode":
        """As it is on the disk now. Imports are read, not run, so one inside a function counts too."""
        if not (module and (file := _file_of(module))):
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
    is_installed = any({"site-packages", "dist-packages"} & {*place.parts} for place in places)
    if not places or (is_installed and top != own.partition(".")[0]):
        return None
    place = places[0].joinpath(*parts)
    files = (place / _INIT, place.parent / f"{place.name}.py")
    return next(filter(Path.is_file, files), files[0] if place.is_dir() else None)


class _PlaysOnImport(BaseException):
    """Ends the loading of a file that would go on to play a run of its own."""


def refuse_while_loading() -> None:
    if _LOADING.get():
        raise _PlaysOnImport


@dataclass(frozen=True, slots=True)
class OwnPlayer:
    name: str
    """`FILE.py:CLASS` without the file's folder, or `PACKAGE.MODULE:CLASS`."""
    option: str
    """What `--player` takes to load it again, from any folder."""
    player_class: type[Player]
    code: PlayerCode
    """As it was when it was loaded."""

    @classmethod
    def load(cls, word: str, frozen: PlayerCode | None = None) -> "OwnPlayer":
        """This runs the user's code. Call it only with what the user gave to this very command."""
        place, _, class_name = (part.strip() for part in word.rpartition(":"))
        is_file = place.lower().endswith(".py")
        if not class_name.isidentifier() or not (is_file or all(map(str.isidentifier, place.split(".")))):
            raise UserError(f"--player cannot be {word[:80]!r}; give FILE.py:CLASS, such as first.py:First")
        path = Path(place).expanduser().absolute()
        if frozen:  # Imports are served from it from now on.
            sys.meta_path.insert(0, frozen)
        elif is_file and not path.is_file():
            raise UserError(f"there is no file {place}; check the path in --player")
        report_activity("while it was imported")
        try:
            with redirect_stdout(sys.stderr), player_time_limit():
                module = _run_file(path, frozen) if is_file else importlib.import_module(place)
        except (Exception, SystemExit, Timeout) as error:
            was_found = is_file or isinstance(error, Timeout)
            fix = "fix that first" if was_found else "install it, or give FILE.py:CLASS"
            raise UserError(f"{place} cannot be loaded: {_described(error)}; {fix}") from None
        finally:
            report_activity("")
        found = _class_in(module, place, class_name)
        name, option = (path.name, path) if is_file else (_with_dot(place), place)
        return cls(f"{name}:{class_name}", f"{option}:{class_name}", found, frozen or PlayerCode.of(module))

    @classmethod
    def of(cls, player: Player) -> "OwnPlayer":
        """Named as the command line would name its class."""
        found = type(player)
        name = option = found.__module__
        module = sys.modules.get(name)
        if (file := _file_of(module)) and "." not in name:
            name, option = file.name, str(file.absolute())
        code = PlayerCode.of(module)
        return cls(f"{_with_dot(name)}:{found.__name__}", f"{option}:{found.__name__}", found, code)


def _with_dot(module: str) -> str:
    """A module outside any package is named as its file is, however it was given."""
    return module if "." in module else f"{module}.py"


def _run_file(path: Path, frozen: PlayerCode | None) -> ModuleType:
    """Under a name of its own, so that `random.py` replaces nothing. It may import the files beside it."""
    name = f"_cyoa_player_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    loading = _LOADING.set(True)
    try:
        exec(compile(frozen.modules[""][1] if frozen else read_text(path), path, "exec"), vars(module))
    except _PlaysOnImport:
        logger.info("%s was read only as far as its call of `play`", path.name)
    finally:
        _LOADING.reset(loading)
    return module


def _class_in(module: ModuleType, place: str, name: str) -> type[Player]:
    players = {
        key: each
        for key, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, Player) and each is not Player
    }
    if name not in players:
        fix = f"use one of {', '.join(players)}" if players else "derive one from cyoa_agent.Player"
        raise UserError(f"{place} has no player called {name}; {fix}")
    if inspect.isabstract(players[name]):
        raise UserError(f"{place}: {name} cannot answer a turn; give it a method `choose(self, turn)`")
    return players[name]


def _file_of(module: ModuleType | None) -> Path | None:
    file = Path(getattr(module, "__file__", None) or "")
    return file if file.is_file() else None


def _described(error: BaseException) -> str:
    """On one line, with the place in the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not Path(f.filename).is_relative_to(_PACKAGE) and f.filename[0] != "<"]
    last = next((f for f in reversed(theirs) if f.filename == theirs[0].filename), None)
    where = f" ({Path(last.filename).name}, line {last.lineno})" if last else ""
    return " ".join(hide_secrets(f"{type(error).__name__}: {error}").split())[:300] + where


class Guarded(Player):
    """Whatever the player inside does wrong fails the run in that player's name, and files no issue."""

    def __init__(self, name: str, player: Player) -> None:
        self._name = name
        self._player = player
        self.error: BaseException | None = None

    @classmethod
    def restore(cls, own: OwnPlayer, context: PlayerContext, state: Json) -> "Guarded":
        report_activity("in `create`")
        try:
            player = own.player_class.create(context, state)
        except (Exception, SystemExit) as error:
            raise UserError(f"{own.name} cannot be created: {_described(error)}; fix that first") from None
        report_activity("")
        return cls(own.name, player)

    def choose(self, turn: Turn) -> Choice:
        """An answer that cannot be taken is corrected as a model's is, and as often."""
        asked = turn
        for _ in range(MAX_TRIES):
            with self._blamed(f"at turn {turn.number}"):
                answer = self._player.choose(asked)
                try:
                    return _checked(answer, turn.decision)
                except (UserError, TypeError) as error:
                    mistake = error
            asked = corrected(turn, str(mistake))
        self.error = mistake
        detail = f"{self._name} chose badly at turn {turn.number}, {MAX_TRIES} times: {mistake}"
        raise Pause(Stop(reason=StopReason.PLAYER_ERROR, detail=detail, bad_play=True))

    def state(self) -> Json:
        with self._blamed("in `state`"):
            state: Json = json.loads(json.dumps({**self._player.state()}, allow_nan=False))
            return state

    def close(self) -> None:
        try:
            with self._blamed(CLOSING):
                self._player.close()
        except Pause as pause:  # The run has stopped already.
            logger.warning("%s", pause)
        report_activity(CLOSING)  # A thread that it leaves behind can keep the process from ending.

    @contextmanager
    def _blamed(self, when: str) -> Iterator[None]:
        """The player cannot say that the budget, the harness or the user stopped it."""
        report_activity(when)
        try:
            yield
        except Signalled:
            raise
        except Pause as pause:
            raise Pause.because(str(pause)) from None
        except BaseException as error:
            if isinstance(error.__context__, Signalled):  # It caught the signal, to end in its own way.
                raise error.__context__ from None
            self.error = error
            detail = f"{self._name} failed {when}: {_described(error)}"
            raise Pause(Stop(reason=StopReason.PLAYER_ERROR, detail=detail)) from error
        finally:
            report_activity("")


def _checked(answer: object, decision: Decision) -> Choice:
    if not isinstance(answer, Choice):
        raise TypeError(f"`choose` must return a cyoa_agent.Choice, not {answer!r:.60}")
    if not (isinstance(answer.summary, str) and isinstance(answer.reasoning, str)):
        raise TypeError("a choice's `summary` and `reasoning` must be text")
    found = decision.select(answer.action, answer.value)
    return Choice(found.row.id, found.text, answer.summary, answer.reasoning, then=read_queue(answer.then))
