"""YAML and scripts, as editors save them and people type them."""

import codecs
from pathlib import Path

import pytest

from battle_sandbox.host import example
from cyoa_agent.experiments.plan import Batch
from cyoa_agent.llm.tiers import Tier
from cyoa_agent.players.own import OwnPlayer
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.environment import variable
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import decode, read_text, read_yaml
from tests.support.commands import play, reader

pytestmark = pytest.mark.usefixtures("home")

PLAIN = "name: café\nmodels:\n  - haiku\n  - sonnet\nseeds: [1, 2]\nmax_turns: 30\nbudget: 2.5\n"
EXPECTED = {"name": "café", "models": ["haiku", "sonnet"], "seeds": [1, 2], "max_turns": 30, "budget": 2.5}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}
UTF_16 = [codecs.BOM_UTF16_LE + PLAIN.encode("utf-16-le"), codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be")]
UTF_16 += [text.encode(order) for text in (PLAIN, "a") for order in ("utf-16-le", "utf-16-be")]


def _read(data):
    Path("file.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return RunSpec.read_batch_file(Path("file.yaml"), Batch)[0]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_byte_order_mark_and_any_line_ends_read_the_same(save):
    assert _read(save(PLAIN)).model_dump(exclude_unset=True) == EXPECTED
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
    assert _read(PLAIN.replace(old, new)).model_dump(exclude_unset=True) == EXPECTED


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
        (PLAIN.replace("30", "1:30"), "line 6: max_turns"),
        (PLAIN.replace("30", "0x10"), "line 6: max_turns"),
        (PLAIN.replace("30", "0o17"), "line 6: max_turns"),
        (PLAIN.replace("30", "1e3"), "line 6: max_turns"),
        (PLAIN.replace("30", "yes"), "line 6: max_turns"),
        (PLAIN.replace("30", "!!int 0100"), "line 6"),
        (PLAIN.replace("2.5", "1:30"), "line 7: budget"),
        (PLAIN.replace("2.5", "inf"), "line 7: budget"),
        (PLAIN.replace("sonnet", "son\x1bnet"), "line 4: remove the character U.001B"),
        (PLAIN + "assist: hints", "file.yaml, line 8: assist: "),
        (PLAIN + "label: " + "x" * 61, "file.yaml, line 8: label: "),
        ("- a list", "line 1: the file: expected settings here"),
        ("name: !!python/object/apply:os.getcwd []", "line 1"),
        (b"\x89PNG\0\0\0\rIHDR" + bytes(range(256)), "line 1: the byte 0x89 is not UTF-8"),
        (b"#" * 1_000_001, "larger than"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "binary",
)
def test_a_mistake_is_named_with_its_line(data, message):
    with pytest.raises(UserError, match=message):
        _read(data)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\xff", b"\0"])
def test_one_stray_byte_is_refused_with_its_line_wherever_it_is(save, stray):
    for at in range(len(PLAIN) + 1):
        data = save(PLAIN[:at]) + stray + PLAIN[at:].encode()
        line = PLAIN[:at].count("\n") + 1
        with pytest.raises(UserError, match=f"^notes.md, line {line}: .* as UTF-8$"):
            decode(data, "notes.md")


@pytest.mark.parametrize("data", UTF_16, ids=range(len(UTF_16)))
def test_utf_16_is_refused_with_the_cause_and_the_fix(data):
    with pytest.raises(UserError, match=r"file.yaml, line 1: .*UTF-16.* as UTF-8"):
        _read(data)


@pytest.mark.parametrize("wrong", [b"set B=sk-secret", b'B="sk-secret', b"B: sk-secret", b"B=sk-secret\xe9"])
def test_a_wrong_line_of_dotenv_is_named_and_not_quoted(wrong):
    Path(".env").write_bytes(b"# Keys\nA=1\n\n\n" + wrong + b"\n")
    with pytest.raises(UserError, match=r"\.env, line 5: ") as refusal:
        variable("B")
    assert "secret" not in str(refusal.value)


def test_a_players_file_is_read_like_any_other_file():
    Path("mine.py").write_bytes("class Mine: ...".encode("utf-16"))
    with pytest.raises(UserError, match=r"mine.py, line 1: this is UTF-16"):
        OwnPlayer.load("mine.py:Mine")


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_template_is_read_like_any_other_file(save, tmp_path, monkeypatch):
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    (tmp_path / "system.md").write_bytes(save("Play Pokémon {well}.\n"))
    assert Templates().text("system.md") == "Play Pokémon {well}.\n"


@pytest.mark.parametrize("word", ["no", "NO", "on", "true", "007", "1.10", "1e3", "1:30", "2026-10-01", "="])
def test_text_stays_as_typed(word):
    file = _read(f"name: {word}\nlabel: {word}\nmodels:\n- {word}\nuntil:")
    assert (file.name, file.label, file.models, file.until) == (word, word, [word], None)
    Path("tiers.yaml").write_text(f"{word}:\n  query:\n    version: {word}")
    assert read_yaml("tiers.yaml", dict[str, Tier]) == {word: Tier(query={"version": word})}


@pytest.mark.parametrize(("word", "number"), [("0100", 100), ("089", 89), ("1_000", 1000), ("'70'", 70)])
def test_numbers_are_decimal(word, number):
    file = _read("".join(f"{key}: {word}\n" for key in ("max_turns", "patience", "seeds", "budget")))
    assert (file.max_turns, file.patience, file.seeds, file.budget) == (number, number, [number], number)
    Path("tiers.yaml").write_text(f"a: {{max_output: {word}, timeout: {word}}}")
    assert read_yaml("tiers.yaml", dict[str, Tier]) == {"a": Tier(max_output=number, timeout=number)}


def test_a_merged_setting_can_be_overridden_in_any_spelling():
    text = "a: &a {Max-Output: 100, timeout: 5}\nb: &b {<<: *a, max_output: 200}\nc: {<<: *b, timeout: 6}"
    Path("tiers.yaml").write_text(text)
    tiers = read_yaml("tiers.yaml", dict[str, Tier])
    assert [(tier.max_output, tier.timeout) for tier in tiers.values()] == [(100, 5), (200, 5), (200, 6)]


def test_a_script_saved_on_windows_is_armed():
    Path("My Script.PY").write_bytes(codecs.BOM_UTF8 + SAVED["crlf"](example("simple")))
    play("a", "--script", "My Script.PY", "--max-turns", 1)
    assert reader("a").turn(1).states["script"]["source"] == example("simple")
