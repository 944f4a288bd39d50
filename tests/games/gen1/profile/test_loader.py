"""A profile with a mistake in it fails at load, and the message names the key."""

import re
import shutil
from pathlib import Path
from typing import get_args

import pytest

from cyoa_agent.games.gen1.profile.loader import PROFILES, known_versions, load_profile, read_profile
from cyoa_agent.games.gen1.profile.schema import HookRole, Profile
from cyoa_agent.support.errors import UserError

MISTAKES = {
    "section": ("puzzles", "safari:", "safary:", "unknown key safary"),
    "key": ("puzzles", "  fee:", "  fea:", "unknown key safari.fea"),
    "deep key": ("puzzles", "shut_by:", "shutby:", "unknown key gates.PokemonMansion1F.blocks.0.shutby"),
    "item key": ("items", "all_moves:", "allmoves:", "unknown key items.Elixer.allmoves"),
    "item role": ("items", "role: doll", "role: dol", "items.PokeDoll.role: Input should be"),
    "size": ("cartridge", "  tms:", "  tm:", "unknown key sizes.tm"),
    "table": ("cartridge", "  ledges:", "  ledge:", "unknown key rom.ledge"),
    "version key": ("versions", "{title:", "{titel:", "unknown key titel"),
    "RAM role": ("field", "  darkness:", "  darknes:", "unknown key ram.darknes"),
    "flag": ("state", "  in_safari:", "  in_safary:", "unknown key flags.in_safary"),
    "hook": ("field", "  menu.mart:", "  menu.mrat:", "unknown key hooks.menu.mrat"),
    "no RAM role": ("console", "  in_battle:", "  #", "ram lacks in_battle, which every profile needs"),
    "no flag": ("state", "  in_safari:", "  #", "flags lacks in_safari"),
    "no hook": ("console", "  wait.text:", "  #", "hooks lacks wait.text"),
    "half a feature": ("state", "  safari_steps:", "  #", "safari_steps, which the section safari needs"),
    "wrong type": ("puzzles", "fee: 500", "fee: lots", "safari.fee: Input should be a valid integer"),
    "bad YAML": ("puzzles", "fee: 500", "fee: [500", "puzzles.yaml is not valid YAML"),
    "section twice": ("puzzles", "bin: Bin", "boulder: Rock", "boulder is given twice"),
    "role twice": ("field", "  darkness:", "  money:", "ram.money is given twice"),
    "symbol": ("pastimes", "$VendingPrices", "$VendingPrizes", "'VendingPrizes' has no address"),
    "two bytes": ("state", "$EVENT_IN_", "$EVENT_GOT_HM01|EVENT_IN_", "events that are not in one byte"),
    "base": ("field", "sleeper:", "extends:", "extends Snorlax, which is no folder beside it"),
}


@pytest.mark.parametrize(("file", "right", "wrong", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(tmp_path, file, right, wrong, message):
    folder = shutil.copytree(PROFILES / "red_blue", tmp_path / "mine")
    path = folder / f"{file}.yaml"
    text = path.read_text(encoding="utf-8")
    assert right in text
    path.write_text(text.replace(right, wrong, 1), encoding="utf-8")
    with pytest.raises(UserError, match=re.escape(message)):
        read_profile(folder, "red")


def test_each_version_gets_its_own_values():
    profiles = {name: load_profile(sha1) for sha1, (_, name) in known_versions().items()}
    assert (profiles["red"].rom.drinks, profiles["blue"].rom.drinks) == (0x75000, 0x75001)
    assert profiles["blue"].hooks["menu.vending"] == (0x74EE1,)
    assert profiles["red"].safari.fee == 500
    assert profiles["practice"].safari is None


def extension(tmp_path, text):
    base = shutil.copytree(PROFILES / "red_blue", tmp_path / "base")
    (folder := tmp_path / "mine").mkdir()
    shutil.copy(base / "red.json", folder)
    (folder / "changes.yaml").write_text(f"extends: base\n{text}", encoding="utf-8")
    return read_profile(folder, "red")


def test_a_profile_overrides_and_removes_keys_of_the_one_it_extends(tmp_path):
    red = read_profile(PROFILES / "red_blue", "red")
    mine = extension(
        tmp_path,
        "safari: {fee: 7}\nrods: [OldRod]\nghosts: REMOVED\nmap_names: {0: Home, 248: Beach}\n"
        "hooks: {menu.bet: REMOVED, mark.gift: $GiveItem+1}\nflags: {in_safari: ~}",
    )
    assert (mine.safari.fee, mine.safari.zone) == (7, red.safari.zone)
    assert (mine.rods, mine.ghosts, mine.flags["in_safari"]) == (("OldRod",), None, None)
    assert mine.map_names == ("Home", *red.map_names[1:], "Beach")
    assert (set(red.hooks) - set(mine.hooks), mine.hooks["mark.gift"]) == ({"menu.bet"}, (0x3E2F,))


def test_only_a_key_that_is_there_can_be_removed(tmp_path):
    with pytest.raises(UserError, match="gosts is REMOVED, but"):
        extension(tmp_path, "gosts: REMOVED")


def test_yellow_has_every_hook_role_and_red_all_but_the_printer():
    assert set(read_profile(PROFILES / "yellow", "yellow").hooks) == set(get_args(HookRole))
    assert set(get_args(HookRole)) - set(read_profile(PROFILES / "red_blue", "red").hooks) == {"wait.printer"}


def test_the_reference_lists_every_section():
    page = (Path(__file__).parents[4] / "docs" / "profiles.md").read_text(encoding="utf-8")
    sections = set(Profile.model_fields) - {"name", "title", "sha1"}
    assert {section for section in sections if f"`{section}`" not in page} == set()
