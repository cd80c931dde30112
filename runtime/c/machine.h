// What the runtime assumes of the processor.
#pragma once

#include <stddef.h>

#if !defined(__x86_64__)
#error "the runtime supports x86-64 only"
#endif

// Such a function changes no register, so that the fast path around its call pays nothing for it.
#define BASALT_SLOW_PATH __attribute__((preserve_all))

// The runtime's areas of memory lie at fixed addresses, one every 2^BASALT_AREA_SHIFT bytes, far from
// where the system puts anything. The nursery is the area numbered BASALT_NURSERY_AREA; the rest follow it.
enum { BASALT_AREA_SHIFT = 40, BASALT_NURSERY_AREA = 0x20 };

// Calls `body` with the stack pointer at `top`.
_Noreturn void basalt_switch_stack(void *top, void (*body)(void));

// Copies `bytes` to `top`, puts the stack pointer there, and returns to the address that it finds.
void basalt_restore_stack(void *top, const void *from, size_t bytes);

// Marks a function that is also compiled for processors that count bits in one instruction.
#define BASALT_COUNTS_BITS __attribute__((target_clones("popcnt", "default")))

// DWARF's numbers for the frame pointer, the stack pointer and the return address.
enum { BASALT_DWARF_FP = 6, BASALT_DWARF_SP = 7, BASALT_DWARF_LINK = 16 };

// The program counter, stack pointer, frame pointer and link register in an mcontext_t.
#define BASALT_INTERRUPTED_FRAME(context) \
  (uintptr_t)(context)->gregs[REG_RIP], (uintptr_t)(context)->gregs[REG_RSP], (uintptr_t)(context)->gregs[REG_RBP], 0
