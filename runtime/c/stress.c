// -stress: when to collect and to verify, and the poisoning of what is freed. See docs/reliability.md.
#include "stress.h"

#ifdef BASALT_STRESS
#include <string.h>

#include "groups.h"
#include "trace.h"

// As an address it faults, and as a length it is absurd.
#define POISON ((Value)0xdeadbeefdeadbee0)

#define NURSERY area_start(AREA_NURSERY)

enum { VERIFICATIONS_PER_MAJOR = 4, SLOTS_ABOVE_ROOTS = 32 };

static size_t interval = 1; // in limit checks
static size_t doubling;     // the interval doubles after each so many collections; 0 for never
static size_t allowance = 1000; // the pointers of the whole heap that may be verified, on average, per collection

int64_t basalt_stress_countdown = 1;

static size_t forced;        // collections that the countdown has brought on
static int64_t credit;       // what is left of the allowance
static size_t verifications; // of the whole heap

// Allocation goes on from where it was before a collection, so that a stale pointer does not find a new object.
static size_t young_offset;
static char *young_end;
static size_t group_bytes;

// Between some collections the memory of a released region is used again, as it is without stress. Between
// the others it is not, so that a pointer into it is still there to be found.
static bool quarantine = true;
static char *released_start, *released_end; // the last such region

size_t *rt_stress_setting(const char *option) {
  if (strcmp(option, "stress") == 0) return &interval;
  if (strcmp(option, "stress-double") == 0) return &doubling;
  return strcmp(option, "stress-verify") == 0 ? &allowance : NULL;
}

void basalt_stress_poison(Value *start, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof(Value); i++) start[i] = POISON;
}

static void poison(char *start, char *end) {
  if (start < end) basalt_stress_poison((Value *)start, (size_t)(end - start));
}

static void release(char *start, char *end) {
  if (start >= end) return;
  poison(start, end);
  basalt_thread.released += (size_t)(end - start);
  if (!quarantine) return;
  rt_verify_released(start, end);
  rt_statistics.allocated -= (size_t)(end - start);
}

char *basalt_stress_release(char *next, char *mark) {
  if (mark < NURSERY + young_offset) mark = NURSERY + young_offset;
  if (mark >= next) return next;
  if (!quarantine) {
    release(mark, next);
    return mark;
  }
  // A recursion's regions nest, and going over the inner ones again would be quadratic.
  if (mark < released_end) {
    release(mark, released_start);
    release(released_end, next);
    if (mark < released_start) released_start = mark;
  } else {
    release(mark, next);
    released_start = mark;
  }
  released_end = next;
  return next;
}

// A frame with a marked descriptor, and all below it, had this done by an earlier collection.
static void poison_dead_roots(void) {
  Value *bottom = (Value *)area_start(AREA_ROOTS), *top = basalt_thread.roots;
  size_t room = rt_mapped(AREA_ROOTS) - (size_t)(top - bottom) * sizeof(Value);
  basalt_stress_poison(top, min_size(room, SLOTS_ABOVE_ROOTS * sizeof(Value)));
  while (top != bottom && !(top[-1] & 1)) {
    const Frame *frame = (const Frame *)top[-1];
    top -= frame->slots + 1;
    for (size_t i = 0; i < frame->slots; i++)
      if (!frame->types[i]) top[i] = POISON;
  }
}

bool rt_stress_begin(char *old_top, bool major_anyway) {
  credit += (int64_t)allowance;
  bool whole = credit >= 0 || major_anyway;
  size_t work = rt_verify_heap(NURSERY + young_offset, old_top, whole);
  if (whole) credit = -(int64_t)work;
  poison_dead_roots();
  young_end = basalt_thread.next;
  group_bytes = rt_group_space.taken;
  return major_anyway || (whole && ++verifications % VERIFICATIONS_PER_MAJOR == 0 && rt_major_postponers == 0);
}

void rt_stress_after_minor(void) {
  poison(NURSERY + young_offset, young_end);
  basalt_stress_poison((Value *)rt_group_space.start, group_bytes);
}

void rt_stress_after_major(char *old_top, char *top_before) {
  poison(old_top, top_before);
  credit -= (int64_t)rt_verify_heap(NURSERY, old_top, true);
}

void rt_stress_end(size_t bytes) {
  young_offset = (size_t)(young_end - NURSERY);
  if (young_offset + bytes > (size_t)(basalt_thread.limit - NURSERY) / 2) young_offset = 0;
  basalt_thread.next = NURSERY + young_offset;
  rt_statistics.allocated -= young_offset; // the next count starts from the nursery's start

  released_start = released_end = NURSERY;
  quarantine = __builtin_parityll(basalt_thread.epoch); // in step with no loop of the program
  if (!rt_stress_due()) return;
  if (doubling > 0 && ++forced % doubling == 0 && interval < INT32_MAX) interval = 2 * interval + 1;
  basalt_stress_countdown = (int64_t)interval;
}
#endif
