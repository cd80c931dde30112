// Records where exceptions are raised. A raise looks only at the frames that it leaves, and at no more than
// TRACE_RUNS different ones, so it costs no more than the calls that made them.
#include "raises.h"

#include <string.h>

#include "unwind.h"

enum { HELD = 32, KEPT = 256 };

static Trace current, held[HELD], kept[KEPT];
static uint64_t held_count, kept_count;

ALWAYS_INLINE bool add_frame(Trace *trace, const Cursor *frame) {
  uint32_t address = frame->pc <= UINT32_MAX ? (uint32_t)frame->pc : 0; // only the executable's have places
  if (trace->count > 0 && trace->runs[trace->count - 1].address == address) {
    trace->runs[trace->count - 1].repeats++;
  } else if (trace->count < TRACE_RUNS) {
    trace->runs[trace->count].address = address, trace->runs[trace->count++].repeats = 1;
  } else {
    trace->is_cut = true;
  }
  trace->reached = frame->sp;
  return !trace->is_cut;
}

// Adds the frames that the trace lacks, up to that of the innermost handler.
ALWAYS_INLINE _Noreturn void raise_from(Cursor frame, Value exception, char *next) {
  if (next != NULL) basalt_thread.next = next;
  uintptr_t stub = (uintptr_t)basalt_thread.handler; // the frame of basalt_try
  do {
    if (frame.sp != stub && frame.sp > current.reached && !add_frame(&current, &frame)) break;
  } while (frame.sp <= stub && rt_unwind(&frame));
  basalt_raise(exception);
}

static bool is_continued;

ALWAYS_INLINE void start_trace(void) {
  if (!is_continued) current.count = current.is_cut = 0;
  current.reached = is_continued = 0;
}

void basalt_raise_traced(Value exception, char *next) {
  start_trace();
  raise_from(CALLERS_FRAME(), exception, next);
}

void basalt_raise_again(Value exception, char *next) { raise_from(CALLERS_FRAME(), exception, next); }

void basalt_note_raise(void) {
  start_trace();
  add_frame(&current, &CALLERS_FRAME());
}

static void copy_trace(Trace *to, const Trace *from) { memcpy(to, from, offsetof(Trace, runs) + from->count * sizeof from->runs[0]); }

uint64_t basalt_hold_raise(void) {
  current.ticket = ++held_count;
  copy_trace(&held[held_count % HELD], &current);
  return held_count;
}

// If the trace has been overwritten, the raise that follows starts another.
void basalt_resume_raise(uint64_t ticket) {
  if (held[ticket % HELD].ticket == ticket) copy_trace(&current, &held[ticket % HELD]);
  else start_trace();
}

uint64_t basalt_keep_raise(void) {
  Trace *trace = &kept[++kept_count % KEPT];
  copy_trace(trace, &current);
  trace->ticket = kept_count;
  // These frames stay, and may be seen again and again, so repeats count against the bound too.
  Cursor frame = CALLERS_FRAME();
  for (size_t steps = 0; !trace->is_cut; steps++) {
    if (frame.sp > current.reached) add_frame(trace, &frame);
    if (!rt_unwind(&frame)) break;
    trace->is_cut |= steps == TRACE_RUNS;
  }
  return kept_count;
}

const Trace *rt_kept_trace(uint64_t ticket) { return kept[ticket % KEPT].ticket == ticket ? &kept[ticket % KEPT] : NULL; }

size_t basalt_get_trace(uintptr_t *addresses, size_t most) {
  size_t count = 0;
  for (size_t i = 0; i < current.count; i++)
    for (uint32_t n = 0; n < current.runs[i].repeats && count < most; n++) addresses[count++] = current.runs[i].address;
  return count;
}

void basalt_continue_trace(const uintptr_t *addresses, size_t count) {
  current.count = current.is_cut = 0;
  for (size_t i = 0; i < count; i++) add_frame(&current, &(Cursor){.pc = addresses[i]});
  is_continued = true;
}
