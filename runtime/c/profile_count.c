// -profile count. Compiled code adds to the counters, as it does for -profile-generate.
#include <string.h>

#include "profile.h"

// The calls from one place to a function or, if there is no callee, the times that a test went one way.
typedef struct {
  Place at, callee;
  const char *way;
} Counted;

enum { CALLS, BRANCHES };

static const Counted *counted;
static uint64_t *counters;
static size_t counter_count;

static void drain_counters(void) {
  for (size_t i = 0; i < counter_count; i++) {
    if (counters[i] == 0) continue;
    const Counted *site = &counted[i];
    Stack stack;
    size_t depth = 0;
    stack.label = site->way;
    if (site->callee.function) stack.frames[depth++] = place_frame(&site->callee);
    if (site->at.function) stack.frames[depth++] = place_frame(&site->at);
    size_t number = rt_number_stack(&stack, depth);
    profile_row(number)[site->callee.function ? CALLS : BRANCHES] += (double)counters[i];
    counters[i] = 0;
  }
}

static void clear_counters(void) { memset(counters, 0, counter_count * sizeof *counters); }

void basalt_profile_count(const Counted *sites, uint64_t *counts, size_t count) {
  static const Kind kind = {"count", "way", {{"calls", "count"}, {"branches", "count"}}, CALLS, clear_counters, drain_counters};
  counted = sites;
  counters = counts;
  counter_count = count;
  rt_start_profile(&kind, 1);
}
