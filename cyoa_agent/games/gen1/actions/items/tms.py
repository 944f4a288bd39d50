"""Teaching a move from a TM or an HM."""

from collections.abc import Iterator
from dataclasses import dataclass

from cyoa_agent.core.decision import Row, RowFigures, Value
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import routine
from cyoa_agent.games.gen1.actions.core.task import ItemArgs, Result, Task, done, failed
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.items.stacks import use_item
from cyoa_agent.games.gen1.actions.party.learn_move import hm_moves
from cyoa_agent.games.gen1.actions.party.refs import refs_of, slot_of
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import ItemKind, Move
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon

MAX_MOVES = 4


@dataclass(kw_only=True)
class TeachArgs(ItemArgs):
    default: str
    """The value to use if the player gives none."""


def _forgettable(cartridge: Cartridge, pokemon: PartyPokemon) -> list[str]:
    kept = hm_moves(cartridge)
    return [slot.move.name for slot in pokemon.moves if slot.move.name not in kept]


def _can_learn(pokemon: PartyPokemon, move: Move) -> bool:
    return move.id in pokemon.species.machines and not pokemon.knows(move.name)


def teach_row(ctx: ActionContext, menu: Menu, item: ItemKind, count: int) -> None:
    cartridge = ctx.cartridge
    party = ctx.reader.party()
    move = item.teaches
    assert move is not None
    members = dict(zip(refs_of(party), party, strict=True))
    knowing = [ref for ref, pokemon in members.items() if pokemon.knows(move.name)]
    able = {ref: _forgettable(cartridge, m) for ref, m in members.items() if _can_learn(m, move)}
    able = {ref: moves for ref, moves in able.items() if moves or len(members[ref].moves) < MAX_MOVES}
    if not able:
        menu.deny(f"teach:{item.name}", f"nobody {'else ' if knowing else ''}can learn {move.name}")
        return
    unable = [ref for ref in members if ref not in able and ref not in knowing]
    whom = f"only for {label(*able)}"
    if len(unable) < len(able) and not knowing:
        whom = f"for all but {label(*unable)}" if unable else "for all"
    kind = cartridge.type_names[move.type] + (f" {move.power}" if move.power > 1 else "")
    words = f"{label(count > 1 and f'×{count}', move.name, kind)}; {whom}"
    options = (*able, *(f"{ref}/{old}" for ref, moves in able.items() for old in moves))
    figures: RowFigures = {"move": move.name, "can": tuple(able), "cannot": tuple(unable)}
    row = Row("teach", item.name, words, Value("option", len(able) > 1, options), figures)
    menu.add(row, teach, TeachArgs(item=item.name, default=options[0]))


def teaching_notes(ctx: ActionContext, menu: Menu) -> Iterator[str]:
    """List the moves of each Pokémon that would have to forget one, so that the player can name it now."""
    party = ctx.reader.party()
    trainees = {ref for row in menu.rows if row.verb == "teach" for ref in row.figures["can"]}
    full = [
        f"{ref}: {label(*_forgettable(ctx.cartridge, pokemon))}"
        for ref, pokemon in zip(refs_of(party), party, strict=True)
        if ref in trainees and len(pokemon.moves) == MAX_MOVES
    ]
    if full:
        yield f"To teach over a move, give Name/Move. {'; '.join(full)}."


@routine("teach")
def teach(ctx: ActionContext, task: Task[TeachArgs]) -> Result:
    item = ctx.cartridge.items_by_name[task.args.item]
    assert item.teaches is not None
    ref, _, forgotten = (task.value or task.args.default).partition("/")
    slot = slot_of(ctx, ref)
    known = [known.move.name for known in ctx.reader.party()[slot].moves]
    use_item(ctx, item.name)
    ctx.answer(yes=True)
    ctx.expect("party")
    ctx.pick(slot)
    if len(known) == MAX_MOVES:
        if not forgotten:
            return done("a move must make room")
        ctx.answer(yes=True)
        ctx.expect("forget")
        ctx.pick(known.index(forgotten))
    ctx.back_out()
    if not ctx.reader.party()[slot].knows(item.teaches.name):
        return failed(f"{ref} did not learn {item.teaches.name}")
    if forgotten and len(known) == MAX_MOVES and ctx.reader.party()[slot].knows(forgotten):
        return failed(f"{ref} forgot another move than {forgotten}")
    return done("there was room, so nothing was forgotten" if forgotten and len(known) < MAX_MOVES else "")
