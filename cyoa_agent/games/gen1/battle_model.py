"""Reading a battle as far as the player can know it, and what each move would do and risk."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal, NamedTuple

from cyoa_agent.core.view import STAGES, Attack, Battle, Foe, Matchup
from cyoa_agent.games.gen1.mechanics.damage import Combatant, catch_chance, escape_chance, flight_chance
from cyoa_agent.games.gen1.mechanics.estimate import (
    Estimate,
    combatant_of,
    estimate,
    rules_of,
    sent_out,
    unmodified_stats,
)
from cyoa_agent.games.gen1.mechanics.forecast import (
    LikelyMoves,
    Target,
    damage_per_turn,
    effect_chance,
    first_chance,
    forecast,
    likely_moves,
    threat_to,
)
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state import battle as state
from cyoa_agent.games.gen1.state.battle import BattlePokemon, VisibleFoe
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels.backend import BattleModel, Situation
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.pokemon import ItemKind, Move, MoveSlot, PartyPokemon, Species, members_of
from cyoa_agent.support.caching import owned_cache

Figures = tuple[tuple[Attack, ...], Matchup]
_PP_IN_RECORD = 25
_PARTY_POSITION = 3
_BOOSTS = {
    "accuracy": ("sure_aim", "moves cannot miss"),
    "critical": ("focused", "makes critical hits rarer"),
    "guard": ("mist", "guards stats"),
}
_PATCHED_BOOSTS = {
    ("accuracy", "weak_x_accuracy"): "most moves cannot miss",
    ("critical", "focus_energy"): "makes critical hits likelier",
    ("critical", "flat_criticals"): "makes critical hits likelier",
}


class Opponent(NamedTuple):
    """The foe, as far as the player can estimate it. There is none where no move can be used."""

    target: Target
    speeds: tuple[int, ...]
    moves: LikelyMoves


def active_figures(
    cartridge: Cartridge, pokemon: PartyPokemon, own: BattlePokemon, disabled: int, foe: Opponent | None
) -> Figures:
    member = combatant_of(own, unmodified_stats(pokemon))
    attacks, matchup = _figures(cartridge, member, own.hp, own.moves, disabled, foe)
    stages = dict(zip(STAGES, own.stages, strict=True))
    return attacks, replace(matchup, stages=stages, conditions=tuple(sorted(own.conditions)))


@owned_cache(maxsize=256)
def benched_figures(
    cartridge: Cartridge, pokemon: PartyPokemon, badges: tuple[str, ...], foe: Opponent | None
) -> Figures:
    return _figures(cartridge, sent_out(cartridge, pokemon, badges), pokemon.hp, pokemon.moves, -1, foe)


def _figures(
    cartridge: Cartridge,
    member: Combatant,
    hp: int,
    moves: tuple[MoveSlot, ...],
    disabled: int,
    foe: Opponent | None,
) -> Figures:
    if foe is None:
        return tuple(Attack(cartridge.known_move(slot), False, 0, 0, 0, 0, 0) for slot in moves), Matchup()
    rules, guesses = rules_of(cartridge), foe.target.guesses

    def goes_first(priority: int) -> float:
        return first_chance(rules, priority, member.stats.speed, foe.speeds, foe.moves.known)

    attacks = []
    for index, slot in enumerate(moves):
        expected = forecast(rules, slot.move, member, foe.target)
        attacks.append(
            Attack(
                move=cartridge.known_move(slot),
                usable=bool(slot.pp and index != disabled),
                **expected._asdict(),
                damage_per_turn=damage_per_turn(slot.move, expected),
                effect_chance=effect_chance(rules, slot.move, expected, foe.target),
                first_chance=goes_first(rules.rule_for(slot.move).priority),
            )
        )
    threat = threat_to(rules, foe.moves, guesses[len(guesses) // 2], member, hp)
    return tuple(attacks), Matchup(first_chance=goes_first(0), **threat._asdict())


@owned_cache()
def _balls(cartridge: Cartridge) -> tuple[ItemKind, ...]:
    return tuple(item for item in cartridge.items.values() if item.role == "ball")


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


class Gen1BattleModel(BattleModel):
    def __init__(self, reader: RamReader) -> None:
        self._reader = reader
        self._cartridge = reader.cartridge

    def opening(self) -> tuple[state.BattleKind, str] | None:
        if state.battle_type(self._reader) == "tutorial":
            return None
        if (kind := state.battle_kind(self._reader)) == "trainer":
            return kind, self._cartridge.trainer_classes[self._reader.byte("foe_class") - 1]
        return kind, "Ghost" if kind == "ghost" else self.foe()[0].name

    def situation(
        self,
        record: BattleInProgress,
        turn: int,
        seen_moves: Sequence[str],
        wanted: Sequence[str],
        must_switch: bool,
    ) -> Situation:
        reader, cartridge, kind = self._reader, self._cartridge, record["kind"]
        party, badges, seen, used = (
            reader.party(),
            reader.badges(),
            state.visible_foe(reader),
            tuple(seen_moves),
        )
        guess = estimate(cartridge, seen)
        own = None if kind == "safari" else state.active_pokemon(reader, "own")
        active = self.active_slot() if own else 0
        disabled = ((reader.optional_byte("own_disabled") or 0) >> 4) - 1
        moves = likely_moves(cartridge, seen.species, seen.level, used, record["boss"])
        opponent = None if kind in ("safari", "ghost") else Opponent(guess.target, guess.speeds, moves)
        attacks, matchups = {}, {}
        for slot, pokemon in enumerate(party):
            if own and slot == active:
                attacks[slot], matchups[slot] = active_figures(cartridge, pokemon, own, disabled, opponent)
            else:
                attacks[slot], matchups[slot] = benched_figures(cartridge, pokemon, badges, opponent)
        catchable = kind in ("wild", "safari") and not cartridge.dodges_balls(reader.map(), seen.species)
        rate = reader.byte("foe_catch_rate") if kind == "safari" else seen.species.catch_rate
        # After a faint the escape check uses the first party member's Speed, whichever one fainted.
        speed = party[0].stats["speed"] if must_switch or not own else own.stats.speed
        view = Battle(
            **record,
            turn=turn,
            active=active,
            foe=_ghost(seen) if kind == "ghost" else self._foe(seen, guess, catchable, used, wanted),
            foes_left=state.foes_left(reader),
            must_switch=must_switch,
            attacks=attacks,
            catch_chances={
                ball.name: catch_chance(ball.effect, rate, guess.hp, guess.max_hp, seen.status) * catchable
                for ball in _balls(cartridge)
            },
            escape_chance=self._escape(speed, guess.target) if kind == "wild" else float(kind != "trainer"),
            matchups=matchups,
            has_room=reader.has_room(),
            still_wanted=tuple(wanted),
        )
        members = members_of(cartridge.tables, party, reader.player_id())
        # While a move is disabled, the game mistakes the PP Ups of the others for PP.
        pps = reader.read("own_fighter", 4, _PP_IN_RECORD) if disabled >= 0 else b""
        return Situation(
            view=view,
            party=members,
            own=own and replace(members[active], hp=own.hp, max_hp=own.max_hp, status=own.status),
            moves=tuple(slot.move for slot in own.moves) if own else (),
            disabled=disabled,
            can_struggle=not any(pp for slot, pp in enumerate(pps) if slot != disabled),
            catchable=catchable,
            flight_chance=self._flight(guess.target) if kind == "safari" else 0,
        )

    def _escape(self, speed: int, target: Target) -> float:
        attempts = self.run_attempts()
        return fmean([escape_chance(speed, guess.stats.speed, attempts) for guess in target.guesses])

    def _flight(self, target: Target) -> float:
        moods = bool(self._reader.byte("foe_eating")), bool(self._reader.byte("foe_angry"))
        return fmean(flight_chance(guess.stats.speed, *moods) for guess in target.guesses)

    def _foe(
        self, seen: VisibleFoe, guess: Estimate, catchable: bool, used: tuple[str, ...], wanted: Sequence[str]
    ) -> Foe:
        cartridge, owned = self._cartridge, self._reader.owns(seen.species)
        is_the_one = self.is_scripted() and cartridge.is_one_time(
            self._reader.map(), seen.species, seen.level
        )
        return Foe(
            species=seen.species.name,
            level=seen.level,
            hp=guess.hp,
            max_hp=guess.max_hp,
            hp_frac=seen.pixels / state.BAR_PIXELS,
            types=tuple(cartridge.type_names[number] for number in seen.types),
            status=seen.status,
            is_owned=owned,
            is_legendary=seen.species.number in cartridge.profile.legendary,
            one_time=catchable and is_the_one,
            wanted=catchable and (seen.species.name in wanted or ("new" in wanted and not owned)),
            stages=dict(zip(STAGES, seen.stages, strict=True)),
            conditions=tuple(sorted(seen.conditions)),
            seen_moves=used,
        )

    def boost_effect(self, item: ItemKind) -> tuple[str, str]:
        stat, own = item.effect.raises, state.active_pokemon(self._reader, "own")
        if stat not in _BOOSTS:
            return f"own {stat} +1", "it can go no higher" if own.stages[STAGES.index(stat)] == 6 else ""
        condition, does = _BOOSTS[stat]
        patched = (_PATCHED_BOOSTS.get((stat, patch)) for patch in self._cartridge.patches)
        return next(filter(None, patched), does), "already in effect" if condition in own.conditions else ""

    def is_scripted(self) -> bool:
        return bool(self._reader.optional_byte("set_opponent"))

    def foe(self) -> tuple[Species, int]:
        foe = state.active_pokemon(self._reader, "foe")
        return foe.species, foe.level

    def foe_identity(self) -> str:
        foe = state.visible_foe(self._reader)
        return f"{foe.species.name} {foe.level} {self._reader.byte('foe_fighter', _PARTY_POSITION)}"

    def foe_moves(self) -> list[Move]:
        return [slot.move for slot in state.active_pokemon(self._reader, "foe").moves]

    def foe_move(self) -> Move | None:
        return self._cartridge.moves.get(self._reader.byte("foe_move"))

    def is_foe_standing(self) -> bool:
        return bool(self._reader.word("foe_fighter", 1))

    def safari_mood(self) -> Literal["", "eating", "angry"]:
        return (
            "eating" if self._reader.byte("foe_eating") else "angry" if self._reader.byte("foe_angry") else ""
        )

    def active_slot(self) -> int:
        return self._reader.byte("battle_active")

    def run_attempts(self) -> int:
        return self._reader.byte("run_attempts")
