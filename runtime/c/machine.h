// What the runtime assumes of the processor. Each machine_ARCH.h defines:
//
//   BASALT_SLOW_PATH          the convention of functions that compiled code calls rarely; see llvmgen/machine.go
//   BASALT_AREA_SHIFT         the runtime's areas of memory lie at fixed addresses, one every 2^this bytes
//   BASALT_NURSERY_AREA       the number of the first of them
//   BASALT_COUNTS_BITS        marks a function that gains from an instruction that counts bits
//   BASALT_DWARF_*            DWARF's numbers for the frame pointer, the stack pointer and the return address
//   BASALT_CALLERS_SP()       the stack pointer at the call of the current function
//   BASALT_CODE_MASK          the bits of a saved return address that are the address
//   BASALT_INTERRUPTED_FRAME  the program counter, stack pointer, frame pointer and link register in an mcontext_t
//   BasaltContext, BASALT_SAVE_CONTEXT, BASALT_RESUME_CONTEXT   as setjmp and longjmp, but across stacks
//   BASALT_ARGUMENT_WORDS(f)  f(0), f(1) and so on, for each register in which C passes a word
//   BASALT_TWO_RESULTS        marks a function that returns a word and a real, each where C would return it alone
//   BASALT_CALL_C             calls a C function of any type with words, eight reals, and then words on the stack
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__)
#include "machine_amd64.h"
#elif defined(__aarch64__)
#include "machine_arm64.h"
#else
#error "the runtime supports x86-64 and arm64 only"
#endif

// Calls `body` with the stack pointer at `top`.
_Noreturn void basalt_switch_stack(void *top, void (*body)(void));

// Copies `bytes` to `top`, puts the stack pointer there, and returns from the call that made the copy.
void basalt_restore_stack(void *top, const void *from, size_t bytes);

// The processor, for MLton.Platform: 0 for x86-64, 1 for arm64.
int32_t basalt_architecture(void);

// These bracket a function in assembly.
#define BASALT_BEGIN(name) \
  ".section .text." #name ",\"ax\",@progbits\n.globl " #name "\n.type " #name ",@function\n.p2align 4\n" #name ":\n.cfi_startproc\n"
#define BASALT_END(name) ".cfi_endproc\n.size " #name ",.-" #name "\n"
