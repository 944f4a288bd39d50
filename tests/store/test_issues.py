"""What counts as a filing of an issue, and as one issue."""

import shutil
from pathlib import Path

from cyoa_agent.store.folder import list_runs
from cyoa_agent.store.issue_list import all_issues
from cyoa_agent.store.issues import issue_id, read_issues
from tests.support.commands import answers, cyoa, play, reader, write


def listed():
    return {each.first.title: each.times for each in all_issues(list_runs(Path("runs")))}


def test_edits_and_a_parents_filings_are_not_counted(unbroken, home):
    play("a", "--player", "external")
    writes = [("one", "First words."), ("one", "Better words."), ("two", "Other words.")]
    for (name, words), answer in zip(writes, answers(unbroken), strict=False):
        write("a", f"/issues/{name}.md", f"# Door\n{words}")
        cyoa("turn", "a", *answer)
    write("a", "/issues/two.md", "")
    [issue] = read_issues(reader("a"))
    assert (issue.count, issue.turns) == (2, [1, 3])
    assert [(each.turn, each.edited, each.body) for each in issue.occurrences] == [
        (1, 2, "# Door\nBetter words."),
        (3, None, "# Door\nOther words."),
    ]

    for name in "bc":
        cyoa("fork", "a", "--turn", 4, "--name", name)
    write("b", "/issues/one.md", "# Door\nAn edit in the fork.")
    [issue] = read_issues(reader("b"))
    assert (issue.count, issue.inherited) == (0, 2)
    assert "An edit in the fork." in cyoa("issues", "--show", "door").out
    assert listed() == {"Door": 2}

    write("c", "/issues/three.md", "door!\nThe fork's own words.")
    [issue] = read_issues(reader("c"))
    assert (issue.count, issue.inherited, issue.turns) == (1, 2, [4])
    assert issue.body == "door!\nThe fork's own words."
    assert listed() == {"Door": 3}
    shutil.rmtree("runs/a")
    assert list(listed().values()) == [3]


def test_a_corrected_title_is_one_issue_and_a_reused_file_is_another(unbroken, home):
    play("a", "--player", "external")
    texts = ["# The dor sticks\nI pushed.", "# The door sticks\nI pulled too.", "# No nurse\nHealing failed."]
    for text, answer in zip(texts, answers(unbroken), strict=False):
        write("a", "/issues/bug.md", text)
        cyoa("turn", "a", *answer)
    assert listed() == {"The door sticks": 1, "No nurse": 1}
    copies = sorted(path.name for path in Path("issues").iterdir())
    assert copies == ["a-turn-1-the-door-sticks.md", "a-turn-3-no-nurse.md"]


def test_only_case_and_punctuation_make_no_other_title():
    titles = ["???", "!!!", "🚪", "🐛", "Nidoran♀ flees", "Nidoran♂ flees", "HP < 0", "HP > 0", "कि", "का"]
    assert len(set(map(issue_id, titles))) == len(titles)
    assert issue_id("The door is stuck") == issue_id(" the  door is STUCK!")
