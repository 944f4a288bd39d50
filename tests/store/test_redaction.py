"""However a run stopped, what is shared of it holds no address, key or folder."""

import errno
import json
import random
import shutil
import string
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

import pytest

from cyoa_agent.devtools.mock_llm.rules import Rejected
from cyoa_agent.runs import session
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.stop import Stop, StopReason
from tests.support.commands import course, cyoa, reader, write

RELEASED = Path(__file__).parent / "released"


@dataclass
class Private:
    """Each holds the mark, so a search for it finds any part of them, in any spelling."""

    mark: str
    key: str
    folder: Path
    words: str
    """An error that quotes them all."""


def make_private(seed, home, url):
    chance = random.Random(seed)
    mark = "zq" + "".join(chance.choices(string.ascii_lowercase, k=6))
    key = f"{mark}{chance.choice('-+/_')}0123456789"
    folder = home / chance.choice([f"Ann {mark} Lee", f"Zoë {mark}", f"o'{mark} (old)"]) / mark
    host = f"{mark}.{chance.choice(['corp', 'example.com', 'lan'])}"
    forms = [
        *(
            key,
            url,
            f"https://{host}/{mark}/v1",
            f"{host}:8443",
            f"'{host}'",
            quote(f"http://{host}", safe=""),
        ),
        *(repr(str(folder / "a.txt")), json.dumps(str(folder)), f"/home/{mark}/runs", f"~/{mark}/a"),
        *(repr(rf"C:\Users\Ann {mark}\a.gb"), rf"\\{mark}\share\a", "10.77.1.2"),
    ]
    chance.shuffle(forms)
    return Private(mark, key, folder, ", ".join(forms))


