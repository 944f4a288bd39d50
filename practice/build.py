"""Build the practice cartridge and its profile's addresses with sdcc: `python practice/build.py [FOLDER]`."""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import assets

HERE = Path(__file__).resolve().parent
SHIPPED = HERE.parent / "cyoa_agent" / "games" / "gen1" / "profile" / "data" / "practice"
_VERSIONS = """# Written by practice/build.py.
versions:
  practice: {{title: the practice cartridge, sha1: "{sha1}"}}
"""
_LOGO, _CHECKSUM = slice(0x104, 0x134), slice(0x14E, 0x150)


def compile_rom(work: Path) -> tuple[bytes, dict[str, int]]:
    """The ROM, and the address of each of its symbols."""

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=work, check=True)

    (work / "assets.s").write_text(assets.assembly(), encoding="ascii")
    sources = [HERE / "src" / "start.s", *sorted((HERE / "src").glob("*.c")), work / "assets.s"]
    objects = [f"{source.stem}.rel" for source in sources]
    for source, target in zip(sources, objects, strict=True):
        compiler = ["sdasgb", "-g"] if source.suffix == ".s" else ["sdcc", "-msm83", "--Werror", "-c"]
        run(*compiler, "-o", target, source)
    run(
        "sdcc",
        "-msm83",
        "--no-std-crt0",
        "--code-loc",
        "0x150",
        "--data-loc",
        "0xC000",
        "-o",
        "game.ihx",
        *objects,
    )
    run("makebin", "-Z", "-yn", "CYOA PRACTICE", "game.ihx", "game.gb")
    symbols = re.findall(
        r"^DEF _(\w+) 0x(\w+)", (work / "game.noi").read_text(encoding="ascii"), re.MULTILINE
    )
    return _without_logo((work / "game.gb").read_bytes()), {name: int(at, 16) for name, at in symbols}


def _without_logo(built: bytes) -> bytes:
    """makebin puts Nintendo's logo in the header. A console asks for it, but PyBoy does not."""
    rom = bytearray(built)
    rom[_LOGO], rom[_CHECKSUM] = bytes(48), bytes(2)
    rom[_CHECKSUM] = (sum(rom) & 0xFFFF).to_bytes(2)
    return bytes(rom)


def generated(symbols: dict[str, int]) -> dict[str, object]:
    """The addresses of the symbols that the profile names, and the sections that come from the source."""
    used = re.findall(r"\$(\w+)", (SHIPPED / "cartridge.yaml").read_text(encoding="utf-8"))
    hooks = {name[5:].replace("_", ".", 1): at for name, at in symbols.items() if name.startswith("hook_")}
    return {
        "symbols": {name: symbols[name] for name in sorted(used)},
        "hooks": dict(sorted(hooks.items())),
        "map_names": list(assets.MAPS),
        "sprite_names": list(assets.PEOPLE),
    }


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        rom, symbols = compile_rom(Path(work))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "practice.gb").write_bytes(rom)
    (folder / "practice.json").write_bytes(f"{json.dumps(generated(symbols), indent=1)}\n".encode())
    (folder / "versions.yaml").write_bytes(_VERSIONS.format(sha1=hashlib.sha1(rom).hexdigest()).encode())


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else SHIPPED)
