// What the parts of the profiler share. docs/profiling.md describes it. Nothing in it calls malloc or stdio,
// since samples are taken, and profiles may be written, in signal handlers.
#pragma once

#include "internal.h"

#pragma GCC visibility push(hidden)

// profile_tables.c

typedef struct {
  char *bytes; // they move as it grows
  size_t used, mapped;
} Buffer;

// Adds room at the end, and gives its address.
void *rt_buffer_extend(Buffer *buffer, size_t bytes);
void rt_buffer_append(Buffer *buffer, const void *from, size_t bytes);
void rt_buffer_free(Buffer *buffer);

// Numbers distinct strings of bytes from 0.
typedef struct {
  Buffer keys, ends, slots;
  size_t count;
} Numbering;

size_t rt_number(Numbering *numbering, const void *key, size_t bytes);
// Gives the key that has a number. It is as well aligned as the lengths of all keys are.
const void *rt_numbered(const Numbering *numbering, size_t number, size_t *bytes);
void rt_numbering_free(Numbering *numbering);

// profile.c

// A frame that stands for no machine code. runtime/profiler.go writes tables of these.
typedef struct {
  const char *function, *file;
  int line;
} Place;

// In a stack, this bit tells the address of a Place from that of an instruction.
#define IS_PLACE ((uintptr_t)1 << 63)

static inline uintptr_t place_frame(const Place *place) { return (uintptr_t)place | IS_PLACE; }

enum { MOST_WALKED = 4096, MOST_FRAMES = 256, MOST_COLUMNS = 6 };

// What tells one row of a profile from another. Only the frames in use count.
typedef struct {
  int64_t data;
  const char *label;             // or null
  uintptr_t frames[MOST_FRAMES]; // innermost first
} Stack;

typedef double Row[MOST_COLUMNS];

typedef struct {
  const char *name, *unit;
} Column;

typedef struct {
  const char *name;
  const char *label;            // what the label of a stack is called
  Column columns[MOST_COLUMNS]; // the rest have no name
  int main_column;
  void (*restart)(void); // if set, a forked child calls this once its rows are zero
  void (*settle)(void);  // if set, brings the rows up to date
} Kind;

typedef struct {
  const Kind *kind;
  int64_t period; // between samples, in the unit of the main column
  int64_t data;
  Numbering stacks;
  Buffer rows; // by the number of the stack
} Profile;

extern Profile rt_profile;

static inline double *profile_row(size_t stack) { return ((Row *)rt_profile.rows.bytes)[stack]; }

void rt_start_profile(const Kind *kind, int64_t period);
// The profile may be touched only between these. If the first gives false, it is in use, or finished.
bool rt_enter_profile(void);
void rt_leave_profile(void);
// Gives the number of a stack whose label and first `depth` frames are set.
size_t rt_number_stack(Stack *stack, size_t depth);
// The same, for the stack that a signal interrupted or, with no context, the one that called this function's caller.
size_t rt_number_walk(const char *label, const void *context);

// profile_foreign.c

// Takes up a walk of an interrupted stack that ended in a shared library, if it can. It gives the new depth.
size_t rt_resume_walk(const void *context, uintptr_t *addresses, size_t depth, size_t most);

// profile_proto.c

// Adds the rows of one MLton.Profile.Data to a buffer, as a message of pprof's profile.proto.
void rt_encode_profile(Buffer *out, int64_t data);

#pragma GCC visibility pop
