/* Buying and selling. A stock is a count and then the items. */
#include "game.h"

enum { BUY, SELL };

static u16 price_of(u8 item) {
    const u8 *digits = item_prices[item - 1];
    return digits[1] * 100 + (digits[2] >> 4) * 10;
}

/* The chosen item, or CANCEL. */
static u8 choose_ware(const u8 *stock) {
    u8 index;
    box(6, 1, 14, 11);
    for (index = 0; index < *stock; index++) {
        print(8, 2 + 2 * index, nth(item_names, stock[1 + index]));
        print(15, 2 + 2 * index, format("$#", price_of(stock[1 + index])));
    }
    print(8, 2 + 2 * index, "CANCEL");
    hook_menu_list();
    index = choose(7, 2, 2, 0, *stock);
    return index < *stock ? stock[1 + index] : CANCEL;
}

static void buy(u8 item) {
    u8 count = choose_quantity(STACK_LIMIT, price_of(item));
    u16 cost = count * price_of(item);
    if (!count || !ask(format("# % for $#?", count, nth(item_names, item), cost))) return;
    if (cost > money()) say("You cannot pay for that.");
    else if (!add_item(item, count)) say("You cannot carry so many.");
    else set_money(money() - cost);
}

static void sell(const Stack *stack) {
    u16 price = price_of(stack->item) / 2;
    u8 count = choose_quantity(stack->count, price);
    if (!count || !ask(format("I will give you $#. Agreed?", count * price))) return;
    set_money(money() + count * price);
    remove_item(stack->item, count);
}

void shop(const u8 *stock) {
    u8 entry, chosen;
    say("Welcome! Nets catch, and the rest mends.");
    while (draw_map(), hook_menu_mart(), (entry = menu(0, 0, 8, "BUY\0SELL\0LEAVE", 3)) <= SELL) {
        while (draw_map(), (chosen = entry == BUY ? choose_ware(stock) : choose_item()) != CANCEL) {
            if (entry == BUY) buy(chosen);
            else sell(&bag.stacks[chosen]);
        }
    }
    say("Mind how you go!");
}
