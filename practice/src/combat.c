/* Damage and odds. They follow cyoa_agent/mechanics, so the figures in a battle's rows hold here too. */
#include "battle.h"

enum { LEAST_ROLL = 217, NET_DIVISOR = 6 };
static const Move flail = {0, PLAIN, 50, NORMAL, 255, 0}; /* For a creature with no PP left. */

u8 foe_move, run_attempts;

u8 count_moves(const Creature *creature) {
    u8 count = 0;
    while (count < 4 && creature->moves[count]) count++;
    return count;
}

static bool has_type(u8 side, u8 type) { return out[side]->types[0] == type || out[side]->types[1] == type; }

/* A critical hit doubles the level and ignores stages. */
static u16 plain_damage(u8 side, const Move *move, bool critical) {
    const Word *ours = critical ? out[side]->stats : fighters[side].stats;
    const Word *theirs = critical ? out[!side]->stats : fighters[!side].stats;
    bool special = move->type >= FIRE;
    u32 force = (u32)((2 * out[side]->level << critical) / 5 + 2) * move->power;
    u16 damage = force * get(&ours[special ? SPECIAL : ATTACK]) / get(&theirs[special ? SPECIAL : DEFENSE]) / 50;
    damage = (damage < 997 ? damage : 997) + 2;
    return has_type(side, move->type) ? damage + damage / 2 : damage;
}

static void hurt(u8 side, u16 damage) {
    u16 hp = get(&out[side]->hp);
    set(&out[side]->hp, damage < hp ? hp - damage : 0);
    show_side(side);
    shake();
}

static void strike(u8 side, const Move *move) {
    bool critical = random() < base_stats[out[side]->species - 1].base[SPEED] / 2;
    u16 damage = plain_damage(side, move, critical), effect = 10;
    for (const u8 *row = type_chart; *row != END; row += 3) {
        if (row[0] != move->type || !has_type(!side, row[1])) continue;
        damage = damage * row[2] / 10;
        effect = effect * row[2] / 10;
    }
    if (damage > 1) damage = (u32)damage * (LEAST_ROLL + random() % (256 - LEAST_ROLL)) / 255;
    hurt(!side, damage);
    if (critical) say("A lucky blow!");
    if (effect != 10) say(effect > 10 ? "That stung!" : "It barely tickled.");
    if (move == &flail) hurt(side, damage / 2);
}

static void lower(u8 side, u8 stat) {
    u8 *stage = &stages[side][stat - ATTACK];
    if (*stage == 1) {
        say("It can sink no lower.");
        return;
    }
    --*stage;
    show_side(side);
    say(format("% loses some %.", out_names[side], stat == ATTACK ? "attack" : "defense"));
}

/* With the move in a slot, or with CANCEL by flailing. Only the player's creatures use up PP. */
void attack(u8 side, u8 slot) {
    u8 number = slot == CANCEL ? 0 : out[side]->moves[slot];
    const Move *move = number ? &moves[number - 1] : &flail;
    if (side == FOE) {
        foe_move = number;
        hook_mark_foe_move();
    } else if (number) {
        out[OWN]->pp[slot]--;
        show_side(OWN);
    }
    say(format(number ? "% tries %!" : "% flails about!", out_names[side], nth(move_names, number ? number : 1)));
    if (random() >= move->accuracy) say("It goes wide.");
    else if (move->effect == PLAIN) strike(side, move);
    else lower(!side, move->effect == LOWERS_ATTACK ? ATTACK : DEFENSE);
}

bool try_to_run(u16 speed) {
    u16 foe_speed = get(&fighters[FOE].stats[SPEED]);
    bool away = speed >= foe_speed || foe_speed < 4 || random() <= 32 * speed / (foe_speed / 4) + 30 * run_attempts;
    run_attempts++;
    say(away ? "You slip away." : "It cuts you off!");
    return away;
}

bool try_to_catch(void) {
    u16 quarter = get(&out[FOE]->hp) / 4;
    u16 weakness = get(&out[FOE]->stats[HP]) * 255 / NET_DIVISOR / (quarter ? quarter : 1);
    say(format("% casts a NET!", player_name));
    shake();
    return random() <= out[FOE]->catch_rate && random() <= weakness;
}
