// When to collect, and how large the generations are. Between collections, the old generation
// always has room mapped for a whole nursery, so a minor collection cannot fail.
#include <string.h>
#include <time.h>

#include "groups.h"
#include "stress.h"
#include "trace.h"

// The nursery starts within the second-level cache, and grows while much of it survives.
#define SMALL_NURSERY (512 * KB)
#define LARGE_NURSERY (32 * MB)
// The old generation may grow by at least this much between major collections, and by a quarter of the nursery.
#define LEAST_GROWTH (1280 * KB)

Statistics rt_statistics;
void (*rt_before_full_collection)(void);
char *rt_pinned;
size_t rt_old_holders, rt_major_postponers;
bool rt_pinned_garbage;

static size_t nursery_bytes; // up to basalt_thread.limit
static size_t old_bytes;
static size_t old_threshold = LEAST_GROWTH;
static unsigned quiet_collections; // in a row, that hardly anything survived
static size_t large_bytes, largest; // of the arrays put in the old generation since the last major collection

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// Objects may lie in the slack, and copying may read and write a little past the last of them.
static size_t with_slack(size_t bytes) { return bytes + 2 * BASALT_SLACK; }

// How much of its area a nursery of this size takes, which is also the most that can survive it.
static size_t extent(size_t nursery) {
  return rt_has_groups() ? rt_extent_with_groups(with_slack(nursery)) : with_slack(nursery);
}

static size_t fitted_nursery(size_t wanted) {
  return rt_options.nursery ? rt_options.nursery : min_size(wanted, rt_memory_limit() / 32 & -KB);
}

// Maps the nursery, and the old generation with room for it and for `extra` bytes.
static bool try_map(size_t nursery, size_t extra) {
  size_t old = old_bytes + extra + extent(nursery);
  if (!rt_try_grow(AREA_NURSERY, extent(nursery)) || !rt_try_grow(AREA_MARKS, rt_mark_bytes(old)) ||
      !rt_try_grow(AREA_OLD, old) || !rt_prepare_nursery(extent(nursery)))
    return false;
  if (rt_has_groups()) rt_place_groups(with_slack(nursery));
  nursery_bytes = nursery;
  rt_set_limit(area_start(AREA_NURSERY) + nursery);
  return true;
}

void rt_count_nursery(void) {
  rt_statistics.allocated += (size_t)(basalt_thread.next - area_start(AREA_NURSERY));
  rt_statistics.released += basalt_thread.released;
  basalt_thread.released = 0;
  if (rt_has_groups()) rt_count_groups();
  basalt_thread.next = area_start(AREA_NURSERY);
}

// Gives the size that the nursery should have next.
static size_t collect_minor(void) {
  double start = now();
  rt_profiler.phase = PHASE_MINOR;
  size_t used = (size_t)(basalt_thread.next - area_start(AREA_NURSERY));
  char *top = area_start(AREA_OLD) + old_bytes;
  if (rt_has_groups()) rt_start_promotion(top + extent(nursery_bytes));
  size_t survived = (size_t)(rt_collect_nursery(used, top) - top);
  old_bytes += survived;
  if (rt_has_groups()) survived = rt_finish_promotion(survived);
  rt_count_nursery();
  rt_stress_after_minor();
  basalt_thread.epoch++;
  rt_statistics.promoted += survived;
  rt_statistics.minor_count++;
  rt_statistics.minor_seconds += now() - start;
  rt_profiler.phase = PHASE_PROGRAM;

  quiet_collections = survived < nursery_bytes / 1024 ? quiet_collections + 1 : 0;
  // A larger nursery costs its size in memory, so a burst of survivors at start-up is not reason enough.
  bool repays = rt_statistics.promoted > 4 * nursery_bytes;
  if (survived > nursery_bytes / 64 && repays) return fitted_nursery(min_size(2 * nursery_bytes, LARGE_NURSERY));
  if (quiet_collections < 8) return nursery_bytes;
  quiet_collections = 0;
  return fitted_nursery(max_size(nursery_bytes / 2 & -KB, SMALL_NURSERY));
}

void (*rt_after_major)(void);

