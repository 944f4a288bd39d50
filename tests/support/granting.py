"""A probe for the soak: a row that "needs X" must open once X is granted, in a copy of the game."""

from cyoa_agent import Game
from cyoa_agent.core.obstacle import ObstacleKind, RequirementKind
from cyoa_agent.games.gen3.cartridge import Gen3Cartridge
from cyoa_agent.games.gen3.memory import PARTY_SIZE
from tests.support import gen3
from tests.support.scenes import fight, mon, refresh, set_bag, set_party, write

_MEW = 151
_checked = set()
"""In this process, so that a row is tried once for each reason that it gives."""


def needs_of(denied):
    obstacle, needs = denied.blocked_by, []
    while obstacle:
        needs += [obstacle.requirement] if obstacle.requirement else []
        obstacle = obstacle.then
    return [need for need in needs if need.kind is not RequirementKind.OTHER_PLACE]


def grant(game, names):
    """A field move comes with its badge. What the party already knew is kept."""
    (_grant_on_gen3 if isinstance(game.cartridge, Gen3Cartridge) else _grant_on_gen1)(game, names)


def _grant_on_gen3(game, names):
    """The game's own script commands give it all, to a party that is emptied first."""
    profile, tables, view = game.cartridge.profile, game.cartridge.tables, game.decision().view
    badge_for = game.backend.ctx.facts.field_moves
    wanted = {*names, *view.field_moves} & {move for move, badge in badge_for.items() if badge}
    moves = [move.id for move in tables.moves.values() if move.name in {"Swift", *wanted}]
    badges = {badge_for[name] for name in names if name in badge_for}
    first_badge = profile.save_layout.first_badge_flag
    gen3.write(game, profile.addresses.party, bytes(6 * PARTY_SIZE))
    gen3.start_script(
        game,
        *[gen3.give_pokemon(_MEW, 100)] * 2,
        *(gen3.set_move(*divmod(number, 4), move) for number, move in enumerate(moves)),
        *(gen3.set_flag(first_badge + n) for n, gym in enumerate(profile.gyms) if gym.badge in badges),
        *(gen3.give_item(tables.items_by_name[name].id, 1) for name in names if name not in badge_for),
    )
    game.idle(1)


def _grant_on_gen1(game, names):
    profile, view = game.cartridge.profile, game.decision().view
    moves = [name for name in names if name in profile.field_moves]
    known = [move for move in profile.needed_moves if move in moves or move in view.field_moves]
    set_party(game, [mon("Mew", 100, "Swift", *known)])
    badges = {*view.badges, *(profile.field_moves[move] for move in moves)}
    write(game, "badges", sum(1 << bit for bit, badge in enumerate(profile.badges) if badge in badges))
    keys = [*(item.name for item in view.bag if item.key), *(name for name in names if name not in moves)]
    set_bag(game, dict.fromkeys(keys[-profile.sizes.bag :], 1))
    refresh(game)


def blocked_in(game):
    return {denied.id: denied for denied in game.decision().unavailable}


def after_pushing(game, denied):
    """The row's reason once the boulder that it points to has been pushed, or None if it is then open."""
    if not denied or not denied.blocked_by or denied.blocked_by.kind is not ObstacleKind.PUSHABLE_BOULDER:
        return denied
    with Game.restore(game.cartridge, game.checkpoint(), ()) as twin:
        twin.choose(f"push:{denied.blocked_by.name}")
        fight(twin)
        return blocked_in(twin).get(denied.id)


def unkept_promises(game):
    """A reason names two obstacles at most, so after two a third may appear. None may ask for the same."""
    decision, by_needs, faults = game.decision(), {}, []
    for denied in decision.unavailable:
        key = decision.view.place, denied.id, denied.reason
        if key not in _checked and (needs := needs_of(denied)):
            _checked.add(key)
            by_needs.setdefault(frozenset(need.name for need in needs), []).append(denied)
    for names, rows in by_needs.items():
        with Game.restore(game.cartridge, game.checkpoint(), ()) as twin:
            grant(twin, sorted(names))
            twin.commit()
            still = {denied.id: after_pushing(twin, blocked_in(twin).get(denied.id)) for denied in rows}
        for denied in (denied for denied in rows if still[denied.id]):
            after = still[denied.id]
            if not denied.blocked_by.then or names & {need.name for need in needs_of(after)}:
                faults.append(f"{denied.id} said {denied.reason!r}, and with that granted {after.reason!r}")
    return faults
