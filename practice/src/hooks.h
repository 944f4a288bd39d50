/* Empty routines that the game calls wherever the harness wants to know. hook_wait_text has the role
   wait.text in the profile, and so on; docs/profiles.md explains each family. */
#define EACH_HOOK(X) \
    X(wait_overworld) X(wait_text) X(wait_menu) X(wait_quantity) X(wait_keyboard) X(wait_evolving) \
    X(open_menu) X(menu_main) X(menu_names) X(menu_yes_no) X(menu_start) X(menu_party) X(menu_member) \
    X(menu_list) X(menu_use_toss) X(menu_mart) X(menu_battle) X(menu_moves) X(menu_switch_stats) \
    X(menu_forget) X(topic_player) X(topic_nickname) X(topic_use_next) X(topic_replace) \
    X(topic_learn) X(topic_abandon) X(mark_step) X(mark_stepped) X(mark_bump) X(mark_blackout) \
    X(mark_battle_start) X(mark_battle_end) X(mark_caught) X(mark_foe_move) X(text_speaker) \
    X(text_begin) X(text_page) X(text_end)

#define DECLARE_HOOK(role) void hook_##role(void);
EACH_HOOK(DECLARE_HOOK)
