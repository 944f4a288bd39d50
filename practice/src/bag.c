/* Money and items. */
#include "game.h"

enum { USE, TOSS, TONIC_HP = 20, BREW_HP = 50 };

Bag bag;
u8 money_digits[3];

u32 money(void) {
    u32 amount = 0;
    for (u8 place = 0; place < 3; place++) amount = amount * 100 + (money_digits[place] >> 4) * 10 + (money_digits[place] & 15);
    return amount;
}

void set_money(u32 amount) {
    for (u8 place = 3; place--; amount /= 100) {
        u8 pair = amount % 100;
        money_digits[place] = pair / 10 << 4 | pair % 10;
    }
}

/* The item's stack, or else the free one after the last. */
static Stack *stack_of(u8 item) {
    u8 index = 0;
    while (index < bag.count && bag.stacks[index].item != item) index++;
    return &bag.stacks[index];
}

bool add_item(u8 item, u8 count) {
    Stack *stack = stack_of(item);
    if (stack->count + count > STACK_LIMIT) return false;
    if (!stack->count) bag.count++;
    stack->item = item;
    stack->count += count;
    return true;
}

void remove_item(u8 item, u8 count) {
    Stack *stack = stack_of(item);
    if (stack->count -= count) return;
    memmove(stack, stack + 1, (u8 *)&bag.stacks[bag.count] - (u8 *)stack);
    bag.count--;
}

/* The chosen stack's index, or CANCEL. */
u8 choose_item(void) {
    u8 index;
    box(6, 1, 14, 11);
    for (index = 0; index < bag.count; index++) {
        print(8, 2 + 2 * index, nth(item_names, bag.stacks[index].item));
        print(15, 2 + 2 * index, format("x#", bag.stacks[index].count));
    }
    print(8, 2 + 2 * index, "CANCEL");
    hook_menu_list();
    index = choose(7, 2, 2, 0, bag.count);
    return index < bag.count ? index : CANCEL;
}

/* The slot of the member who took it, or CANCEL. */
u8 give_medicine(u8 item) {
    u8 slot = party_count ? choose_member("Give it to whom?") : CANCEL;
    u16 hp, most, gain;
    if (slot == CANCEL) return CANCEL;
    hp = get(&party[slot].hp);
    most = get(&party[slot].stats[HP]);
    if (item == SALTS ? hp : !hp || hp == most) {
        say("That would do no good.");
        return CANCEL;
    }
    gain = item == SALTS ? most / 2 : item == TONIC ? TONIC_HP : BREW_HP;
    if (gain > most - hp) gain = most - hp;
    set(&party[slot].hp, hp + gain);
    remove_item(item, 1);
    bar(3, 2 * slot + 1, hp + gain, most);
    print(12, 2 * slot + 1, format("#/#", hp + gain, most));
    say(format("% got back # HP.", party_names[slot], gain));
    return slot;
}

static void toss(const Stack *stack) {
    u8 count = choose_quantity(stack->count, 0);
    if (count && ask(format("Throw away # %?", count, nth(item_names, stack->item)))) remove_item(stack->item, count);
}

void bag_menu(void) {
    u8 index, entry;
    while (draw_map(), (index = choose_item()) != CANCEL) {
        hook_menu_use_toss();
        entry = menu(13, 11, 7, "USE\0TOSS", 2);
        if (entry == TOSS) toss(&bag.stacks[index]);
        else if (entry == USE && bag.stacks[index].item == NET) say("There is nothing here to catch.");
        else if (entry == USE) give_medicine(bag.stacks[index].item);
    }
}
