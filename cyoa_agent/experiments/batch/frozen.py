"""The user's files as an eval or a batch found them. Every run plays from these, on whichever machine."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cyoa_agent.store.vfs.templates import Templates
from cyoa_agent.support.environment import tiers_path
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.version import code_digest


@dataclass(frozen=True, slots=True)
class Frozen:
    """A player's code is not here, since it is read once anyway, when the player is loaded."""

    harness: str
    tiers: bytes
    templates: Templates
    script: str | None
    """The text of the file that `script` names, if it names one."""

    @classmethod
    def now(cls, templates: Templates, script: str | None = None) -> Self:
        tiers = tiers_path().expanduser()
        return cls(code_digest(), tiers.read_bytes() if tiers.is_file() else b"", templates, script)

    def write(self, folder: Path) -> tuple[dict[str, Path], dict[str, str]]:
        """The options of `cyoa play`, and the variables, that lead to copies in that folder."""
        if code_digest() != self.harness:  # A run's process would import the new code.
            raise UserError("the code of cyoa-agent has changed since this command started; change it back")
        given = self.templates.folder
        tiers, script = folder / "tiers.yaml", folder / "script.py"
        templates = folder / "templates" / (given.name if given else "")
        texts = {templates / name: text for name, text in (self.templates.texts or {}).items()}
        for path, text in {**texts, script: self.script or ""}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        tiers.write_bytes(self.tiers)
        options = ({"templates": templates} if given else {}) | (
            {} if self.script is None else {"script": script}
        )
        return options, {"CYOA_TIERS": str(tiers), "CYOA_TEMPLATES": str(templates)}
