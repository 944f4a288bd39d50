"""Arming: which script is active, and how a write to the script's file changes that."""

from dataclasses import dataclass
from pathlib import Path

from battle_sandbox.host import EXAMPLES, Sandbox, example
from cyoa_agent.core.view import View
from cyoa_agent.players.scripting.check import CheckReport, check
from cyoa_agent.store.files import plain_path
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import read_text


@dataclass(frozen=True, slots=True)
class ActiveScript:
    source: str = ""
    """The armed script, if any."""
    error: str = ""
    """Why the script in the file is not armed, if it is not."""

    def after_write(self, source: str, report: CheckReport | None) -> "ActiveScript":
        """`report` is None for an empty file, which disarms."""
        if report is None or report.passed:
            return ActiveScript(source if report else "")
        return ActiveScript(self.source, f"the file failed its test: {first_error(report)}")

    def status(self) -> str:
        if not self.error:
            return "armed" if self.source else "none"
        return f"{'an earlier version is armed' if self.source else 'not armed'}; {self.error}"

    def answer(self, report: CheckReport | None) -> str:
        """What the writer is told about the write that led to this state."""
        if report is None:
            return "The script is empty, so none is in force and battles are yours."
        if report.passed:
            return f"Armed: this script now fights your battles.\n{report.text()}"
        force = "The last script that passed stays in force" if self.source else "No script is in force"
        return f"Not armed. {force}.\n{report.text()}"


IMPORTED = ActiveScript("", "it came with an imported run, and only the run's owner can arm it")
"""The sandbox is no security boundary, so a stranger's script does not run until its new owner says so."""


def how_to_arm(folder: RunFolder) -> str:
    file = plain_path(folder, SCRIPT)
    command = folder.command("write", SCRIPT, "--from", file)
    return f"The imported battle script is disarmed. Read it, and if you trust it, arm it with: {command}"


class ScriptChecker:
    """Checks scripts with a view's party and bag, and caches the reports until the view changes."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._view: View | None = None
        self._reports: dict[str, CheckReport] = {}

    def test(self, source: str, view: View) -> CheckReport | None:
        if not source.strip():
            return None
        if view is not self._view:
            self._view = view
            self._reports = {}
        if source not in self._reports:
            self._reports[source] = check(source, self._sandbox, view.party, view.bag)
        return self._reports[source]


def read_script(word: str | Path) -> str:
    """The source in a file or, if there is no such file, of the example with that name."""
    name = find(str(word), EXAMPLES)
    return example(name) if name and not Path(word).is_file() else read_text(word)


def check_script(source: str, name: str = "FILE") -> None:
    """Raise `UserError` unless the script passes the mock battles."""
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if not report.passed:
        command = command_line("cyoa", "script", "test", name)
        raise UserError(f"the script would not be armed ({first_error(report)}); see `{command}`")


def load_script(word: str | Path) -> str:
    """The source that `--script` names, checked."""
    source = read_script(word)
    check_script(source, str(word))
    return source


def first_error(report: CheckReport) -> str:
    return next(iter(report.errors)).splitlines()[0]
