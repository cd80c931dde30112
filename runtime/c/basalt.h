// The runtime's interface: what compiled code calls, and what it must define.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "machine.h"

// A pointer to an object, with a tag in its low three bits, or an immediate.
typedef uintptr_t Value;

// A copy of the stacks has the type of an array, whose other values have tag 0.
enum { BASALT_TAG_MASK = 7, BASALT_STACK_TAG = 1 };

// Objects have no headers. A type is an array of shapes, indexed by a value's tag.
typedef struct Shape Shape;
typedef const Shape *Type;

typedef enum {
  SHAPE_PLAIN,     // an object of `bytes` bytes
  SHAPE_IMMEDIATE, // no pointer, whatever it looks like
  SHAPE_ARRAY,     // a 64-bit length, then elements of `bytes` bytes
  SHAPE_VARIANTS,  // one of `first` `variants`, by the number in the object's first `bytes` bytes
  SHAPE_WEAK,      // a pointer that keeps nothing alive, then a word that is 0 once its target has died
  SHAPE_STACK,     // a copy of the stacks, sized as an array of words
} ShapeKind;

// The second word of a live weak pointer is 1, unless it is given a role.
enum {
  WEAK_GUARDIAN = 3, // when nothing else reaches the target, the collector keeps it, and changes the role to
  WEAK_RESCUED = 5,  // this, which is as an ordinary pointer
  // An ephemeron's pointers have a multiple of WEAK_SERIAL of their own, plus one of these. The data is kept
  // while all the keys are reached, and cleared when one is not.
  WEAK_SERIAL = 8,
  WEAK_KEY = 1,
  WEAK_DATA = 3,
};

// Under -stress, a type has a shape for every tag; one that it lacks is an immediate of 1 byte.
struct Shape {
  uint8_t kind;
  bool shareable;                      // basalt_share may replace the object by an equal one,
  uint8_t unused_before, unused_after; // comparing all but these bytes of it, or of each element
  uint32_t bytes;
  uint32_t first;    // the word of the object or element at which its pointers start
  uint32_t pointers; // how many there are; they are adjacent
  union {
    const Type *fields; // the type of each pointer
    const Shape *variants;
  };
};

// A frame of the root stack is its slots, then a pointer to this. A slot with no type is dead.
typedef struct {
  size_t slots;
  Type types[];
} Frame;

// A variable that may point into the heap.
typedef struct {
  Value *slot;
  Type type;
} Root;

// While ML runs, `next` and `roots` are in registers; it stores them here when the runtime may need them.
typedef struct {
  char *limit;     // BASALT_SLACK bytes are free if `next` is not above this
  char *next;      // the allocation pointer
  Value *roots;    // the top of the root stack
  void *handler;   // the native stack of the innermost basalt_try
  void *callee;    // what basalt_try calls
  size_t raised;   // set by basalt_raise, cleared by the handler
  Value result;    // the exception raised, or the array of basalt_allocate_array
  size_t released; // bytes given back by regions since the last collection
  size_t epoch;    // the number of collections so far
  size_t on_stack; // bytes of stack objects so far, if the program counts them
  char *volatile poll_limit; // as `limit`, but null from when a signal arrives
} Thread;

enum { BASALT_SLACK = 1024 };

extern _Thread_local Thread basalt_thread __attribute__((tls_model("local-exec")));

// A packing group: objects that are kept side by side. Compiled code allocates from `next` up to `limit`.
typedef struct {
  char *next, *limit;
  char *counted;              // the statistics lack what lies from here to `next`
  char *old_next, *old_limit; // where its survivors go
  size_t old_taken;           // bytes of old chunks since the last major collection
} Group;

// This group allocates in the old generation, so its new objects need the write barrier.
enum { BASALT_PRETENURED = 0 };

// Defined, as zeros, only by a program that has groups.
extern Group basalt_groups[] __attribute__((weak));
extern const size_t basalt_group_count __attribute__((weak));

// Defined by the compiled program.
void basalt_main(void);
extern const Root basalt_globals[]; // ends with a null slot
extern const char *const basalt_options[]; // run-time options fixed at compile time; ends with null

// Collects the nursery, so that `bytes` more than the slack fit at basalt_thread.next.
BASALT_SLOW_PATH void basalt_collect(char *next, Value *roots, size_t bytes);
// Runs the handlers of any signals that have arrived, and then collects the nursery.
BASALT_SLOW_PATH void basalt_interrupt(char *next, Value *roots);
// Collects the whole heap.
BASALT_SLOW_PATH void basalt_collect_all(char *next, Value *roots);
// Allocates an array that does not fit the nursery as it is, with its pointers zero. It leaves the slack free.
BASALT_SLOW_PATH void basalt_allocate_array(char *next, Value *roots, Type type, size_t length);
// Makes `bytes` fit at a group's `next`, and may collect.
BASALT_SLOW_PATH void basalt_refill_group(char *next, Value *roots, Group *group, size_t bytes);
// As basalt_allocate_array, in a group. The slack is as free as it was.
BASALT_SLOW_PATH void basalt_allocate_group_array(char *next, Value *roots, Group *group, Type type, size_t length);
// The write barrier: a young value is replacing `previous` in a slot of an old object.
BASALT_SLOW_PATH void basalt_remember(Value *slot, Type type, Value previous);
// Empties the remembered set, when every object that it names has died with a region.
BASALT_SLOW_PATH void basalt_forget(void);
// As memmove, of `count` array elements that hold pointers.
void basalt_copy_elements(void *to, const void *from, size_t count, Type array);

// The bytes of all the objects that a value reaches.
size_t basalt_size(Value value, Type type);
// Makes one of each set of equal shareable objects that a value reaches.
void basalt_share(Value value, Type type);

// Calls basalt_thread.callee with the arguments that it was given, under ML's calling convention.
// It returns the callee's results, or with basalt_thread.raised set.
void basalt_try(void);
// Leaves a copy of the stacks in basalt_thread.result, under ML's calling convention. It returns again
// whenever the copy is resumed.
void basalt_capture(void);
// The same, but it resumes the copy that was in basalt_thread.result, so it returns only when the new one is resumed.
void basalt_switch(void);
// Returns from the innermost basalt_try.
_Noreturn void basalt_raise(Value exception);

// Suspends the reentrant call that is running, while ML applies an exported function to `words`.
void basalt_call_ml(int64_t index, const char *name, uint64_t *words);
// The most arguments that a reentrant call passes outside registers.
enum { BASALT_STACKED_ARGUMENTS = 32 };

// The command line, less run-time options.
extern int basalt_argc;
extern char **basalt_argv;

_Noreturn void basalt_exit(int status);

// Writes `count` bytes, through short writes and interruptions. It gives 0, or -1 and errno.
int basalt_write_all(int fd, const char *bytes, int64_t from, int64_t count);
// Writes out what the library has buffered, and reports what it cannot. It is safe in a signal handler.
void basalt_flush_outputs(void);
