"""What the game waits for, named from the callback that runs its screen and the tasks that read the buttons.

Ask only between two passes of the game's main loop. A screen's tasks exist while it is still being set up,
so each is listed under the callback that runs it.
"""

import struct
from collections.abc import Callable, Mapping

from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.levels.backend import Screen, Topic, Wait

Rule = Screen | Wait | Callable[[int], Screen | Wait | None]
"""What a task waits at, or a function of the task's address that says so."""
TEXT = Screen.TEXT
TAKES_A = Screen.CONTINUE
"""Like text, but B does not go on."""
LEARN, ABANDON, NICKNAME = (Wait(Screen.YES_NO, t) for t in (Topic.LEARN, Topic.ABANDON, Topic.NICKNAME))
PAGES = Wait(Screen.YES_NO, Topic.PAGES)

_TASK_SIZE, _TASK_DATA = 40, 8
_TASKS = struct.Struct("<" + "I?35x" * 16)
_SCRIPT_NATIVE, _SCRIPT_POINTER, _SCRIPT_TEXT = 2, 8, 100
_RECAP_PLAYING = 2
_PRINTER_SIZE, _PRINTING = 36, 27
_YES_NO_DELAY = 5
_TITLE_READY, _TITLE_LEFT = 3, 4
_QUESTIONS = {"Text_GiveNicknameToThisMon": NICKNAME, "ViridianCity_School_Text_TurnThePage": PAGES}
_CHOICES: dict[str, Screen | Wait] = {
    "MULTICHOICE_YES_NO": Screen.YES_NO,
    "MULTICHOICE_BIKE_SHOP": Screen.BIKE_SHOP,
    "MULTICHOICE_CELADON_VENDING_MACHINE": Screen.VENDING,
    "MULTICHOICE_GAME_CORNER_POKEMON_PRIZES": Screen.PRIZES,
    "MULTICHOICE_GAME_CORNER_TMPRIZES": Screen.PRIZES,
    "MULTICHOICE_GAME_CORNER_BATTLE_ITEM_PRIZES": Screen.PRIZES,
    "MULTICHOICE_DEPT_STORE_ELEVATOR": Wait(Screen.LIST, Topic.FLOOR),
    "MULTICHOICE_ROCKET_HIDEOUT_ELEVATOR": Wait(Screen.LIST, Topic.FLOOR),
}
_DRINKS = ("MULTICHOICE_THIRSTY_GIRL_FRESH_WATER", "MULTICHOICE_THIRSTY_GIRL_FRESH_WATER_SODA_POP_LEMONADE")
"""The first and the last of the lists of what can be handed over."""
_LISTS = {
    "LISTMENU_BADGES": Wait(Screen.LIST, Topic.BADGES),
    "LISTMENU_SILPHCO_FLOORS": Wait(Screen.LIST, Topic.FLOOR),
}
_ASKS_FOR_A_MEMBER = (
    ("EventScript_ChooseMonForInGameTrade", 8, Topic.TRADE),
    ("CinnabarIsland_PokemonLab_Lounge_EventScript_Norma", 64, Topic.TRADE),
    ("LavenderTown_House2_EventScript_ChooseMon", 16, Topic.RATER),
)
"""A script, the bytes within which it opens the party, and why."""
_IN_FIELD, _IN_BATTLE, _AT_DAY_CARE = 0, 1, 6
"""Kinds of party screen."""
_SEND_OUT, _TUTOR = 1, 12
"""What a party screen is opened to do."""
_NAMED = {0: Topic.PLAYER, 4: Topic.RIVAL}
"""By the kind of naming screen."""
_NAMING_STATE, _NAMING_KIND, _TYPING, _SENT_TO_PC = 0x1E10, 0x1E2C, 2, 7
_MORPHING, _REPLACING, _ASKING, _SHOWS_MOVES = 8, 22, 4, 5
"""Two states of an evolution, and two of its question about a new move."""
_LAST_OF_KANTO = 151
_LEARNS, _STOPS_LEARNING, _ASKS, _SHOWS_STATS, _NICKNAMES = 0x5A, 0x5B, 0x67, 0x6C, 0xF3
"""Commands of a battle script."""
_STATS_STATE, _LEARNING_STATE = 0x1E, 0x1F
_RELEARNING = {4: Screen.OTHER, **dict.fromkeys((9, 13, 18, 26), Screen.YES_NO), 33: TAKES_A}
"""By the state of the screen on which a move is remembered."""
_BATTLE_MENUS = {
    "battle_controller_player.HandleInputChooseAction": Screen.BATTLE,
    "battle_controller_oak_old_man.HandleInputChooseAction": Screen.BATTLE,
    "battle_controller_safari.HandleInputChooseAction": Screen.BATTLE,
    "HandleInputChooseMove": Screen.MOVES,
    "OakOldManHandleInputChooseMove": Screen.MOVES,
    "HandleInputChooseTarget": Screen.TARGET,
}


