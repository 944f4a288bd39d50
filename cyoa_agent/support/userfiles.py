"""Reading the text and YAML files that users write, whatever editor made them."""

import codecs
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, nearest

T = TypeVar("T")
Where = tuple[str | int, ...]

MAX_BYTES = 1_000_000
MAX_NODES = 100_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """The file's text with `\\n` line ends, or `UserError`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, RuntimeError) as error:
        raise UserError(f"cannot read {path}: {getattr(error, 'strerror', error)}; check the path") from None
    if len(data) > limit:
        raise UserError(f"{path} is larger than {limit:,} bytes; give a smaller text file")
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise UserError(f"{source} is not a text file; save it as UTF-8")
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def _encoding(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    if data[1::2].count(0) > len(data) / 4:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) / 4 else "utf-8"


def read_yaml(path: str | Path, shape: type[T]) -> T:
    """The file as `shape`: a pydantic model, or a list or dict of them. A mistake is named with its line."""
    return parse_yaml(read_text(path), shape, str(path))


def parse_yaml(text: str, shape: type[T], source: str) -> T:
    reader = _Reader(source)
    try:
        root = yaml.compose(text.replace("\u00a0", " ").expandtabs(2), Loader=yaml.SafeLoader)
        data = reader.read(root, shape, ()) if root else {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"{source}, line {line}: {error.problem}; mend the YAML there") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UserError(f"{source} is not valid YAML: {str(error).splitlines()[0]}") from None
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"])) or "the file"
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] in ("model_type", "dict_type"):
            problem = "expected settings here, as `key: value` lines"
        raise UserError(f"{source}, line {reader.line(first['loc'])}: {key}: {problem}") from None


class _Reader:
    """Turns YAML nodes into plain data, spelling each key as the shape does and remembering its line."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._loader = yaml.SafeLoader("")
        self._lines: dict[Where, int] = {(): 1}

    def line(self, where: Where) -> int:
        return self._lines.get(where) or self.line(where[:-1])

    def read(self, node: yaml.Node, shape: Any, where: Where) -> Any:
        self._lines.setdefault(where, node.start_mark.line + 1)
        if len(self._lines) > MAX_NODES:
            raise UserError(f"{self._source} holds too many values; shorten it")
        shapes = _alternatives(shape)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, shapes, where)
        if isinstance(node, yaml.SequenceNode):
            item = _parameter(shapes, Sequence, 0)
            return [self.read(child, item, (*where, index)) for index, child in enumerate(node.value)]
        value = self._loader.construct_object(node)
        if value is not None and all(get_origin(each) is list for each in shapes if each is not type(None)):
            words = [node.value] if node.style else node.value.split(",")  # type: ignore[attr-defined]
            return [word.strip() for word in words]  # `seeds: 1, 2` is a list without its brackets.
        only_text = set(shapes) <= {str, type(None)}  # `name: NO` and `name: 007` mean just that.
        if only_text and value is not None:
            return node.value.strip()
        return value.strip().removeprefix("$") if isinstance(value, str) and float in shapes else value

    def _mapping(self, node: yaml.MappingNode, shapes: list[Any], where: Where) -> dict[str, Any]:
        fields = _fields(shapes)
        written = {id(key) for key, _ in node.value}
        self._loader.flatten_mapping(node)
        data: dict[str, Any] = {}
        seen = set()
        for key_node, child in node.value:
            line, word = key_node.start_mark.line + 1, str(key_node.value).strip()
            key = find(word, fields) if fields else word
            if key is None:
                close = nearest(word, fields, 1)[0]
                raise UserError(f"{self._source}, line {line}: unknown key {word!r}; did you mean {close!r}?")
            if key in seen:
                raise UserError(f"{self._source}, line {line}: {word!r} is given twice; remove one")
            if id(key_node) in written:  # A merged key may be overridden.
                seen.add(key)
            self._lines[(*where, key)] = line
            data[key] = self.read(child, fields.get(key) or _parameter(shapes, Mapping, 1), (*where, key))
        return data


def _alternatives(shape: Any) -> list[Any]:
    if get_origin(shape) is Annotated:
        return _alternatives(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        return [each for part in get_args(shape) for each in _alternatives(part)]
    return [shape]


def _fields(shapes: list[Any]) -> dict[str, Any]:
    models = [s for s in shapes if not get_origin(s) and isinstance(s, type) and issubclass(s, BaseModel)]
    return {f.alias or name: f.annotation for model in models for name, f in model.model_fields.items()}


def _parameter(shapes: list[Any], container: type, index: int) -> Any:
    """The type of a list's items or a dict's values, if one of the shapes is such a container."""
    for shape in shapes:
        origin = get_origin(shape)
        if isinstance(origin, type) and issubclass(origin, container):
            return get_args(shape)[index]
    return Any
