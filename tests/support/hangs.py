"""Making runs hang in PyBoy, as a glitch in a game does."""

import os
from pathlib import Path

from cyoa_agent.runs import session


def illegal_opcode(game):
    emulator = game.backend.console.emulator
    emulator.memory[0xFF90:0xFF92] = [0xD3, 0xD3]  # A halted processor wakes one byte further on.
    emulator._pyboy.register_file.PC = 0xFF90
    emulator.hold(0, 1000)


def planned(site, hang=illegal_opcode, act=session.act):
    """In place of `act`: it hangs once for each file that is named after the action."""

    def hang_or_act(game, choice):
        if files := sorted(Path(site).glob(f"{choice.action.replace(':', '-')}.*")):
            files[0].unlink()
            hang(game)
        return act(game, choice)

    return hang_or_act


def hanging(folder, monkeypatch, *actions, seconds=1, hang=illegal_opcode):
    """This process, and each that it starts, hangs once for each time that an action is listed."""
    site = folder / "hangs"
    site.mkdir()
    code = f"from tests.support.hangs import planned, session\nsession.act = planned({str(site)!r})\n"
    (site / "sitecustomize.py").write_text(code, encoding="utf-8")
    for index, action in enumerate(actions):
        (site / f"{action.replace(':', '-')}.{index}").touch()
    path = [str(site), str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, path)))
    monkeypatch.setenv("CYOA_HANG_SECONDS", str(seconds))
    monkeypatch.setattr(session, "act", planned(site, hang))


def hangs_to_come(folder):
    return len(list((folder / "hangs").glob("*.[0-9]")))
