// -stress: the verifier. It walks from the roots by the types' layouts, sharing no walk with the collector,
// and keeps a byte of notes for each word of the heap.
#include "stress.h"

#ifdef BASALT_STRESS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "groups.h"
#include "trace.h"

// The linker's bounds of the executable. Static objects lie between them, and constant constructors below.
extern char __executable_start[], _end[];

enum { STARTS = 1, CONTINUES = 2, FREE = 4, REMEMBERED = 8 };

typedef struct {
  Area area;
  uint8_t *bytes;
  size_t count;
} Notes;

// What holds a slot, and so what the slot may point to.
typedef struct {
  const char *name;
  bool scanned;     // by the next minor collection, if the slot is not remembered
  char *stack_low;  // the lowest address in use on its native stack; null if it has none
  ptrdiff_t moved;  // how many words a copy of that stack lies from its place
} Holder;

static Notes young = {.area = AREA_NURSERY}, old = {.area = AREA_OLD};

static struct {
  char *young_start, *old_top;
  bool whole;
  size_t work;
} walk;

// Objects whose slots are yet to be checked.
static Root *pending;
static size_t pending_count, pending_room;

static _Noreturn void fail(const Value *slot, const Holder *holder, const char *problem) {
  basalt_flush_outputs();
  fprintf(stderr, "heap verification failed after %zu collections: %s\n  in %s, at %p: %#zx\n", basalt_thread.epoch,
          problem, holder->name, (const void *)slot, in_area(AREA_OLD, (Value)slot) && (const char *)slot >= walk.old_top ? 0 : *slot);
  abort();
}

static void *resized(void *memory, size_t bytes) {
  if (!(memory = realloc(memory, bytes))) rt_out_of_memory();
  return memory;
}

static void cover(Notes *notes) {
  size_t count = rt_mapped(notes->area) / sizeof(Value) + 1;
  if (count <= notes->count) return;
  notes->bytes = resized(notes->bytes, count);
  memset(notes->bytes + notes->count, 0, count - notes->count);
  notes->count = count;
}

static uint8_t *note(const void *address) {
  const Notes *notes = in_area(AREA_OLD, (Value)address) ? &old : &young;
  return &notes->bytes[(size_t)((const char *)address - area_start(notes->area)) / sizeof(Value)];
}

static void set_notes(const char *start, const char *end, uint8_t value) {
  if (start < end) memset(note(start), value, (size_t)(end - start) / sizeof(Value));
}

void rt_verify_released(char *start, char *end) {
  cover(&young);
  set_notes(start, end, FREE);
}

static char *groups_end(void) { return rt_group_space.taken ? rt_group_space.start + rt_group_space.taken : NULL; }

// Gives the end of the live memory in which an object starts.
static const char *end_of_space(const Value *slot, const Holder *holder) {
  const char *object = (const char *)untagged(*slot);
  if (in_area(AREA_OLD, *slot)) {
    if (object >= walk.old_top) fail(slot, holder, "a pointer past the end of the old generation");
    return walk.old_top;
  }
  if (in_area(AREA_NURSERY, *slot)) {
    if (object >= walk.young_start && object < basalt_thread.next) return basalt_thread.next;
    if (object >= rt_group_space.start && object < groups_end()) return groups_end();
    fail(slot, holder, "a pointer to a freed part of the nursery");
  }
  if (in_area(AREA_STACK, *slot)) {
    if (!holder->stack_low) fail(slot, holder, "a pointer to the stack from outside it");
    if (object < holder->stack_low) fail(slot, holder, "a pointer to a frame that has ended");
    return area_start(AREA_COUNT);
  }
  if (object >= _end) fail(slot, holder, "a value that is neither a constant nor an address in use");
  return _end;
}

// Notes an object's words, and says whether it is new to this walk.
static bool claim(const Value *slot, const Holder *holder, size_t words) {
  uint8_t *notes = note(untagged(*slot));
  if (notes[0] & STARTS) {
    if (notes[words] & CONTINUES || (words > 1 && !(notes[words - 1] & CONTINUES)))
      fail(slot, holder, "an object that is also reached with another size");
    return false;
  }
  uint8_t before = notes[0];
  notes[0] |= STARTS;
  for (size_t i = 1; i < words; i++) before |= notes[i], notes[i] |= CONTINUES;
  if (before & FREE) fail(slot, holder, "a pointer to a released region, or to the free end of a group");
  if (before & (STARTS | CONTINUES)) fail(slot, holder, "an object that overlaps another");
  return true;
}

static void check_later(Value *object, const Shape *shape) {
  if (pending_count == pending_room) {
    pending_room = max_size(2 * pending_room, 1024);
    pending = resized(pending, pending_room * sizeof(Root));
  }
  pending[pending_count++] = (Root){object, shape};
}

static void check_slot(Value *slot, Type type, const Holder *holder);

static void check_slots(Value *first, const Shape *shape, const Holder *holder) {
  for (size_t i = 0; i < shape->pointers; i++) check_slot(&first[i], shape->fields[i], holder);
}

