"""Aimless play on changed cartridges, with every hit compared with what the harness said of it.

`CYOA_CHANGED_ROMS` names a randomiser's cartridges, separated as in `PATH`. Without it Red is shuffled here.
"""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cyoa_agent.devtools.soak import QueuePlayer, Tally
from cyoa_agent.games.gen1.mechanics import damage
from cyoa_agent.games.gen1.mechanics.damage import critical_chance, effect_of
from cyoa_agent.games.gen1.state.battle import active_pokemon
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.players.walkthrough.player import WALKTHROUGH_SCRIPT
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from tests.support.battles import Ringside
from tests.support.changed import changed_copy, shuffled

ROMS = [Path(name) for name in os.environ.get("CYOA_CHANGED_ROMS", "").split(os.pathsep) if name]
DECISIONS = int(os.environ.get("CYOA_SOAK_DECISIONS", "3000"))
STATES = [
    ("", 0), ("ViridianForest", 0), ("MtMoon1F", 1), ("SSAnne1FRooms", 2), ("RockTunnel1F", 3),
    ("PokemonTower5F", 4), ("SafariZoneGate", 4), ("SilphCo5F", 5), ("PowerPlant", 6),
    ("PokemonMansion1F", 6), ("GameCornerPrizeRoom", 5), ("ViridianCity", 7), ("VictoryRoad1F", 8),
    ("CeruleanCaveB1F", 8), ("IndigoPlateauLobby", 8),
]  # fmt: skip
"""Each is a place and a number of badges. The first is a new game."""
PLAYERS = ("greedy", "queue", "random")
SUPPLIES = {"UltraBall": 20, "HyperPotion": 9, "RareCandy": 5, "MoonStone": 1, "SuperRod": 1, "SilphScope": 1}
SUPPLIES |= {"XAccuracy": 3, "DireHit": 3, "CoinCase": 1}


def save_at(cartridge, place, badges, dice):
    names = [species.name for species in cartridge.species.values()]
    party = [{"species": name, "level": 12 + 7 * badges} for name in dice.sample(names, 4)]
    party[-1]["moves"] = ["Cut", "Surf", "Strength", "Fly"]
    return cartridge.build_save(
        {
            "place": place,
            "at": cartridge.map(place).warps[0].square,
            "party": party,
            "bag": SUPPLIES | {f"TM{number:02}": 1 for number in dice.sample(range(1, 51), 5)},
            "badges": cartridge.profile.badges[:badges],
            "towns": [cartridge.profile.map_name(town) for town in range(2 + badges)],
        }
    )


class Referee:
    """Takes each hit's damage from the game. The rows' ranges hold until the foe's move changes something."""

    def __init__(self, game, counts, faults):
        self._game, self._counts, self._faults = game, counts, faults
        self._ringside, self._rules = Ringside(game), game.cartridge.battle_rules
        self._note_decision()

    def _note_decision(self):
        self._battle = self._game.decision().view.battle
        if self._battle and self._battle.kind != "safari":
            self._sides = [active_pokemon(self._game.backend.ctx.state, side) for side in ("own", "foe")]

    def judge(self, record):
        hits, self._ringside.hits = self._ringside.hits, []
        for hit in hits:
            if hit.rolled and hit.move.power > 1 and not self._is_transformed(hit):
                top = damage.top_damage(self._rules, hit.move, hit.attacker, hit.defender, hit.critical)
                self._check("hits by the formula", hit, damage.rolled(top, 217), top)
        ours = next((hit for hit in hits if not hit.by_foe), None)
        if ours and record.outcome.action == f"fight:{ours.move.name}" and self._is_as_shown(ours):
            self._check_stated(ours)
        self._note_decision()

    def _is_transformed(self, hit):
        """Ringside does not know the unmodified stats after Transform, which critical hits use."""
        return hit.critical and "transformed" in hit.attacker.conditions | hit.defender.conditions

    def _is_as_shown(self, hit):
        if hit.move.effect == "super_fang" and hit.defender_hp != self._sides[1].hp:
            return False
        screens = {"reflect", "light_screen"}
        return all(
            (now.stats, now.types, now.conditions & screens)
            == (was.stats, was.types, was.conditions & screens)
            for now, was in zip(
                (hit.attacker, hit.defender), (side.combatant for side in self._sides), strict=True
            )
        )

    def _check_stated(self, hit):
        stated = next(a for a in self._battle.attacks[self._battle.active] if a.move.name == hit.move.name)
        counts = [count for count, _ in effect_of(hit.move.effect).hits]
        if hit.move.effect in ("ohko", "bide") or hit.move.name == "Counter" or self._is_transformed(hit):
            return
        if not hit.rolled or hit.critical == (critical_chance(self._rules, hit.move, hit.attacker) > 0.5):
            self._check("stated ranges", hit, stated.min_damage // counts[0], stated.max_damage // counts[-1])
        else:
            self._check("stated ceilings", hit, 0, stated.max_crit_damage // counts[-1])

    def _check(self, kind, hit, low, high):
        self._counts[kind] += 1
        if not low <= hit.damage <= high:
            self._faults.append(f"{kind}: {hit.damage} is outside {low} to {high}: {hit}")


@pytest.mark.soak
@pytest.mark.parametrize("rom", ROMS or [None], ids=lambda rom: rom.name if rom else "shuffled")
def test_aimless_play_meets_no_fault_and_damage_is_as_stated(request, tmp_path, rom):
    if rom is None:
        red = request.getfixturevalue("red")
        rom = changed_copy(red, tmp_path / "shuffled.gb", *shuffled(red, 1))
    cartridge, total, counts = load_cartridge(rom), Tally(), Counter()
    assert cartridge.changed_from
    for number, (place, badges) in enumerate(STATES):
        player, scripted = PLAYERS[number % len(PLAYERS)], number % 5 == 4
        turns = max(1, -((total.kinds.total() - DECISIONS) // (len(STATES) - number)))
        if save := place and tmp_path / f"{place}.sav":
            save.write_bytes(save_at(cartridge, place, badges, Random(f"{cartridge.sha1}{place}")))
        options = RunSpec.parse(
            rom=rom,
            name=place or "new",
            save=save or None,
            player="random" if player == "queue" else player,
            script=str(WALKTHROUGH_SCRIPT) if scripted else "none",
            seed=number,
            until="none",
            max_turns=turns,
            patience=0,
        )
        tally = Tally()
        with Runner(create_run(tmp_path, options)) as runner:
            referee = Referee(runner.game, counts, tally.faults)

            def watch(record, tally=tally, referee=referee, runner=runner, place=place):
                tally.count(place, runner.game, None, record)
                referee.judge(record)

            stop = runner.run(watch, QueuePlayer(number) if player == "queue" else None)
            if runner.last.turn < turns:
                tally.faults.append(f"{place}: {stop.sentence}")
        total.add(tally)
        print(place or "a new game", tally.kinds.total(), *tally.faults, flush=True)
    print(f"\n{rom.name}: {total.kinds.total()} decisions, {dict(total.totals)}, {dict(counts)}")
    assert (total.faults, total.totals["stalls"]) == ([], 0)
    assert total.kinds.total() >= DECISIONS
    assert counts["stated ranges"] > DECISIONS / 30
