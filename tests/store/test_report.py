"""A run's report, against the manual."""

import re
import shutil
from pathlib import Path

from tests.support.stand_in import cyoa

MANUAL = (Path(__file__).parents[2] / "docs" / "run-format.md").read_text(encoding="utf-8")


def test_the_manual_lists_exactly_the_fields_that_show_prints(home):
    table = MANUAL.partition("## JSON from commands")[2].partition("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", table)))
    run = Path(__file__).parent / "released" / "second-release" / "model"
    assert sorted(listed) == sorted(cyoa("show", shutil.copytree(run, "runs/a"), "--json").json)
