/* The text box: two lines of 18 characters at the foot of the screen. */
#include <stdarg.h>

#include "game.h"

enum { LINE_WIDTH = 18, FIRST_LINE = 14, SECOND_LINE = 16, MORE = 7, READING_FRAMES = 12 };

static char formatted[120];

static char *write_number(char *to, u16 number) {
    if (number > 9) to = write_number(to, number / 10);
    *to = '0' + number % 10;
    return to + 1;
}

/* The result lasts until the next call. */
const char *format(const char *pattern, ...) {
    char *to = formatted;
    va_list values;
    va_start(values, pattern);
    for (; *pattern; pattern++) {
        if (*pattern == '%') to += strlen(strcpy(to, va_arg(values, const char *)));
        else if (*pattern == '#') to = write_number(to, va_arg(values, u16));
        else *to++ = *pattern;
    }
    va_end(values);
    *to = 0;
    return formatted;
}

/* One of several strings that follow each other, from 1. */
const char *nth(const char *names, u8 index) {
    while (--index) names += strlen(names) + 1;
    return names;
}

static void wait_for_reader(void) {
    put(18, 17, MORE);
    pause(READING_FRAMES);
    hook_wait_text();
    wait_press(A | B);
}

static const char *type_line(const char *text, u8 y) {
    u8 length = strlen(text);
    if (length > LINE_WIDTH)
        for (length = LINE_WIDTH; text[length] != ' '; length--) {}
    for (u8 x = 1; x <= length; x++) {
        put(x, y, *text++);
        if (x % 4 == 0) frame();
    }
    return *text ? text + 1 : text;
}

/* Leaves the last page showing. */
void show(const char *text) {
    hook_text_begin();
    for (;;) {
        box(0, 12, 20, 6);
        draw_people(16 * player_x, 16 * player_y);
        text = type_line(type_line(text, FIRST_LINE), SECOND_LINE);
        if (!*text) break;
        wait_for_reader();
        hook_text_page();
    }
    hook_text_end();
}

void say(const char *text) {
    show(text);
    wait_for_reader();
}

bool ask(const char *text) {
    show(text);
    return yes_or_no();
}