static void collect_major(size_t extra) {
  double start = now();
  rt_profiler.phase = PHASE_MAJOR;
  if (rt_has_groups()) rt_close_old_chunks();
  char *top = area_start(AREA_OLD) + old_bytes;
  old_bytes = (size_t)(rt_collect_old(top) - area_start(AREA_OLD));
  rt_stress_after_major(area_start(AREA_OLD) + old_bytes, top);
  rt_spare_old(old_bytes);
  rt_trim_stacks(false);
  rt_statistics.last_live = old_bytes;
  rt_statistics.max_live = max_size(rt_statistics.max_live, old_bytes);

  // The next one is paid for by growth in proportion to its work; near the limit, half of what is
  // left is kept for the stacks.
  size_t live = old_bytes + extra, work = live + rt_stack_bytes();
  size_t left = rt_memory_limit() - min_size(rt_memory_limit(), work);
  old_threshold = live + min_size(max_size(work + work / 2, max_size(LEAST_GROWTH, nursery_bytes / 4)), left / 2);
  // A heap profile sees what is live only now, and must not miss the peak by much.
  if (rt_profiler.follow) old_threshold = min_size(old_threshold, max_size(live, rt_statistics.max_live) / 4 * 5 + 16 * KB);
  size_t needed = old_threshold + extent(nursery_bytes);
  if (rt_mapped(AREA_OLD) > min_size(4 * needed + 64 * MB, needed + left / 4)) {
    rt_shrink(AREA_OLD, needed);
    rt_shrink(AREA_MARKS, rt_mark_bytes(needed));
  }
  rt_statistics.major_count++;
  if (rt_after_major) rt_after_major();
  rt_statistics.major_seconds += now() - start;
  rt_profiler.phase = PHASE_PROGRAM;
}

// Large arrays that die young bring on major collections. This gives a nursery that would have taken those just
// freed, if it is no larger than the growth allowed to the old generation, which they would fill instead; else 0.
static size_t nursery_for_large(size_t freed) {
  size_t wanted = (4 * largest + KB) & -KB;
  bool died = large_bytes > 2 * largest && freed > large_bytes / 2;
  large_bytes = largest = 0;
  return died && wanted <= min_size(old_threshold - old_bytes, LARGE_NURSERY) ? fitted_nursery(wanted) : 0;
}

// Gives back all that is not in use, just after a major collection.
static void tighten(void) {
  static const Area emptied[] = {AREA_NURSERY, AREA_MARKS, AREA_WORK, AREA_ARRAYS, AREA_WEAK, AREA_REMEMBERED};
  for (size_t i = 0; i < sizeof emptied / sizeof *emptied; i++) rt_shrink(emptied[i], 0);
  rt_shrink(AREA_OLD, old_bytes);
  rt_spare_old(old_bytes);
  rt_trim_stacks(true);
  rt_start_remembered();
}

static void collect_and_resize(bool everything, size_t least, size_t extra) {
  size_t nursery = max_size(collect_minor(), least);
  bool can_wait = old_bytes + extra <= old_threshold || rt_major_postponers > 0;
  if (!everything && can_wait && !rt_overdrawn() && try_map(nursery, extra)) return;
  if (everything && rt_before_full_collection) rt_before_full_collection();
  size_t before = old_bytes;
  collect_major(extra);
  nursery = max_size(nursery, nursery_for_large(before - old_bytes));
  // So near the limit, a program would do little but collect.
  if (old_bytes + extra > rt_memory_limit() - rt_memory_limit() / 12) rt_out_of_memory();
  if (!rt_overdrawn() && try_map(nursery, extra)) return;
  for (tighten(); !try_map(nursery, extra); tighten()) {
    nursery = nursery / 2 & -KB;
    if (nursery < max_size(least, 16 * KB)) rt_out_of_memory();
  }
}

// Leaves an empty nursery of at least `least` bytes, and room for `extra` bytes in the old generation.
static void collect(bool everything, size_t least, size_t extra) {
  collect_and_resize(rt_stress_begin(area_start(AREA_OLD) + old_bytes, everything), least, extra);
  rt_stress_end(least);
}

