/* What the files of a battle share. */
#include "game.h"

enum { OWN, FOE };
enum { WILD = 1, AGAINST_TRAINER };
enum { NEUTRAL_STAGE = 7 };
/* A creature that is out, with its stats as their stages leave them. */
typedef struct {
    u8 species;
    Word hp;
    u8 slot, status, types[2], catch_rate, moves[4], genes[2], level;
    Word stats[5];
    u8 pp[4];
} Fighter;

/* arena.c */
extern Creature *out[2];
extern const char *out_names[2];
extern Fighter fighters[2];
extern u8 stages[2][6];
void show_side(u8 side);
void draw_arena(void);
void send_out(u8 side, Creature *creature, const char *name);
void hide_side(u8 side);

/* combat.c */
extern u8 run_attempts;
u8 count_moves(const Creature *creature);
void attack(u8 side, u8 slot);
bool try_to_run(u16 speed);
bool try_to_catch(void);
