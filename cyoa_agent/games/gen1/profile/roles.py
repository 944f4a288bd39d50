"""Roles: the names by which code refers to a RAM address, a flag or a hook, whatever the game.

They are `Literal` types, so a misspelt role fails mypy in the code and fails at load in a profile.
The comments in `data/red_blue/` give each role's symbol in the pret/pokered disassembly.
"""

from typing import Literal

RequiredRamRole = Literal[
    "battle_active", "own_fighter", "own_stages", "foe_fighter", "foe_stages", "foe_move", "foe_party",
    "foe_party_data", "foe_class", "run_attempts", "learner", "move_to_learn", "evolving_into", "joy_last",
    "tile_map", "speaker", "in_battle", "map", "cursor", "cursor_last", "menu_top", "menu_left", "quantity",
    "quantity_most", "keyboard_row", "named_species", "typed", "player_name", "player_id", "party",
    "party_data", "party_names", "bag", "money", "badges", "owned", "seen", "events", "toggles", "y", "x",
    "facing", "sprite_places", "grass_rate",
]  # fmt: skip
"""Every profile gives an address for each of these."""

OptionalRamRole = Literal[
    "party_species",
    "battle_type", "own_conditions", "own_disabled", "foe_conditions", "foe_species", "foe_catch_rate",
    "foe_eating", "foe_angry", "evolution_forced", "list_scroll", "options", "keyboard_subject", "darkness",
    "home_map", "repel_steps", "offered_items", "prizes", "prize_prices", "prize_counter", "trade_wants",
    "trade_gives", "map_header", "box", "box_number", "stored_items", "coins", "ride", "blocks", "warps",
    "tileset_header",
    "text_pointers", "water_rate", "towns_visited", "safari_steps", "safari_balls", "set_opponent",
]  # fmt: skip
"""Left out by a game that lacks the feature. `RamReader.optional_byte` then returns None."""

RamRole = Literal[RequiredRamRole, OptionalRamRole]

FlagRole = Literal[
    "no_speaker", "single_spaced", "has_pokedex", "choosing_starter", "first_lock_open", "second_lock_open",
    "forced_bike", "in_safari", "strength_active",
]  # fmt: skip
"""Every profile lists each of these, with `~` for a state that its game is never in."""

RequiredHookRole = Literal[
    "wait.overworld", "wait.text", "wait.menu", "open.menu", "mark.step", "mark.stepped", "mark.bump",
    "text.begin", "text.end",
]  # fmt: skip
"""Without these the harness cannot stay in step with the game."""

OptionalHookRole = Literal[
    "mark.battle_end", "mark.battle_start", "mark.blackout", "mark.caught", "mark.foe_move", "mark.found",
    "mark.gift", "mark.gift_taken",
    "mark.returning", "menu.battle", "menu.bet", "menu.bike_shop", "menu.blackboard", "menu.forget",
    "menu.hand_over", "menu.list", "menu.main", "menu.mart", "menu.member", "menu.moves", "menu.names",
    "menu.party", "menu.pc", "menu.pc_box", "menu.pc_boxes", "menu.pc_items", "menu.pc_member",
    "menu.prizes", "menu.start", "menu.switch_stats", "menu.topics", "menu.use_toss", "menu.vending",
    "menu.yes_no", "text.append", "text.aside", "text.mute", "text.page", "text.scroll", "text.speaker",
    "text.write", "topic.abandon", "topic.badges", "topic.daycare", "topic.floor", "topic.learn",
    "topic.mimic", "topic.nickname", "topic.pages", "topic.player", "topic.rater", "topic.replace",
    "topic.rival", "topic.shift", "topic.trade", "topic.use_next", "wait.continue", "wait.evolving",
    "wait.fly", "wait.intro", "wait.keyboard", "wait.options", "wait.page", "wait.printer",
    "wait.quantity",
    "wait.town_map", "wait.wheels",
]  # fmt: skip
"""`FAMILY.NAME`; docs/profiles.md explains the families. Runs store the names, so never rename one."""

HookRole = Literal[RequiredHookRole, OptionalHookRole]
