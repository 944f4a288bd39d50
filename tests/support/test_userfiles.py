"""YAML and scripts, as editors save them and people type them."""

import codecs
from pathlib import Path

import pytest

from battle_sandbox.shipped import example
from cyoa_agent.batch.spec import BatchFile
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_text, read_yaml
from tests.support.commands import play, reader

pytestmark = pytest.mark.usefixtures("home")

PLAIN = "name: café\nmodels:\n  - haiku\n  - sonnet\nseeds: [1, 2]\nmax_turns: 30\nbudget: 2.5\n"
EXPECTED = BatchFile(name="café", models=["haiku", "sonnet"], seeds=[1, 2], max_turns=30, budget=2.5)
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no bom": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
}


def _read(data):
    Path("file.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_yaml("file.yaml", BatchFile)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_encoding_reads_the_same(save):
    assert _read(save(PLAIN)) == EXPECTED
    assert read_text("file.yaml") == PLAIN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("max_turns", "Max-Turns "),
        ("models", "MODELS"),
        ("\n", "  \n"),
        ("  - ", "\t- "),
        (": ", ":\u00a0"),
        ("[1, 2]", "1, 2"),
        ("café", "' café '"),
        ("2.5", "$2.50"),
    ],
)
def test_case_spaces_and_loose_lists_read_the_same(old, new):
    assert _read(PLAIN.replace(old, new)) == EXPECTED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (PLAIN.replace("seeds", "seed"), "line 5: unknown key 'seed'; did you mean 'seeds'"),
        (PLAIN + "Seeds: [3]", "line 8: 'Seeds' is given twice"),
        (PLAIN.replace("30", "many"), "line 6: max_turns"),
        (PLAIN.replace("2.5", "2,5"), "line 7: budget"),
        (PLAIN.replace("2]", "2"), "line 6"),
        ("- a list", "line 1: the file: expected settings here"),
        ("name: !!python/object/apply:os.getcwd []", "line 1"),
        (b"\x89PNG\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (b"#" * 1_000_001, "larger than"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "binary",
)
def test_a_mistake_is_named_with_its_line(data, message):
    with pytest.raises(UserError, match=message):
        _read(data)


def test_a_script_saved_on_windows_is_armed():
    Path("My Script.PY").write_bytes(SAVED["utf-16"](example("simple")))
    play("a", "--script", "My Script.PY", "--max-turns", 1)
    assert reader("a").turn(1).states["script"]["source"] == example("simple")
