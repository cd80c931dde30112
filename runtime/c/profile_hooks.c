// MLton.Profile, which does nothing in a program that has no profiler. See lib/mlton/profile.sml.
#include "profile_hooks.h"

Profiler rt_profiler;

int basalt_profile_is_on(void) { return rt_profiler.finish != NULL; }

void basalt_profile_switch(int64_t data) {
  if (rt_profiler.switch_data) rt_profiler.switch_data(data);
}

void basalt_profile_write(int64_t data, const char *path) {
  if (rt_profiler.write_data) rt_profiler.write_data(data, path);
}
