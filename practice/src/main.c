/* The title, and a new game. */
#include "game.h"

enum { FIRST_MONEY = 800, LONGEST_NAME = 7 };
static const char names[] = "NEW NAME\0ROBIN\0WREN";

static void title(void) {
    fill(0, 0, 20, 18, ' ');
    box(0, 0, 20, 5);
    print(4, 1, "CAIRN  QUEST");
    print(2, 3, "a practice game");
    picture(1, 6, BUDKIN, OWN_PICTURE);
    picture(7, 6, CINDLE, (u8)(OWN_PICTURE + 36));
    picture(13, 6, DRIZZLET, FOE_PICTURE);
    fade(false);
    pause(30);
    do hook_menu_main();
    while (menu(4, 14, 12, "NEW GAME", 1) == CANCEL);
}

static void ask_name(void) {
    u8 entry;
    fill(0, 0, 20, 18, ' ');
    show("Welcome, walker! What is your name?");
    do {
        hook_topic_player();
        hook_menu_names();
    } while ((entry = menu(4, 3, 12, names, 3)) == CANCEL);
    strcpy(player_name, nth(names, entry ? entry + 1 : 2));
    if (!entry) type_name(player_name, LONGEST_NAME);
}

void main(void) {
    start_screen();
    title();
    player_id.high = random();
    player_id.low = random();
    set_money(FIRST_MONEY);
    ask_name();
    fade(true);
    load_squares();
    wake_at_home();
    say("Today you get a creature of your own. The KEEPER waits in the workshop.");
    draw_map();
    overworld();
}
