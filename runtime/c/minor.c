// The minor collection: a depth-first copy of the nursery's live objects to the old generation.
// A side bitmap says which objects have moved; the first word of such an object is its new value.
#include <string.h>

#include "groups.h"
#include "trace.h"

#define FORWARDED ((uint64_t *)area_start(AREA_FORWARDED))
#define WORK ((Root *)area_start(AREA_WORK))

static char *old_top;
// Copies of the stacks that have moved. Several roots of one may lead to a slot, so they stay off the work stack.
static SavedStack *unscanned;

bool rt_prepare_nursery(size_t bytes) {
  return rt_try_grow(AREA_FORWARDED, bytes / 64 + sizeof(uint64_t)) &&
         rt_try_grow(AREA_WORK, bytes / sizeof(Value) * sizeof(Root));
}

// The survivors of a large nursery have left the cache, and lie in clusters, most of them a little before what points
// to them. So on a step to a new cluster its lines are fetched together. A queue, as in marking, would hide as much
// waiting, but the program would then lose its depth-first order.
#define CACHED_NURSERY (2 * MB)
enum { LINE = 64, LINES_BEFORE = 8, LINES_AFTER = 3 };
static size_t cluster_reach;

ALWAYS_INLINE void prefetch(Value value, const Value *from) {
  __builtin_prefetch((void *)value);
  if (value - (Value)from + cluster_reach <= 2 * cluster_reach) return;
#pragma unroll
  for (int line = -LINES_BEFORE; line <= LINES_AFTER; line++)
    if (line != 0) __builtin_prefetch((void *)(value + (Value)(line * LINE)));
}

// The last pointer goes in first: it is the tail of a list, and so the stack stays short.
ALWAYS_INLINE Root *push_young(Root *work, const Value *from, Value *to, const Shape *shape) {
  for (size_t i = shape->pointers; i-- > 0;)
    if (in_area(AREA_NURSERY, from[i])) {
      prefetch(from[i], from);
      *work++ = (Root){&to[i], shape->fields[i]};
    }
  return work;
}

static inline void scan_later(SavedStack *saved) {
  saved->unscanned = unscanned;
  unscanned = saved;
}

// Gives the place of a survivor: the top of the old generation, or its group's chunk.
ALWAYS_INLINE Value *promote(const Value *object, size_t bytes, char **top, bool grouped) {
  if (!grouped || (const char *)object < rt_group_space.start) {
    *top += bytes;
    return (Value *)(*top - bytes);
  }
  Group *group = rt_group_of(object);
  if (UNLIKELY(bytes > (size_t)(group->old_limit - group->old_next))) {
    old_top = *top;
    char *place = rt_promote_slowly(group, bytes, &old_top);
    *top = old_top;
    return (Value *)place;
  }
  group->old_next += bytes;
  return (Value *)(group->old_next - bytes);
}

// Moves all that a slot with a young value reaches. A program without groups has a version without their test.
ALWAYS_INLINE void evacuate(Value *slot, Type type, bool grouped) {
  char *top = old_top;
  for (Root *work = WORK;; work--, slot = work->slot, type = work->type) {
    Value value = *slot;
    Value *object = untagged(value);
    const Shape *shape = tag_shape(type, value);
    if (LIKELY(shape->kind != SHAPE_IMMEDIATE)) {
      size_t word = (size_t)(object - (Value *)area_start(AREA_NURSERY));
      uint64_t bit = (uint64_t)1 << word % 64;
      if (FORWARDED[word / 64] & bit) {
        *slot = object[0];
      } else {
        FORWARDED[word / 64] |= bit;
        Value *copy;
        if (has_length(shape)) {
          size_t bytes = array_bytes(shape, object[0]), stride = shape->bytes / sizeof(Value);
          copy = promote(object, bytes, &top, grouped);
          memcpy(copy, object, bytes);
          if (shape->kind == SHAPE_STACK) scan_later((SavedStack *)copy);
          else if (shape->pointers > 0)
            for (size_t i = object[0]; i-- > 0;) work = push_young(work, object + 1 + i * stride, copy + 1 + i * stride, shape);
        } else {
          if (shape->kind == SHAPE_VARIANTS) shape = variant_shape(shape, object);
          copy = promote(object, shape->bytes, &top, grouped);
          memcpy(copy, object, COPY_BLOCK);
          if (UNLIKELY(shape->bytes > COPY_BLOCK)) {
#pragma clang loop unroll(disable) vectorize(disable)
            for (size_t done = COPY_BLOCK; done < shape->bytes; done += COPY_BLOCK)
              memcpy((char *)copy + done, (char *)object + done, COPY_BLOCK);
          }
          work = push_young(work, object + shape->first, copy + shape->first, shape);
        }
        *slot = object[0] = (Value)copy | (value & BASALT_TAG_MASK);
      }
    }
    if (work == WORK) break;
  }
  old_top = top;
}

__attribute__((noinline)) static void evacuate_plain(Value *slot, Type type) { evacuate(slot, type, false); }
__attribute__((noinline)) static void evacuate_grouped(Value *slot, Type type) { evacuate(slot, type, true); }

static inline void visit_plain(Value *slot, Type type) {
  if (in_area(AREA_NURSERY, *slot)) evacuate_plain(slot, type);
}

static inline void visit_grouped(Value *slot, Type type) {
  if (in_area(AREA_NURSERY, *slot)) evacuate_grouped(slot, type);
}

// Remembered slots lie anywhere, as do their objects, so both are fetched some runs ahead.
ALWAYS_INLINE void visit_remembered(Visit *visit) {
  enum { AHEAD = 8 };
  size_t count;
  for (const Run *run = rt_take_remembered(&count); count > 0; count--, run++) {
    if (count > 2 * AHEAD) {
      __builtin_prefetch(run[2 * AHEAD].slots);
      __builtin_prefetch((void *)run[AHEAD].slots[0]);
    }
    for (size_t i = 0; i < run->count; i++) visit(&run->slots[i], run->type);
  }
}

ALWAYS_INLINE void visit_all(Visit *visit) {
  each_root(true, visit);
  visit_remembered(visit);
  while (unscanned) {
    SavedStack *saved = unscanned;
    unscanned = saved->unscanned;
    each_saved_root(saved, true, visit);
  }
}

static Value *young_survivor(Value *object) {
  size_t word = (size_t)(object - (Value *)area_start(AREA_NURSERY));
  return FORWARDED[word / 64] >> word % 64 & 1 ? untagged(object[0]) : NULL;
}

char *rt_collect_nursery(size_t used, char *top) {
  old_top = top;
  cluster_reach = used > CACHED_NURSERY ? 4 * LINE : (size_t)1 << BASALT_AREA_SHIFT;
  if (rt_group_space.taken == 0) {
    visit_all(visit_plain);
  } else {
    visit_all(visit_grouped);
    used = (size_t)(rt_group_space.start - area_start(AREA_NURSERY)) + rt_group_space.taken;
  }
  if (rt_profiler.follow) rt_profiler.follow(young_survivor);
  memset(FORWARDED, 0, round_up(used, 512) / 64);
  return old_top;
}
