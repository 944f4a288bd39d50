/* Walking about. */
#include "game.h"

enum { WIDTH = 10, HEIGHT = 8, COUNTER = 7, GRASS = 10, STRIDE = 2 };
enum { PARTY_ENTRY, BAG_ENTRY };
extern const u8 tilesets[], passable[], ledges[], door[];
static const int8_t across[] = {0, 0, -1, 1}, down[] = {1, -1, 0, 0};
static const u8 pads[] = {DOWN, UP, LEFT, RIGHT};

bool in_scene; /* The game, not the player, has the controls. */

static bool is_free(u8 x, u8 y) {
    const u8 *tile = passable;
    for (u8 found = tile_at(x, y); *tile != END && *tile != found; tile++) {}
    return *tile != END && !person_at(x, y);
}

/* Moves the player's two sprites alone, which is quick enough for every frame. */
static void slide(u8 way, u8 squares) {
    for (u8 step = 0; step < squares * 16 / STRIDE; step++) {
        int8_t bob = step % 4 == 0 ? -squares : step % 4 == 2 ? squares : 0;
        for (u8 half = 0; half < 2; half++) {
            objects[half][0] += STRIDE * down[way] + bob;
            objects[half][1] += STRIDE * across[way];
        }
        frame();
    }
    player_x += squares * across[way];
    player_y += squares * down[way];
}

static void arrive(u8 x, u8 y) {
    player_x = x;
    player_y = y;
    draw_map();
    fade(false);
    if (tile_at(x, y) == *door) slide(FACING_DOWN, 1);
}

static const Warp *warp_here(void) {
    for (u8 index = 0; index < warp_count; index++)
        if (warps[index].x == player_x && warps[index].y == player_y) return &warps[index];
    return NULL;
}

/* By the warp that the player stands on, or else over the map's edge. */
static void leave(u8 way) {
    const Warp *warp = warp_here();
    fade(true);
    load_map(warp ? warp->map : way == FACING_UP ? north : south);
    if (warp) arrive(warps[warp->index].x, warps[warp->index].y);
    else arrive(player_x, HEIGHT - 1 - player_y);
}

/* In front of the clinic. */
void wake_at_home(void) {
    facing = FACING_DOWN;
    load_map(WILLOWBY);
    arrive(7, 3);
}

/* The slot of a trainer who has yet to be beaten and looks at the player's square. */
static u8 challenger(void) {
    if (map != MEADOW || events & BEAT_SCOUT) return 0;
    for (u8 way = 0; way < 4; way++) {
        u8 slot = person_at(player_x - across[way], player_y - down[way]);
        if (slot && people[slot].trainer && people[slot].facing == way) return slot;
    }
    return 0;
}

static void after_step(u8 way) {
    u8 tile = tile_at(player_x, player_y), slot = challenger();
    bool ambushed = tile == tilesets[GRASS] && random() < extras->grass_rate;
    in_scene = slot || ambushed || tile == *door;
    hook_mark_stepped();
    if (slot) talk(slot);
    else if (ambushed) battle(0, &extras->wild[random() % extras->wild_count], 1);
    else if (in_scene) leave(way);
}

static void walk(u8 way) {
    u8 x = player_x + across[way], y = player_y + down[way];
    bool outside = x >= WIDTH || y >= HEIGHT;
    bool jumps = !outside && way == FACING_DOWN && tile_at(x, y) == ledges[2] && is_free(x, y + 1);
    if (facing != way << 2) {
        facing = way << 2;
        draw_people(16 * player_x, 16 * player_y);
    }
    if (!outside && !jumps && !is_free(x, y)) {
        hook_mark_bump();
        return;
    }
    hook_mark_step();
    if (outside) {
        in_scene = true;
        hook_mark_stepped();
        leave(way);
    } else {
        slide(way, jumps ? 2 : 1);
        after_step(way);
    }
}

static void use_what_is_ahead(void) {
    u8 way = facing >> 2, x = player_x + across[way], y = player_y + down[way], text;
    if (x >= WIDTH || y >= HEIGHT) return;
    text = person_at(x, y);
    if (!text && tile_at(x, y) == tilesets[COUNTER]) text = person_at(x + across[way], y + down[way]);
    for (u8 index = 0; index < sign_count; index++)
        if (signs[index].x == x && signs[index].y == y) text = signs[index].text;
    if (text) talk(text);
}

static void start_menu(void) {
    u8 entry;
    while (hook_menu_start(), (entry = menu(11, 0, 9, "PARTY\0BAG\0EXIT", 3)) <= BAG_ENTRY) {
        if (entry == PARTY_ENTRY) party_menu();
        else bag_menu();
        draw_map();
    }
    draw_map();
}

void overworld(void) {
    for (;;) {
        u8 pressed = poll(), way = 0;
        while (way < 4 && !(joy_last & pads[way])) way++;
        in_scene = false;
        if (pressed & A) use_what_is_ahead();
        else if (pressed & START) start_menu();
        else if (way < 4) walk(way);
        else hook_wait_overworld();
    }
}
