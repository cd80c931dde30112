// Steps from a frame to its caller's, by the tables that the compiler leaves for debuggers.
#pragma once

#include "backtrace.h"
#include "internal.h"

#pragma GCC visibility push(hidden)

// A frame: an address inside its current instruction, and the registers that say where its caller's is.
typedef struct {
  uintptr_t pc, sp, fp, link;
} Cursor;

// The frame of the function that called this one.
#define CALLERS_FRAME()                                                                                     \
  ((Cursor){.pc = (uintptr_t)__builtin_return_address(0) - 1, .sp = (uintptr_t)__builtin_dwarf_cfa(), \
            .fp = *(const uintptr_t *)__builtin_frame_address(0)})

// Moves to the caller's frame, unless there is none to be found.
bool rt_unwind(Cursor *frame);

// The start of the executable's last segment, where the compiler puts the table of places.
extern const void *rt_last_segment;

#pragma GCC visibility pop
