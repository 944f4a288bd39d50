"""Reading a battle as far as the player can know it, and what each move would do and risk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from cyoa_agent.core.view import Attack, Battle, Foe, WhatIf
from cyoa_agent.games.gen3.battle import damage, state
from cyoa_agent.games.gen3.battle.damage import Battler
from cyoa_agent.games.gen3.battle.duel import BOOSTED_CONDITIONS, Gen3Duel, Opponent, modifiers, stats_now
from cyoa_agent.games.gen3.battle.state import Active, Setting
from cyoa_agent.games.gen3.memory import BattleKind, Memory
from cyoa_agent.levels.backend import GameState
from cyoa_agent.levels.battle_model import BattleModel, Revealed, Situation
from cyoa_agent.levels.foe import BAR_PIXELS, ghost, is_wanted
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.pokemon import PARTY_LIMIT, ItemKind, Move, Species, members_of
from cyoa_agent.support.names import spaced

_TUTORIALS, _GHOST, _SCRIPTED, _TRAINER_TOWER = (
    1 << 9 | 1 << 16,
    1 << 15,
    1 << 10 | 1 << 13 | 1 << 17,
    1 << 19,
)
"""Masks of the battle's type."""
_INCOMING, _RUN_TRIES, _ROCKS, _BAITS, _FLIGHT_FACTOR, _CATCH_FACTOR = 0x5C, 0x6C, 0x79, 0x7A, 0x7B, 0x7C
_TAKEN, _CHOICE_LOCK = 0x8B, 0xC8
"""Offsets in the battle's working memory."""
_TURN_COUNTER = 0x13
_SWITCH = 2
_WON, _FOE_FLED = 1, 6
_BOOSTS = {"critical": "makes critical hits likelier", "guard": "guards stats"}


def _holder(own: Battler, foes: Sequence[Opponent]) -> str:
    """Why the player's Pokémon cannot leave, as far as the player knows."""
    if own.conditions & {"trapped", "rooted"}:
        return "it is trapped" if "trapped" in own.conditions else "it is rooted"
    for foe in foes:
        if all(damage.traps(guess, own) for guess in foe.guess.target.guesses):
            return f"{foe.seen.species.name}'s {foe.seen.abilities[0]} prevents it"
    return ""


def _always_escapes(own: Battler) -> bool:
    return own.ability == "RunAway" or own.held == "always_run"


