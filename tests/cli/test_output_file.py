"""No output replaces a cartridge, or a file that the user did not name."""

import shutil
import zipfile
from pathlib import Path

import pytest

from cyoa_agent.cli.output import writing
from cyoa_agent.support.errors import UserError
from tests.support.commands import play, refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")


def write_output(path, suffixes, write):
    with writing(path, suffixes) as draft:
        write(draft)
    return path


def zipped(path, name, data):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, data)
    return Path(path).read_bytes()


@pytest.mark.parametrize("options", [(), ("--out", "whole.zip")])
@pytest.mark.parametrize("member", ["game.gb", "game"])
def test_an_archive_never_replaces_a_zipped_cartridge(whole, practice, options, member):
    before = zipped("whole.zip", member, practice.read_bytes())
    assert "holds a cartridge" in refusal(cyoa("export", "whole", *options))
    assert Path("whole.zip").read_bytes() == before


@pytest.mark.parametrize("name", ["a.zip", "a.gb", "a"])
def test_a_cartridge_is_known_by_its_content_even_if_it_cannot_be_played(practice, name):
    Path(name).write_bytes(hack := practice.read_bytes() + b"changed")
    with pytest.raises(UserError, match="holds a cartridge"):
        write_output(Path(name), [".zip"], Path.touch)
    assert Path(name).read_bytes() == hack


def test_a_default_name_replaces_only_an_earlier_output(whole):
    photos = zipped("whole.zip", "photo.jpg", b"mine")
    Path("whole-story.html").write_text("<title>The story of my life</title>")
    for command in ("export", "story"):
        assert "already exists" in refusal(cyoa(command, "whole"))
    assert Path("whole.zip").read_bytes() == photos
    assert "my life" in Path("whole-story.html").read_text()
    for command, name in (("export", "whole.zip"), ("story", "whole-story.html")):
        assert cyoa(command, "whole", "--out", name).code == 0
        assert cyoa(command, "whole").code == 0


def test_a_default_name_spares_the_archive_of_another_run(whole):
    cyoa("export", "whole")
    shutil.rmtree("runs/whole")
    play("whole", "--max-turns", 0)
    assert "already exists" in refusal(cyoa("export", "whole"))


@pytest.mark.parametrize(
    "words",
    [
        ("export", "--out", "run.gif"),
        ("export", "--out", "run.tar.gz"),
        ("export", "--out", "run.GB"),
        ("export", "--save", "run.zip"),
        ("story", "--out", "run.pdf"),
        ("compare", "--chart", "run.zip"),
    ],
)
def test_an_extension_of_another_format_is_refused(whole, words):
    assert "end its name in" in refusal(cyoa(words[0], "whole", *words[1:]))
    assert not Path(words[2]).exists()


def test_a_failed_write_leaves_the_old_file_and_no_draft(home):
    def fail(draft):
        draft.write_text("half")
        raise OSError

    path = write_output(home / "out" / "run.v2", [".zip"], lambda draft: draft.write_text("old"))
    path = path.rename(path.with_suffix(".zip"))
    with pytest.raises(OSError):
        write_output(path, [".zip"], fail)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
