"""The items that a walk spends by itself, once the player has allowed it."""

from collections.abc import Sequence

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Task
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.world.layout import Layout

SUPPLIES = ("cures", "repels", "ropes")
"""What the player can allow."""
_WORTH_A_REPEL = 8
"""Steps on which a wild Pokémon can appear."""


def _stock(ctx: ActionContext, supply: str, role: str) -> list[ItemKind]:
    """What may be spent, the cheapest first."""
    if supply not in ctx.harness_state.get(keys.ALLOWED, ()):
        return []
    return sorted((item for item, _ in ctx.reader.items() if item.role == role), key=lambda item: item.price)


def _use(ctx: ActionContext, item: ItemKind, slot: int | None = None) -> None:
    ctx.open_item(item.name)
    if ctx.at("use_toss"):
        ctx.pick(0)
    if slot is not None:
        ctx.expect("party")
        ctx.pick(slot)
    ctx.back_out()


def cure_poison(ctx: ActionContext) -> None:
    """Cure whoever would lose HP by walking. No potion is spent on it, not even a Full Restore."""
    for slot, member in enumerate(ctx.reader.party()):
        if member.status == "poison" and member.hp:
            cures = (item for item in _stock(ctx, "cures", "cure") if "poison" in item.effect.cures)
            if cure := next(cures, None):
                _use(ctx, cure, slot)


def repel_for(ctx: ActionContext, task: Task, layout: Layout, path: Sequence[int]) -> None:
    """Use a Repel before a path among wild Pokémon, unless one is at work. `path` holds bitboards."""
    reader, terrain = ctx.reader, layout.terrain
    repels = _stock(ctx, "repels", "repel")
    if not repels or task.args.wants_encounters or reader.byte("repel_steps"):
        return
    land = terrain.grass if terrain.grass or layout.map.tileset.outdoors else terrain.land
    wild = (land if reader.byte("grass_rate") else 0) | (
        terrain.water if reader.optional_byte("water_rate") else 0
    )
    if sum(bool(bit & wild) for bit in path) >= _WORTH_A_REPEL:
        _use(ctx, repels[0])


def use_rope(ctx: ActionContext) -> None:
    _use(ctx, _stock(ctx, "ropes", "rope")[0])
