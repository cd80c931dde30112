// What the rest of the runtime knows of the profiler. Only the C that -profile generates refers to the
// profiler proper, so the linker drops it from any other program.
#pragma once

#include "basalt.h"

#pragma GCC visibility push(hidden)

typedef enum { PHASE_PROGRAM, PHASE_MINOR, PHASE_MAJOR } Phase;

// Gives the address that a collection has left an object at, or null if it died.
typedef Value *Survivor(Value *object);

// The functions are null unless the program is profiled.
typedef struct {
  volatile Phase phase; // which the collector keeps up to date
  int signal;           // the timer's, which the program may not block; or 0
  void (*follow)(Survivor *survivor);          // called as each collection ends
  void (*switch_data)(int64_t data);           // samples go to this MLton.Profile.Data from now on
  void (*write_data)(int64_t data, const char *path);
  void (*finish)(void);                        // writes the profile; safe in a signal handler
} Profiler;

extern Profiler rt_profiler;

#pragma GCC visibility pop
