"""Reading a battle as far as the player can know it, and what each move would do and risk."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal

from cyoa_agent.core.view import STAGES, Battle, Foe, WhatIf
from cyoa_agent.games.gen1.duel import BOOSTED_CONDITIONS, Gen1Duel, member_figures, modifiers
from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.gen1.mechanics.damage import Combatant, Stats
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state import battle as state
from cyoa_agent.games.gen1.state.battle import VisibleFoe, estimate
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.levels.battle_model import BattleModel, Revealed, Situation
from cyoa_agent.levels.foe import BAR_PIXELS, ghost, is_wanted
from cyoa_agent.levels.forecast import Estimate
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.pokemon import ItemKind, Move, PartyPokemon, Species, members_of
from cyoa_agent.support.caching import owned_cache

_PP_IN_RECORD = 25
_PARTY_POSITION = 3
_BOOSTS = {"accuracy": "moves cannot miss", "critical": "makes critical hits rarer", "guard": "guards stats"}
_PATCHED_BOOSTS = {
    ("accuracy", "weak_x_accuracy"): "most moves cannot miss",
    ("critical", "focus_energy"): "makes critical hits likelier",
    ("critical", "flat_criticals"): "makes critical hits likelier",
}


@owned_cache(maxsize=64)
def sent_out(cartridge: Cartridge, pokemon: PartyPokemon, badges: tuple[str, ...]) -> Combatant:
    """The combatant that a party member would be on switching in."""
    species, unmodified = pokemon.species, Stats(*(pokemon.stats[name] for name in Stats._fields))
    stats = damage.with_badges(
        damage.with_status_penalty(unmodified, pokemon.status), _boosted(cartridge, badges)
    )
    return Combatant(pokemon.level, species.types, species.base["speed"], stats, unmodified, pokemon.status)


def _boosted(cartridge: Cartridge, badges: tuple[str, ...]) -> frozenset[str]:
    return frozenset(stat for badge, stat in cartridge.profile.badge_boosts.items() if badge in badges)


def _no_choice(own: Combatant, foe: Combatant) -> str:
    if own.status in ("sleep", "freeze"):
        return f"pass the turn, {'asleep' if own.status == 'sleep' else 'frozen'}"
    if own.conditions & {"biding", "trapping"}:
        return "go on with the same move"
    return "pass the turn, held by the foe" if "trapping" in foe.conditions else ""


class Gen1BattleModel(BattleModel):
    def __init__(self, reader: RamReader) -> None:
        self._reader = reader
        self._cartridge = reader.cartridge
        self._balls = [item for item in reader.cartridge.items.values() if item.role == "ball"]

    def opening(self) -> tuple[state.BattleKind, str] | None:
        if state.battle_type(self._reader) == "tutorial":
            return None
        if (kind := state.battle_kind(self._reader)) == "trainer":
            return kind, state.trainer_class(self._reader)
        return kind, "Ghost" if kind == "ghost" else self.foe()[0].name

    def situation(
        self, record: BattleInProgress, turn: int, shown: Revealed, wanted: Sequence[str], must_switch: bool
    ) -> Situation:
        reader, cartridge, kind = self._reader, self._cartridge, record["kind"]
        party, badges, seen = reader.party(), reader.badges(), state.visible_foe(reader)
        identity = self.foe_identity() if shown.moves else ""
        used = tuple(shown.moves.get(identity, ()))
        guess = estimate(cartridge, seen, used, record["boss"])
        own = None if kind == "safari" else state.active_pokemon(reader, "own")
        active = self.active_slot() if own else 0
        disabled = ((reader.optional_byte("own_disabled") or 0) >> 4) - 1
        opponent = None if kind in ("safari", "ghost") else guess
        attacks, matchups, fighters = {}, {}, {}
        for slot, pokemon in enumerate(party):
            member = sent_out(cartridge, pokemon, badges)
            if own and slot == active:
                member = own.combatant._replace(unmodified=member.unmodified)
                fighters[slot] = member, own.hp, own.moves, disabled
            else:
                fighters[slot] = member, pokemon.hp, pokemon.moves, -1
            attacks[slot], matchups[slot] = member_figures(cartridge, *fighters[slot], opponent)
            matchups[slot] = shown.with_turns(matchups[slot], pokemon.nickname, member.status)

        def duel_of(slot: int) -> Gen1Duel:
            return Gen1Duel(
                cartridge, *fighters[slot], _boosted(cartridge, badges), seen, used, record["boss"]
            )

        catchable = kind in ("wild", "safari") and not cartridge.dodges_balls(reader.map(), seen.species)
        status = seen.combatant.status
        rate = reader.byte("foe_catch_rate") if kind == "safari" else seen.species.catch_rate
        # After a faint the escape check uses the first party member's Speed, whichever one fainted.
        speed = party[0].stats["speed"] if must_switch or not own else own.combatant.stats.speed
        foe = self._foe(seen, guess, catchable, shown, identity, wanted)
        view = Battle(
            **record,
            turn=turn,
            active=active,
            foe=ghost(foe.level, seen.pixels) if kind == "ghost" else foe,
            foes_left=state.foes_left(reader),
            must_switch=must_switch,
            attacks=attacks,
            catch_chances={
                ball.name: damage.catch_chance(ball.effect, rate, guess.hp, guess.max_hp, status) * catchable
                for ball in self._balls
            },
            escape_chance=self._escape(speed, guess) if kind == "wild" else float(kind != "trainer"),
            matchups=matchups,
            has_room=reader.has_room(),
            still_wanted=tuple(wanted),
            what_if=WhatIf(duel_of) if opponent else None,
            team_size=reader.byte("foe_party") if kind == "trainer" else 1,
        )
        members = members_of(cartridge.tables, party, reader.player_id())
        # While a move is disabled, the game mistakes the PP Ups of the others for PP.
        pps = reader.read("own_fighter", 4, _PP_IN_RECORD) if disabled >= 0 else b""
        return Situation(
            view=view,
            party=members,
            own=own and replace(members[active], hp=own.hp, max_hp=own.max_hp, status=own.combatant.status),
            moves=tuple(slot.move for slot in own.moves) if own else (),
            barred={disabled: "disabled"} if disabled >= 0 else {},
            can_struggle=not any(pp for slot, pp in enumerate(pps) if slot != disabled),
            catchable=catchable,
            flight_chance=self._flight(guess) if kind == "safari" else 0,
            no_choice=_no_choice(own.combatant, seen.combatant) if own else "",
        )

    def _escape(self, speed: int, foe: Estimate[Combatant]) -> float:
        attempts = self.run_attempts()
        return fmean([damage.escape_chance(speed, each.stats.speed, attempts) for each in foe.target.guesses])

    def _flight(self, foe: Estimate[Combatant]) -> float:
        moods = bool(self._reader.byte("foe_eating")), bool(self._reader.byte("foe_angry"))
        return fmean(damage.flight_chance(each.stats.speed, *moods) for each in foe.target.guesses)

    def _foe(
        self,
        seen: VisibleFoe,
        guess: Estimate[Combatant],
        catchable: bool,
        shown: Revealed,
        identity: str,
        wanted: Sequence[str],
    ) -> Foe:
        cartridge, foe, owned = self._cartridge, seen.combatant, self._reader.owns(seen.species)
        is_the_one = self.is_scripted() and cartridge.is_one_time(self._reader.map(), seen.species, foe.level)
        disabled = cartridge.moves.get(self._reader.optional_byte("foe_disabled") or 0)
        return Foe(
            species=seen.species.name,
            level=foe.level,
            hp=guess.hp,
            max_hp=guess.max_hp,
            hp_frac=seen.pixels / BAR_PIXELS,
            types=tuple(cartridge.type_names[number] for number in foe.types),
            status=foe.status,
            is_owned=owned,
            is_legendary=seen.species.number in cartridge.profile.legendary,
            one_time=catchable and is_the_one,
            wanted=catchable and is_wanted(seen.species, owned, wanted),
            seen_moves=tuple(shown.moves.get(identity, ())),
            last_move=shown.last_moves.get(identity),
            turns_asleep=shown.turns_asleep(seen.species.name, foe.status, is_foe=True),
            turns_confused=shown.turns_confused(seen.species.name, foe.conditions, is_foe=True),
            disabled_move=disabled.name if disabled else None,
            base_stats=seen.species.base,
            stats=guess.attackers[0].unmodified._asdict(),
            stats_now=guess.attackers[0].stats._asdict(),
            **modifiers(foe),
        )

    def boost_effect(self, item: ItemKind) -> tuple[str, str]:
        stat, own = item.effect.raises, state.active_pokemon(self._reader, "own").combatant
        if stat not in _BOOSTS:
            return f"own {stat} +1", "it can go no higher" if own.stages[STAGES.index(stat)] == 6 else ""
        condition, does = BOOSTED_CONDITIONS[stat], _BOOSTS[stat]
        patched = (_PATCHED_BOOSTS.get((stat, patch)) for patch in self._cartridge.patches)
        return next(filter(None, patched), does), "already in effect" if condition in own.conditions else ""

    def is_scripted(self) -> bool:
        return bool(self._reader.optional_byte("set_opponent"))

    def foe(self) -> tuple[Species, int]:
        foe = state.active_pokemon(self._reader, "foe")
        return foe.species, foe.combatant.level

    def foe_identity(self) -> str:
        foe = state.visible_foe(self._reader)
        return f"{foe.species.name} {foe.combatant.level} {self._reader.byte('foe_fighter', _PARTY_POSITION)}"

    def foe_moves(self) -> list[Move]:
        return [slot.move for slot in state.active_pokemon(self._reader, "foe").moves]

    def foe_move(self) -> Move | None:
        return self._cartridge.moves.get(self._reader.byte("foe_move"))

    def is_foe_standing(self) -> bool:
        return bool(self._reader.word("foe_fighter", 1))

    def safari_mood(self) -> Literal["", "eating", "angry"]:
        if self._reader.byte("foe_eating"):
            return "eating"
        return "angry" if self._reader.byte("foe_angry") else ""

    def active_slot(self) -> int:
        return self._reader.byte("battle_active")

    def run_attempts(self) -> int:
        return self._reader.byte("run_attempts")
