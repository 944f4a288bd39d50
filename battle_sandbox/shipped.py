"""The example scripts that come with the package."""

from importlib.resources import files

EXAMPLES = ("simple", "catcher", "elite-four", "champion")
_FOR_EDITORS = "from battle_sandbox.script import"


def example(name: str) -> str:
    """An example's source, without the import that only editors and type checkers need."""
    text = (files("battle_sandbox") / "examples" / f"{name.replace('-', '_')}.py").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if not line.startswith(_FOR_EDITORS)]
    return "\n".join(lines).strip() + "\n"


def stub() -> str:
    """The types of all that a script is given."""
    return (files("battle_sandbox") / "script.pyi").read_text(encoding="utf-8")