class Waits:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._symbols = symbols = memory.symbols
        self._tasks = {
            symbols[screen]: {symbols[task] | 1: rule for task, rule in rules.items()}
            for screen, rules in (self._field_screens() | self._item_screens() | self._scenes()).items()
        }
        self._others: dict[int, Callable[[], Screen | Wait | None]] = {
            symbols["CB2_Overworld"]: self._in_field,
            symbols["BattleMainCB2"]: self._in_battle,
            symbols["CB2_PSA"]: lambda: Screen.PAGE,  # B cuts short the scene of an item's use.
            symbols["CB2_MoveRelearner"]: lambda: _RELEARNING.get(self._behind("sMoveRelearner", 0)),
            symbols["CB2_InGameTrade"]: lambda: TAKES_A,
        }
        self._battle_menus = {symbols[name] | 1: screen for name, screen in _BATTLE_MENUS.items()}
        self._choices = {symbols[name]: wait for name, wait in _CHOICES.items()}
        self._choices |= dict.fromkeys(range(symbols[_DRINKS[0]], symbols[_DRINKS[1]] + 1), Screen.HAND_OVER)

    def _field_screens(self) -> dict[str, Mapping[str, Rule]]:
        def box(*waits: tuple[int, Screen]) -> Rule:
            return self._by_state("gStorage", 0, dict(waits))

        return {
            "CB2_Overworld": {
                "Task_YesNoMenu_HandleInput": self._yes_no,
                "Task_MultichoiceMenu_HandleInput": self._choice,
                "Hask_MultichoiceGridMenu_HandleInput": Screen.TOPICS,
                "Task_ListMenuHandleInput": self._script_list,
                "Task_HandleDaycareLevelMenuInput": Screen.OTHER,
                "Task_StartMenuHandleInput": self._start_menu,
                "Task_ShopMenu": Screen.MART,
                "player_pc.Task_TopMenuHandleInput": Screen.PC_OWN,
                "Task_TopMenu_ItemStorageSubmenu_HandleInput": Screen.PC_ITEMS,
                "Task_PCMainMenu": lambda task: {2: Screen.PC_BOXES, 3: TEXT}.get(self.data(task, 0)),
            },
            "CB2_UpdatePartyMenu": {
                "Task_HandleChooseMonInput": self._party,
                "Task_HandleSelectionMenuInput": self._member,
                "Task_HandleRestoreWhichMoveInput": Screen.MOVES,
                "Task_HandleReplaceMoveYesNoInput": LEARN,
                "Task_HandleStopLearningMoveYesNoInput": ABANDON,
                "Task_HandleSwitchItemsYesNoInput": Screen.YES_NO,
                "Task_HandleSwitchItemsFromBagYesNoInput": Screen.YES_NO,
                "Task_HandleSendMailToPCYesNoInput": Screen.YES_NO,
                "Task_HandleLoseMailMessageYesNoInput": Screen.YES_NO,
                "Task_HandleFieldMoveExitAreaYesNoInput": Screen.YES_NO,
                "Task_CancelAfterAorBPress": TEXT,
                "Task_LearnNextMoveOrClosePartyMenu": TEXT,
                "Task_DisplayLevelUpStatsPg1": TEXT,
                "Task_DisplayLevelUpStatsPg2": TEXT,
                "Task_TryLearnNewMoves": TEXT,
            },
            "CB2_RunPokemonSummaryScreen": {
                "Task_InputHandler_SelectOrForgetMove": self._by_state(
                    "sMonSummaryScreen", 0x3288, {2: Screen.FORGET}
                ),
            },
            "CB2_PokeStorage": {
                "Task_PokeStorageMain": box((0, Screen.PC_BOX), (3, TEXT), (6, TEXT)),
                "Task_OnSelectedMon": box((2, Screen.PC_MEMBER), (6, TEXT)),
                "Task_WithdrawMon": box((1, TEXT)),
                "Task_DepositMenu": box((1, Screen.PC_BOXES), (4, TEXT)),
                "Task_ReleaseMon": box((1, Screen.YES_NO), *((n, TEXT) for n in (4, 5, 9, 10, 12, 13))),
                "Task_OnBPressed": box((1, TEXT), (2, TEXT)),  # B says no to going on.
            },
            "CB2_RegionMap": {"Task_FlyMap": self._fly_map, "Task_RegionMap": Screen.TOWN_MAP},
            "CB2_InitOptionMenu": {
                "Task_OptionMenu": self._by_state("sOptionMenuPtr", 0x10, {2: Screen.OPTIONS})
            },
        }

    def _item_screens(self) -> dict[str, Mapping[str, Rule]]:
        return {
            "CB2_BagMenuRun": {
                "Task_BagMenu_HandleInput": self._list_unless("Task_AnimateWin0v"),
                "Task_FieldItemContextMenuHandleInput": Screen.USE_TOSS,
                "Task_SelectQuantityToToss": Screen.QUANTITY,
                "Task_SelectQuantityToSell": Screen.QUANTITY,
                "Task_SelectQuantityToDeposit": Screen.QUANTITY,
                "Task_CallYesOrNoCallback": Screen.YES_NO,
                "Task_WaitAB_RedrawAndReturnToBag": TEXT,
                "Task_WaitPressAB_AfterSell": TEXT,
                "Task_BattleUse_StatBooster_WaitButton_ReturnToBattle": TEXT,
                "Task_WaitAButtonAndCloseContextMenu": TAKES_A,
            },
            "tm_case.CB2_Idle": {
                "Task_HandleListInput": Screen.LIST,
                "Task_ContextMenu_HandleInput": Screen.USE_TOSS,
                "Task_QuantitySelect_HandleInput": Screen.QUANTITY,
                "Task_CallYesOrNoCallback": Screen.YES_NO,
                "Task_WaitButtonAfterErrorPrint": TAKES_A,
                "Task_AfterSale_ReturnToList": TEXT,
            },
            "CB2_BerryPouchIdle": {
                "Task_BerryPouchMain": Screen.LIST,
                "Task_NormalContextMenu_HandleInput": Screen.USE_TOSS,
                "Task_Toss_SelectMultiple": Screen.QUANTITY,
                "Task_Sell_SelectMultiple": Screen.QUANTITY,
                "Task_CallYesOrNoCallback": Screen.YES_NO,
                "Task_WaitButtonThenTossBerries": TEXT,
                "Task_SellBerries_WaitButton": TEXT,
                "Task_WaitButtonBeforeDialogueWindowDestruction": TAKES_A,
            },
            "ItemPc_MainCB": {
                "Task_ItemPcMain": self._list_unless("Task_PCScreenEffect_TurnOn"),
                "Task_ItemPcSubmenuRun": Screen.USE_TOSS,
                "Task_ItemPcHandleWithdrawMultiple": Screen.QUANTITY,
                "Task_ItemPcWaitButtonAndFinishWithdrawMultiple": TEXT,
                "Task_ItemPcWaitButtonWithdrawMultipleFailed": TEXT,
            },
            "CB2_BuyMenu": {
                "Task_BuyMenu": Screen.LIST,
                "Task_BuyHowManyDialogueHandleInput": Screen.QUANTITY,
                "Task_CallYesOrNoCallback": Screen.YES_NO,
                "Task_ReturnToItemListAfterItemPurchase": TEXT,
            },
        }

    def _scenes(self) -> dict[str, Mapping[str, Rule]]:
        return {
            "CB2_Intro": {"Task_CallIntroCallback": Screen.INTRO},
            "CB2_TitleScreenRun": {"Task_TitleScreenMain": self._title},
            "CB2_MainMenu": {
                "Task_HandleMenuInput": TAKES_A,
                "Task_SaveErrorStatus_RunPrinterThenWaitButton": TAKES_A,
            },
            "CB2_NewGameScene": {
                "Task_ControlsGuide_HandleInput": TAKES_A,
                "Task_PikachuIntro_HandleInput": TAKES_A,
                "Task_OakSpeech_HandleGenderInput": Wait(Screen.NAMES, Topic.GENDER),
                "Task_OakSpeech_HandleRivalNameInput": Wait(Screen.NAMES, Topic.RIVAL),
                "Task_OakSpeech_HandleConfirmNameInput": TAKES_A,
            },
            "CB2_NamingScreen": {"Task_NamingScreen": self._naming},
            "CB2_EvolutionSceneUpdate": {"Task_EvolutionScene": self._evolution},
            "BattleMainCB2": {
                "Task_DexScreen_RegisterMonToPokedex": self._by_state(
                    "sPokedexScreenData", 1, {11: Screen.PAGE}
                )
            },
            "CB2_RunSlotMachine": {
                "MainTask_SlotsGameLoop": self._slots,
                "MainTask_ConfirmExitGame": lambda task: TAKES_A if self.data(task, 0) == 2 else None,
                "MainTask_NoCoinsGameOver": TEXT,
            },
            "CB2_HofIdle": {"Task_Hof_ExitOnKeyPressed": TAKES_A},
        }

    def at(self, screen: int) -> Wait | None:
        """The wait of the screen with that callback, other than a message's or a free player's."""
        found = None
        if rules := self._tasks.get(screen):
            for task, routine in self.tasks().items():
                if (rule := rules.get(self._after_message(routine))) and (
                    found := rule(task) if callable(rule) else rule
                ):
                    break
        if not found and screen in self._others:
            found = self._others[screen]()
        return Wait(found) if isinstance(found, Screen) else found

    def _after_message(self, routine: int) -> int:
        """Once its message is printed, this task runs another routine without taking that one's name."""
        memory, symbols = self._memory, self._symbols
        if routine != symbols["Task_ContinueTaskAfterMessagePrints"] | 1:
            return routine
        printer = memory.at.printers + _PRINTER_SIZE * memory.number(symbols["sMessageWindowId"])
        return routine if memory.number(printer + _PRINTING) else memory.pointer(symbols["sMessageNextTask"])

    def tasks(self) -> dict[int, int]:
        """The routine of each active task, by the task's address."""
        first = self._symbols["gTasks"]
        fields = _TASKS.unpack(self._memory.read(first, _TASKS.size))
        return {first + _TASK_SIZE * n: fields[2 * n] for n in range(16) if fields[2 * n + 1]}

    def task(self, *names: str) -> int | None:
        """The address of an active task that runs one of these routines."""
        wanted = {self._symbols[name] | 1 for name in names}
        return next((task for task, routine in self.tasks().items() if routine in wanted), None)

    def data(self, task: int, index: int) -> int:
        return self._memory.number(task + _TASK_DATA + 2 * index, 2)

    def script(self) -> int:
        """Where the map's script has got to."""
        return self._memory.pointer(self._symbols["sGlobalScriptContext"] + _SCRIPT_POINTER)

    def script_caller(self) -> int:
        """Where its innermost call returns to. Outside any call, the same as `script`."""
        context = self._symbols["sGlobalScriptContext"]
        return self._memory.pointer(context + _SCRIPT_POINTER + 4 * self._memory.number(context))

    def is_recapping(self) -> bool:
        """A game that is continued first shows what happened last, which B skips."""
        return self._memory.number(self._symbols["gQuestLogState"]) >= _RECAP_PLAYING

    def _points_to(self, pointer: str, *routines: str) -> bool:
        return self._memory.routine(self._symbols[pointer]) in (self._symbols[name] for name in routines)

    def _behind(self, pointer: str, offset: int) -> int:
        return self._memory.number(self._memory.pointer(self._symbols[pointer]) + offset)

    def _by_state(self, pointer: str, offset: int, waits: Mapping[int, Screen]) -> Rule:
        return lambda _: waits.get(self._behind(pointer, offset))

    def _list_unless(self, animation: str) -> Rule:
        return lambda _: None if self.task(animation) else Screen.LIST

    def _in_field(self) -> Screen | None:
        memory, symbols = self._memory, self._symbols
        if self.is_recapping():
            return Screen.PAGE
        mode, native = memory.unpack("xB2xI", symbols["sGlobalScriptContext"])
        is_running = not memory.number(symbols["sGlobalScriptContextStatus"])
        return (
            TEXT
            if is_running and (mode, native) == (_SCRIPT_NATIVE, symbols["WaitForAorBPress"] | 1)
            else None
        )

    def _yes_no(self, task: int) -> Screen | Wait | None:
        if self.data(task, 2) < _YES_NO_DELAY:
            return None
        asked = self._memory.pointer(self._symbols["sGlobalScriptContext"] + _SCRIPT_TEXT)
        return next(
            (wait for text, wait in _QUESTIONS.items() if self._symbols[text] == asked), Screen.YES_NO
        )

    def _choice(self, task: int) -> Screen | Wait | None:
        if self._memory.number(self._symbols["sDelay"]):
            return None
        if self.script() - self._symbols["EventScript_PCMainMenu"] in range(16):
            return Screen.PC
        return self._choices.get(self.data(task, 7), Screen.OTHER)

    def _script_list(self, _: int) -> Screen | Wait:
        """A list that stays open while a text is shown has had its number overwritten."""
        task = self.task("Task_ListMenuHandleInput")
        number = self._memory.number(self._symbols["gSpecialVar_0x8004"], 2)
        is_kept_open = task is not None and self.data(task, 6)
        named = (wait for name, wait in _LISTS.items() if self._symbols[name] == number)
        return _LISTS["LISTMENU_BADGES"] if is_kept_open else next(named, Screen.OTHER)

    def _start_menu(self, task: int) -> Screen | None:
        if not self.data(task, 0):
            return None
        if self._points_to("sStartMenuCallback", "StartCB_HandleInput"):
            return Screen.START
        asks = self._points_to("sStartMenuCallback", "StartCB_Save2") and self._points_to(
            "sSaveDialogCB",
            "SaveDialogCB_AskSaveHandleInput",
            "SaveDialogCB_AskOverwriteOrReplacePreviousFileHandleInput",
        )
        return Screen.YES_NO if asks else None

    def _party(self, _: int) -> Wait:
        kind, action = self._memory.unpack("8xB2xB", self._symbols["gPartyMenu"])
        kind &= 0xF
        if kind == _IN_BATTLE:
            return Wait(Screen.PARTY, Topic.REPLACE if action == _SEND_OUT else Topic.NONE)
        if kind == _IN_FIELD and action != _TUTOR:
            return Wait(Screen.PARTY)
        if kind == _AT_DAY_CARE:
            return Wait(Screen.PARTY, Topic.DAYCARE)
        here = self.script()
        topics = (topic for name, size, topic in _ASKS_FOR_A_MEMBER if 0 <= here - self._symbols[name] < size)
        return Wait(Screen.PARTY, next(topics, Topic.MEMBER))

    def _member(self, _: int) -> Screen:
        return Screen.SWITCH_STATS if self._memory.in_battle() else Screen.MEMBER

    def _fly_map(self, _: int) -> Screen | None:
        handler = self._memory.routine(self._memory.pointer(self._symbols["sMapCursor"]) + 16)
        is_still = self._behind("sFlyMap", 0) == 4 and handler == self._symbols["HandleRegionMapInput"]
        return Screen.FLY if is_still else None

    def _slots(self, task: int) -> Screen | None:
        return {0: Screen.BET if self._memory.coins() else None, 3: Screen.WHEELS}.get(self.data(task, 0))

    def _title(self, task: int) -> Screen | None:
        """The random numbers are seeded by the time at which this screen is left."""
        scene = self.data(task, 0)
        return Screen.MAIN if scene == _TITLE_READY else Screen.INTRO if scene < _TITLE_LEFT else None

    def _naming(self, _: int) -> Screen | Wait | None:
        state = self._behind("sNamingScreen", _NAMING_STATE)
        if state == _TYPING:
            return Wait(Screen.KEYBOARD, _NAMED.get(self._behind("sNamingScreen", _NAMING_KIND), Topic.NONE))
        return TAKES_A if state == _SENT_TO_PC else None

    def _evolution(self, task: int) -> Screen | Wait | None:
        """One that B cannot stop, or that the game will stop by itself, is no wait."""
        state = self.data(task, 0)
        if state == _MORPHING:
            is_known = self.data(task, 2) <= _LAST_OF_KANTO or (
                self._memory.events() >> self._symbols["FLAG_SYS_NATIONAL_DEX"] & 1
            )
            return Screen.EVOLVING if self.data(task, 3) & 1 and is_known else None
        if state == _REPLACING and self.data(task, 6) == _ASKING:
            return LEARN if self.data(task, 7) == _SHOWS_MOVES else ABANDON
        return None

    def _in_battle(self) -> Screen | Wait | None:
        memory, symbols = self._memory, self._symbols
        for controller in memory.unpack("I4xI", symbols["gBattlerControllerFuncs"]):
            if controller in self._battle_menus:
                return self._battle_menus[controller]
        command = memory.number(memory.pointer(symbols["gBattlescriptCurrInstr"]))
        if command == _SHOWS_STATS:
            return TEXT if memory.number(symbols["gBattleScripting"] + _STATS_STATE) in (6, 8) else None
        if command in (_LEARNS, _STOPS_LEARNING):
            asks = memory.number(symbols["gBattleScripting"] + _LEARNING_STATE) == 1
            return (LEARN if command == _LEARNS else ABANDON) if asks else None
        if command not in (_ASKS, _NICKNAMES) or memory.number(symbols["gBattleCommunication"]) != 1:
            return None
        if command == _NICKNAMES:
            return NICKNAME
        return Wait(Screen.YES_NO, Topic.SHIFT if memory.battle_kind() == "trainer" else Topic.USE_NEXT)
