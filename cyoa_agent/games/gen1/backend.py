"""The `Backend` of Red, Blue and the practice cartridge."""

from cyoa_agent.games.gen1.battle_model import Gen1BattleModel
from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.games.gen1.controls import Gen1Controls
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels.backend import Backend


class Gen1Backend(Backend):
    console: Gen1Console
    state: RamReader

    def __init__(self, cartridge: Cartridge, save: bytes | None) -> None:
        self.console = Gen1Console(cartridge, save)
        self.state = RamReader(cartridge, self.console.emulator)
        self.atlas = self.state.atlas
        self.tables = cartridge.tables
        self.controls = Gen1Controls(self.console, self.state)
        self.battle_model = Gen1BattleModel(self.state)
        self.capabilities = frozenset(["hidden_items"] if cartridge.profile.has_hook("mark.found") else [])
