/* Levels, new moves and evolution. A creature has the cube of its level in experience. */
#include "battle.h"

enum { TOP_LEVEL = 100, EVOLUTION_SIZE = 3, EVOLVING_FRAMES = 64 };

u8 learner, move_to_learn, evolving_into;
static u8 grown; /* A bit for each party slot that gained a level in this battle. */

/* The slot of the move to give up for a fifth, or CANCEL. */
static u8 make_room(const char *name) {
    for (;;) {
        u8 slot;
        hook_topic_learn();
        if (ask(format("% could learn %. Forget a move for it?", party_names[learner], name))) {
            hook_menu_forget();
            if ((slot = choose_move(&party[learner], 0)) != CANCEL) return slot;
        }
        hook_topic_abandon();
        if (ask(format("Do without %?", name))) return CANCEL;
    }
}

static void learn(u8 move) {
    Creature *creature = &party[learner];
    const char *name = nth(move_names, move_to_learn = move);
    u8 slot = count_moves(creature);
    if (memchr(creature->moves, move, 4) || slot == 4 && (slot = make_room(name)) == CANCEL) return;
    creature->moves[slot] = move;
    creature->pp[slot] = moves[move - 1].pp;
    show_side(OWN);
    say(format("% picks up %!", party_names[learner], name));
}

static void level_up(Creature *creature) {
    const u8 *entry = growth[creature->species - 1];
    creature->level++;
    grown |= 1 << learner;
    work_out_stats(creature);
    show_side(OWN);
    say(format("% reaches level #!", party_names[learner], creature->level));
    while (*entry) entry += EVOLUTION_SIZE;
    for (entry++; *entry; entry += 2)
        if (entry[0] == creature->level) learn(entry[1]);
}

void gain_experience(u8 slot, u16 points) {
    Creature *creature = &party[learner = slot];
    u32 total = ((u32)creature->experience[0] << 16 | get((Word *)&creature->experience[1])) + points;
    if (creature->level == TOP_LEVEL) return;
    creature->experience[0] = total >> 16;
    set((Word *)&creature->experience[1], total);
    say(format("% earns # experience.", party_names[slot], points));
    for (u16 next = creature->level + 1; next <= TOP_LEVEL && total >= (u32)(next * next) * next; next++)
        level_up(creature);
}

/* False if B stopped it. */
static bool watch_evolution(void) {
    hook_wait_evolving();
    for (u8 step = 0; step < EVOLVING_FRAMES; step++) {
        if (poll() & B) return false;
        if (step % 16 == 15) shake();
    }
    return true;
}

static void evolve(Creature *creature, char *name) {
    fill(0, 0, 20, 12, ' ');
    picture(7, 3, creature->species, FOE_PICTURE);
    say(format("% starts to glow!", name));
    if (!watch_evolution()) {
        say("The glow fades.");
        return;
    }
    picture(7, 3, evolving_into, FOE_PICTURE);
    show(format("% is now a %!", name, species_names[evolving_into - 1]));
    if (!strcmp(name, species_names[creature->species - 1])) strcpy(name, species_names[evolving_into - 1]);
    creature->species = evolving_into;
    work_out_stats(creature);
    owned |= 1 << evolving_into - 1;
    seen |= owned;
    pause(40);
}

void evolve_party(void) {
    for (learner = 0; learner < party_count; learner++) {
        const u8 *evolution = growth[party[learner].species - 1];
        if (!(grown >> learner & 1) || !evolution[0] || party[learner].level < evolution[1]) continue;
        evolving_into = evolution[2];
        evolve(&party[learner], party_names[learner]);
    }
    grown = 0;
}
