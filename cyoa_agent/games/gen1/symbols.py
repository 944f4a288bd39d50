"""Write the addresses and digests of a Generation 1 profile, from a disassembly that is already built.

python -m cyoa_agent.games.gen1.symbols pokered.gbc pokered.sym constants/event_constants.asm
"""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from cyoa_agent.games.diagnose import title_of
from cyoa_agent.games.gen1.changed import map_digest, name_digest
from cyoa_agent.games.gen1.profile import loader
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.reader import address_at, offset
from cyoa_agent.support.data_files import SYMBOL, with_symbols
from cyoa_agent.support.errors import UserError

_SHORTEST_ROUTINE = 16
_HEADER = (0x100, 78, 0)


def read_symbols(text: str) -> tuple[dict[str, int], dict[str, int]]:
    """The ROM's labels, as offsets in its file, and all others. One in a save is an offset in that file."""
    labels, others, event = {}, {}, 0
    for bank, at, name in re.findall(r"^(\w+):([0-9a-fA-F]{4}) (\S+)", text, re.MULTILINE):
        if (address := int(at, 16)) < 0x8000:
            labels[name] = offset(int(bank, 16), address)
        else:
            others[name] = address + (int(bank, 16) * 0x2000 - 0xA000 if 0xA000 <= address < 0xC000 else 0)
    for macro, argument in re.findall(r"^\s*const(_next|_skip|)\b *([^;\n]*)", text, re.MULTILINE):
        if macro:
            terms = re.findall(r"-?\w+", argument.replace("$", "0x").replace(" ", "")) or ["1"]
            event = sum(int(term, 0) for term in terms) + (event if macro == "_skip" else 0)
        else:
            others[argument.strip()], event = event, event + 1
    return labels, others


def generate(data: bytes, labels: dict[str, int], others: dict[str, int]) -> tuple[Path, str]:
    """The generated file of the version that this ROM is, and its text."""
    sha1 = hashlib.sha1(data, usedforsecurity=False).hexdigest()
    if sha1 not in loader.known_versions():
        raise UserError(f"no versions.yaml has the SHA-1 {sha1}")
    folder, version = loader.known_versions()[sha1]
    sections, symbols = loader.read_sections(folder), labels | others
    used = {name for names, _ in SYMBOL.findall(str(sections)) for name in names.split("|")}
    if missing := sorted({*used, *sections.get("fingerprint", {}).get("arithmetic", ())} - symbols.keys()):
        raise UserError(f"the symbols lack {', '.join(missing)}")
    made: dict[str, Any] = {"symbols": {name: symbols[name] for name in sorted(used)}}
    if "fingerprint" in sections:
        made["fingerprint"] = _code_of(sections, symbols, labels)
        made["fingerprint"] |= {"header_title": title_of(data), "rom_size": len(data)}
        _fill_in_digests(made["fingerprint"], Cartridge(data, loader.read_profile(folder, version, made)))
    text = re.sub(r"\[\n[^]]*]", lambda found: json.dumps(json.loads(found[0])), json.dumps(made, indent=1))
    return folder / f"{version}.json", text + "\n"


def _code_of(sections: dict[str, Any], symbols: dict[str, int], labels: dict[str, int]) -> dict[str, Any]:
    """The fingerprint's routines and patches, with 0 for each digest. A routine ends at the next label."""
    known, places = sections["fingerprint"], []
    with_symbols(sections["hooks"], lambda hook: places.append(loader.address_of(hook, symbols)))
    starts = {at: name for name, at in labels.items() if "." not in name or name in known["arithmetic"]}

    def routine(name: str) -> tuple[int, int, int]:
        end = min(at for at in starts if at > labels[name])
        return labels[name], max(end - labels[name], _SHORTEST_ROUTINE), 0

    def operand(found: re.Match[str]) -> str:
        at = loader.address_of(found[0], symbols)
        address: int = address_at(at) if found[1] in labels else at
        return address.to_bytes(2, "little").hex(" ").upper()

    hooked = sorted({starts[max(at for at in starts if at <= place)] for place in places})
    return {
        "routines": {"the header": _HEADER} | {name: routine(name) for name in hooked},
        "arithmetic": {name: routine(name) for name in known["arithmetic"]},
        "patches": {
            name: {"code": [SYMBOL.sub(operand, line) for line in patch["code"]], "digest": 0}
            for name, patch in known["patches"].items()
            if "code" in patch
        },
        "maps": 0,
        "names": 0,
    }


def _fill_in_digests(made: dict[str, Any], cartridge: Cartridge) -> None:
    known = cartridge.profile.fingerprint
    assert known
    for group in ("routines", "arithmetic"):
        for name, each in getattr(known, group).items():
            made[group][name] = each._replace(digest=known.digest(each, cartridge.data))
    made |= {"maps": map_digest(cartridge), "names": name_digest(cartridge, known)}
    for name, patch in known.patches.items():
        if patch.code:
            fixed = patch.applied_to(cartridge.data)
            made["patches"][name]["digest"] = known.digest(known.arithmetic[patch.routine], fixed)


if __name__ == "__main__":
    try:
        rom, *sources = map(Path, sys.argv[1:] or sys.exit(__doc__))
        symbols = read_symbols("\n".join(each.read_text("utf-8") for each in sources))
        path, text = generate(rom.read_bytes(), *symbols)
    except (UserError, OSError, UnicodeError) as error:
        sys.exit(str(error))
    path.write_text(text, encoding="utf-8", newline="\n")
