"""Runs on a changed cartridge and under fixed rules, through the command line."""

import hashlib
import shutil
from pathlib import Path

import pytest

from cyoa_agent.runs.checkpoints import find_cartridge
from tests.support.changed import changed_copy, with_starters
from tests.support.commands import course, reader
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def changed(red, tmp_path):
    return changed_copy(red, tmp_path / "random.gbc", *with_starters(red, "Mew", "Onix", "Jynx"))


@pytest.mark.acceptance
def test_a_run_keeps_its_cartridge_and_rules_through_every_command(red, changed):
    sha1 = hashlib.sha1(changed.read_bytes()).hexdigest()
    options = ("--rom", changed, "--rules", "Fixed", "--until", "Brock", "--json")
    options += ("--script", "none")  # An imported one would be disarmed.
    whole = cyoa("play", "--name", "whole", "--max-turns", 13, *options)
    assert f"changed Pokémon Red, SHA-1 {sha1}" in whole.err
    assert [whole.json[key] for key in ("sha1", "changed", "rules")] == [sha1, True, "fixed"]
    assert reader("whole").last().after.party[0].species == "Mew"
    assert any(record.kind == "battle" for record in reader("whole").records())

    cyoa("fork", "whole", "--turn", 4, "--name", "fork", "--max-turns", 5)
    assert cyoa("export", "fork", "--out", "fork.zip").code == 0
    moved = changed.rename("moved.gbc")
    shutil.rmtree("runs/fork")
    assert cyoa("import", "fork.zip").code == 0
    assert f"needs Pokémon Red (changed, {sha1[:8]}) with fixed rules" in cyoa("resume", "fork").err
    assert "but this run needs" in cyoa("resume", "fork", "--rom", red).err
    assert cyoa("resume", "fork", "--rom", moved, "--max-turns", 13, "--json").json["rules"] == "fixed"
    assert course(reader("fork")) == course(reader("whole"))
    assert cyoa("replay", "fork", "--rom", moved).code == 0


def test_a_run_that_lost_its_manifest_gets_back_its_cartridge_and_rules(changed, monkeypatch):
    cyoa("play", "--rom", changed, "--rules", "fixed", "--name", "run", "--max-turns", 0)
    before = reader("run").folder.manifest().cartridge
    Path("runs/run/run.json").write_text("{")
    monkeypatch.setenv("CYOA_ROM", str(changed))
    cyoa("resume", "run", "--max-turns", 0)
    assert reader("run").folder.manifest().cartridge == before
    assert find_cartridge(before).patches == {"focus_energy", "sure_hits"}


@pytest.mark.acceptance
def test_a_batch_gives_its_rules_to_each_run_and_compare_keeps_them_apart(red):
    lines = f"rom: {red}\nplayers: [random]\nmax_turns: 1\njobs: 1\n"
    Path("b.yaml").write_text(f"{lines}rules: fixed\n")
    cyoa("batch", "b.yaml")
    assert reader("b-random-1").report()["rules"] == "fixed"
    Path("b.yaml").write_text(lines)
    assert "another rules" in cyoa("batch", "b.yaml").err

    plain = cyoa("play", "--rom", red, "--player", "random", "--max-turns", 1, "--name", "plain", "--json")
    assert (plain.json["rules"], plain.json["changed"]) == ("original", False)
    groups = cyoa("compare", "plain", "b-random-1", "--json").json["models"]
    assert sorted(group["conditions"]["rules"] for group in groups) == ["fixed", "original"]


@pytest.mark.parametrize(
    ("rules", "words"), [("fixed", "cannot be played with fixed rules"), ("gen2", "one of original, fixed")]
)
def test_rules_that_cannot_be_had_leave_no_run(rules, words):
    result = cyoa("play", "--rom", "practice", "--rules", rules)
    assert result.code
    assert words in result.err
    assert not list(Path().glob("runs/*"))
