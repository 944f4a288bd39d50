import hashlib
import shutil
import subprocess
from pathlib import Path

import pytest

from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.suite import VERSION, all_scenarios, find_scenario
from tests.support.firered import cartridge_of
from tests.support.gen3 import rom_of
from tests.support.stand_in import cyoa

PINS = Path(__file__).with_name("versions.txt")
"""A line for each version: its number, and the digests of the scenarios and of their saves on Red."""
DIGESTS = {int(number): digests for number, *digests in map(str.split, PINS.read_text().splitlines())}
PLAIN = {name: scenario for name, scenario in all_scenarios().items() if not scenario.first_shuffle}
ON_RED = [name for name, scenario in PLAIN.items() if "red" in scenario.cartridges]
ON_YELLOW = [name for name, scenario in PLAIN.items() if "yellow" in scenario.cartridges]
ON_FIRERED = [name for name, scenario in all_scenarios().items() if "firered" in scenario.cartridges]
FIRERED_DIGESTS = {1: ["40de4ed1c235", "27920f605cbb"]}
YELLOW_DIGESTS = {1: ["16730730e86c", "c507573a9822"]}
"""By version: of that game's scenarios, and of their saves."""


def digest(parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def pinned(each):
    return (
        each.model_dump_json(exclude={"walkthrough", "warm_up", "kind"}) + str(each.script_source)
    ).encode()


def test_the_suite_changes_only_with_its_version():
    others = [
        each.model_copy(update={"cartridges": tuple(name for name in each.cartridges if name != "yellow")})
        for each in PLAIN.values()
        if each.name not in ON_FIRERED
    ]
    assert digest(pinned(find_scenario(name)) for name in ON_FIRERED) == FIRERED_DIGESTS[VERSION][0]
    assert digest(pinned(each) for each in others if each.cartridges) == DIGESTS[VERSION][0]
    assert digest(pinned(find_scenario(name)) for name in ON_YELLOW) == YELLOW_DIGESTS[VERSION][0]


def test_yellows_saves_are_the_same_for_everyone(yellow, home):
    saves = (find_scenario(name).save(load_cartridge(yellow)) for name in ON_YELLOW)
    assert digest(saves) == YELLOW_DIGESTS[VERSION][1]


def test_firereds_saves_are_the_same_for_everyone(home):
    assert (
        digest(find_scenario(name).save(cartridge_of()) for name in ON_FIRERED) == FIRERED_DIGESTS[VERSION][1]
    )


def test_a_version_that_was_committed_is_never_pinned_again():
    if not (shutil.which("git") and (PINS.parents[3] / ".git").exists()):
        pytest.skip("needs the git history")
    log = ["git", "log", "--patch", "--format=", "--no-color", "--", PINS.name]
    history = subprocess.run(log, cwd=PINS.parent, capture_output=True, text=True, check=True).stdout
    committed = {line[1:] for line in history.splitlines() if line[:1] == "+" and line[1:2].isdigit()}
    lines = PINS.read_text().splitlines()
    assert committed <= set(lines), "keep every line, raise VERSION, and add a line for it"
    assert [int(line.split()[0]) for line in lines] == list(range(1, VERSION + 1))


def test_the_saves_are_the_same_for_everyone(red, home):
    cartridge = load_cartridge(red)
    assert digest(find_scenario(name).save(cartridge) for name in ON_RED) == DIGESTS[VERSION][1]


def test_a_start_is_cached_and_a_damaged_one_is_made_again(red, home, monkeypatch):
    cartridge, scenario = load_cartridge(red), find_scenario("Mt Moon")
    save = scenario.save(cartridge)
    with monkeypatch.context() as patch:
        patch.delattr("cyoa_agent.games.gen1.cartridge.build_save")
        assert scenario.save(cartridge) == save
    [cached] = Path("cache").rglob("scenarios/*")
    cached.write_bytes(cached.read_bytes()[:-1])
    assert scenario.save(cartridge) == save


def test_the_list_needs_no_cartridge(home):
    listed = cyoa("scenarios", "--json").json["scenarios"]
    on_red = [each for each in listed if "red" in each["cartridges"]]
    assert (len(on_red) >= 20, len(listed) - len(on_red)) == (True, 16)
    assert {each["kind"] for each in on_red} == {"maze", "errand", "battle", "catch", "recovery"}
    assert "Cross Mt. Moon" in cyoa("scenarios").out


@pytest.mark.parametrize(
    ("version", "name"),
    [
        *(pytest.param("red", name, marks=pytest.mark.acceptance) for name in ON_RED),
        *(
            pytest.param("yellow", n, marks=pytest.mark.soak if n in ON_RED else pytest.mark.acceptance)
            for n in ON_YELLOW
        ),
        *(pytest.param("firered", name, marks=pytest.mark.acceptance) for name in ON_FIRERED[::3]),
        *(pytest.param("leafgreen", name, marks=pytest.mark.soak) for name in ON_FIRERED),
    ],
)
def test_the_walkthrough_needs_at_most_a_third_of_the_limit(request, home, version, name):
    rom = rom_of(version) if name in ON_FIRERED else request.getfixturevalue(version)
    report = cyoa("play", "--scenario", name, "--rom", rom, "--json").json
    assert (report["reason"], report["stalls"]) == ("reached goal", 0)
    assert 0 < 3 * report["turns"] <= find_scenario(name).turns
