// arm64. machine.h says what these are.
#pragma once

#define BASALT_SLOW_PATH __attribute__((preserve_most))

// Some kernels give a process only 39 bits of addresses, and all the areas must fit below its libraries.
enum { BASALT_AREA_SHIFT = 35, BASALT_NURSERY_AREA = 1 };

#define BASALT_COUNTS_BITS

enum { BASALT_DWARF_FP = 29, BASALT_DWARF_SP = 31, BASALT_DWARF_LINK = 30 };

#define BASALT_CALLERS_SP() __builtin_sponentry()
// A library may sign its return addresses, in their top bits.
#define BASALT_CODE_MASK (((uintptr_t)1 << 48) - 1)

#define BASALT_INTERRUPTED_FRAME(context) (context)->pc, (context)->sp, (context)->regs[29], (context)->regs[30]

typedef void *BasaltContext[21];
__attribute__((returns_twice)) int basalt_save_context(BasaltContext context);
_Noreturn void basalt_resume_context(BasaltContext context);
#define BASALT_SAVE_CONTEXT(context) basalt_save_context(context)
#define BASALT_RESUME_CONTEXT(context) basalt_resume_context(context)

#define BASALT_ARGUMENT_WORDS(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
// C would return the pair in x0 and x1. This convention uses x0 and d0, and passes words and reals as C does.
#define BASALT_TWO_RESULTS __attribute__((swiftcall))

// A large structure would go by reference, so the stacked words are passed one by one.
#define BASALT_EIGHT(a, i) a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7]
#define BASALT_EIGHT_OF(t) t, t, t, t, t, t, t, t
#define BASALT_CALL_C(Result, function, w, r, stacked)                                                                    \
  ((Result(BASALT_TWO_RESULTS *)(BASALT_EIGHT_OF(uint64_t), BASALT_EIGHT_OF(double), BASALT_EIGHT_OF(uint64_t),           \
                                 BASALT_EIGHT_OF(uint64_t), BASALT_EIGHT_OF(uint64_t), BASALT_EIGHT_OF(uint64_t)))(       \
      (void *)(function)))(BASALT_EIGHT(w, 0), BASALT_EIGHT(r, 0), BASALT_EIGHT(stacked.words, 0),                        \
                           BASALT_EIGHT(stacked.words, 8), BASALT_EIGHT(stacked.words, 16), BASALT_EIGHT(stacked.words, 24))