static bool collect_for_stress(void) {
  if (!rt_stress_due()) return false;
  collect(false, 0, 0);
  return true;
}

static void enter(char *next, Value *roots) {
  basalt_thread.next = next;
  basalt_thread.roots = roots;
}

void basalt_collect(char *next, Value *roots, size_t bytes) {
  enter(next, roots);
  collect(false, bytes, 0);
}

void basalt_collect_all(char *next, Value *roots) {
  enter(next, roots);
  collect(true, 0, 0);
}

// A large array starts in the old generation. One with pointers waits for a minor collection, so that
// the value that fills it is old, and needs no remembering.
static Value *allocate_large(size_t bytes, bool has_pointers) {
  if (has_pointers || basalt_thread.next > basalt_thread.limit || old_bytes + bytes > old_threshold || rt_overdrawn() ||
      !try_map(nursery_bytes, bytes))
    collect(false, 0, bytes);
  rt_statistics.allocated += bytes;
  large_bytes += bytes;
  largest = max_size(largest, bytes);
  old_bytes += bytes;
  return (Value *)(area_start(AREA_OLD) + old_bytes - bytes);
}

static Value *allocate_small(size_t bytes) {
  if (bytes > nursery_bytes / 8) quiet_collections = 0; // half the nursery would not take it
  if (basalt_thread.next + bytes > basalt_thread.limit) collect(false, bytes, 0);
  basalt_thread.next += bytes;
  return (Value *)(basalt_thread.next - bytes);
}

Value *rt_allocate(size_t bytes, bool has_pointers) {
  collect_for_stress();
  return bytes > nursery_bytes / 4 ? allocate_large(bytes, has_pointers) : allocate_small(bytes);
}

static void refill(Group *group, size_t bytes) {
  if (group != &basalt_groups[BASALT_PRETENURED]) {
    while (!rt_take_young_chunk(group, bytes)) collect(false, bytes, 0);
    return;
  }
  size_t chunk = rt_old_chunk_bytes(group, bytes);
  if (old_bytes + chunk > old_threshold || !try_map(nursery_bytes, chunk)) collect(false, 0, chunk);
  rt_give_old_chunk(area_start(AREA_OLD) + old_bytes, chunk);
  old_bytes += chunk;
}

void basalt_refill_group(char *next, Value *roots, Group *group, size_t bytes) {
  enter(next, roots);
  if (collect_for_stress() && bytes <= (size_t)(group->limit - group->next)) return;
  refill(group, bytes);
}

// A large array has no neighbours to gain from, so it goes where it would without a group.
static Value *allocate_in_group(Group *group, size_t bytes, bool has_pointers) {
  collect_for_stress();
  if (bytes > nursery_bytes / 4) return allocate_large(bytes, has_pointers);
  if (bytes > (size_t)(group->limit - group->next)) refill(group, bytes);
  group->next += bytes;
  return (Value *)(group->next - bytes);
}

ALWAYS_INLINE void allocate_array(Group *group, Type type, size_t length) {
  if (type->bytes > 0 && length > rt_memory_limit() / type->bytes) rt_out_of_memory();
  size_t bytes = array_bytes(type, length);
  Value *array = group ? allocate_in_group(group, bytes, type->pointers > 0) : rt_allocate(bytes, type->pointers > 0);
  if (type->pointers > 0) memset(array, 0, bytes);
  array[0] = length;
  basalt_thread.result = (Value)array;
}

void basalt_allocate_array(char *next, Value *roots, Type type, size_t length) {
  enter(next, roots);
  allocate_array(NULL, type, length);
}

void basalt_allocate_group_array(char *next, Value *roots, Group *group, Type type, size_t length) {
  enter(next, roots);
  allocate_array(group, type, length);
}

bool rt_major_due(void) { return old_bytes > old_threshold; }

void rt_pin_old(void) { rt_pinned = area_start(AREA_OLD) + old_bytes; }

void rt_start_heap(void) {
  basalt_thread.next = area_start(AREA_NURSERY);
  rt_start_remembered();
  if (rt_profiler.follow) old_threshold = 0;
  if (!try_map(fitted_nursery(SMALL_NURSERY), 0)) rt_out_of_memory();
}
