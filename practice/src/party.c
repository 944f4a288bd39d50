/* The party's screens. */
#include "game.h"

enum { STATS, SWITCH };

u8 choose_member(const char *prompt) {
    fill(0, 0, 20, 12, ' ');
    for (u8 slot = 0; slot < party_count; slot++) {
        u16 hp = get(&party[slot].hp), most = get(&party[slot].stats[HP]);
        print(2, 2 * slot, party_names[slot]);
        print(14, 2 * slot, format("L#", party[slot].level));
        bar(3, 2 * slot + 1, hp, most);
        print(12, 2 * slot + 1, format("#/#", hp, most));
    }
    box(0, 12, 20, 6);
    print(1, 14, prompt);
    hook_menu_party();
    return choose(0, 0, 2, 0, party_count - 1);
}

void show_stats(u8 slot) {
    const Creature *member = &party[slot];
    fill(0, 0, 20, 12, ' ');
    picture(1, 3, member->species, FOE_PICTURE);
    for (u8 stat = HP; stat <= SPECIAL; stat++)
        print(8, 1 + 2 * stat, format("% #", nth("HP\0ATTACK\0DEFENSE\0SPEED\0SPECIAL", stat + 1), get(&member->stats[stat])));
    say(format("% is a % of level #.", party_names[slot], species_names[member->species - 1], member->level));
}

static void swap(void *one, void *other, u8 size) {
    Creature spare;
    memcpy(&spare, one, size);
    memmove(one, other, size);
    memcpy(other, &spare, size);
}

void party_menu(void) {
    u8 slot, other, entry;
    while (party_count && (slot = choose_member("Your creatures.")) != CANCEL) {
        hook_menu_member();
        entry = menu(11, 11, 9, "STATS\0SWITCH\0CANCEL", 3);
        if (entry == STATS) show_stats(slot);
        if (entry != SWITCH || (other = choose_member("Switch with whom?")) == CANCEL) continue;
        swap(&party[slot], &party[other], sizeof(Creature));
        swap(party_names[slot], party_names[other], NAME_SIZE);
    }
}
