"""Reads the current state of a battle, once for both the rows and the view."""

from dataclasses import dataclass
from statistics import fmean

from cyoa_agent.core.view import STAGES, Battle, Foe, Member
from cyoa_agent.games.gen1.actions.battle.figures import Opponent, active_figures, benched_figures
from cyoa_agent.games.gen1.actions.battle.record import current_battle, seen_moves
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.party.refs import members_of
from cyoa_agent.games.gen1.mechanics.estimate import Estimate, estimate
from cyoa_agent.games.gen1.mechanics.forecast import Target
from cyoa_agent.games.gen1.mechanics.odds import catch_chance, escape_chance
from cyoa_agent.games.gen1.mechanics.threat import likely_moves
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.tables import ItemKind
from cyoa_agent.games.gen1.state import battle as state
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.battle import BattlePokemon, VisibleFoe
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon
from cyoa_agent.support.caching import owned_cache


@dataclass(frozen=True, slots=True)
class Situation:
    """The battle's `view`, with the state behind it that the rows also need."""

    view: Battle
    party: tuple[Member, ...]
    party_pokemon: tuple[PartyPokemon, ...]
    """The party as it is in RAM."""
    own: BattlePokemon | None
    """The active Pokémon. There is none in the Safari Zone."""
    seen: VisibleFoe
    target: Target
    """The stats and HP that the foe may have."""
    disabled: int
    """The slot of the move that is disabled, or -1."""
    catchable: bool

    @property
    def active(self) -> Member:
        return self.party[self.view.active]


def situation(ctx: ActionContext, must_switch: bool = False) -> Situation:
    reader, cartridge = ctx.reader, ctx.cartridge
    record = current_battle(ctx)
    kind = record["kind"]
    party = reader.party()
    badges = reader.badges()
    seen = state.visible_foe(reader)
    guess = estimate(cartridge, seen)
    own = None if kind == "safari" else state.active_pokemon(reader, "own")
    active = reader.byte("battle_active") if own else 0
    disabled = ((reader.optional_byte("own_disabled") or 0) >> 4) - 1
    used = seen_moves(ctx)
    moves = likely_moves(cartridge, seen.species, seen.level, used, record["boss"])
    opponent = None if kind in ("safari", "ghost") else Opponent(guess.target, guess.speeds, moves)
    attacks, matchups = {}, {}
    for slot, pokemon in enumerate(party):
        if own and slot == active:
            attacks[slot], matchups[slot] = active_figures(cartridge, pokemon, own, disabled, opponent)
        else:
            attacks[slot], matchups[slot] = benched_figures(cartridge, pokemon, badges, opponent)
    dodges_balls = cartridge.dodges_balls(reader.map(), seen.species)
    catchable = kind in ("wild", "safari") and not dodges_balls
    rate = reader.byte("foe_catch_rate") if kind == "safari" else seen.species.catch_rate
    # After a faint the escape check uses the first party member's Speed, whichever one fainted.
    speed = party[0].stats["speed"] if must_switch or not own else own.stats.speed
    view = Battle(
        **record,
        turn=ctx.harness_state.get(keys.BATTLE_TURN, 1),
        active=active,
        foe=_ghost(seen) if kind == "ghost" else _foe(ctx, seen, guess, catchable, used),
        foes_left=state.foes_left(reader),
        must_switch=must_switch,
        attacks=attacks,
        catch_chances={
            ball.name: catch_chance(ball.effect, rate, guess.hp, guess.max_hp, seen.status) * catchable
            for ball in _balls(cartridge)
        },
        escape_chance=_escape(ctx, kind, speed, guess.target),
        matchups=matchups,
        has_room=state.has_room(reader),
        still_wanted=tuple(ctx.harness_state.get(keys.WANTED, [])),
    )
    members = members_of(cartridge, party, reader.word("player_id"))
    return Situation(
        view=view,
        party=members,
        party_pokemon=party,
        own=own,
        seen=seen,
        target=guess.target,
        disabled=disabled,
        catchable=catchable,
    )


@owned_cache()
def _balls(cartridge: Cartridge) -> tuple[ItemKind, ...]:
    return tuple(item for item in cartridge.items.values() if item.role == "ball")


def _escape(ctx: ActionContext, kind: str, speed: int, target: Target) -> float:
    if kind != "wild":
        return float(kind != "trainer")
    attempts = ctx.reader.byte("run_attempts")
    return fmean([escape_chance(speed, guess.stats.speed, attempts) for guess in target.guesses])


def _ghost(seen: VisibleFoe) -> Foe:
    """An unidentified ghost. Real HP would reveal its species, so HP is given in pixels of the bar."""
    return Foe(
        species="Ghost",
        level=seen.level,
        hp=seen.pixels,
        max_hp=state.BAR_PIXELS,
        hp_frac=seen.pixels / state.BAR_PIXELS,
        types=(),
        status=None,
    )


def _foe(
    ctx: ActionContext, seen: VisibleFoe, guess: Estimate, catchable: bool, used: tuple[str, ...]
) -> Foe:
    name = seen.species.name
    wanted = ctx.harness_state.get(keys.WANTED, [])
    owned = ctx.reader.owns(seen.species)
    is_set = bool(ctx.reader.optional_byte("set_opponent"))
    return Foe(
        species=name,
        level=seen.level,
        hp=guess.hp,
        max_hp=guess.max_hp,
        hp_frac=seen.pixels / state.BAR_PIXELS,
        types=tuple(ctx.cartridge.type_names[number] for number in seen.types),
        status=seen.status,
        is_owned=owned,
        is_legendary=seen.species.number in ctx.profile.legendary,
        one_time=catchable
        and is_set
        and ctx.cartridge.is_one_time(ctx.reader.map(), seen.species, seen.level),
        wanted=catchable and (name in wanted or ("new" in wanted and not owned)),
        stages=dict(zip(STAGES, seen.stages, strict=True)),
        conditions=tuple(sorted(seen.conditions)),
        seen_moves=used,
    )
