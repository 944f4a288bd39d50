/* What the files share. A name that profile.yaml gives after an @ is read by the harness. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "hooks.h"

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;

#define END 0xFF
#define CANCEL 0xFF
#define NAME_SIZE 11
#define PARTY_LIMIT 6
#define STACK_LIMIT 99

/* screen.c */
enum { A = 1, B = 2, SELECT = 4, START = 8, RIGHT = 16, LEFT = 32, UP = 64, DOWN = 128 };
#define FIRST_SQUARE_TILE 128
#define OWN_PICTURE 128 /* In a battle it takes the place of the squares. */
#define FOE_PICTURE 208
extern u8 tile_map[18][20], joy_last, objects[16][4];
void start_screen(void);
void load_squares(void);
void frame(void);
void pause(u8 frames);
u8 poll(void);
u8 wait_press(u8 buttons);
u8 random(void);
void fade(bool out);
void shake(void);
void put(u8 x, u8 y, u8 tile);
void print(u8 x, u8 y, const char *text);
void fill(u8 x, u8 y, u8 width, u8 height, u8 tile);
void box(u8 x, u8 y, u8 width, u8 height);
void bar(u8 x, u8 y, u16 part, u16 whole);
void picture(u8 x, u8 y, u8 species, u8 first_tile);

/* text.c: in a format, % stands for a string and # for a number. */
const char *format(const char *pattern, ...);
void show(const char *text);
void say(const char *text);
bool ask(const char *text);
const char *nth(const char *names, u8 index);

/* menus.c */
extern u8 cursor;
u8 choose(u8 left, u8 top, u8 spacing, u8 first, u8 last);
u8 choose_or(u8 exits, u8 left, u8 top, u8 spacing, u8 first, u8 last);
u8 menu(u8 x, u8 y, u8 width, const char *entries, u8 count);
bool yes_or_no(void);
u8 choose_quantity(u8 most, u16 price);

/* naming.c */
void type_name(char *name, u8 longest);

/* tables.c: species, moves and items count from 1. */
enum { NORMAL, ROCK, AIR, FIRE, WATER, PLANT };
enum { HP, ATTACK, DEFENSE, SPEED, SPECIAL };
enum { BUDKIN = 1, CINDLE, DRIZZLET, NIBBIT, THUMPIT, FLITWING, COBBLER };
enum { NET = 1, TONIC, BREW, SALTS };
enum { PLAIN, LOWERS_ATTACK, LOWERS_DEFENSE };
typedef struct {
    u8 number, base[5], types[2], catch_rate, exp_yield, unused[5], moves[4], growth_rate, machines[8];
} Species;
typedef struct { u8 animation, effect, power, type, accuracy, pp; } Move;
extern const Species base_stats[];
extern const Move moves[];
extern const u8 *const growth[];
extern const u8 type_chart[], item_prices[][3];
extern const char species_names[][10], move_names[], item_names[], trainer_names[];

/* creatures.c: a Word has its high byte first. */
typedef struct { u8 high, low; } Word;
typedef struct {
    u8 species;
    Word hp;
    u8 box_level, status, types[2], catch_rate, moves[4];
    Word owner;
    u8 experience[3];
    Word training[5];
    u8 genes[2], pp[4], level;
    Word stats[5];
} Creature;
extern u8 party_count, owned, seen;
extern Creature party[PARTY_LIMIT];
extern char party_names[PARTY_LIMIT][NAME_SIZE], player_name[NAME_SIZE];
extern Word player_id;
u16 get(const Word *word);
void set(Word *word, u16 value);
void create(Creature *creature, u8 species, u8 level, bool trained);
void work_out_stats(Creature *creature);
void adopt(const Creature *creature);
void heal_party(void);
u8 first_fit(void);

/* growing.c */
void gain_experience(u8 slot, u16 points);
void evolve_party(void);

/* party.c */
u8 choose_member(const char *prompt);
void show_stats(u8 slot);
void party_menu(void);

/* bag.c */
typedef struct { u8 item, count; } Stack;
typedef struct { u8 count; Stack stacks[5]; } Bag;
extern Bag bag;
u32 money(void);
void set_money(u32 amount);
bool add_item(u8 item, u8 count);
void remove_item(u8 item, u8 count);
u8 choose_item(void);
u8 give_medicine(u8 item);
void bag_menu(void);

/* shop.c */
void shop(const u8 *stock);

/* map.c */
enum { FACING_DOWN, FACING_UP, FACING_LEFT, FACING_RIGHT };
enum { WILLOWBY, MEADOW };
typedef struct { u8 picture, facing, text, trainer, y, x, toggle, unused[9]; } Person;
typedef struct { u8 y, x, index, map; } Warp;
typedef struct { u8 y, x, text; } Sign;
typedef struct { u8 level, species; } Recruit;
typedef struct { char name[NAME_SIZE]; u8 grass_rate, wild_count; Recruit wild[5]; } Extras;
extern u8 map, player_x, player_y, facing, north, south, warp_count, sign_count, people_count;
extern Person people[8];
extern const Warp *warps;
extern const Sign *signs;
extern const Extras *extras;
extern const u8 *const *text_pointers;
void load_map(u8 number);
void draw_map(void);
void draw_people(u8 pixel_x, u8 pixel_y);
u8 tile_at(u8 x, u8 y);
u8 person_at(u8 x, u8 y);
void remove_person(u8 slot);

/* overworld.c */
void wake_at_home(void);
void overworld(void);

/* people.c */
enum { MET_KEEPER = 1, HAS_STARTER = 2, BEAT_SCOUT = 4, BEAT_LEADER = 8 };
extern u8 events, badges;
void talk(u8 text);

/* battle.c */
extern u8 in_battle;
bool battle(u8 trainer, const Recruit *team, u8 count);
u8 choose_move(const Creature *creature, u8 first);
