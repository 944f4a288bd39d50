/* The present map, read from the tables that assets.py writes, and those who stand on it. */
#include "game.h"

enum { MARGIN = 4, TRAINER = 0x40, MIRRORED = 0x20, BLOCKS_ACROSS = 5 };
typedef struct {
    u8 tileset, rows, columns;
    const u8 *blocks;
    const u8 *const *texts;
    const Extras *extras;
    u8 edges;
} Header;
extern const Header *const map_pointers[];
extern const u8 blockset[][4][4], toggle_table[];

u8 map, player_x, player_y, facing, north, south, warp_count, sign_count, people_count, toggles, grass_rate;
Person people[8]; /* From slot 1. */
const Warp *warps;
const Sign *signs;
const Extras *extras;
const u8 *const *text_pointers;
static const u8 *blocks;

/* The bit of toggles that hides someone, or 0 for one who never leaves. */
static u8 toggle_of(u8 on_map, u8 slot) {
    u8 bit = 1;
    for (const u8 *row = toggle_table; *row != END; row += 3, bit <<= 1)
        if (row[0] == on_map && row[1] == slot) return bit;
    return 0;
}

static void load_people(const u8 *data) {
    people_count = *data++;
    for (u8 slot = 1; slot <= people_count; slot++) {
        Person *person = &people[slot];
        person->picture = data[0];
        person->y = data[1];
        person->x = data[2];
        person->facing = data[4];
        person->trainer = data[5] & TRAINER;
        person->toggle = toggle_of(map, slot);
        data += person->trainer ? 8 : 6;
    }
}

void load_map(u8 number) {
    const Header *header = map_pointers[map = number];
    const u8 *data = (const u8 *)(header + 1);
    blocks = header->blocks;
    text_pointers = header->texts;
    extras = header->extras;
    grass_rate = extras->grass_rate;
    north = south = END;
    if (header->edges & 8) north = *data, data += 11;
    if (header->edges & 4) south = *data, data += 11;
    data = *(const u8 *const *)data + 1;
    warp_count = *data++;
    warps = (const Warp *)data;
    data += warp_count * sizeof(Warp);
    sign_count = *data++;
    signs = (const Sign *)data;
    load_people(data + sign_count * sizeof(Sign));
}

/* The lower-left tile of a square, which says what it is. */
u8 tile_at(u8 x, u8 y) { return blockset[blocks[y / 2 * BLOCKS_ACROSS + x / 2]][y % 2 * 2 + 1][x % 2 * 2]; }

u8 person_at(u8 x, u8 y) {
    for (u8 slot = 1; slot <= people_count; slot++) {
        const Person *person = &people[slot];
        if (person->x == x + MARGIN && person->y == y + MARGIN && !(toggles & person->toggle)) return slot;
    }
    return 0;
}

void remove_person(u8 slot) { toggles |= people[slot].toggle; }

void draw_map(void) {
    const u8 *block = blocks;
    fill(0, 0, 20, 18, ' ');
    for (u8 y = 0; y < 16; y += 4)
        for (u8 x = 0; x < 20; x += 4, block++)
            for (u8 row = 0; row < 4; row++) memcpy(&tile_map[y + row][x], blockset[*block][row], 4);
    print(1, 17, extras->name);
    print(13, 17, format("$#", (u16)money()));
    draw_people(16 * player_x, 16 * player_y);
}

/* Nobody shows through a box or a picture. */
static bool is_terrain(u8 tile) { return tile >= FIRST_SQUARE_TILE && tile < FOE_PICTURE; }

static void draw_figure(u8 slot, u8 figure, u8 x, u8 y, u8 flags) {
    u8 *object = objects[2 * slot];
    const u8 *corner = &tile_map[y / 8][x / 8];
    if (!is_terrain(corner[0]) || !is_terrain(corner[21])) return;
    for (u8 half = 0; half < 2; half++) {
        *object++ = y + 16;
        *object++ = x + 8 + 8 * half;
        *object++ = 4 * figure + 2 * (flags ? !half : half);
        *object++ = flags;
    }
}

void draw_people(u8 pixel_x, u8 pixel_y) {
    u8 way = facing >> 2;
    memset(objects, 0, sizeof objects);
    if (in_battle || !blocks) return;
    draw_figure(0, way == FACING_RIGHT ? FACING_LEFT : way, pixel_x, pixel_y, way == FACING_RIGHT ? MIRRORED : 0);
    for (u8 slot = 1; slot <= people_count; slot++) {
        const Person *person = &people[slot];
        if (toggles & person->toggle) continue;
        draw_figure(slot, person->picture, 16 * (person->x - MARGIN), 16 * (person->y - MARGIN), 0);
    }
}
