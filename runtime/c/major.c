// The major collection: mark, then slide the live objects down in place, keeping their order.
// Marking records which words are live and which of them point into the old generation, so sliding
// needs no types, and an object's new address is the count of live words below it.
#include <stdlib.h>
#include <string.h>

#include "trace.h"

// The marks of 64 words.
typedef struct {
  uint64_t live, pointers;
  size_t live_below;
} Marks;

#define OLD ((Value *)area_start(AREA_OLD))
#define MARKS ((Marks *)area_start(AREA_MARKS))
#define WORK ((Root *)area_start(AREA_WORK))

// Objects set aside for later.
typedef struct {
  Area area;
  size_t count;
} Pending;

// A long array, or a copy of the stacks, waits until the work stack is empty, so that the stack never holds all its
// elements. A short one does not, or the list of those that wait could be as large as the heap.
enum { SHORT_ARRAY = 64 };
static Pending arrays = {AREA_ARRAYS, 0};
static Pending weak = {AREA_WEAK, 0};

// Below this nothing has died, so nothing moves.
static Value first_gap;

size_t rt_mark_bytes(size_t old_bytes) { return (old_bytes / 512 + 2) * sizeof(Marks); }

static Root *entries(const Pending *list) { return (Root *)area_start(list->area); }

static void set_aside(Pending *list, Value *object, const Shape *shape) {
  rt_grow(list->area, (list->count + 1) * sizeof(Root));
  entries(list)[list->count++] = (Root){object, shape};
}

static inline bool is_old(Value value, Type type) {
  return in_area(AREA_OLD, value) && tag_shape(type, value)->kind != SHAPE_IMMEDIATE;
}

static inline bool is_live(const Value *object) {
  size_t word = (size_t)(object - OLD);
  return MARKS[word / 64].live >> word % 64 & 1;
}

static inline void set_live(const Value *object, size_t bytes) {
  size_t word = (size_t)(object - OLD), offset = word % 64, words = bytes / sizeof(Value);
  Marks *marks = &MARKS[word / 64];
  for (; UNLIKELY(offset + words >= 64); words -= 64 - offset, offset = 0) marks++->live |= ~(uint64_t)0 << offset;
  marks->live |= (((uint64_t)1 << words) - 1) << offset;
}

static inline void set_pointer(const Value *slot) {
  size_t word = (size_t)(slot - OLD);
  MARKS[word / 64].pointers |= (uint64_t)1 << word % 64;
}

static Root *work_end(void) { return WORK + rt_mapped(AREA_WORK) / sizeof(Root); }

// Marking waits on memory. So a value goes from the work stack through a short queue while its object is
// fetched, and roots are gathered a batch at a time to keep that queue full.
enum { QUEUE = 16, BATCH = 64 };

static size_t gathered; // roots on the work stack

ALWAYS_INLINE Root *push_old(Value *fields, const Shape *shape, Root *work, Root **end) {
  if (UNLIKELY(work + shape->pointers > *end)) {
    rt_grow(AREA_WORK, (size_t)(work + shape->pointers - WORK) * sizeof(Root));
    *end = work_end();
  }
  for (size_t i = shape->pointers; i-- > 0;) {
    if (!is_old(fields[i], shape->fields[i])) continue;
    set_pointer(&fields[i]);
    *work++ = (Root){(Value *)fields[i], shape->fields[i]};
  }
  return work;
}

// Marks an object, and pushes the old values in it. A long array or a weak pointer is set aside.
ALWAYS_INLINE Root *mark(Value value, Type type, Root *work, Root **end) {
  Value *object = untagged(value);
  if (is_live(object)) return work;
  const Shape *shape = tag_shape(type, value);
  if (shape->kind == SHAPE_VARIANTS) shape = variant_shape(shape, object);
  if (UNLIKELY(shape->kind != SHAPE_PLAIN)) {
    set_live(object, has_length(shape) ? array_bytes(shape, object[0]) : shape->bytes);
    if (shape->pointers == 0 && shape->kind != SHAPE_STACK) return work;
    if (shape->kind != SHAPE_ARRAY || object[0] > SHORT_ARRAY) set_aside(has_length(shape) ? &arrays : &weak, object, shape);
    else
      for (size_t i = object[0]; i-- > 0;)
        work = push_old(object + 1 + i * (shape->bytes / sizeof(Value)) + shape->first, shape, work, end);
    return work;
  }
  set_live(object, shape->bytes);
  return push_old(object + shape->first, shape, work, end);
}

