"""A player of the user's own: loading its class, and building it with the user's options."""

import hashlib
import importlib
import inspect
import logging
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from inspect import Parameter
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Player, PlayerContext
from cyoa_agent.players.own_code import INIT, NOT_LOCAL, PlayerCode, file_of
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.liveness import Timeout, player_time_limit, report_activity
from cyoa_agent.support.secrets import hide_secrets
from cyoa_agent.support.userfiles import read_text

logger = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
_LOADING = ContextVar("loading", default=False)
_FOLDERS: set[str] = set()
"""The names under which folders have been imported."""
_FROM_THE_RUN = ("context", "state")
"""A constructor gets these if it has them, with no default."""


class _PlaysOnImport(BaseException):
    """Ends the loading of a file that would go on to play a run of its own."""


def refuse_while_loading() -> None:
    if _LOADING.get():
        raise _PlaysOnImport


@dataclass(frozen=True, slots=True)
class OwnPlayer:
    name: str
    """`FILE.py:CLASS` or `FOLDER/:CLASS` without the path to it, or `PACKAGE.MODULE:CLASS`."""
    option: str
    """What `--player` takes to load it again, from any folder."""
    player_class: type[Player]
    code: PlayerCode
    """As it was when it was loaded."""
    is_built_here: bool = True
    """If not, the user has built the instance that plays."""

    @classmethod
    def load(cls, word: str, frozen: PlayerCode | None = None) -> "OwnPlayer":
        """This runs the user's code. Call it only with what the user gave to this very command."""
        place, _, class_name = (part.strip() for part in word.rpartition(":"))
        is_file, path = place.lower().endswith(".py"), Path(place).expanduser().absolute()
        is_module = not is_file and all(map(str.isidentifier, place.split(".")))
        is_folder = bool(frozen.files) if frozen else _is_folder(place, path, is_module)
        if not class_name.isidentifier() or not (is_file or is_module or is_folder):
            raise UserError(f"--player cannot be {word[:80]!r}; give FILE.py:CLASS, such as first.py:First")
        if frozen:  # Imports are served from it from now on.
            sys.meta_path.insert(0, frozen)
        elif is_file and not path.is_file():
            raise UserError(f"there is no file {place}; check the path in --player")
        elif is_folder and not (path / INIT).is_file():
            raise UserError(f"{place} has no {INIT}; add one that defines or imports {class_name}")
        elif is_folder:
            path = path.resolve()
        report_activity("while it was imported")
        try:
            with redirect_stdout(sys.stderr), player_time_limit():
                if is_folder:
                    module = _run_folder(frozen.copy_of(path) if frozen else path)
                else:
                    module = _run_file(path, frozen) if is_file else importlib.import_module(place)
        except (Exception, SystemExit, Timeout) as error:
            was_found = is_file or is_folder or isinstance(error, Timeout)
            fix = "fix that first" if was_found else "install it, or give FILE.py:CLASS"
            raise UserError(f"{place} cannot be loaded: {described(error)}; {fix}") from None
        finally:
            report_activity("")
        found = _class_in(module, place, class_name)
        if is_folder:
            code = frozen or PlayerCode.of_folder(path)
            return cls(f"{path.name}/:{class_name}", f"{path}/:{class_name}", found, code)
        name, option = (path.name, path) if is_file else (_with_dot(place), place)
        return cls(f"{name}:{class_name}", f"{option}:{class_name}", found, frozen or PlayerCode.of(module))

    @classmethod
    def of(cls, player: Player | type[Player]) -> "OwnPlayer":
        """Named as the command line would name its class."""
        found = player if isinstance(player, type) else type(player)
        name = option = found.__module__
        module = sys.modules.get(name)
        if (file := file_of(module)) and "." not in name:
            name, option = file.name, str(file.absolute())
        code = PlayerCode.of(module)
        return cls(
            f"{_with_dot(name)}:{found.__name__}", f"{option}:{found.__name__}", found, code, found is player
        )

    def create(self, context: PlayerContext, state: Json) -> Player:
        """By its own `create` if it has one, and otherwise by its constructor."""
        arguments = self.arguments(context.settings.player_arguments)
        if self._has_create:
            return self.player_class.create(context, state, **arguments)
        given = zip(_FROM_THE_RUN, (context, state), strict=True)
        needed = _needed(_parameters(self.player_class))
        return self.player_class(**{name: value for name, value in given if name in needed}, **arguments)

    def arguments(self, options: Mapping[str, str]) -> Json:
        """The options, each as the type of its parameter. Raises `UserError` unless they fit the class."""
        parameters = _parameters(self.player_class)
        if self._has_create:
            of_create = dict(list(_parameters(self.player_class.create).items())[len(_FROM_THE_RUN) :])
            parameters, constructors = of_create, parameters
        else:
            needed, constructors = _needed(parameters), {}
            parameters = {
                n: each for n, each in parameters.items() if not (n in _FROM_THE_RUN and n in needed)
            }
        takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters.values())
        names = [name for name, each in parameters.items() if each.kind is not Parameter.VAR_KEYWORD]
        if not takes_any and (unknown := options.keys() - names):
            where = "`create`" if self._has_create else "constructor"
            fix = f"use one of {', '.join(names)}" if names else f"add that parameter to its {where}"
            raise UserError(f"{self.name} has no option {min(unknown)!r}; {fix}")
        if missing := [name for name in _needed(parameters) if name not in options]:
            raise UserError(f"{self.name} needs --player-option {missing[0]}=VALUE")
        return {name: _typed(text, (constructors | parameters).get(name)) for name, text in options.items()}

    @property
    def _has_create(self) -> bool:
        return inspect.getattr_static(self.player_class, "create") is not vars(Player)["create"]


