"""The games' character set."""

import string

END = 0xFF
_COMMAND, _BUTTON, _SYMBOL = 0xFC, 0xF8, 0xF9
_ARGUMENT_COUNTS = dict.fromkeys((1, 2, 3, 5, 6, 8, 12, 13, 14, 17, 18, 19, 20), 1) | {4: 3, 11: 2, 16: 2}
_BUTTONS = dict(enumerate(("A", "B", "L", "R", "START", "SELECT", "↑", "↓", "←", "→", "↕", "↔", "+")))
_SYMBOLS = dict(enumerate(("↑", "↓", "←", "→", "+", "Lv", "PP", "ID", "No", "_", *"123456789()")))
_CHARACTERS = {
    **dict(
        enumerate(f"{string.digits}!?.-·…“”''♂♀₽,×/{string.ascii_uppercase}{string.ascii_lowercase}▶:", 0xA1)
    ),
    **dict(enumerate("ÄÖÜäöü", 0xF1)),
    **dict(enumerate(("PO", "Ké", "BL", "OC", "K"), 0x55)),
    **dict(enumerate("↑↓←→", 0x79)),
    **dict.fromkeys((0x00, 0xFA, 0xFB, 0xFE), " "),
    **{0x06: "É", 0x1B: "é", 0x2D: "&", 0x2E: "+", 0x34: "Lv", 0x35: "=", 0x36: ";", 0x53: "PK", 0x54: "MN"},
    **{0x5B: "%", 0x5C: "(", 0x5D: ")", 0x85: "<", 0x86: ">"},
}


def decode(data: bytes) -> str:
    """The text up to its terminator, on one line, without its colours and pauses."""
    parts, codes = [], iter(data)
    for code in codes:
        if code == END:
            break
        if code == _COMMAND:
            for _ in range(_ARGUMENT_COUNTS.get(next(codes, 0), 0)):
                next(codes, 0)
        elif code in (_BUTTON, _SYMBOL):
            parts.append((_BUTTONS if code == _BUTTON else _SYMBOLS).get(next(codes, 0), ""))
        else:
            parts.append(_CHARACTERS.get(code, ""))
    return " ".join("".join(parts).split())
