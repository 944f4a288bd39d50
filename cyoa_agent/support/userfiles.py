"""Reading the text and YAML files that users write. A mistake is refused with its line."""

import codecs
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold, nearest

T = TypeVar("T")

MAX_BYTES = 1_000_000
_IN_A_FILE = "in a file"
_IN_CURLY_QUOTES = re.compile("[“”„][^“”„]*[“”]|\u2018[^\u2018]*\u2019")


def read_start(path: str | Path, size: int) -> bytes:
    """Up to `size` bytes of the file, or `UserError`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(size)
    except (OSError, RuntimeError) as error:
        raise UserError(f"cannot read {path}: {getattr(error, 'strerror', error)}; check the path") from None


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """The file's text with `\\n` line ends, or `UserError`."""
    data = read_start(path, limit + 1)
    if len(data) > limit:
        raise UserError(f"{path} is larger than {limit:,} bytes; give a smaller text file")
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """UTF-8 as text with `\\n` line ends and no byte order mark. `source` names it in an error."""
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise _not_text(data, error.start, source) from None
    if "\0" in text:
        raise _not_text(data, data.index(0), source)
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def _not_text(data: bytes, offset: int, source: str) -> UserError:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        problem = "this is UTF-16, as Windows PowerShell's `>` writes it; save it as UTF-8"
    elif 0 in data[: offset + 2]:
        problem = "a NUL byte, as in UTF-16 or a binary file; remove it, or save the file as UTF-8"
    else:
        problem = f"the byte 0x{data[offset]:02X} is not UTF-8; retype it, or save the file as UTF-8"
    return UserError(f"{source}, line {len(data[: offset + 1].splitlines())}: {problem}")


def _without_dollar_sign(value: Any) -> Any:
    return value.strip("$ ") if isinstance(value, str) else value


def _split_at_commas(value: Any) -> Any:
    return [word.strip() for word in value.split(",")] if isinstance(value, str) else value


Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False), BeforeValidator(_without_dollar_sign)]
"""An amount, with or without its dollar sign."""
CommaList = Annotated[list[T], BeforeValidator(_split_at_commas)]
"""A list whose brackets may be left out: `seeds: 1, 2`."""


def some_of(option: str, names: Sequence[str]) -> BeforeValidator:
    """Reads a list of these names, `all` or `none`, as a list in their own order."""

    def read(words: object) -> list[str]:
        listed = [str(word) for word in (words if isinstance(words, list | tuple) else str(words).split(","))]
        if [*map(fold, listed)] == ["none"]:
            return []
        for word in listed:
            if not find(word, [*names, "all"]):
                raise UserError(
                    f"--{option} cannot be {word[:40]!r} here; use one of {', '.join(names)}, all"
                )
        return [name for name in names if find(name, listed) or find("all", listed)]

    return BeforeValidator(read)


class _BadKey(ValueError):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class UserSettings(BaseModel):
    """Settings that a user types. Keys match in any case and spacing: `Max-Turns` is `max_turns`."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        matched = {}
        for key, value in data.items():
            name = find(key, cls.model_fields)
            if name is None:
                closest = nearest(key, cls.model_fields, 1)[0]
                raise _BadKey(key, f"unknown key {key!r}; did you mean {closest!r}?")
            if name in matched:
                raise _BadKey(key, f"{key!r} is given twice; remove one")
            matched[name] = value
        return matched

    @field_validator("*", mode="wrap")
    @classmethod
    def _locate(cls, value: Any, validate: Callable[[Any], Any], info: ValidationInfo) -> Any:
        """A check that a file shares with the command line gets the file's line, too."""
        try:
            return validate(value)
        except UserError as error:
            if info.context == _IN_A_FILE:
                raise ValueError(str(error)) from None
            raise


def read_yaml(path: str | Path, shape: type[T]) -> T:
    """The file as `shape`: a `UserSettings`, or a list or dict of them. An error gives the line."""
    return parse_yaml(read_text(path), shape, str(path))


def parse_yaml(text: str, shape: type[T], source: str) -> T:
    text = text.replace("\u00a0", " ").expandtabs(2)
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        data = loader.construct_document(root) if root else {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"{source}, line {line}: {error.problem}; {_yaml_fix(text, line)}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise UserError(f"{source}, line {line}: remove the character U+{error.character:04X}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{source} is not valid YAML: {error}") from None
    try:
        return TypeAdapter(shape).validate_python(data, context=_IN_A_FILE)
    except ValidationError as error:
        location, problem = explain(error)
        raise UserError(f"{source}, line {_line_of(root, location)}: {problem}") from None


def _yaml_fix(text: str, line: int) -> str:
    if re.search("[“”„\u2018]", "".join(text.split("\n")[line - 1 : line])):
        return 'YAML has no curly quotes, so write straight ones (")'
    return "fix the YAML there"


class _Loader(yaml.SafeLoader):
    """YAML's failsafe schema, with null and `<<`. Only the field that a scalar fills knows its type.

    PyYAML's own guesses make `0100` 64, `1:30` 90, `no` false and `1.10` 1.1.
    """

    def construct_scalar(self, node: Any) -> str:
        """Curly quotes around the whole of it are a word processor's, and count as straight ones."""
        text = str(super().construct_scalar(node)).strip()
        quoted = None if node.style else _IN_CURLY_QUOTES.fullmatch(text)
        return text[1:-1].strip() if quoted else text

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Refuse a repeated key, of which PyYAML would keep the last. One from `<<` may be overridden."""
        written = {key_node for key_node, _ in node.value}
        self.flatten_mapping(node)
        mapping: dict[str, Any] = {}
        merged: dict[str, str] = {}
        for key_node, value_node in node.value:
            key = self.construct_scalar(key_node)
            if fold(key) in merged:
                del mapping[merged.pop(fold(key))]
            if key in mapping:
                raise yaml.MarkedYAMLError(
                    problem=f"{key!r} is given twice", problem_mark=key_node.start_mark
                )
            if key_node not in written:
                merged[fold(key)] = key
            mapping[key] = self.construct_object(value_node, deep=True)
        return mapping


_TAGS = {None, *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map", "null", "merge"))}
_Loader.yaml_constructors = {tag: make for tag, make in _Loader.yaml_constructors.items() if tag in _TAGS}
_Loader.yaml_implicit_resolvers = {
    first: [(tag, pattern) for tag, pattern in resolvers if tag in _TAGS]
    for first, resolvers in _Loader.yaml_implicit_resolvers.items()
}


def explain(errors: ValidationError) -> tuple[tuple[str | int, ...], str]:
    """Where in the file the first validation error is, and what to tell the user."""
    error = errors.errors()[0]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, _BadKey):
        return (*error["loc"], cause.key), str(cause)
    problem = error["msg"].removeprefix("Value error, ")
    if error["type"] in ("model_type", "dict_type"):
        problem = "expected settings here, as `key: value` lines"
    return error["loc"], f"{'.'.join(map(str, error['loc'])) or 'the file'}: {problem}"


def _line_of(node: yaml.Node | None, location: tuple[str | int, ...]) -> int:
    """The line of the deepest part of `location` that the file has."""
    line = 0
    for step in location:
        if isinstance(node, yaml.MappingNode):
            children = {key.value.strip(): (key, value) for key, value in node.value}
            name = step if step in children else find(str(step), children)
            if name is None:
                break
            key_node, node = children[name]
            line = key_node.start_mark.line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
    return line + 1
