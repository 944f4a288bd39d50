import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cyoa_agent.core.outcome import Speech
from cyoa_agent.store.vfs.filesystem import PAGE_CHARACTERS, Filesystem, issue_title
from cyoa_agent.store.vfs.paths import MAX_CHARACTERS, MAX_FILES, NOTES, FileError, writable_path
from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.errors import UserError


@pytest.fixture
def fs(tmp_path, monkeypatch):
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path))
    return Filesystem(Templates().starting_files())


def test_reading_a_folder_lists_it(fs):
    assert fs.read("/").split() == [
        "/guide/",
        "/dex/",
        "/game/",
        "/battles/",
        "/notes/",
        "/issues/",
        "/plan.md",
    ]
    assert fs.read("notes") == "(empty folder)"
    assert [(entry.path, entry.writable) for entry in fs.ls("/plan.md")] == [("/plan.md", True)]


@pytest.mark.parametrize("path", ["/notes/mt-moon.md", "Notes\\Mt Moon", " /notes/./MT-MOON.md "])
def test_a_path_may_be_spelled_loosely(fs, path):
    assert fs.write(path, "Two ladders.\r\n") == "Wrote /notes/mt-moon.md."
    assert fs.read(path) == "Two ladders.\n"


@pytest.mark.parametrize(
    "path",
    [
        "/notes/../plan.md",
        "/game/party.md",
        "/run.json",
        "/notes/a/b.md",
        "/notes/nul.md",
        "/notes/.x",
        "/notes",
    ],
)
def test_only_the_players_own_files_can_be_written(fs, path):
    with pytest.raises(FileError):
        fs.write(path, "x")
    assert fs.files == Templates().starting_files()


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(["/", "\\", "..", ".", "notes", "a", ":", "\0", " ", "é", "?"])).map("".join))
def test_any_path_stays_inside_or_is_refused(tail):
    try:
        path = writable_path(f"/notes/{tail}")
    except FileError:
        return
    folder, name = path[1:].split("/")
    assert folder == "notes" and name.replace("-", "").replace(".", "").isalnum() and name.isascii()
    assert writable_path(path) == path


def test_files_are_limited_in_size_and_number(fs):
    with pytest.raises(FileError, match="at most 8,000 characters"):
        fs.write("/plan.md", "x" * (MAX_CHARACTERS + 1))
    for number in range(MAX_FILES[NOTES]):
        fs.write(f"/notes/{number}.md", "x")
    with pytest.raises(FileError, match="at most 50 files"):
        fs.write("/notes/more.md", "x")
    assert fs.write("/notes/0.md", "") == "Deleted /notes/0.md."
    assert fs.write("/notes/more.md", "x") == "Wrote /notes/more.md."


def test_an_edit_needs_one_match_or_appends(fs):
    fs.write("/plan.md", "Go north.\nGo home.")
    for old, problem in [("Go", "occurs 2 times"), ("Go nort!", "nearest line is 'Go north.'")]:
        with pytest.raises(FileError, match=problem):
            fs.edit("/plan.md", old, "x")
    with pytest.raises(FileError, match="write it first"):
        fs.edit("/notes/none.md", "a", "b")
    fs.edit("/plan.md", "north", "south")
    fs.edit("/plan.md", "", "Rest.")
    assert fs.read("/plan.md") == "Go south.\nGo home.\nRest."


def test_a_long_file_comes_in_pages_that_lose_nothing(fs):
    lines = [f"line {number:04}" for number in range(790)]
    fs.write("/plan.md", "\n".join(lines))
    *first, footer = fs.read("/plan.md").splitlines()
    assert footer == "[page 1 of 2; next: /plan.md?page=2]" and len("\n".join(first)) <= PAGE_CHARACTERS
    assert first + fs.read("/plan.md?page=2").splitlines()[:-1] == lines
    assert fs.read("/plan.md?find=LINE 0777") == "line 0777"
    for query, problem in [("page=3", "the last is 2"), ("page=x", "page=NUMBER"), ("size=1", "find=WORD")]:
        with pytest.raises(FileError, match=problem):
            fs.read(f"/plan.md?{query}")


def test_a_missing_file_names_the_nearest(fs):
    with pytest.raises(FileError, match=r"nearest: /game/party\.md"):
        fs.read("/game/partyy.md")


def test_an_issue_needs_a_text_and_takes_its_title_from_it(fs):
    with pytest.raises(FileError, match="title"):
        fs.write("/issues/door.md", " ")
    assert fs.write("/issues/door.md", "\n# The door\nIt sticks.") == "Filed /issues/door.md."
    assert issue_title("/issues/door.md", fs.read("/issues/door.md")) == "The door"


def test_dialogue_is_latest_first_and_each_speech_once(fs):
    hello, bye = Speech("Boy", "Hello."), Speech("", "Goodbye.")
    fs.dialogue = lambda: [(1, hello), (2, bye), (3, Speech("", "A hit.", in_battle=True)), (4, hello)]
    assert fs.read("/game/dialogue.md") == "T4 Boy: Hello.\nT2 Goodbye."


def test_a_users_templates_come_first(fs, tmp_path, monkeypatch):
    (tmp_path / "guide").mkdir()
    (tmp_path / "guide" / "turns.md").write_text("Mine.", encoding="utf-8-sig")
    (tmp_path / "guide" / "more.md").write_text("Déjà vu.", encoding="utf-8")
    assert fs.read("/guide/turns.md") == "Mine."
    assert fs.read("/guide/more.md") == "Déjà vu."
    (tmp_path / "guide" / "more.md").write_bytes(b"\x89PNG\0\0\0\rIHDR")
    with pytest.raises(UserError, match="UTF-8"):
        fs.read("/guide/more.md")
    monkeypatch.setenv("CYOA_TEMPLATES", str(tmp_path / "absent"))
    with pytest.raises(UserError, match="not a folder"):
        Templates().starting_files()
