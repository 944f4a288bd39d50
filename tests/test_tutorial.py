"""The tutorial's commands print what it shows, and the docs' links lead somewhere."""

import re
import shlex
from doctest import ELLIPSIS, OutputChecker
from pathlib import Path

import pytest

from tests.support.stand_in import cyoa

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_tutorials_output_is_real(tmp_path, monkeypatch):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    Path("script.py").write_text(*blocks(page, "python"), encoding="utf-8")
    examples = re.split(r"(?m)^\$ cyoa ", "".join(blocks(page, "console")))[1:]
    assert len(examples) == page.count("$ cyoa ")
    for command, _, shown in (example.partition("\n") for example in examples):
        result = cyoa(*shlex.split(command))
        assert result.code == 0, result.err
        assert OutputChecker().check_output(shown, result.out, ELLIPSIS), f"{command}\n{result.out}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_source_paths_exist(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    known = [path.as_posix() for path in ROOT.glob("[bcptv]*/**/*.py")]
    for path in re.findall(r"`([\w/]+/\w+\.py)`", text):
        assert "greet" in path or any(each.endswith(f"/{path}") for each in known), path
