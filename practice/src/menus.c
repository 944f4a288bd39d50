/* Cursors. Whoever opens a menu first calls the hook that names it. */
#include "game.h"

u8 cursor, cursor_last, menu_top, menu_left, quantity, quantity_most;

/* Move a cursor round a column of entries numbered from first to last. B and the exits give CANCEL. */
u8 choose_or(u8 exits, u8 left, u8 top, u8 spacing, u8 first, u8 last) {
    menu_left = left;
    menu_top = top;
    cursor = first;
    cursor_last = last + first; /* Of a menu that counts from 1, the harness expects one more. */
    draw_people(16 * player_x, 16 * player_y);
    hook_open_menu();
    for (;;) {
        u8 y = top + spacing * (cursor - first), pressed;
        put(left, y, '>');
        pause(4);
        hook_wait_menu();
        pressed = wait_press(A | B | UP | DOWN | exits);
        if (!(pressed & (UP | DOWN))) return pressed & A ? cursor : CANCEL;
        put(left, y, ' ');
        if (pressed & UP) cursor = cursor == first ? last : cursor - 1;
        else cursor = cursor == last ? first : cursor + 1;
    }
}

u8 choose(u8 left, u8 top, u8 spacing, u8 first, u8 last) { return choose_or(0, left, top, spacing, first, last); }

/* A box of entries, which follow each other in one string. */
u8 menu(u8 x, u8 y, u8 width, const char *entries, u8 count) {
    box(x, y, width, 2 * count + 1);
    for (u8 entry = 0; entry < count; entry++) print(x + 2, y + 1 + 2 * entry, nth(entries, entry + 1));
    return choose(x + 1, y + 1, 2, 0, count - 1);
}

bool yes_or_no(void) {
    u8 behind[5][20];
    bool yes;
    memcpy(behind, tile_map[7], sizeof behind);
    hook_menu_yes_no();
    yes = menu(14, 7, 6, "YES\0NO", 2) == 0;
    fill(0, 7, 20, 5, ' ');
    memcpy(tile_map[7], behind, sizeof behind);
    return yes;
}

/* From 1 to most, wrapping round. B gives 0. */
u8 choose_quantity(u8 most, u16 price) {
    quantity = 1;
    quantity_most = most;
    for (;;) {
        u8 pressed;
        box(6, 9, 14, 3);
        print(7, 10, format(price ? "x# at $#" : "x#", quantity, price));
        draw_people(16 * player_x, 16 * player_y);
        frame();
        hook_wait_quantity();
        pressed = wait_press(A | B | UP | DOWN);
        if (pressed & (A | B)) return pressed & A ? quantity : 0;
        if (pressed & UP) quantity = quantity == most ? 1 : quantity + 1;
        else quantity = quantity == 1 ? most : quantity - 1;
    }
}
