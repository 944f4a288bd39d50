"""Scenes late in the game, in which the ground is all that is left to deal with."""

from cyoa_agent.games.identify import load_cartridge
from tests.support.scenes import ALL_FIELD_MOVES, REPEL_STEPS, play, scene, write

KEYS = {"Bicycle": 1, "CardKey": 1, "LiftKey": 1, "SecretKey": 1, "SSTicket": 1, "SilphScope": 1}
GAVE_GUARDS_A_DRINK = (0xD728, 0x40)
_EVENTS_UNDER_WAY = {
    0xD754: 0x01,  # A visit to the museum.
    0xD790: 0xC0,  # A Safari game.
    0xD803: 0x3D,  # The ship's sailing.
    0xD7D8: 0x40,  # A woken Snorlax, as is the next.
    0xD7E0: 0x01,
    0xD7EB: 0x80,  # The rival on Route 22.
    0xD866: 0x80,  # Lance's door.
    0xD863: 0x40,  # The walks into the Elite Four's rooms.
    0xD864: 0x40,
    0xD865: 0x40,
}


def puzzle_flags(cartridge):
    """Every switch, lock and dam."""
    profile = cartridge.profile
    dams = [flag for floor in profile.currents.values() for current in floor for flag in current.calmed_by]
    locks = [cartridge.profile.flags[role] for role in ("first_lock_open", "second_lock_open")]
    return [*(switch.flag for switch in profile.switches.values()), *dams, *locks]


def late_scene(rom, place, at=None, *, undone=None, **options):
    """Every event has happened but those `undone`, by default the puzzles, and nobody stands in a door."""
    cartridge = load_cartridge(rom)
    profile = cartridge.profile
    events = {profile.ram["events"] + index: 0xFF for index in range(profile.sizes.events)}
    for address, mask in [
        *_EVENTS_UNDER_WAY.items(),
        *(puzzle_flags(cartridge) if undone is None else undone),
    ]:
        events[address] &= ~mask
    things = (thing for number in cartridge.map_ids for thing in cartridge.map(number).objects)
    people = (
        t.visibility_bit
        for t in things
        if t.visibility_bit is not None and t.appearance not in ("Boulder", "ItemBall", "BirdPokemon")
    )
    hidden = [(profile.ram["toggles"] + bit // 8, 1 << bit % 8) for bit in people]
    flags = [*events.items(), *hidden, GAVE_GUARDS_A_DRINK]
    options = {"party": ALL_FIELD_MOVES, "bag": KEYS, "badges": 8, "repel": True, **options}
    return scene(rom, place, at, flags=flags, **options)


def do(game, *actions):
    """Take rows with no wild Pokémon about. Each must be done. Gives the last outcome."""
    for action in actions:
        write(game, REPEL_STEPS, 255)
        outcome = play(game, action, fighting=True)
        assert (outcome.resumed or outcome).status == "done", outcome
    return outcome


def place(game):
    return game.decision().view.place


def square(game):
    return game.backend.ctx.state.square()


def labels(game):
    return {row.id: row.label for row in game.decision().rows}
