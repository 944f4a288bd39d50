"""YAML and scripts, as editors save them and people type them."""

import codecs
from pathlib import Path

import pytest

from battle_sandbox.shipped import example
from cyoa_agent.batch.spec import BatchFile
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import decode, read_text, read_yaml
from cyoa_agent.vfs import template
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
    "utf-16-be with no bom": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32-be": lambda text: codecs.BOM_UTF32_BE + text.encode("utf-32-be"),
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
        (PLAIN + "seeds: [3]", "line 8: 'seeds' is given twice"),
        (PLAIN.replace("sonnet", "[a]"), "line 4: models.1"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "café", "“Go” left.\n", "it’s\n", "budget:\u00a05\n", "×2 ½ ±°\n", "\x1b[31mred\n"]
)
def test_a_short_text_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "the text") == text


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    text = "# padding\n" * 90_000 + "café\n"
    assert decode(text.encode("cp1252"), "the text") == text


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_template_is_read_like_any_other_file(save, tmp_path, monkeypatch):
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    (tmp_path / "system.md").write_bytes(save("Play Pokémon {well}.\n"))
    assert template("system.md") == "Play Pokémon {well}.\n"


def test_text_stays_as_typed_and_numbers_are_yamls():
    file = _read("name: NO\nmodels: [007, 1.10]\nmax_turns: 1_000\npatience: 0x10\nuntil:\nseeds: 4")
    assert file == BatchFile(name="NO", models=["007", "1.10"], max_turns=1000, patience=16, seeds=[4])


def test_a_merged_setting_can_be_overridden_in_any_spelling():
    text = "a: &a {Max-Output: 100, timeout: 5}\nb: &b {<<: *a, max_output: 200}\nc: {<<: *b, timeout: 6}"
    Path("tiers.yaml").write_text(text)
    tiers = read_yaml("tiers.yaml", dict[str, Tier])
    assert [(tier.max_output, tier.timeout) for tier in tiers.values()] == [(100, 5), (200, 5), (200, 6)]


def test_a_script_saved_on_windows_is_armed():
    Path("My Script.PY").write_bytes(SAVED["utf-16"](example("simple")))
    play("a", "--script", "My Script.PY", "--max-turns", 1)
    assert reader("a").turn(1).states["script"]["source"] == example("simple")
