"""A viewer as `cyoa serve` starts it, and a run in which everything that a player writes is hostile."""

import html
import re
import threading
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from cyoa_agent.web.app import ViewerServer
from tests.support.commands import answers, reader, spawn, write
from tests.support.stand_in import cyoa

HOSTILE = '<img src=x onerror=document.title="hacked"><script>document.title="hacked"</script>'
NICKNAME = "<i>x</i>"


@contextmanager
def served(*options):
    """Yields the address and the process."""
    with spawn("serve", "--port", 0, *options) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


@contextmanager
def served_here(runs_dir="runs"):
    """A viewer in a thread of this process, which starts much sooner. Yields the address."""
    viewer = ViewerServer(Path(runs_dir).absolute(), "127.0.0.1", 0)
    thread = threading.Thread(target=viewer.run)
    thread.start()
    try:
        yield viewer.url
    finally:
        viewer.stop()
        thread.join()


def looks(page):
    """Yields each theme, at each width. No page may be wider than the window."""
    for (width, height), theme in product([(1280, 800), (375, 740)], ["light", "dark"]):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme)
        yield theme
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def text_of(markup):
    """What a reader sees of some HTML, with single spaces."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def links_of(markup):
    """The viewer's own addresses that a page leads to or loads."""
    return [html.unescape(link) for link in re.findall(r'(?:href|src|data-load)="(/[^"]*)"', markup)]


def hostile_run(recorded, name="hostile", turns=9):
    """The game's keyboard has no angle brackets, so the nickname is put in the trace, as in an archive."""
    cyoa("play", "--rom", "practice", "--player", "external", "--name", name)
    write(
        name, "/notes/evil.md", f"# Heading\n{HOSTILE}\n[link](javascript:alert(1)) ![](http://localhost/x)"
    )
    for words in answers(recorded)[:turns]:
        assert cyoa("turn", name, *words, "--summary", f"=1+1 {HOSTILE}").code == 0
    write(name, "/issues/evil.md", f"# Broken <b>door</b>\n{HOSTILE}")
    trace = reader(name).folder.trace().path
    assert b'"PIP"' in trace.read_bytes()
    trace.write_bytes(trace.read_bytes().replace(b'"PIP"', f'"{NICKNAME}"'.encode()))
    return reader(name)
