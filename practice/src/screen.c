/* The hardware: frames, buttons and tiles. Drawing goes to tile_map, and frame() shows it. */
#include "game.h"

#define REGISTER(address) (*(volatile u8 *)(address))
#define JOYPAD REGISTER(0xFF00)
#define LCD_CONTROL REGISTER(0xFF40)
#define LCD_STATUS REGISTER(0xFF41)
#define SCROLL_X REGISTER(0xFF43)
#define TILE_SHADES REGISTER(0xFF47)
#define PEOPLE_SHADES REGISTER(0xFF48)
#define VIDEO(address) ((u8 *)(address))

enum { TOP_LEFT = 1, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, LEVEL_EDGE, UPRIGHT_EDGE, EMPTY_BAR = 16 };
extern const u8 font[], square_tiles[], people_tiles[], creature_tiles[];

u8 tile_map[18][20], joy_last, objects[16][4];
static bool changed[18], any_changed;
static u16 luck;

/* Video memory is locked while a line is being drawn. */
static void to_video(u8 *to, const u8 *from, u16 count) {
    while (count--) {
        u8 byte = *from++;
        while (LCD_STATUS & 2) {}
        *to++ = byte;
    }
}

void load_squares(void) { to_video(VIDEO(0x8800), square_tiles, (FOE_PICTURE - FIRST_SQUARE_TILE) * 16); }

void start_screen(void) {
    frame();
    LCD_CONTROL = 0;
    for (u16 row = 0; row < 128 * 8; row++) VIDEO(0x9000)[2 * row] = VIDEO(0x9001)[2 * row] = font[row];
    memcpy(VIDEO(0x8000), people_tiles, 16 * 64);
    memset(VIDEO(0x9800), ' ', 32 * 32);
    for (u8 byte = 0; byte < 160; byte++) VIDEO(0xFE00)[byte] = 0;
    load_squares();
    LCD_CONTROL = 0x87; /* On, with sprites two tiles tall. */
}

/* Luck moves on with every frame, so the time at which a button is pressed decides it. */
void frame(void) {
    random();
    __asm__("halt\n nop");
    memcpy(VIDEO(0xFE00), objects, sizeof objects);
    if (!any_changed) return;
    for (u8 y = 0; y < 18; y++)
        if (changed[y]) to_video(VIDEO(0x9800) + 32 * y, tile_map[y], 20);
    memset(changed, any_changed = false, sizeof changed);
}

void pause(u8 frames) {
    while (frames--) frame();
}

u8 random(void) {
    luck = luck * 25173u + 13849u;
    return luck >> 8;
}

static u8 read_keys(u8 group) {
    JOYPAD = group;
    (void)JOYPAD; /* The lines need a moment to settle. */
    return ~JOYPAD & 15;
}

/* Wait a frame and give the buttons newly pressed. joy_last holds all that are down. */
u8 poll(void) {
    u8 before = joy_last;
    frame();
    joy_last = read_keys(0x20) << 4 | read_keys(0x10);
    return joy_last & ~before;
}

u8 wait_press(u8 buttons) {
    for (;;) {
        u8 pressed = poll() & buttons;
        if (pressed) return pressed;
    }
}

void fade(bool out) {
    static const u8 tile_steps[] = {0x00, 0x40, 0x90, 0xE4}, people_steps[] = {0x00, 0x40, 0x90, 0xE0};
    for (u8 step = 0; step < 4; step++) {
        pause(2);
        TILE_SHADES = tile_steps[out ? 3 - step : step];
        PEOPLE_SHADES = people_steps[out ? 3 - step : step];
    }
}

void shake(void) {
    for (u8 step = 0; step < 4; step++) {
        SCROLL_X = step & 1 ? 0 : 3;
        pause(2);
    }
}

void put(u8 x, u8 y, u8 tile) {
    tile_map[y][x] = tile;
    any_changed = changed[y] = true;
}

void print(u8 x, u8 y, const char *text) {
    memcpy(&tile_map[y][x], text, strlen(text));
    any_changed = changed[y] = true;
}

void fill(u8 x, u8 y, u8 width, u8 height, u8 tile) {
    for (; height--; y++) {
        memset(&tile_map[y][x], tile, width);
        any_changed = changed[y] = true;
    }
}

void box(u8 x, u8 y, u8 width, u8 height) {
    u8 right = x + width - 1, bottom = y + height - 1;
    fill(x, y, width, height, LEVEL_EDGE);
    fill(x, y + 1, width, height - 2, UPRIGHT_EDGE);
    fill(x + 1, y + 1, width - 2, height - 2, ' ');
    put(x, y, TOP_LEFT);
    put(right, y, TOP_RIGHT);
    put(x, bottom, BOTTOM_LEFT);
    put(right, bottom, BOTTOM_RIGHT);
}

/* Eight tiles long, of four steps each. */
void bar(u8 x, u8 y, u16 part, u16 whole) {
    u8 left = (part * 32 + whole - 1) / whole;
    for (u8 tile = 0; tile < 8; tile++) {
        u8 steps = left < 4 ? left : 4;
        put(x + tile, y, EMPTY_BAR + steps);
        left -= steps;
    }
}

void picture(u8 x, u8 y, u8 species, u8 first_tile) {
    to_video(VIDEO(0x8000) + 16 * first_tile, creature_tiles + 36 * 16 * (species - 1), 36 * 16);
    for (u8 column = 0; column < 6; column++)
        for (u8 row = 0; row < 6; row++) put(x + column, y + row, first_tile++);
}
