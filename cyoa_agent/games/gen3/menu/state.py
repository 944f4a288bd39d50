"""The rules of the bag and the PC, on top of what the world reads from memory."""

from cyoa_agent.games.gen3.battle.state import screen_order
from cyoa_agent.games.gen3.menu.pc import BOX_SIZE
from cyoa_agent.games.gen3.world.state import WorldState
from cyoa_agent.levels.backend import ItemStore, Parting
from cyoa_agent.levels.pokemon import PARTY_LIMIT, ItemKind, PartyPokemon

_SLOTS = {"items": 42, "key": 30, "ball": 13, "machine": 58, "berry": 43}


class Gen3State(WorldState):
    bag_size, box_size, stack_size = _SLOTS["items"], BOX_SIZE, 999
    box_change_saves = pc_tosses = False

    def party(self) -> tuple[PartyPokemon, ...]:
        """In its own order, even while a battle's party screen has the fighters first."""
        party = super().party()
        if not self.in_battle() or self.screen() != self.symbols["CB2_UpdatePartyMenu"]:
            return party
        order = screen_order(self)
        return tuple(party[order.index(slot)] for slot in range(len(party)))

    def bag_used(self) -> int:
        return sum(stack.item.pocket == "items" for stack in self.items())

    def room_for(self, item: ItemKind, role: ItemStore = "bag") -> int:
        """An item never has a second stack."""
        stacks = {kind: n for kind, n in self.items(role) if role != "bag" or kind.pocket == item.pocket}
        slots = _SLOTS[item.pocket] if role == "bag" else self.profile.save_layout.stored_slots
        return self.stack_size - stacks.get(item, 0) if item in stacks or len(stacks) < slots else 0

    def can_part_with(self, item: ItemKind, how: Parting) -> bool:
        """The PC opens only the bag's first pocket, and the TM Case has no Toss."""
        if how == "store":
            return item.pocket == "items"
        return not item.key and (item.price > 0 if how == "sell" else item.pocket != "machine")

    def has_room(self) -> bool:
        return len(self.party()) < PARTY_LIMIT or any(len(box) < BOX_SIZE for box in self.boxes())

    def repel_steps(self) -> int:
        return self.value(self.symbols["VAR_REPEL_STEP_COUNT"])

    def safari_left(self) -> tuple[int, int]:
        symbols = self.symbols
        return self.number(symbols["gSafariZoneStepCounter"], 2), self.number(symbols["gNumSafariBalls"])
