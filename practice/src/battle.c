/* A battle, from its first words to the walk home. */
#include "battle.h"

enum { SEND_IN, SHOW_STATS };
/* What came of a step of the battle. */
enum { UNDECIDED, TURN_USED, WON, LEFT_IT, LOST };

u8 in_battle, battle_active, foe_class, foe_count;
Creature foes[2];
char wild_name[NAME_SIZE];

static void send_own(u8 slot) {
    send_out(OWN, &party[slot], party_names[battle_active = slot]);
    say(format("Your turn, %!", out_names[OWN]));
}

static void send_foe(Creature *foe) {
    send_out(FOE, foe, strcpy(wild_name, species_names[foe->species - 1]));
    if (in_battle == WILD) say(format("A % springs from the grass!", wild_name));
    else say(format("% calls on %!", nth(trainer_names, foe_class), wild_name));
}

static u8 choose_command(void) {
    u8 right = 0, row;
    for (;; right = !right) {
        box(0, 12, 20, 6);
        print(4, 14, "FIGHT   TEAM");
        print(4, 16, "ITEM    RUN");
        hook_menu_battle();
        row = choose_or(LEFT | RIGHT, right ? 11 : 3, 14, 2, 0, 1);
        if (row != CANCEL) return 2 * right + row;
    }
}

/* The slot of the chosen move, or CANCEL. The cursor counts from first. */
u8 choose_move(const Creature *creature, u8 first) {
    u8 count = count_moves(creature), entry;
    box(0, 12, 20, 6);
    for (u8 slot = 0; slot < count; slot++) {
        print(3, 13 + slot, nth(move_names, creature->moves[slot]));
        print(13, 13 + slot, format("PP #", creature->pp[slot]));
    }
    entry = choose(2, 13, 1, first, first + count - 1);
    return entry == CANCEL ? CANCEL : entry - first;
}

static void foe_attacks(void) {
    if (get(&out[FOE]->hp) && get(&out[OWN]->hp)) attack(FOE, random() % count_moves(out[FOE]));
}

static u8 fight(void) {
    const u8 *pp = out[OWN]->pp;
    u8 slot = CANCEL;
    u16 ours = get(&fighters[OWN].stats[SPEED]), theirs = get(&fighters[FOE].stats[SPEED]);
    if (pp[0] | pp[1] | pp[2] | pp[3]) {
        hook_menu_moves();
        if ((slot = choose_move(out[OWN], 1)) == CANCEL || !pp[slot]) return UNDECIDED;
    }
    run_attempts = 0;
    if (ours > theirs || ours == theirs && random() < 128) {
        attack(OWN, slot);
        return TURN_USED;
    }
    foe_attacks();
    if (get(&out[OWN]->hp)) attack(OWN, slot);
    return UNDECIDED;
}

static u8 cast_net(void) {
    if (in_battle != WILD || party_count == PARTY_LIMIT) {
        say(in_battle == WILD ? "Your party is full." : "That one has a friend already.");
        return UNDECIDED;
    }
    remove_item(NET, 1);
    if (!try_to_catch()) {
        say("It wriggles free!");
        return TURN_USED;
    }
    hide_side(FOE);
    hook_mark_caught();
    say(format("% joins you!", wild_name));
    adopt(out[FOE]);
    return LEFT_IT;
}

static u8 use_item(void) {
    u8 index = choose_item(), item = index == CANCEL ? 0 : bag.stacks[index].item;
    bool given = item > NET && give_medicine(item) != CANCEL;
    draw_arena();
    return item == NET ? cast_net() : given ? TURN_USED : UNDECIDED;
}

static bool can_come_in(u8 slot) { return slot != CANCEL && slot != battle_active && get(&party[slot].hp); }

static u8 change_creature(void) {
    u8 slot = choose_member("Send in whom?"), entry = CANCEL;
    if (slot != CANCEL) {
        hook_menu_switch_stats();
        entry = menu(11, 11, 9, "SWITCH\0STATS\0CANCEL", 3);
    }
    if (entry == SHOW_STATS) show_stats(slot);
    draw_arena();
    if (entry != SEND_IN || !can_come_in(slot)) return UNDECIDED;
    send_own(slot);
    return TURN_USED;
}

static u8 run(void) {
    if (in_battle == WILD) return try_to_run(get(&fighters[OWN].stats[SPEED])) ? LEFT_IT : TURN_USED;
    say("A match is played to its end.");
    return UNDECIDED;
}

static void collapse(u8 side) {
    hide_side(side);
    say(format("% is worn out!", out_names[side]));
}

static u8 replace_own(void) {
    u8 slot;
    if (in_battle == WILD) {
        hook_topic_use_next();
        if (!ask("Send in another?") && try_to_run(get(&party[0].stats[SPEED]))) return LEFT_IT;
    }
    do hook_topic_replace();
    while (!can_come_in(slot = choose_member("Send in whom?")));
    draw_arena();
    send_own(slot);
    return UNDECIDED;
}

static u8 see_to_the_fallen(void) {
    bool own_fell = !get(&out[OWN]->hp);
    if (own_fell) collapse(OWN);
    if (first_fit() == CANCEL) return LOST;
    if (!get(&out[FOE]->hp)) {
        u16 points = base_stats[out[FOE]->species - 1].exp_yield * out[FOE]->level / 7;
        collapse(FOE);
        if (!own_fell) gain_experience(battle_active, in_battle == WILD ? points : points + points / 2);
        if (out[FOE] == &foes[foe_count - 1]) return WON;
        send_foe(out[FOE] + 1);
    }
    return own_fell ? replace_own() : UNDECIDED;
}

static u8 play_turn(void) {
    static u8 (*const commands[])(void) = {fight, use_item, change_creature, run};
    u8 result = commands[choose_command()]();
    if (result == TURN_USED) foe_attacks();
    return result > TURN_USED ? result : see_to_the_fallen();
}

static void begin(u8 trainer, const Recruit *team, u8 count) {
    for (u8 index = 0; index < count; index++) create(&foes[index], team[index].species, team[index].level, trainer);
    fade(true);
    in_battle = trainer ? AGAINST_TRAINER : WILD;
    foe_class = trainer;
    foe_count = count;
    run_attempts = 0;
    fill(0, 0, 20, 18, ' ');
    draw_people(0, 0);
    send_out(FOE, foes, species_names[foes->species - 1]);
    hook_mark_battle_start();
    fade(false);
    send_foe(foes);
    send_own(first_fit());
}

static void end(u8 result) {
    hook_mark_battle_end();
    frame(); /* A mark is read at the end of its frame. */
    if (result == LOST) {
        hook_mark_blackout();
        say("Nobody is left to fight. You trudge home, and drop half your money.");
        set_money(money() / 2);
        heal_party();
    } else evolve_party();
    fade(true);
    in_battle = 0;
    load_squares();
    if (result == LOST) wake_at_home();
    else {
        draw_map();
        fade(false);
    }
}

/* Against a trainer class, or with 0 in the wild. True if the player won. */
bool battle(u8 trainer, const Recruit *team, u8 count) {
    u8 result;
    begin(trainer, team, count);
    while ((result = play_turn()) == UNDECIDED) {}
    if (result == WON && trainer) {
        u16 prize = 100 * out[FOE]->level;
        set_money(money() + prize);
        say(format("You win the match, and $#!", prize));
    }
    end(result);
    return result == WON;
}
