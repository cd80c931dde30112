// Steps from a frame to its caller's, by the tables that the compiler leaves for debuggers.
#pragma once

#include "backtrace.h"
#include "internal.h"

#pragma GCC visibility push(hidden)

enum { WORD = sizeof(uintptr_t), CACHED_RULES = 4096 };

// How to leave a frame at one address. It is one word, so a signal never finds half of one.
typedef union {
  uint64_t whole;
  struct {
    uint64_t pc : 32;
    uint64_t known : 1, from_fp : 1;
    uint64_t fp : 6, link : 6; // how many words below the caller's stack pointer these are saved, or 0
    uint64_t words : 18;       // from the stack pointer or frame pointer to the caller's stack pointer
  };
} Rule;

extern volatile uint64_t rt_rules[CACHED_RULES];

static inline volatile uint64_t *cached_rule(uintptr_t pc) { return &rt_rules[(pc ^ pc >> 12) % CACHED_RULES]; }

Rule rt_find_rule(uintptr_t pc);

// A frame: an address inside its current instruction, and the registers that say where its caller's is.
typedef struct {
  uintptr_t pc, sp, fp, link;
  Rule rule; // the last one used, which a recursion uses again
} Cursor;

// The frame of the function that called this one.
#define CALLERS_FRAME()                                                                                     \
  ((Cursor){.pc = (uintptr_t)__builtin_return_address(0) - 1, .sp = (uintptr_t)BASALT_CALLERS_SP(), \
            .fp = *(const uintptr_t *)__builtin_frame_address(0)})

// Moves to the caller's frame, unless there is none to be found.
ALWAYS_INLINE bool rt_unwind(Cursor *frame) {
  Rule rule = frame->rule;
  if (rule.pc != frame->pc) {
    rule.whole = *cached_rule(frame->pc);
    if (UNLIKELY(rule.pc != frame->pc)) rule = rt_find_rule(frame->pc);
  }
  uintptr_t sp = (UNLIKELY(rule.from_fp) ? frame->fp : frame->sp) + rule.words * WORD;
  // A signal may come while the stack is being cut or replaced, so nothing read from it is trusted.
  if (!rule.known || !in_area(AREA_STACK, frame->sp)) return false;
  if (sp < frame->sp + (rule.link ? WORD : 0) || sp > (uintptr_t)area_start(AREA_COUNT)) return false;
  const uintptr_t *top = (const uintptr_t *)sp;
  uintptr_t link = (rule.link ? *(top - rule.link) : frame->link) & BASALT_CODE_MASK;
  *frame = (Cursor){.pc = link - 1, .sp = sp, .fp = rule.fp ? *(top - rule.fp) : frame->fp, .rule = rule};
  return link > 1;
}

// The start of the executable's last segment, where the compiler puts the table of places.
extern const void *rt_last_segment;

#pragma GCC visibility pop