// Marks all that the gathered roots reach, short of the elements of arrays. The work stack holds values.
static void mark_gathered(void) {
  Value *values[QUEUE]; // apart from their types, or one wide load would wait for the two stores that pushed them
  Type types[QUEUE];
  Root *work = WORK + gathered, *end = work_end();
  for (size_t in = 0, out = 0;; out++) {
    for (; work > WORK && in - out < QUEUE; in++) {
      work--;
      values[in % QUEUE] = work->slot, types[in % QUEUE] = work->type;
      __builtin_prefetch(work->slot);
      __builtin_prefetch(&MARKS[(size_t)(work->slot - OLD) / 64]);
    }
    if (in == out) break;
    work = mark((Value)values[out % QUEUE], types[out % QUEUE], work, &end);
  }
  gathered = 0;
}

static inline void mark_root(Value *slot, Type type) {
  if (!is_old(*slot, type)) return;
  WORK[gathered++] = (Root){(Value *)*slot, type};
  if (gathered == BATCH) mark_gathered();
}

static inline void mark_element(Value *slot, Type type) {
  if (is_old(*slot, type)) set_pointer(slot);
  mark_root(slot, type);
}

static void finish_marking(void) {
  while (arrays.count > 0 || gathered > 0) {
    if (arrays.count == 0) {
      mark_gathered();
      continue;
    }
    Root array = entries(&arrays)[--arrays.count];
    if (array.type->kind == SHAPE_STACK) each_saved_root((SavedStack *)array.slot, false, mark_element);
    else each_element_pointer(array.slot + 1, array.slot[0], array.type, mark_element);
  }
}

// Weak pointers with roles, which basalt.h describes.

static bool has_roles, has_ephemerons;

void basalt_set_weak_role(Value pointer, Value role) {
  if (untagged(pointer)[1] != 0) untagged(pointer)[1] = role;
  has_roles = true;
  has_ephemerons |= role >= WEAK_SERIAL;
}

int basalt_is_rescued(Value pointer) { return untagged(pointer)[1] == WEAK_RESCUED; }

static Value role_at(size_t i) { return entries(&weak)[i].slot[1]; }

static bool is_reached(size_t i) {
  Root entry = entries(&weak)[i];
  return !is_old(entry.slot[0], entry.type->fields[0]) || is_live(untagged(entry.slot[0]));
}

static void reach(size_t i) { mark_root(entries(&weak)[i].slot, entries(&weak)[i].type->fields[0]); }
static bool is_data(size_t i) { return role_at(i) >= WEAK_SERIAL && role_at(i) % WEAK_SERIAL == WEAK_DATA; }

// The list is sorted, so any keys of an ephemeron that are not yet reached lie just before its data.
static bool are_keys_reached(size_t data) {
  for (size_t i = data; i-- > 0 && role_at(i) / WEAK_SERIAL == role_at(data) / WEAK_SERIAL;)
    if (!is_reached(i)) return false;
  return true;
}

static int by_role(const void *a, const void *b) {
  Value x = ((const Root *)a)->slot[1], y = ((const Root *)b)->slot[1];
  return (x > y) - (x < y);
}

// Puts the data of ephemerons, and their keys that are not yet reached, in order at the front. Gives how many they are.
static size_t sort_undecided(void) {
  Root *list = entries(&weak);
  size_t count = 0;
  for (size_t i = 0; i < weak.count; i++) {
    if (role_at(i) < WEAK_SERIAL || (!is_data(i) && is_reached(i))) continue;
    Root entry = list[i];
    list[i] = list[count];
    list[count++] = entry;
  }
  qsort(list, count, sizeof(Root), by_role);
  return count;
}

// Passes go up and down in turn, so that a chain of ephemerons made in either order takes few.
static void mark_ephemerons(void) {
  size_t seen = 0, sorted = 0;
  for (bool has_marked = has_ephemerons, upward = true; has_marked; upward = !upward) {
    if (seen < weak.count) seen = weak.count, sorted = sort_undecided();
    has_marked = false;
    for (size_t step = 0; step < sorted; step++) {
      size_t i = upward ? step : sorted - 1 - step;
      if (!is_data(i) || is_reached(i) || !are_keys_reached(i)) continue;
      reach(i);
      finish_marking();
      has_marked = true;
    }
  }
}

