// The remembered set: the slots of old objects that were given a young value since the last
// collection. Every old slot that holds a young value is in it.
#include <stdlib.h>
#include <string.h>

#include "trace.h"

#define RUNS ((Run *)area_start(AREA_REMEMBERED))

// Run 0 is empty, so that there is always a last one.
static Run *last, *end;

static int by_address(const void *a, const void *b) {
  const Value *x = ((const Run *)a)->slots, *y = ((const Run *)b)->slots;
  return (x > y) - (x < y);
}

static void reserve(size_t runs) {
  rt_grow(AREA_REMEMBERED, runs * sizeof(Run));
  end = RUNS + rt_mapped(AREA_REMEMBERED) / sizeof(Run);
}

// A loop that does not allocate can add one slot again and again, so past a size that ordinary
// programs never reach between collections, repeats are merged before the set grows.
BASALT_SLOW_PATH __attribute__((noinline)) static void make_room(void) {
  if (rt_mapped(AREA_REMEMBERED) > min_size(32 * MB, rt_memory_limit() / 16)) {
    qsort(RUNS + 1, (size_t)(last - RUNS), sizeof(Run), by_address);
    Run *kept = RUNS;
    for (const Run *run = RUNS + 1; run <= last; run++) {
      if (run->type == kept->type && run->slots <= kept->slots + kept->count)
        kept->count = max_size(kept->count, (size_t)(run->slots - kept->slots) + run->count);
      else
        *++kept = *run;
    }
    last = kept;
  }
  size_t runs = (size_t)(last - RUNS + 1);
  reserve(rt_try_grow(AREA_REMEMBERED, 2 * runs * sizeof(Run)) ? 2 * runs : runs + runs / 4 + 2);
}

ALWAYS_INLINE void add(Value *slot, Type type) {
  if (slot == last->slots + last->count && type == last->type) {
    last->count++;
    return;
  }
  *++last = (Run){slot, type, 1};
  if (UNLIKELY(last + 1 == end)) make_room();
}

void basalt_remember(Value *slot, Type type, Value previous) {
  if (!in_area(AREA_NURSERY, previous) || tag_shape(type, previous)->kind == SHAPE_IMMEDIATE) add(slot, type);
}

static inline void add_if_young(Value *slot, Type type) {
  if (in_area(AREA_NURSERY, *slot)) add(slot, type);
}

// Narrows [*first, *stop), byte offsets from an old address, to where the remembered slots among them lie.
static void keep_remembered(const char *base, size_t *first, size_t *stop) {
  size_t bytes = *stop;
  *first = bytes, *stop = 0;
  for (const Run *run = RUNS + 1; run <= last; run++) {
    const char *low = (const char *)run->slots, *high = (const char *)(run->slots + run->count);
    if (high <= base || low >= base + bytes) continue;
    *first = min_size(*first, low < base ? 0 : (size_t)(low - base));
    *stop = max_size(*stop, min_size((size_t)(high - base), bytes));
  }
}

void basalt_copy_elements(void *to, const void *from, size_t count, Type array) {
  size_t first = 0, stop = count * array->bytes;
  memmove(to, from, stop);
  if (in_area(AREA_NURSERY, (Value)to)) return;
  // Only the remembered part of an old source can hold young values, and the set may be quicker to search.
  if (in_area(AREA_OLD, (Value)from) && (size_t)(last - RUNS) < count / 16) {
    keep_remembered(from, &first, &stop);
    if (first >= stop) return;
    first -= first % array->bytes;
    count = (stop - first + array->bytes - 1) / array->bytes;
  }
  each_element_pointer((void *)((char *)to + first), count, array, add_if_young);
}

void basalt_forget(void) { last = RUNS; }

void rt_start_remembered(void) {
  last = RUNS;
  reserve(2);
  last->slots = (Value *)RUNS; // C allows no arithmetic on null
}

const Run *rt_remembered(size_t *count) {
  *count = (size_t)(last - RUNS);
  return RUNS + 1;
}

const Run *rt_take_remembered(size_t *count) {
  const Run *runs = rt_remembered(count);
  last = RUNS;
  return runs;
}
