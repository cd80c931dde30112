// x86-64. machine.h says what these are.
#pragma once

#define BASALT_SLOW_PATH __attribute__((preserve_all))

enum { BASALT_AREA_SHIFT = 40, BASALT_NURSERY_AREA = 0x20 };

#define BASALT_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))

enum { BASALT_DWARF_FP = 6, BASALT_DWARF_SP = 7, BASALT_DWARF_LINK = 16 };

#define BASALT_CALLERS_SP() __builtin_dwarf_cfa()
#define BASALT_CODE_MASK UINTPTR_MAX

#define BASALT_INTERRUPTED_FRAME(context) \
  (uintptr_t)(context)->gregs[REG_RIP], (uintptr_t)(context)->gregs[REG_RSP], (uintptr_t)(context)->gregs[REG_RBP], 0

typedef void *BasaltContext[5];
#define BASALT_SAVE_CONTEXT(context) __builtin_setjmp(context)
#define BASALT_RESUME_CONTEXT(context) __builtin_longjmp(context, 1)

#define BASALT_ARGUMENT_WORDS(f) f(0), f(1), f(2), f(3), f(4), f(5)
#define BASALT_TWO_RESULTS
// The callee may be variadic, and then needs the count of reals that only a variadic call passes.
#define BASALT_CALL_C(Result, function, w, r, stacked)                                                             \
  ((Result(*)(uint64_t, ...))(function))(w[0], w[1], w[2], w[3], w[4], w[5], r[0], r[1], r[2], r[3], r[4], r[5], r[6], \
                                         r[7], stacked)
