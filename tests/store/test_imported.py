"""`import` reads what `export` writes, and believes none of its figures."""

import json
import re
import zipfile
from pathlib import Path

import pytest

from tests.support.commands import refusal
from tests.support.stand_in import cyoa


@pytest.mark.parametrize(
    ("name", "imported"),
    [("half (copy)", "half copy"), ("नमस्ते", "नमस्ते"), ("[#!]", "run"), ("aux", "run-aux")],
)
def test_a_renamed_folder_is_exported_and_imported(whole, name, imported):
    whole.folder.path.rename(f"runs/{name}")
    assert cyoa("export", name).code == 0
    assert cyoa("import", f"{name}.zip", "--runs-dir", "other", "--json").json["run"] == imported


def rewrite(member, change, root="run"):
    with zipfile.ZipFile("run.zip") as source, zipfile.ZipFile("changed.zip", "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(root + name.removeprefix("run"), change(text) if name.endswith(member) else text)


def setting(**changes):
    def change(text):
        manifest = json.loads(text)
        return json.dumps(manifest | {"settings": manifest["settings"] | changes})

    return "run.json", change


def each_cost(new):
    """The log keeps its size, so that only the figures can give it away."""
    pattern = r'(?<="cost_usd":)[\d.e-]{3,}'
    return "charges.jsonl", lambda text: re.sub(pattern, lambda old: new.ljust(len(old[0])), text)


def test_impossible_settings_and_totals_are_refused(stand_in):
    stand_in.play(turns=2)
    cyoa("export", "run")
    for change in [
        *map(each_cost, ("-99", "NaN", "0", '"1"')),
        ("charges.jsonl", lambda text: ""),
        ("trace.jsonl", lambda text: text.replace('"blackouts":0', '"blackouts":-1')),
        ("trace.jsonl", lambda text: text.replace('"turn":2,', '"turn":-2,')),
        setting(max_cost=-1),
        setting(max_turns=-1),
        setting(patience=-1),
        setting(until="nowhere"),
        setting(assist="magic"),
        setting(player="os:system"),
    ]:
        rewrite(*change)
        assert "not a run's archive" in refusal(cyoa("import", "changed.zip", "--name", "copy"))
        assert not Path("runs/copy").exists()
    rewrite("run.json", str, root="half (copy)")  # As the first release named it.
    assert cyoa("import", "changed.zip", "--json").json["cost_usd"] == stand_in.reader().report()["cost_usd"]
