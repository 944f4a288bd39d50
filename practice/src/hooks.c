#include "hooks.h"

#define DEFINE_HOOK(role) void hook_##role(void) {}
EACH_HOOK(DEFINE_HOOK)
