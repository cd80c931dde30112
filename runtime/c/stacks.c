// The native stack and the root stack. Code never checks either: a fault past the end of one maps more.
#define _GNU_SOURCE
#include <signal.h>

#include "internal.h"

// Enough that most programs never fault, which spares those who debug them.
static size_t initial_bytes(void) { return min_size(rt_memory_limit() / 64, 8 * MB); }

static size_t native_depth(const void *address) { return (size_t)(area_start(AREA_COUNT) - (const char *)address); }

static size_t root_depth(const void *address) { return (size_t)((const char *)address - area_start(AREA_ROOTS)); }

static void on_fault(int number, siginfo_t *fault, void *context) {
  (void)context;
  Value address = (Value)fault->si_addr;
  if (fault->si_code > 0 && in_area(AREA_STACK, address)) {
    rt_grow(AREA_STACK, native_depth(fault->si_addr));
  } else if (fault->si_code > 0 && in_area(AREA_ROOTS, address)) {
    rt_grow(AREA_ROOTS, root_depth(fault->si_addr) + sizeof(Value));
  } else {
    rt_die_of_signal(number, fault->si_addr, fault->si_code > 0);
  }
}

void rt_run_on_stacks(void (*body)(void)) {
  static char signal_stack[64 * KB];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
  sigset_t faults; // the parent may have left them blocked
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  sigprocmask(SIG_UNBLOCK, &faults, NULL);
  rt_catch_fatal_signals();
  rt_grow(AREA_STACK, initial_bytes());
  rt_grow(AREA_ROOTS, initial_bytes());
  basalt_thread.roots = (Value *)area_start(AREA_ROOTS);
  basalt_switch_stack(area_start(AREA_COUNT), body);
}

size_t rt_stack_bytes(void) { return native_depth(__builtin_frame_address(0)) + root_depth(basalt_thread.roots); }

// A program that recurses deeply again and again should not fault its stack in each time, so only a
// stack that takes a real share of memory is trimmed.
static void trim(Area area, size_t used, bool short_of_memory) {
  size_t ample = 2 * used + initial_bytes() + 64 * KB;
  if (short_of_memory) rt_shrink(area, used + 16 * KB);
  else if (rt_mapped(area) > 2 * ample && rt_mapped(area) > rt_memory_limit() / 16) rt_shrink(area, ample);
}

void rt_trim_stacks(bool short_of_memory) {
  trim(AREA_STACK, native_depth(__builtin_frame_address(0)), short_of_memory);
  trim(AREA_ROOTS, root_depth(basalt_thread.roots), short_of_memory);
}
