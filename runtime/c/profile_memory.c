// -profile alloc and -profile heap. Compiled code counts down the bytes that it allocates, and reports the object
// that takes the count below zero. The gaps are random, so no loop can keep in step with them. A heap profile
// follows each such object until it dies, and takes a census after every major collection.
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "backtrace.h"
#include "groups.h"
#include "profile.h"

// Each pair of columns is objects, then bytes.
enum { ALLOCATED = 0, LAST = 2, PEAK = 4 };

// The mean bytes between samples. A heap is much smaller than all that is ever allocated.
enum { ALLOC_GAP = 64 * 1024, HEAP_GAP = 16 * 1024 };

int64_t basalt_profile_countdown;
// The last object followed in the nursery, or null. Compiled code tests it before a region is released.
Value *basalt_profile_youngest;

typedef struct {
  Value *object;
  size_t stack;
  double objects, bytes; // that it stands for
} Followed;

static const char *const *type_names;
static Buffer young_followed; // in order of address
static Buffer grouped_followed; // as young, but in a packing group, which no region releases
static Buffer old_followed;
static double peak_bytes;
static bool census_is_fresh; // nothing has been sampled since

static Followed *first_followed(const Buffer *list) { return (Followed *)list->bytes; }

static size_t count_followed(const Buffer *list) { return list->used / sizeof(Followed); }

// Exponentially distributed, and the same on every run.
static int64_t next_gap(void) {
  static uint64_t state = 1;
  if (rt_profile.period == 1) return 0;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (int64_t)(-log((double)((state >> 12) + 1) / 0x1p52) * (double)rt_profile.period);
}

static void take_census(void) {
  for (size_t i = 0; i < rt_profile.stacks.count; i++) profile_row(i)[LAST] = profile_row(i)[LAST + 1] = 0;
  double live = 0;
  for (size_t i = 0; i < count_followed(&old_followed); i++) {
    const Followed *sample = &first_followed(&old_followed)[i];
    profile_row(sample->stack)[LAST] += sample->objects;
    profile_row(sample->stack)[LAST + 1] += sample->bytes;
    live += sample->bytes;
  }
  if (live < peak_bytes) return;
  peak_bytes = live;
  for (size_t i = 0; i < rt_profile.stacks.count; i++) {
    profile_row(i)[PEAK] = profile_row(i)[LAST];
    profile_row(i)[PEAK + 1] = profile_row(i)[LAST + 1];
  }
}

// Empties a list, and puts its survivors in that of the old generation, which may be the same.
static void keep_survivors(Buffer *list, Survivor *survivor) {
  size_t count = count_followed(list);
  list->used = 0;
  for (size_t i = 0; i < count; i++) {
    Followed sample = first_followed(list)[i];
    if ((sample.object = survivor(sample.object))) rt_buffer_append(&old_followed, &sample, sizeof sample);
  }
}

static void follow_collection(Survivor *survivor) {
  if (!rt_enter_profile()) return;
  census_is_fresh = rt_profiler.phase == PHASE_MAJOR;
  if (census_is_fresh) {
    keep_survivors(&old_followed, survivor);
    take_census();
  } else {
    keep_survivors(&young_followed, survivor);
    keep_survivors(&grouped_followed, survivor);
    basalt_profile_youngest = NULL;
  }
  rt_leave_profile();
}

static void start_following(Followed sample) {
  Buffer *list = &young_followed;
  if (!in_area(AREA_NURSERY, (Value)sample.object)) list = &old_followed;
  else if (rt_has_groups() && (char *)sample.object >= rt_group_space.start) list = &grouped_followed;
  else basalt_profile_youngest = sample.object;
  rt_buffer_append(list, &sample, sizeof sample);
  // A large array may make the peak, and be the last thing that is allocated.
  if (list == &old_followed && census_is_fresh) take_census();
  census_is_fresh = false;
}

BASALT_SLOW_PATH void basalt_profile_allocation(Value object, size_t bytes, size_t type) {
  if (!rt_enter_profile()) return;
  int saved_errno = errno;
  basalt_profile_countdown = next_gap();
  size_t number = rt_number_walk(type_names[type], NULL);
  // It stands for the inverse of its chance to be picked.
  double objects = rt_profile.period == 1 ? 1 : -1 / expm1(-(double)bytes / (double)rt_profile.period);
  Followed sample = {(Value *)(object & ~(Value)BASALT_TAG_MASK), number, objects, objects * (double)bytes};
  profile_row(number)[ALLOCATED] += sample.objects;
  profile_row(number)[ALLOCATED + 1] += sample.bytes;
  if (rt_profiler.follow) start_following(sample);
  errno = saved_errno;
  rt_leave_profile();
}

// The nursery from this mark up is about to hold other objects.
BASALT_SLOW_PATH void basalt_profile_release(Value *mark) {
  size_t count = count_followed(&young_followed);
  while (count > 0 && first_followed(&young_followed)[count - 1].object >= mark) count--;
  young_followed.used = count * sizeof(Followed);
  basalt_profile_youngest = count > 0 ? first_followed(&young_followed)[count - 1].object : NULL;
}

static void start_sampling(const Kind *kind, int64_t gap, const char *const *types) {
  const char *setting = getenv("BASALT_PPROF_BYTES");
  int64_t chosen = setting ? strtoll(setting, NULL, 10) : 0;
  basalt_prepare_backtraces();
  type_names = types;
  rt_start_profile(kind, chosen > 0 && chosen <= INT32_MAX ? chosen : gap);
  basalt_profile_countdown = next_gap();
}

#define OBJECTS_AND_SPACE(prefix) {prefix "_objects", "count"}, {prefix "_space", "bytes"}

void basalt_profile_alloc(const char *const *types) {
  static const Kind kind = {"alloc", "type", {OBJECTS_AND_SPACE("alloc")}, ALLOCATED + 1, NULL, NULL};
  start_sampling(&kind, ALLOC_GAP, types);
}

static void forget_peak(void) { peak_bytes = 0; }

void basalt_profile_heap(const char *const *types) {
  static const Kind kind = {
      "heap", "type", {OBJECTS_AND_SPACE("alloc"), OBJECTS_AND_SPACE("inuse"), OBJECTS_AND_SPACE("peak")}, PEAK + 1, forget_peak, NULL};
  start_sampling(&kind, HEAP_GAP, types);
  rt_profiler.follow = follow_collection;
}