static void check_slot(Value *slot, Type type, const Holder *holder) {
  walk.work++;
  if (*slot < (Value)__executable_start) return;
  const Shape *shape = tag_shape(type, *slot);
  if (shape->kind == SHAPE_IMMEDIATE && shape->bytes == 0) return;
  size_t room = (size_t)(end_of_space(slot, holder) - (const char *)untagged(*slot));
  if (shape->kind == SHAPE_IMMEDIATE) fail(slot, holder, "a misaligned pointer, or a tag that its type does not have");

  bool is_young = in_area(AREA_NURSERY, *slot), on_stack = in_area(AREA_STACK, *slot);
  if (is_young && !holder->scanned && !(in_area(AREA_OLD, (Value)slot) && *note(slot) & REMEMBERED))
    fail(slot, holder, "a pointer to a young object that is not remembered");
  if (is_young && *note(untagged(*slot)) & FREE) fail(slot, holder, "a pointer to a released region, or to the free end of a group");

  Value *object = untagged(*slot) + (on_stack ? holder->moved : 0);
  if (shape->kind == SHAPE_VARIANTS) {
    const Shape *variant = variant_shape(shape, object);
    if (variant >= shape->variants + shape->first || (variant->bytes == 0 && (char *)object >= _end))
      fail(slot, holder, "an object of a variant that its type does not have");
    shape = variant;
  }
  size_t bytes = has_length(shape) ? array_bytes(shape, object[0]) : shape->bytes;
  if (bytes > room || (has_length(shape) && shape->bytes > 0 && object[0] > room))
    fail(slot, holder, "an object that runs past the end of its space");

  if (on_stack) check_slots(object + shape->first, shape, holder);
  else if ((is_young || (walk.whole && in_area(AREA_OLD, *slot))) && claim(slot, holder, bytes / sizeof(Value))) check_later(object, shape);
}

static void check_frames(const Value *bottom, Value *top, Holder holder) {
  while (top != bottom) {
    if (top[-1] & 1) {
      if (!walk.whole) return;
      holder.scanned = false;
    }
    const Frame *frame = (const Frame *)untagged(top[-1]);
    if ((const char *)frame < __executable_start || (const char *)frame >= _end || frame->slots >= (size_t)(top - bottom))
      fail(top - 1, &holder, "a frame without a descriptor");
    top -= frame->slots + 1;
    for (size_t i = 0; i < frame->slots; i++)
      if (frame->types[i]) check_slot(&top[i], frame->types[i], &holder);
  }
}

static void check_object(Value *object, const Shape *shape) {
  bool is_young = in_area(AREA_NURSERY, (Value)object);
  Holder holder = {.name = is_young ? "a young object" : "an old object", .scanned = is_young};
  if (shape->kind == SHAPE_STACK) {
    SavedStack *saved = (SavedStack *)object;
    Value *native = saved->words + saved->root_words;
    holder.name = "a suspended thread";
    holder.moved = saved_end(saved) - (Value *)area_start(AREA_COUNT);
    holder.stack_low = (char *)(native - holder.moved);
    check_frames(saved->words, native, holder);
  } else if (shape->kind == SHAPE_ARRAY) {
    for (size_t i = 0; shape->pointers > 0 && i < object[0]; i++) check_slots(object + 1 + i * shape->bytes / sizeof(Value), shape, &holder);
  } else {
    check_slots(object + shape->first, shape, &holder);
  }
}

// The collector follows a remembered slot even if its object is dead.
static void check_remembered(void) {
  const Holder holder = {.name = "a remembered slot", .scanned = true};
  size_t count;
  for (const Run *run = rt_remembered(&count); count > 0; count--, run++)
    for (Value *slot = run->slots; slot < run->slots + run->count; slot++) {
      if (!in_area(AREA_OLD, (Value)slot) || (char *)slot >= walk.old_top) fail(slot, &holder, "a slot outside the old generation");
      if (walk.whole) *note(slot) |= REMEMBERED;
      check_slot(slot, run->type, &holder);
    }
}

static void note_free_ends(void) {
  for (size_t i = 0; rt_has_groups() && i < basalt_group_count; i++) {
    const Group *group = &basalt_groups[i];
    if (walk.whole || i != BASALT_PRETENURED) set_notes(group->next, group->limit, FREE);
    if (walk.whole) set_notes(group->old_next, group->old_limit, FREE);
  }
}

size_t rt_verify_heap(char *young_start, char *old_top, bool whole) {
  walk.young_start = young_start, walk.old_top = old_top, walk.whole = whole;
  walk.work = whole ? (size_t)(old_top - area_start(AREA_OLD)) / 64 : 0;
  cover(&young);
  if (whole) cover(&old);
  note_free_ends();

  check_remembered();
  for (const Root *global = basalt_globals; global->slot; global++)
    check_slot(global->slot, global->type, &(Holder){.name = "a global", .scanned = true});
  check_frames((Value *)area_start(AREA_ROOTS), basalt_thread.roots,
               (Holder){.name = "the root stack", .scanned = true, .stack_low = __builtin_frame_address(0)});
  while (pending_count > 0) {
    Root entry = pending[--pending_count];
    check_object(entry.slot, entry.type);
  }

  set_notes(young_start, basalt_thread.next, 0);
  set_notes(rt_group_space.start, groups_end(), 0);
  if (whole) set_notes(area_start(AREA_OLD), old_top, 0);
  return walk.work;
}
#endif