class Gen3BattleModel(BattleModel):
    def __init__(self, memory: Memory) -> None:
        """`memory` is also the level's `GameState`."""
        self._memory, self._state = memory, cast("GameState", memory)
        self._rom, self._at = memory.rom, memory.symbols
        self._balls = [item for item in self._rom.tables.items.values() if item.role == "ball"]

    def _is(self, mask: int) -> bool:
        return bool(self._memory.number(self._memory.at.battle_type, 4) & mask)

    def _working(self, offset: int, size: int = 1) -> int:
        return self._memory.number(self._memory.pointer(self._at["gBattleStruct"]) + offset, size)

    def _standing(self, side: int) -> list[int]:
        numbers = (number for number in state.on_field(self._memory) if number & 1 == side)
        return [number for number in numbers if state.read_active(self._memory, number).battler.hp]

    def _identity(self, number: int) -> str:
        return str(state.party_slot(self._memory, number))

    def opening(self) -> tuple[BattleKind, str] | None:
        memory = self._memory
        if self._is(_TUTORIALS):
            return None
        if (kind := memory.battle_kind()) != "trainer":
            return kind, "Ghost" if kind == "ghost" else self.foe()[0].name
        if self._is(_TRAINER_TOWER):
            return kind, "TowerTrainer"
        return kind, self._rom.trainer_name(memory.number(memory.at.opponent, 2))

    def situation(
        self, record: BattleInProgress, turn: int, shown: Revealed, wanted: Sequence[str], must_switch: bool
    ) -> Situation:
        """The game's own count of turns is used, since in a double battle a turn is two decisions."""
        memory, kind, party = self._memory, record["kind"], self._state.party()
        field = state.read_field(memory)
        foes = tuple(self._opponents(record, shown, field))
        chooser, active = state.chooser(self._memory), self.active_slot()
        beside = [] if kind == "safari" else [n for n in self._standing(0) if n != chooser]
        numbers = [] if kind == "safari" else [chooser, *beside]
        fielded = {state.party_slot(memory, n): state.read_active(memory, n) for n in numbers}
        own, ally = fielded.get(active), next((slot for slot in fielded if slot != active), None)
        barred = dict(self._barred(own, chooser)) if own else {}
        attacks: list[dict[int, tuple[Attack, ...]]] = [{} for _ in foes]
        matchups, duels = {}, {}
        for slot, pokemon in enumerate(party):
            member, moves = (
                fielded[slot][:2] if slot in fielded else (state.sent_out(memory, pokemon), pokemon.moves)
            )
            if ally is not None:
                member = replace(member, partner=fielded[active if slot == ally else ally].battler.ability)
            can_fight = kind not in ("safari", "ghost") and not pokemon.is_egg
            duel = Gen3Duel(
                self._rom, field, member, moves, barred if slot == active else (), foes, None, can_fight
            )
            duels[slot] = duel if slot in fielded else duel.on_coming_in()
            found, matchups[slot] = duels[slot].figures()
            for by_slot, each in zip(attacks, found, strict=True):
                by_slot[slot] = each
            matchups[slot] = shown.with_turns(matchups[slot], pokemon.nickname, member.status)
        catchable = kind in ("wild", "safari") and not self._is(_GHOST)
        holder = _holder(own.battler, foes) if own and not must_switch else ""
        turns_played = memory.number(memory.at.battle_results + _TURN_COUNTER)
        first, *others = (self._foe(foe, catchable, shown, wanted) for foe in foes)
        view = Battle(
            **record,
            turn=turns_played + 1,
            active=active,
            foe=ghost(first.level, foes[0].seen.pixels) if kind == "ghost" else first,
            foes_left=sum(foe.hp > 0 for foe in memory.foe_party()) if kind == "trainer" else 1,
            must_switch=must_switch,
            attacks=attacks[0],
            catch_chances={
                ball.name: self._catch(ball, foes[0], turns_played) * catchable for ball in self._balls
            },
            escape_chance=self._escape(own.battler, foes[0], must_switch)
            if own and kind == "wild"
            else float(kind != "trainer"),
            matchups=matchups,
            has_room=self._state.has_room(),
            still_wanted=tuple(wanted),
            weather=cast("Any", field.weather),
            ally=ally,
            other_foe=others[0] if others else None,
            other_attacks=attacks[1] if others else {},
            what_if=WhatIf(duels.__getitem__) if kind in ("wild", "trainer") else None,
            team_size=len(memory.foe_party()) if kind == "trainer" else 1,
        )
        members = members_of(self._rom.tables, party, memory.player_id())
        return Situation(
            view=view,
            party=members,
            own=own and replace(members[active], hp=own.battler.hp, status=own.battler.status),
            moves=tuple(slot.move for slot in own.moves) if own else (),
            barred=barred,
            can_struggle=True,
            catchable=catchable,
            flight_chance=damage.flight_chance(self._working(_FLIGHT_FACTOR), self.safari_mood()),
            no_escape="" if own and _always_escapes(own.battler) else holder,
            benched=self._benched(holder, ally, must_switch),
            targets=(*(foe.number for foe in foes), *beside),
        )

    def _opponents(self, record: BattleInProgress, shown: Revealed, field: damage.Field) -> list[Opponent]:
        """Those that stand, or the one that has just fainted."""
        memory, numbers = self._memory, self._standing(1) or [1]
        seen = {n: state.visible_foe(memory, n, shown.abilities.get(self._identity(n))) for n in numbers}
        opponents = []
        for number, foe in seen.items():
            partner = seen[number ^ 2].abilities if number ^ 2 in seen else ()
            setting = Setting(
                field, record["kind"] != "trainer", record["boss"], self._is(_TRAINER_TOWER), partner
            )
            used = tuple(shown.moves.get(self._identity(number), ()))
            opponents.append(
                Opponent(number, foe, used, setting, state.estimate(self._rom, foe, used, setting))
            )
        return opponents

    def _foe(self, foe: Opponent, catchable: bool, shown: Revealed, wanted: Sequence[str]) -> Foe:
        species, battler, facts = foe.seen.species, foe.seen.battler, self._state.atlas.facts
        owned, is_legendary = self._memory.owns(species), species.number in facts.legendary
        usual = state.middle_guess(foe.seen, foe.setting)
        disabled = self._rom.tables.moves.get(state.read_active(self._memory, foe.number).disabled)
        return Foe(
            species=species.name,
            level=battler.level,
            hp=foe.guess.hp,
            max_hp=foe.guess.max_hp,
            hp_frac=foe.seen.pixels / BAR_PIXELS,
            types=tuple(self._rom.tables.type_names[number] for number in battler.types),
            status=battler.status,
            is_owned=owned,
            is_legendary=is_legendary,
            one_time=catchable and (is_legendary or (self.is_scripted() and species.name == facts.sleeper)),
            wanted=catchable and is_wanted(species, owned, wanted),
            seen_moves=foe.used,
            abilities=foe.seen.abilities,
            last_move=shown.last_moves.get(self._identity(foe.number)),
            turns_asleep=shown.turns_asleep(species.name, battler.status, is_foe=True),
            turns_confused=shown.turns_confused(species.name, battler.conditions, is_foe=True),
            disabled_move=disabled.name if disabled else None,
            base_stats=species.base,
            stats=usual.stats._asdict(),
            stats_now=stats_now(usual, foe.setting.field),
            **modifiers(battler),
        )

    def _barred(self, own: Active, number: int) -> Iterator[tuple[int, str]]:
        memory, conditions = self._memory, own.battler.conditions
        last = memory.number(self._at["gLastMoves"] + 2 * number, 2)
        lock = self._working(_CHOICE_LOCK + 2 * number, 2) if own.battler.held == "choice_band" else 0
        foes = (state.read_active(memory, n) for n in state.on_field(memory) if n & 1)
        sealed = [slot.move for foe in foes if "imprisoning" in foe.battler.conditions for slot in foe.moves]
        for index, move in enumerate(slot.move for slot in own.moves):
            reasons = {
                "disabled": move.id == own.disabled,
                "Encore allows only the last move": own.encored not in (0, move.id),
                "Taunt allows only attacks": "taunted" in conditions and not move.power,
                "Torment allows no move twice in a row": "tormented" in conditions and move.id == last,
                "sealed by Imprison": move in sealed,
                "the ChoiceBand allows only its first move": lock not in (0, 0xFFFF, move.id),
            }
            if why := next((reason for reason, holds in reasons.items() if holds), ""):
                yield index, why

    def _pending_switch(self) -> int | None:
        """In a double battle, the party slot that the first Pokémon is to be switched for in this turn."""
        is_switch = self._memory.number(self._at["gChosenActionByBattler"]) == _SWITCH
        return self._working(_INCOMING) if state.chooser(self._memory) == 2 and is_switch else None

    def _benched(self, holder: str, ally: int | None, must_switch: bool) -> dict[int, str]:
        party = self._state.party()
        reasons = dict.fromkeys(range(len(party)), holder) if holder else {}
        reasons |= {slot: "an Egg cannot fight" for slot, pokemon in enumerate(party) if pokemon.is_egg}
        if ally is not None:
            if (taken := self._working(_TAKEN) if must_switch else self._pending_switch()) is not None:
                reasons[taken] = "already chosen"
            reasons[ally] = "already in battle"
        return reasons

    def _catch(self, ball: ItemKind, foe: Opponent, turns_played: int) -> float:
        if ball.effect.sure:
            return 1.0
        species, battler = foe.seen.battler.species, foe.seen.battler
        rate = self._working(_CATCH_FACTOR) * 1275 // 100 if ball.name == "SafariBall" else species.catch_rate
        tenths = damage.ball_tenths(ball.name, battler, self._memory.owns(species), turns_played)
        return damage.catch_chance(rate, tenths, foe.guess.hp, foe.guess.max_hp, battler.status)

    def _escape(self, own: Battler, foe: Opponent, has_fainted: bool) -> float:
        """Nothing traps a Pokémon that has fainted."""
        if _always_escapes(own):
            return 1.0
        if _holder(own, [foe]) and not has_fainted:
            return 0.0
        chances = (
            guess.odds * damage.escape_chance(own.stats.speed, guess.stats.speed, self.run_attempts())
            for guess in foe.guess.target.guesses
            if has_fainted or not damage.traps(guess, own)
        )
        return round(sum(chances), 9)

    def boost_effect(self, item: ItemKind) -> tuple[str, str]:
        stat, own = item.effect.raises, state.read_active(self._memory, state.chooser(self._memory)).battler
        if stat not in _BOOSTS:
            return f"own {stat} +1", "it can go no higher" if own.stage(stat.replace(" ", "_")) == 6 else ""
        return _BOOSTS[stat], "already in effect" if BOOSTED_CONDITIONS[stat] in own.conditions else ""

    def is_scripted(self) -> bool:
        """The ghost that bars the stairs has no flag of its own. It is the only Marowak among them."""
        return self.foe()[0].name == "Marowak" if self._is(_GHOST) else self._is(_SCRIPTED)

    def foe(self) -> tuple[Species, int]:
        """After a faint, the one that is about to come out."""
        party, slot = self._memory.foe_party(), state.party_slot(self._memory, 1)
        if not party[slot].hp and self._working(_INCOMING + 1) < min(PARTY_LIMIT, len(party)):
            slot = self._working(_INCOMING + 1)
        return party[slot].species, party[slot].level

    def foe_identity(self) -> str:
        return self._identity(self._memory.number(self._at["gBattlerAttacker"]))

    def foe_move(self) -> Move | None:
        return self._rom.tables.moves.get(self._memory.number(self._at["gCurrentMove"], 2))

    def abilities_named(self, text: str) -> dict[str, str]:
        """The game says "Foe X's ABILITY ...", or "Foe X ... with ABILITY"."""
        memory, named = self._memory, {}
        if not re.search("Foe |Wild ", text):
            return {}
        for number in (n for n in state.on_field(memory) if n & 1):
            ability = state.read_active(memory, number).battler.ability
            foe = f"(?:Foe|Wild) {re.escape(memory.foe_party()[state.party_slot(memory, number)].nickname)}"
            if re.search(
                f"(?:{foe}'s|^{foe} .* (?:with|by|using|using its)) {spaced(ability).upper()}\\b", text
            ):
                named[self._identity(number)] = ability
        return named

    def has_sent_in(self, slot: int) -> bool:
        """It may be waiting for the other's choice, or have been driven out again already."""
        has_fought = any(bits >> slot & 1 for bits in self._memory.read(self._at["gSentPokesToOpponent"], 2))
        is_out = slot in (
            state.party_slot(self._memory, n) for n in state.on_field(self._memory) if not n & 1
        )
        return is_out or has_fought or slot == self._pending_switch() or not self._state.party()[slot].hp

    def has_foe_fled(self) -> bool:
        return self._memory.number(self._memory.at.battle_outcome) == _FOE_FLED

    def is_foe_standing(self) -> bool:
        return self._memory.number(self._memory.at.battle_outcome) != _WON

    def safari_mood(self) -> Literal["", "eating", "angry"]:
        if self._working(_ROCKS):
            return "angry"
        return "eating" if self._working(_BAITS) else ""

    def active_slot(self) -> int:
        return (
            0
            if self._memory.battle_kind() == "safari"
            else state.party_slot(self._memory, state.chooser(self._memory))
        )

    def run_attempts(self) -> int:
        return self._working(_RUN_TRIES)

    def foe_moves(self) -> list[Move]:
        """Mimic takes the foe's last move, so no menu shows them."""
        return []
