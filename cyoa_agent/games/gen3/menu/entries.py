"""The words of the menu that is open. The screen keeps only their pixels, so they come from its sources."""

from cyoa_agent.games.gen3.memory import BOXED_SIZE, Memory, read_pokemon
from cyoa_agent.games.gen3.menu.console import WaitConsole
from cyoa_agent.games.gen3.menu.waits import Waits
from cyoa_agent.games.gen3.rom import decode
from cyoa_agent.levels.backend import Screen, Topic
from cyoa_agent.levels.pokemon import shown_name

_MAX_LENGTH = 64
_RIVAL_NAMES = 4
_SUMMARY_MOVES = 0x3258
_DAY_CARE, _BOARDER_SIZE, _BOARDERS = 0x2F80, 0x8C, 2
_PORTS, _FOURTH_ISLAND, _FIFTH_ISLAND = 8, 4, 5


def text_at(state: Memory, address: int) -> str:
    return decode(state.read(address, _MAX_LENGTH))


def _texts(state: Memory, table: int, count: int, layout: str = "I4x") -> list[str]:
    return [text_at(state, pointer) for (pointer,) in state.records(layout, table, count)]


def list_cursor(waits: Waits) -> int | None:
    """The entry that the cursor of a scrolling list is on. None if no such list is open."""
    task = waits.task("ListMenuDummyTask")
    return None if task is None else waits.data(task, 12) + waits.data(task, 13)


def choices(state: Memory, number: int) -> list[str]:
    if number == state.symbols["MULTICHOICE_NONE"]:
        return _ports(state)
    return _texts(state, *state.unpack("IB", state.symbols["sMultichoiceLists"] + 8 * number))


def _ports(state: Memory) -> list[str]:
    """A page of the ferry's menu, which leaves out the port that the player is at."""
    symbols = state.symbols
    here, page = state.number(symbols["gSpecialVar_0x8004"]), state.number(symbols["gSpecialVar_0x8005"])
    names = _texts(state, symbols["sSeagallopDestStrings"], _PORTS, "I")
    first = (_FIFTH_ISLAND if here < _FIFTH_ISLAND else _FOURTH_ISLAND) if page == 1 else 0
    ports = [names[port % _PORTS] for port in range(first, first + _PORTS) if port % _PORTS != here]
    return [*ports[: 3 if page == 1 else 4], "Other", "Exit"]


def _boarders(state: Memory) -> list[str]:
    """Those at Four Island's Day Care. Its list has blank entries, over which the game draws their names."""
    records = state.records(f"{BOXED_SIZE}s{_BOARDER_SIZE - BOXED_SIZE}x", state.saved(_DAY_CARE), _BOARDERS)
    found = (read_pokemon(state.rom, record) for (record,) in records)
    return [shown_name(pokemon) if pokemon else "" for pokemon in found]


def entries_of(console: WaitConsole) -> list[str]:
    """A menu that nobody foresaw has entries with no words, and a screen with no cursor has one: A."""
    state, waits, symbols = console.state, console.waits, console.state.symbols
    kind, topic = console.wait
    if kind is Screen.KEYBOARD:
        return []
    if topic is Topic.GENDER:
        return ["Boy", "Girl"]
    if topic is Topic.RIVAL:
        return ["New name", *_texts(state, symbols["sRivalNameChoices"], _RIVAL_NAMES, "I")]
    if kind is Screen.FORGET:
        numbers = state.unpack("4H", state.pointer(symbols["sMonSummaryScreen"]) + _SUMMARY_MOVES)
        return [state.rom.tables.moves[number].name for number in numbers if number]
    if task := waits.task("Task_MultichoiceMenu_HandleInput"):
        return choices(state, waits.data(task, 7))
    if kind is Screen.TOPICS:  # Its task does not keep the number, which is among the script's last bytes.
        return choices(state, state.number(waits.script() - 3))
    if waits.task("Task_HandleDaycareLevelMenuInput"):
        return [*_boarders(state), "Exit"]
    if task := waits.task("ListMenuDummyTask"):
        return _texts(state, *state.unpack("8xI8xH", task))
    return [""] * (state.number(symbols["menu.sMenu"] + 4) + 1) if console.has_cursor() else ["Next"]
