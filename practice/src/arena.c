/* The two creatures that are out, on the screen and in the records that the harness reads. */
#include "battle.h"

Creature *out[2];
const char *out_names[2];
Fighter fighters[2];
u8 stages[2][6]; /* From ATTACK on. No move here raises one. */

static const u8 picture_x[] = {1, 13}, picture_y[] = {6, 0}, label_x[] = {9, 1}, label_y[] = {7, 1};

static void update_fighter(u8 side) {
    static const u8 percent[] = {0, 25, 28, 33, 40, 50, 66, 100};
    Fighter *fighter = &fighters[side];
    const Creature *creature = out[side];
    memcpy(fighter, creature, 12); /* The two records start alike. */
    memcpy(fighter->pp, creature->pp, 4);
    fighter->level = creature->level;
    set(&fighter->stats[HP], get(&creature->stats[HP]));
    for (u8 stat = ATTACK; stat <= SPECIAL; stat++) {
        u16 value = get(&creature->stats[stat]) * percent[stages[side][stat - ATTACK]] / 100;
        set(&fighter->stats[stat], value ? value : 1);
    }
}

/* Call it after any change to a creature that is out. */
void show_side(u8 side) {
    u8 x = label_x[side], y = label_y[side];
    u16 hp = get(&out[side]->hp), most = get(&out[side]->stats[HP]);
    update_fighter(side);
    fill(x, y, 11, 4, ' ');
    print(x, y, out_names[side]);
    print(x, y + 1, format("L#", out[side]->level));
    bar(x, y + 2, hp, most);
    if (side == OWN) print(x, y + 3, format("#/#", hp, most));
}

static void draw_side(u8 side) {
    if (get(&out[side]->hp))
        picture(picture_x[side], picture_y[side], out[side]->species, side == OWN ? OWN_PICTURE : FOE_PICTURE);
    show_side(side);
}

void draw_arena(void) {
    fill(0, 0, 20, 12, ' ');
    box(0, 12, 20, 6);
    draw_side(FOE);
    draw_side(OWN);
}

void send_out(u8 side, Creature *creature, const char *name) {
    out[side] = creature;
    out_names[side] = name;
    memset(stages[side], NEUTRAL_STAGE, sizeof stages[side]);
    seen |= 1 << creature->species - 1;
    draw_side(side);
}

void hide_side(u8 side) {
    for (u8 row = 0; row < 6; row++) {
        fill(picture_x[side], picture_y[side] + row, 6, 1, ' ');
        pause(2);
    }
}
