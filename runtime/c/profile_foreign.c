// GMP's assembly has no unwinding tables, so a walk that starts there ends there, and its time would belong to
// no line. This finds the program's call into the library by searching the stack.
#define _GNU_SOURCE
#include <string.h>
#include <ucontext.h>

#include "profile.h"
#include "unwind.h"

#if defined(__x86_64__)

enum { WORDS_SEARCHED = 16 * 1024, CALL_BYTES = 5 };

extern const uint8_t __executable_start[], etext[];

static bool is_in_executable(uintptr_t address) { return address >= (uintptr_t)__executable_start && address < (uintptr_t)etext; }

// Whether code leads straight into a library. The linker's stubs jump through a table, and bigint.c makes tail calls.
static bool enters_library(uintptr_t code) {
  SourceFrame frame;
  return memcmp((const void *)code, "\xff\x25", 2) == 0 || (basalt_symbolize(code, &frame, 1) == 1 && strncmp(frame.function, "__gmp", 5) == 0);
}

// It takes any word. Only code that has unwinding tables, and what is linked after it, is sure to be readable.
static bool follows_library_call(uintptr_t address) {
  if (!is_in_executable(address) || !rt_find_rule(address - 1).known || !rt_find_rule(address - CALL_BYTES).known) return false;
  int32_t distance;
  memcpy(&distance, (const void *)(address - sizeof distance), sizeof distance);
  uintptr_t target = address + (uintptr_t)distance;
  return *(const uint8_t *)(address - CALL_BYTES) == 0xe8 && distance > 0 && is_in_executable(target + 1) && enters_library(target);
}

size_t rt_resume_walk(const void *context, uintptr_t *addresses, size_t depth, size_t most) {
  if (depth == 0 || depth == most || is_in_executable(addresses[depth - 1])) return depth;
  ucontext_t guess = {.uc_mcontext = ((const ucontext_t *)context)->uc_mcontext};
  greg_t *registers = guess.uc_mcontext.gregs;
  const uintptr_t *word = (const uintptr_t *)registers[REG_RSP];
  for (const uintptr_t *end = word + WORDS_SEARCHED; word < end && in_area(AREA_STACK, (Value)word); word++) {
    if (!follows_library_call(*word)) continue;
    registers[REG_RIP] = (greg_t)*word - 1;
    registers[REG_RSP] = (greg_t)(word + 1);
    // An address left by an earlier call seldom leads all the way to where the stack starts.
    size_t whole = depth + basalt_backtrace_from(&guess, addresses + depth, most - depth);
    if (whole == most || addresses[whole - 1] - (uintptr_t)basalt_switch_stack < 16) return whole;
  }
  return depth;
}

#else

size_t rt_resume_walk(const void *context, uintptr_t *addresses, size_t depth, size_t most) {
  (void)context, (void)addresses, (void)most;
  return depth;
}

#endif
