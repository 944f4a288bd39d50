"""What counts as a filing of an issue."""

from cyoa_agent.store.issues import all_issues, by_title, read_issues
from tests.support.commands import answers, cyoa, play, reader, write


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

    cyoa("fork", "a", "--turn", 4, "--name", "b")
    write("b", "/issues/one.md", "# Door\nAn edit in the fork.")
    [issue] = read_issues(reader("b"))
    assert (issue.count, issue.inherited) == (0, 2)
    write("b", "/issues/three.md", "door!\nThe fork's own words.")
    [issue] = read_issues(reader("b"))
    assert (issue.count, issue.inherited, issue.turns) == (1, 2, [4])
    assert issue.body == "door!\nThe fork's own words."
    [together] = by_title(all_issues(home / "runs"))
    assert {issue.run: issue.count for issue in together} == {"a": 2, "b": 1}