static void follow_roles(void) {
  mark_ephemerons();
  bool rescues = false;
  for (size_t i = 0; i < weak.count; i++) {
    if (role_at(i) == WEAK_GUARDIAN && !is_reached(i)) entries(&weak)[i].slot[1] = WEAK_RESCUED;
    rescues |= role_at(i) == WEAK_RESCUED;
  }
  if (rescues) {
    for (size_t i = 0, count = weak.count; i < count; i++)
      if (role_at(i) == WEAK_RESCUED) reach(i);
    finish_marking();
    mark_ephemerons();
  }
  for (size_t i = 0; i < weak.count; i++)
    if (is_data(i) && !are_keys_reached(i)) memset(entries(&weak)[i].slot, 0, 2 * sizeof(Value));
}

static void mark_heap(void) {
  each_root(false, mark_root);
  finish_marking();
  if (has_roles) follow_roles();
  while (weak.count > 0) {
    Root entry = entries(&weak)[--weak.count];
    Value *object = entry.slot;
    if (!is_old(object[0], entry.type->fields[0])) continue;
    if (is_live(untagged(object[0]))) set_pointer(object);
    else object[0] = object[1] = 0;
  }
}

ALWAYS_INLINE Value relocated(Value value) {
  if (value < first_gap) return value;
  size_t word = (size_t)(untagged(value) - OLD);
  const Marks *marks = &MARKS[word / 64];
  size_t below = marks->live_below + (size_t)__builtin_popcountll(marks->live & (((uint64_t)1 << word % 64) - 1));
  return (Value)(OLD + below) | (value & BASALT_TAG_MASK);
}

// A root may be visited twice, so it carries this bit from when it is relocated until all have been.
#define RELOCATED ((Value)1 << 63)

ALWAYS_INLINE void relocate_root(Value *slot, Type type) {
  if (is_old(*slot, type)) *slot = relocated(*slot) | RELOCATED;
}

ALWAYS_INLINE void finish_root(Value *slot, Type type) {
  if (is_old(*slot ^ RELOCATED, type)) *slot ^= RELOCATED;
}

// Gives the number of live words.
BASALT_COUNTS_BITS static size_t compact(size_t blocks) {
  size_t live = 0, dense = 0;
  while (MARKS[dense].live == ~(uint64_t)0) dense++;
  first_gap = (Value)(OLD + 64 * dense + __builtin_ctzll(~MARKS[dense].live));
  for (size_t block = 0; block < blocks; block++) {
    MARKS[block].live_below = live;
    live += (size_t)__builtin_popcountll(MARKS[block].live);
  }
  each_root(false, relocate_root);
  each_root(false, finish_root);
  for (size_t block = 0; block < blocks; block++) {
    const Marks *marks = &MARKS[block];
    Value *from = OLD + 64 * block, *to = OLD + marks->live_below;
    for (uint64_t rest = marks->pointers; rest; rest &= rest - 1) {
      Value *slot = &from[__builtin_ctzll(rest)];
      if (*slot >= first_gap) *slot = relocated(*slot);
    }
    if (block < dense) continue;
    if (marks->live == ~(uint64_t)0) memmove(to, from, 64 * sizeof(Value));
    else
      for (uint64_t rest = marks->live; rest; rest &= rest - 1) *to++ = from[__builtin_ctzll(rest)];
  }
  return live;
}

static Value *old_survivor(Value *object) { return is_live(object) ? (Value *)relocated((Value)object) : NULL; }

char *rt_collect_old(char *top) {
  size_t blocks = (size_t)((Value *)top - OLD) / 64 + 1;
  memset(MARKS, 0, blocks * sizeof(Marks));
  mark_heap();
  char *pinned = rt_old_holders > 0 ? top : rt_pinned;
  rt_pinned_garbage = pinned != NULL;
  if (pinned) set_live(OLD, (size_t)(pinned - (char *)OLD));
  size_t live = compact(blocks);
  if (rt_profiler.follow) rt_profiler.follow(old_survivor);
  return (char *)(OLD + live);
}
