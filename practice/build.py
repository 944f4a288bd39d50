"""Build the practice cartridge and its profile with sdcc: `python practice/build.py [FOLDER]`."""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import assets

HERE = Path(__file__).resolve().parent
SHIPPED = HERE.parent / "cyoa_agent" / "games" / "gen1" / "profile" / "data" / "practice"
NOTICE = "# Written by practice/build.py from practice/profile.yaml. Edit that file, and build again.\n"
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


def profile(rom: bytes, symbols: dict[str, int]) -> str:
    """The template, with each `@symbol` or `@symbol+offset` as its address."""
    hooks = sorted(
        (name[5:].replace("_", ".", 1), at) for name, at in symbols.items() if name.startswith("hook_")
    )
    made = {
        "hooks": "\n".join(f"  {role}: 0x{at:04X}" for role, at in hooks),
        "sha1": hashlib.sha1(rom).hexdigest(),
        "map_names": f"[{', '.join(assets.MAPS)}]",
        "sprite_names": f"[{', '.join(assets.PEOPLE)}]",
    }
    template = (HERE / "profile.yaml").read_text(encoding="utf-8").partition("\n")[2]
    return NOTICE + re.sub(
        r"@(\w+)(\+\d+)?",
        lambda word: made.get(word[1]) or f"0x{symbols[word[1]] + int(word[2] or 0):04X}",
        template,
    )


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        rom, symbols = compile_rom(Path(work))
    text = profile(rom, symbols)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "practice.gb").write_bytes(rom)
    (folder / "cartridge.yaml").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else SHIPPED)
