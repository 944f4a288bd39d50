"""`export` and `import`."""

import zipfile
from pathlib import Path

import pytest

from tests.support.commands import course, reader, refusal, write
from tests.support.stand_in import KEY, cyoa

pytestmark = pytest.mark.usefixtures("home")


def test_an_archive_holds_no_state_or_key_and_is_verified_and_played_on(stand_in, unbroken):
    stand_in.play("sonnet", "--base-url", stand_in.url, turns=6)
    write("run", "/notes/key.md", KEY)
    assert cyoa("export", "run").code == 0
    with zipfile.ZipFile("run.zip") as archive:
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".jsonl", ".log"}
        contents = b"".join(map(archive.read, archive.namelist()))
    for private in (KEY, stand_in.url, str(Path.cwd())):
        assert private.encode() not in contents
    assert cyoa("replay", "run.zip", "--verify").code == 0
    assert "already a run" in refusal(cyoa("import", "run.zip"))
    assert cyoa("import", "run.zip", "--name", "theirs").code == 0
    assert course(reader("theirs")) == course(reader("run"))
    write("theirs", "/battle-script.py", reader("theirs").files()["/battle-script.py"])
    assert stand_in.resume(name="theirs").json["state_hash"] == unbroken.last().state_hash


def rewritten(change):
    with zipfile.ZipFile("whole.zip") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile("other.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | change(members)).items():
            archive.writestr(name, data)
    return "other.zip"


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"whole/../../escaped": b"x"}, "it holds"),
        ({"whole/checkpoints/00000000.checkpoint": b"x"}, "it holds"),
        ({"whole/logs/big.jsonl": b"\n" * (40 << 20)}, "far more than a run would"),
        ({"whole/run.json": b"[]"}, "not a run's archive"),
        ({"whole/trace.jsonl": b"{}\n"}, "not a run's archive"),
    ],
    ids=["escape", "state", "bomb", "manifest", "trace"],
)
def test_an_archive_is_not_trusted(whole, members, cause):
    cyoa("export", "whole")
    assert cause in refusal(cyoa("import", rewritten(lambda _: members), "--name", "new"))
    assert [path.name for path in Path("runs").iterdir()] == ["whole"]
    assert not list(Path.cwd().rglob("escaped"))


def test_an_altered_archive_fails_to_verify(whole):
    cyoa("export", "whole")
    altered = rewritten(lambda members: {name: data.replace(b"A1", b"B1") for name, data in members.items()})
    assert cyoa("replay", altered, "--verify").code == 1
    Path("cut.zip").write_bytes(Path("whole.zip").read_bytes()[:999])
    assert "not a whole zip" in refusal(cyoa("replay", "cut.zip", "--verify"))


def test_a_save_is_exported_and_played_from(red):
    cyoa("play", "--rom", red, "--until", "starter", "--name", "a")
    cyoa("resume", "a", "--until", "pokedex")
    assert cyoa("export", "a", "--save", "a.sav").code == 0
    assert "already exists" in refusal(cyoa("export", "a", "--save", "a.sav"))
    cyoa("play", "--rom", red, "--save", "a.sav", "--player", "random", "--max-turns", 3, "--name", "b")
    assert reader("b").record(0).after == reader("a").last().after
    cyoa("export", "b")
    assert cyoa("replay", "b.zip", "--verify", "--rom", red).code == 0