def _parameters(function: Callable[..., object]) -> dict[str, Parameter]:
    signature = inspect.signature(function)
    with suppress(Exception):  # An annotation may name what is imported only for a type checker.
        signature = inspect.signature(function, eval_str=True)
    return {name: each for name, each in signature.parameters.items() if each.kind is not each.VAR_POSITIONAL}


def _needed(parameters: Mapping[str, Parameter]) -> list[str]:
    return [
        n for n, each in parameters.items() if each.default is each.empty and each.kind != each.VAR_KEYWORD
    ]


def _typed(text: str, parameter: Parameter | None) -> Any:
    """By its annotation, or else its default. A list or a dict is written as JSON."""
    if parameter is None:
        return text
    kind = parameter.annotation
    if kind is parameter.empty or isinstance(kind, str):
        kind = (
            str
            if parameter.default is parameter.empty or parameter.default is None
            else type(parameter.default)
        )
    with suppress(PydanticUserError):
        adapter = TypeAdapter(kind)
        for validate in (adapter.validate_python, adapter.validate_json):
            with suppress(ValidationError):
                return validate(text)
    raise UserError(f"--player-option {parameter.name} cannot be {text[:40]!r}; give {_wanted(kind)}")


def _wanted(kind: Any) -> str:
    """How to write a value of this type on a command line."""
    if kind is bool:
        return "true or false"
    name = inspect.formatannotation(kind)
    is_json = re.search(r"\b(list|tuple|set|dict)\b", name, re.IGNORECASE)
    return f"a value of the type {name}" + (", written as JSON inside single quotes" if is_json else "")


def _is_folder(place: str, path: Path, is_module: bool) -> bool:
    """A bare name is an installed module's, if there is one."""
    if not (place and path.is_dir()):
        return False
    top = place.partition(".")[0]
    return not is_module or top in _FOLDERS or not (top in sys.modules or find_spec(top))


def _with_dot(module: str) -> str:
    """A module outside any package is named as its file is, however it was given."""
    return module if "." in module else f"{module}.py"


def _private_name(path: Path) -> str:
    return f"_cyoa_player_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"


def _run_file(path: Path, frozen: PlayerCode | None) -> ModuleType:
    """Under a name of its own, so that `random.py` replaces nothing."""
    module = ModuleType(_private_name(path))
    module.__file__ = str(path)
    return _run(module, path, frozen.modules[""][1] if frozen else read_text(path))


def _run_folder(folder: Path) -> ModuleType:
    """As a package of the folder's name, if that is free, so that its modules may import it by that."""
    name = folder.name
    if not name.isidentifier() or name in NOT_LOCAL or (name in sys.modules and name not in _FOLDERS):
        name = _private_name(folder)
    _FOLDERS.add(name)
    for earlier in [each for each in sys.modules if each.partition(".")[0] == name]:
        del sys.modules[earlier]
    spec = spec_from_file_location(name, folder / INIT)
    assert spec
    return _run(module_from_spec(spec), folder / INIT, read_text(folder / INIT))


def _run(module: ModuleType, path: Path, source: str | bytes) -> ModuleType:
    """It may import the files beside it."""
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    loading = _LOADING.set(True)
    try:
        exec(compile(source, path, "exec"), vars(module))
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


def described(error: BaseException) -> str:
    """On one line, with the place in the user's code that it came from."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not Path(f.filename).is_relative_to(_PACKAGE) and f.filename[0] != "<"]
    last = next((f for f in reversed(theirs) if f.filename == theirs[0].filename), None)
    where = f" ({Path(last.filename).name}, line {last.lineno})" if last else ""
    return " ".join(hide_secrets(f"{type(error).__name__}: {error}").split())[:300] + where
