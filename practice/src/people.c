/* What people do when spoken to. maps.yaml names these routines. */
#include "game.h"

enum { SAYS = 1, RUNS, HOLDS, SELLS = 0xFE, HEALS };
enum { SCOUT = 1, MARLA };
enum { KEEPER_SLOT = 1, GUARD_TOGGLE = 1, STARTER_LEVEL = 5, FIRST_NETS = 5 };
extern u8 toggles;

u8 events, badges, speaker;

void keeper(void) {
    if (events & HAS_STARTER) say("Cross the meadow to HIGHCAIRN, and challenge MARLA in her hall.");
    else say(format("There you are, %! Three creatures nap in those baskets. Choose one.", player_name));
    events |= MET_KEEPER;
}

void basket(void) {
    u8 slot = speaker, species = slot - KEEPER_SLOT;
    Creature starter;
    if (!(events & MET_KEEPER) || events & HAS_STARTER) {
        say(events & HAS_STARTER ? "It is fast asleep." : "Something snores inside. Better ask the KEEPER.");
        return;
    }
    box(6, 2, 8, 8);
    picture(7, 3, species, FOE_PICTURE);
    if (!ask(format("% blinks at you. Take it?", species_names[species - 1]))) return;
    remove_person(slot);
    create(&starter, species, STARTER_LEVEL, false);
    adopt(&starter);
    events |= HAS_STARTER;
    toggles |= GUARD_TOGGLE;
    add_item(NET, FIRST_NETS);
    draw_map();
    speaker = KEEPER_SLOT;
    hook_text_speaker();
    say("A fine choice! Take five NETS too, and catch it a friend on the way north to HIGHCAIRN.");
}

void scout(void) {
    static const Recruit team[] = {{3, FLITWING}, {4, NIBBIT}};
    if (!(events & BEAT_SCOUT)) {
        say("Halt! Nobody crosses my meadow without a match.");
        if (!battle(SCOUT, team, 2)) return;
        events |= BEAT_SCOUT;
    }
    say("Well fought. The ledge is the quick way home.");
}

void leader(void) {
    static const Recruit team[] = {{6, COBBLER}, {7, THUMPIT}};
    if (!(events & BEAT_LEADER)) {
        say("I am MARLA. I built this hall stone by stone. Show me what you have built!");
        if (!battle(MARLA, team, 2)) return;
        events |= BEAT_LEADER;
        badges = 1;
    }
    say("The CAIRN BADGE is yours. Your practice is over: you are ready for a longer road.");
}

static void medic(void) {
    if (!ask("Shall I tend your creatures?")) return;
    fade(true);
    heal_party();
    fade(false);
    say("All rested!");
}

static void parcel(u8 item) {
    if (!add_item(item, 1)) {
        say("You cannot carry what is in it.");
        return;
    }
    remove_person(speaker);
    say(format("The parcel held a %!", nth(item_names, item)));
}

/* A person's text has the number of their slot. Those of signs follow. */
void talk(u8 text) {
    const u8 *script = text_pointers[text - 1];
    speaker = text;
    hook_text_speaker();
    switch (*script++) {
    case SAYS: say(script); break;
    case RUNS: (*(void (*const *)(void))script)(); break;
    case HOLDS: parcel(*script); break;
    case SELLS: shop(script); break;
    case HEALS: medic();
    }
    draw_map();
}
