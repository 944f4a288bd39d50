/* Species, moves, types, items and trainers, in the layouts that cyoa_agent/cartridge/tables.py parses. */
#include "game.h"

enum { BUMP = 1, POUT, GLOWER, THORN, CINDER, SQUIRT, NIBBLE, FLAP, PEBBLE, BRAMBLE, BONFIRE, RIPTIDE, TUMBLE };

const char move_names[] = "BUMP\0POUT\0GLOWER\0THORN\0CINDER\0SQUIRT\0NIBBLE\0FLAP\0PEBBLE\0"
                          "BRAMBLE\0BONFIRE\0RIPTIDE\0TUMBLE";
const Move moves[] = {
    /*  effect, power, type, accuracy out of 256, PP */
    {0, PLAIN, 40, NORMAL, 255, 35},
    {0, LOWERS_ATTACK, 0, NORMAL, 255, 30},
    {0, LOWERS_DEFENSE, 0, NORMAL, 255, 30},
    {0, PLAIN, 40, PLANT, 255, 25},
    {0, PLAIN, 40, FIRE, 255, 25},
    {0, PLAIN, 40, WATER, 255, 25},
    {0, PLAIN, 30, NORMAL, 255, 35},
    {0, PLAIN, 20, AIR, 242, 35},
    {0, PLAIN, 30, ROCK, 230, 20},
    {0, PLAIN, 65, PLANT, 230, 10},
    {0, PLAIN, 65, FIRE, 230, 10},
    {0, PLAIN, 65, WATER, 230, 10},
    {0, PLAIN, 55, NORMAL, 217, 15},
};

const char species_names[][10] = {"BUDKIN", "CINDLE", "DRIZZLET", "NIBBIT", "THUMPIT", "FLITWING", "COBBLER"};
const u8 dex_order[] = {1, 2, 3, 4, 5, 6, 7};
const Species base_stats[] = {
    /*  HP, attack, defense, speed, special; types; catch rate; experience; first moves */
    {1, {60, 50, 58, 46, 60}, {PLANT, PLANT}, 60, 90, {0}, {BUMP, POUT, THORN}},
    {2, {52, 58, 48, 66, 68}, {FIRE, FIRE}, 60, 90, {0}, {BUMP, GLOWER, CINDER}},
    {3, {58, 50, 56, 52, 60}, {WATER, WATER}, 60, 90, {0}, {BUMP, POUT, SQUIRT}},
    {4, {42, 44, 36, 62, 30}, {NORMAL, NORMAL}, 250, 130, {0}, {NIBBLE, POUT}},
    {5, {66, 70, 52, 74, 44}, {NORMAL, NORMAL}, 120, 160, {0}, {NIBBLE, POUT, TUMBLE}},
    {6, {38, 42, 38, 70, 38}, {NORMAL, AIR}, 230, 130, {0}, {FLAP, GLOWER}},
    {7, {46, 46, 72, 18, 26}, {ROCK, ROCK}, 180, 150, {0}, {BUMP, PEBBLE}},
};

/* Evolutions as (BY_LEVEL, level, species) and a 0, then (level, move) pairs and a 0. */
enum { BY_LEVEL = 1 };
static const u8 budkin[] = {0, 6, GLOWER, 8, BRAMBLE, 0}, cindle[] = {0, 6, POUT, 8, BONFIRE, 0};
static const u8 drizzlet[] = {0, 6, GLOWER, 8, RIPTIDE, 0}, nibbit[] = {BY_LEVEL, 6, THUMPIT, 0, 5, BUMP, 0};
static const u8 thumpit[] = {0, 8, TUMBLE, 0}, flitwing[] = {0, 8, BUMP, 0}, cobbler[] = {0, 9, TUMBLE, 0};
const u8 *const growth[] = {budkin, cindle, drizzlet, nibbit, thumpit, flitwing, cobbler};

const char *const type_names[] = {"NORMAL", "ROCK", "AIR", "FIRE", "WATER", "PLANT"};
/* The move's type, the defender's, and tenths of damage. */
const u8 type_chart[] = {
    WATER, FIRE, 20,  FIRE, PLANT, 20,  PLANT, WATER, 20,  WATER, ROCK, 20,  PLANT, ROCK, 20,
    ROCK, AIR, 20,    AIR, PLANT, 20,   FIRE, WATER, 5,    PLANT, FIRE, 5,   WATER, PLANT, 5,
    FIRE, FIRE, 5,    WATER, WATER, 5,  PLANT, PLANT, 5,   NORMAL, ROCK, 5,  AIR, ROCK, 5,
    END,
};

const char item_names[] = "NET\0TONIC\0BREW\0SALTS";
/* Two decimal digits a byte. */
const u8 item_prices[][3] = {{0, 0x01, 0x00}, {0, 0x01, 0x50}, {0, 0x04, 0x00}, {0, 0x06, 0x00}};
const u8 key_items[] = {0};

const char trainer_names[] = "SCOUT\0MARLA";
