// Walking the stack, and naming what is found on it. Both need a program built with debug information.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Finds the tables of the program and its libraries. It must run before a signal handler uses anything
// below; all of that is then async-signal-safe.
void basalt_prepare_backtraces(void);

// Stores an address inside the current instruction of each frame, innermost first, starting with the
// caller's. It gives how many it stored. Frames of C are among them.
size_t basalt_backtrace(uintptr_t *addresses, size_t most);
// The same for the code that a signal interrupted. `context` is the third argument of its handler.
size_t basalt_backtrace_from(const void *context, uintptr_t *addresses, size_t most);

// A place in a function. The strings are never null, and equal ones have equal addresses.
typedef struct {
  const char *function; // "Tree.insert", "toplevel", or a symbol
  const char *file;     // empty for C and for generated code; the library's start with "$(SML_LIB)"
  uint32_t line;
} SourceFrame;

// Stores the place of an address, then those of the calls that it was inlined through, and gives how many
// it stored: none if the address is not in the executable.
size_t basalt_symbolize(uintptr_t address, SourceFrame *frames, size_t most);