def fail_in(monkeypatch, owner, name, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(owner, name, fail)


def stored_stop(stop):
    manifest = reader("run").folder.manifest()
    manifest.stop = stop
    reader("run").folder.write_manifest(manifest)


def stop_for(reason, rig, private, monkeypatch):
    """The run has played two turns. Stop it for this reason."""
    match reason:
        case StopReason.NOT_STARTED | StopReason.LOST:  # They have no words, and no run here leads to them.
            stored_stop(Stop(reason=reason))
        case StopReason.FINISHED:
            rig.resume()
        case StopReason.REACHED:
            rig.resume("--until", "starter")
        case StopReason.MAX_TURNS:
            pass
        case StopReason.MAX_COST:
            rig.resume("--max-cost", 0.001)
        case StopReason.WAITING:
            rig.resume("--player", "external")
        case StopReason.STUCK:
            rig.resume("--player", "random", "--patience", 1)
        case StopReason.PLAYER:
            fail_in(monkeypatch, type(rig.actor), "answer", Rejected(private.words, 503, "api_error"))
            assert private.mark in rig.resume().json["reason"]
        case StopReason.PLAYER_ERROR:
            code = "import cyoa_agent\nclass Mine(cyoa_agent.Player):\n    def choose(self, turn):\n"
            Path("mine.py").write_text(f"{code}        raise ValueError({private.words!r})\n", "utf-8")
            rig.resume("--player", "mine.py:Mine")
        case StopReason.INTERRUPTED:
            fail_in(monkeypatch, session.Session, "step", KeyboardInterrupt())
            rig.resume()
        case StopReason.ACTION_INTERRUPTED:
            fail_in(monkeypatch, session, "act", KeyboardInterrupt())
            rig.resume()
        case StopReason.OS_ERROR:
            fail_in(
                monkeypatch,
                session.Session,
                "answer",
                OSError(errno.ENOSPC, "No space left", str(private.folder)),
            )
            assert private.mark in rig.resume().json["reason"]
        case StopReason.CRASH:
            fail_in(monkeypatch, session, "act", ValueError(private.words))
            assert private.mark in rig.resume().json["reason"]
        case StopReason.PROCESS_DIED:
            stored_stop(None)
        case StopReason.EXPORTED:
            stored_stop(None)
            monkeypatch.setattr("cyoa_agent.store.folder.RunFolder.is_locked", lambda self: True)
        case _:
            pytest.fail(f"no run is stopped for {reason}")


def shared(name):
    assert cyoa("export", name, "--out", "shared.zip").code == 0
    with zipfile.ZipFile("shared.zip") as archive:
        return unquote(b"\n".join(map(archive.read, archive.namelist())).decode())


def assert_none_in(text, *needles):
    found = [text[max(0, at - 80) : at + 80] for needle in needles if (at := text.find(str(needle))) >= 0]
    assert found == []


@pytest.mark.parametrize("reason", StopReason)
def test_the_archive_of_a_run_that_stopped_in_any_way(reason, stand_in, home, clock, monkeypatch):
    private = make_private(reason.value, home, stand_in.url)
    (private.folder / private.mark).mkdir(parents=True)
    monkeypatch.chdir(private.folder)
    monkeypatch.delenv("CYOA_RUNS_DIR")
    monkeypatch.setenv("ANTHROPIC_API_KEY", private.key)
    rom = shutil.copy(stand_in.recorded.folder.manifest().cartridge.path, private.folder)
    stand_in.play("sonnet", "--base-url", stand_in.url, "--templates", private.mark, "--rom", rom, turns=1)
    write("run", "/notes/mine.md", f"{private.key} {stand_in.url} {private.folder}")
    stand_in.resume(turns=2)
    needles = (private.mark, "127.0.0.1", stand_in.url.rpartition(":")[2] + "/", "10.77", home, Path.home())
    needles += (Path(session.__file__).parents[2],)
    with monkeypatch.context() as patch:
        stop_for(reason, stand_in, private, patch)
        assert_none_in(shared("run"), *needles)
    assert cyoa("import", "shared.zip", "--name", "copy").code == cyoa("replay", "copy", "--verify").code == 0
    assert reader("copy").manifest().stop.reason is reason
    assert [row[2:] for row in course(reader("copy"))] == [row[2:] for row in course(reader("run"))]
    if reason is StopReason.CRASH:
        assert "faults.py" in cyoa("issues", "copy", "--json").out
        assert cyoa("story", "run", "--out", "story.html").code == 0
        assert_none_in(Path("story.html").read_text("utf-8"), *needles)


def test_a_fork_is_shared_without_the_address_of_a_parent_that_is_gone(stand_in, clock, monkeypatch):
    stand_in.play("sonnet", "--base-url", stand_in.url, turns=2)
    with monkeypatch.context() as patch:
        fail_in(patch, session, "act", ValueError("no route to gpu.zqcorp.net, or to zqbox:11434"))
        stand_in.resume()
    stand_in.resume(turns=4)
    cyoa("fork", "run", "--turn", 5, "--base-url", "none", "--max-turns", 4, "--name", "fork")
    shutil.rmtree("runs/run")
    assert "zqbox" in cyoa("issues", "fork", "--json").out
    assert_none_in(shared("fork"), "zqcorp", "zqbox", "127.0.0.1")


def test_a_run_that_the_first_release_stopped_on_another_machine(home):
    path = shutil.copytree(RELEASED / "format-1", home / "runs" / "old") / "run.json"
    manifest = json.loads(path.read_bytes())
    manifest["reason"] = "zqbox refused; gave up after 9 tries at http://zqbox/v1 (/Users/Ann zq/runs/old)"
    path.write_text(json.dumps(manifest))
    text = shared("old")
    assert "zq" not in json.dumps(json.JSONDecoder().raw_decode(text)[0])
    assert "gave up after 9 tries" in text


def test_what_is_not_private_stays_byte_for_byte(unbroken):
    redactor = Redactor(unbroken.folder)
    logs = [
        *RELEASED.glob("*/*/logs/*.jsonl"),
        *RELEASED.glob("*/*/trace.jsonl"),
        unbroken.folder.trace().path,
    ]
    for line in {line for path in logs for line in path.read_bytes().splitlines()}:
        assert redactor.json(line) == line
    code = "x = (a)/b/c + 1/2/3 + hp//max_hp  # /dex/moves/cut\nprint('a\\nb\\n', battle.me.hp, d[1:1000])"
    assert redactor.text(code, is_prose=False) == code
