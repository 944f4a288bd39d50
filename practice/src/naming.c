/* The keyboard. Select changes case, B rubs out and Start ends. */
#include "game.h"

enum { ROWS = 4, COLUMNS = 9 };
static const char keys[ROWS][COLUMNS + 1] = {"ABCDEFGHI", "JKLMNOPQR", "STUVWXYZ ", "-?!.,:/()"};

extern u8 menu_left;
u8 keyboard_row;
char typed[NAME_SIZE];
static bool lower;

static char key(u8 row, u8 column) {
    char character = keys[row - 1][column];
    return lower && character >= 'A' ? character + 'a' - 'A' : character;
}

static void draw_keys(void) {
    box(0, 5, 20, 9);
    for (u8 row = 1; row <= ROWS; row++)
        for (u8 column = 0; column < COLUMNS; column++) put(2 + 2 * column, 4 + 2 * row, key(row, column));
}

/* If nothing is typed, the name stays as it is. */
void type_name(char *name, u8 longest) {
    u8 length = 0, pressed = 0;
    memset(typed, 0, NAME_SIZE);
    keyboard_row = menu_left = 1;
    lower = false;
    fill(0, 0, 20, 18, ' ');
    print(1, 1, "What name?");
    print(1, 15, "SELECT: Aa");
    print(1, 16, "START: done");
    draw_keys();
    draw_people(0, 0);
    while (!(pressed & START)) {
        fill(5, 3, longest, 1, '_');
        print(5, 3, typed);
        put(menu_left, 4 + 2 * keyboard_row, '>');
        frame();
        hook_wait_keyboard();
        pressed = wait_press(0xFF);
        put(menu_left, 4 + 2 * keyboard_row, ' ');
        if (pressed & UP && keyboard_row > 1) keyboard_row--;
        if (pressed & DOWN && keyboard_row < ROWS) keyboard_row++;
        if (pressed & LEFT && menu_left > 1) menu_left -= 2;
        if (pressed & RIGHT && menu_left < 2 * COLUMNS - 1) menu_left += 2;
        if (pressed & A && length < longest) typed[length++] = key(keyboard_row, menu_left / 2);
        if (pressed & B && length) typed[--length] = 0;
        if (pressed & SELECT) {
            lower = !lower;
            draw_keys();
        }
    }
    if (length) strcpy(name, typed);
}
