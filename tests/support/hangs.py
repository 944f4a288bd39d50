"""Making the command line's own processes hang in PyBoy, as a glitch in a game does."""

import os

_SITECUSTOMIZE = """
from pathlib import Path
from cyoa_agent.runner.runner import Runner

def carry_out(self, choice, *more, original=Runner._carry_out):
    planned = sorted(Path(__file__).parent.glob(f"{self.last.decision + 1}-*"))
    if planned:
        from cyoa_agent.emulator.pyboy import PyBoyEmulator
        planned[0].unlink()
        rom = bytearray(self.cartridge.path.read_bytes())
        rom[0x100] = 0xD3  # An illegal opcode, at the entry point.
        PyBoyEmulator(bytes(rom)).hold(0, 1000)
    return original(self, choice, *more)

Runner._carry_out = carry_out
"""


def hanging(folder, *decisions, seconds=1):
    """The environment in which a run hangs once for each time that a decision is listed."""
    site = folder / "hangs"
    site.mkdir()
    (site / "sitecustomize.py").write_text(_SITECUSTOMIZE, encoding="utf-8")
    for index, decision in enumerate(decisions):
        (site / f"{decision}-{index}").touch()
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    return {**os.environ, "PYTHONPATH": path, "CYOA_HANG_SECONDS": str(seconds)}


def hangs_to_come(folder):
    return len(list((folder / "hangs").glob("*-*")))
