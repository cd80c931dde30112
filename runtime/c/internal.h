// What the parts of the runtime share.
#pragma once

#include "basalt.h"
#include "profile_hooks.h"

#pragma GCC visibility push(hidden)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define KB ((size_t)1 << 10)
#define MB ((size_t)1 << 20)

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t max_size(size_t a, size_t b) { return a > b ? a : b; }
static inline size_t round_up(size_t n, size_t unit) { return (n + unit - 1) & -unit; }

// options.c

typedef struct {
  size_t max_heap, max_stack; // 0 if not given
  size_t nursery;             // a fixed size, or 0
  bool summary;
} Options;

extern Options rt_options;

// Takes the run-time options off the command line, and sets basalt_argc and basalt_argv.
void rt_parse_options(int argc, char **argv);

// memory.c

typedef enum {
  AREA_NURSERY,
  AREA_OLD,
  AREA_MARKS,
  AREA_FORWARDED,
  AREA_WORK,
  AREA_ARRAYS,
  AREA_WEAK,
  AREA_REMEMBERED,
  AREA_ROOTS,
  AREA_STACK, // grows down from area_start(AREA_COUNT)
  AREA_COUNT,
} Area;

static inline char *area_start(Area area) {
  return (char *)((uintptr_t)(BASALT_NURSERY_AREA + area) << BASALT_AREA_SHIFT);
}

static inline bool in_area(Area area, Value value) {
  return value >> BASALT_AREA_SHIFT == BASALT_NURSERY_AREA + area;
}

// How much of an area is mapped.
size_t rt_mapped(Area area);
// Maps at least `bytes` of an area, unless that would pass the memory limit.
bool rt_try_grow(Area area, size_t bytes);
// The same, but the program dies if it cannot.
void rt_grow(Area area, size_t bytes);
// Gives back what lies past `bytes`.
void rt_shrink(Area area, size_t bytes);
// How many bytes the heap and stacks may take together.
size_t rt_memory_limit(void);
// Says that the old generation needs only `bytes`: another area may take what lies past them, until it next grows.
void rt_spare_old(size_t bytes);
// Whether more is mapped than the limit allows, for something that could not wait for a collection.
bool rt_overdrawn(void);
// Counts memory from malloc, as it changes size, towards the limit. The program dies if there is no room.
void rt_count_scratch(size_t before, size_t after);

// cgroup.c

// SIZE_MAX if there is none.
size_t rt_container_limit(void);

// fatal.c

// Writes a number between two short texts to standard error.
void rt_complain(const char *before, size_t number, unsigned base, const char *after);
_Noreturn void rt_out_of_memory(void);
_Noreturn void rt_end_abruptly(int status);
// Called in the signal's handler. The program ends when that returns.
void rt_die_of_signal(int number, const void *address, bool is_fault);
void rt_catch_fatal_signals(void);

// sys_output.c

// Whether some output could not be written, and no exception could say so.
extern bool rt_output_lost;
// As basalt_flush_outputs, but silent about one error number.
void rt_flush_outputs(int expected_error);
// Keeps files from being opened in the place of a standard stream that is closed.
void rt_hold_standard_streams(void);

// stacks.c

// Sets up both stacks, and runs `body` on them.
_Noreturn void rt_run_on_stacks(void (*body)(void));
// From now on, a stack that passes max-stack sets basalt_stack_flag, and `end` runs unless the program tests that soon.
void rt_bound_stacks(bool flag_is_tested, void (*end)(void));
// The bytes in use on both stacks.
size_t rt_stack_bytes(void);
// Gives back what a deep recursion has left unused: all of it if memory is short.
void rt_trim_stacks(bool short_of_memory);

// heap.c

typedef struct {
  size_t allocated, released, promoted, last_live, max_live;
  size_t minor_count, major_count;
  double minor_seconds, major_seconds;
} Statistics;

// If set, this runs at the end of each major collection.
extern void (*rt_after_major)(void);

extern Statistics rt_statistics;

// If set, basalt_collect_all calls this once the nursery is empty.
extern void (*rt_before_full_collection)(void);

// While C holds objects across callbacks, nothing in the old generation below this moves; else it is null.
extern char *rt_pinned;
// While this is not 0, nothing at all in the old generation moves.
extern size_t rt_old_holders;
// Whether either made the last major collection keep dead objects.
extern bool rt_pinned_garbage;

// While this is not 0, a major collection runs only on request, or for want of memory.
extern size_t rt_major_postponers;
bool rt_major_due(void);

// Pins all that the old generation now holds.
void rt_pin_old(void);
void rt_start_heap(void);
// Gives room for an object, and may collect first. One with pointers may be filled from the roots with no barrier.
Value *rt_allocate(size_t bytes, bool has_pointers);
// Adds what was allocated since the last collection to the statistics.
void rt_count_nursery(void);

// threads.c and signals.c

// The bodies of basalt_capture and basalt_switch. `native` is the top of the native stack.
void rt_capture(const Value *native);
void rt_switch(const Value *native);

// Whether a signal has arrived since handlers last ran.
extern volatile bool rt_signalled;

static inline void rt_set_limit(char *limit) {
  basalt_thread.poll_limit = basalt_thread.limit = limit;
  if (rt_signalled) basalt_thread.poll_limit = NULL;
}

// remembered.c

// Adjacent slots of old objects that may point into the nursery.
typedef struct {
  Value *slots;
  Type type;
  size_t count;
} Run;

void rt_start_remembered(void);
// Gives the runs of the remembered set.
const Run *rt_remembered(size_t *count);
// Empties the remembered set. Its runs stay readable until the next store.
const Run *rt_take_remembered(size_t *count);

// minor.c and major.c

// Moves the live objects of the nursery's first `used` bytes to `top`, in the old generation, and
// gives the new top.
char *rt_collect_nursery(size_t used, char *top);
// Maps what rt_collect_nursery needs for a nursery of this size, if it can.
bool rt_prepare_nursery(size_t bytes);
// Compacts the old generation, which ends at `top`, and gives its new end. The nursery is empty.
char *rt_collect_old(char *top);
// The size of the side tables for an old generation of this size.
size_t rt_mark_bytes(size_t old_bytes);

#pragma GCC visibility pop
