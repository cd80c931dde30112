// What a program built with -g remembers of its raises.
#pragma once

#include "basalt.h"

// As basalt_raise, but they first store the allocation pointer, unless it is null, and record the frames
// that are left. One starts a trace, and the other adds to the trace of the exception being handled.
_Noreturn void basalt_raise_traced(Value exception, char *next);
_Noreturn void basalt_raise_again(Value exception, char *next);
// Starts a trace for a raise that is a jump within the caller.
void basalt_note_raise(void);

// Saves the trace of the exception just caught, so that a handler can raise it again after other raises.
uint64_t basalt_hold_raise(void);
void basalt_resume_raise(uint64_t ticket);

// Saves the trace of the exception just caught, with the handler's callers, for basalt_raise_history.
uint64_t basalt_keep_raise(void);
// These give lines of text that end with null, and last until either is called again.
char **basalt_raise_history(uint64_t ticket);
char **basalt_raise_report(uint64_t ticket);

// Stores the addresses that the last raise has gone through, and gives how many it stored.
size_t basalt_get_trace(uintptr_t *addresses, size_t most);
// Makes the next raise add to these addresses, rather than start a trace.
void basalt_continue_trace(const uintptr_t *addresses, size_t count);

// The frames that a raise went through, innermost first.
enum { TRACE_RUNS = 48 };
typedef struct {
  uint64_t ticket;
  uintptr_t reached; // the stack pointer of the last frame recorded
  size_t count;      // of runs
  bool is_cut;       // there were more
  struct {
    uint32_t address, repeats;
  } runs[TRACE_RUNS];
} Trace;

// Gives what basalt_keep_raise saved, or null if that has been overwritten.
__attribute__((visibility("hidden"))) const Trace *rt_kept_trace(uint64_t ticket);
