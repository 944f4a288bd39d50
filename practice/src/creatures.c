/* Making creatures, and keeping the player's. */
#include "game.h"

u8 party_count, owned, seen, named_species;
Creature party[PARTY_LIMIT];
char party_names[PARTY_LIMIT][NAME_SIZE], player_name[NAME_SIZE];
Word player_id;

u16 get(const Word *word) { return (u16)word->high << 8 | word->low; }

void set(Word *word, u16 value) {
    word->high = value >> 8;
    word->low = value;
}

/* From 0 to 15. That of HP is made of the lowest bit of each of the others. */
static u8 gene(const Creature *creature, u8 stat) {
    u8 pair;
    if (stat == HP) {
        u8 bits = 0;
        for (stat = ATTACK; stat <= SPECIAL; stat++) bits = bits << 1 | gene(creature, stat) & 1;
        return bits;
    }
    pair = creature->genes[stat > DEFENSE];
    return stat & 1 ? pair >> 4 : pair & 15;
}

/* HP goes up by as much as the most HP does. */
void work_out_stats(Creature *creature) {
    const u8 *base = base_stats[creature->species - 1].base;
    u16 missing = get(&creature->stats[HP]) - get(&creature->hp);
    for (u8 stat = HP; stat <= SPECIAL; stat++) {
        u16 grown = (u16)(base[stat] + gene(creature, stat)) * 2 * creature->level / 100;
        set(&creature->stats[stat], grown + (stat == HP ? creature->level + 10 : 5));
    }
    set(&creature->hp, get(&creature->stats[HP]) - missing);
    memcpy(creature->types, base_stats[creature->species - 1].types, 2);
}

static void refresh(Creature *creature) {
    set(&creature->hp, get(&creature->stats[HP]));
    for (u8 slot = 0; slot < 4 && creature->moves[slot]; slot++)
        creature->pp[slot] = moves[creature->moves[slot] - 1].pp;
}

/* A trainer's creatures all have the same genes. */
void create(Creature *creature, u8 species, u8 level, bool trained) {
    memset(creature, 0, sizeof *creature);
    creature->species = species;
    creature->level = creature->box_level = level;
    creature->catch_rate = base_stats[species - 1].catch_rate;
    creature->genes[0] = trained ? 0x98 : random();
    creature->genes[1] = trained ? 0x88 : random();
    set(&creature->owner, get(&player_id));
    set((Word *)&creature->experience[1], level * level * level);
    memcpy(creature->moves, base_stats[species - 1].moves, 4);
    work_out_stats(creature);
    refresh(creature);
}

/* Add to the party, which must have room, and offer to name the newcomer. */
void adopt(const Creature *creature) {
    char *name = strcpy(party_names[party_count], species_names[creature->species - 1]);
    memcpy(&party[party_count++], creature, sizeof *creature);
    named_species = creature->species;
    owned |= 1 << named_species - 1;
    seen |= owned;
    hook_topic_nickname();
    if (ask(format("Give % a name of its own?", name))) type_name(name, NAME_SIZE - 1);
}

void heal_party(void) {
    for (u8 slot = 0; slot < party_count; slot++) refresh(&party[slot]);
}

/* The first slot with HP left, or CANCEL. */
u8 first_fit(void) {
    for (u8 slot = 0; slot < party_count; slot++)
        if (get(&party[slot].hp)) return slot;
    return CANCEL;
}
