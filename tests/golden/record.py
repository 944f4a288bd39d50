"""Record golden runs again, after a change of behaviour that is meant: `make golden ARGS=practice`."""

import argparse
from tempfile import TemporaryDirectory

import pytest

from tests.golden.cases import CASES, play
from tests.golden.transcript import path_of, transcript
from tests.golden.workspace import Workspace
from tests.support.cartridges import find_rom


def record(name, workspace):
    cartridge = CASES[name].cartridge
    try:
        rom = cartridge if cartridge == "practice" else find_rom(cartridge)
    except pytest.skip.Exception as skipped:
        print(f"{name}: NOT recorded: {skipped}")
        return
    folder = play(name, workspace, rom)
    report = workspace.cyoa("show", folder)
    at_its_limit = CASES[name].options.endswith(f"--max-turns {report['turns']}")
    if report["status"] not in ("finished", "reached") and not at_its_limit:
        raise SystemExit(f"{name}: NOT recorded: it stopped at turn {report['turns']}: {report['reason']}")
    path, text = path_of(name), transcript(folder, with_text=CASES[name].with_text)
    is_same = path.exists() and path.read_text(encoding="utf-8") == text
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"{name}: {'unchanged' if is_same else 'recorded; review it with `git diff`'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", default=[""], help=f"the start of any of {', '.join(CASES)}; default: all"
    )
    parser.add_argument("--python", help="record the version that is installed for this interpreter")
    parser.add_argument(
        "--keep", metavar="FOLDER", help="play in FOLDER/runs, and reuse the runs that it has"
    )
    arguments = parser.parse_args()
    for start in arguments.names:
        if not any(name.startswith(start) for name in CASES):
            parser.error(f"no golden run's name starts with {start}; there are {', '.join(CASES)}")
    with TemporaryDirectory() as scratch:
        workspace = Workspace(arguments.keep or scratch, arguments.python)
        for name in CASES:
            if name.startswith(tuple(arguments.names)):
                record(name, workspace)


if __name__ == "__main__":
    main()
