// The native stack and the root stack. Code never checks either: a fault past the end of one maps more.
#define _GNU_SOURCE
#include <signal.h>

#include "internal.h"

// Enough that most programs never fault, which spares those who debug them.
static size_t initial_bytes(void) { return min_size(rt_memory_limit() / 64, 8 * MB); }

static size_t native_depth(const void *address) { return (size_t)(area_start(AREA_COUNT) - (const char *)address); }

static size_t root_depth(const void *address) { return (size_t)((const char *)address - area_start(AREA_ROOTS)); }

static size_t bound = SIZE_MAX, grace;
static size_t final_depth;     // while the flag is set, the depth at which the program ends
static size_t flagged_at;      // the depth of the native stack when it was set
static void (*overflow)(void); // ends the program
volatile bool basalt_stack_flag;

void rt_bound_stacks(bool flag_is_tested, void (*end)(void)) {
  size_t wanted = rt_options.max_stack > 0 ? rt_options.max_stack : 1024 * MB;
  bound = max_size(min_size(wanted, rt_memory_limit() / 3), 256 * KB);
  grace = flag_is_tested ? bound / 4 : 0;
  overflow = end;
  rt_shrink(AREA_STACK, bound);
  rt_shrink(AREA_ROOTS, bound);
}

int32_t basalt_stack_overflowed(void) {
  basalt_stack_flag = false;
  return native_depth(__builtin_frame_address(0)) > flagged_at / 2;
}

// Past the bound, a stack gets no more than it needs, so that it faults again at the next overflow.
static void extend(Area area, size_t depth, const ucontext_t *context) {
  if (depth > bound && !basalt_stack_flag) {
    uintptr_t registers[] = {BASALT_INTERRUPTED_FRAME(&context->uc_mcontext)};
    flagged_at = native_depth((const void *)registers[1]);
    final_depth = depth + grace;
    basalt_stack_flag = true;
  }
  if (basalt_stack_flag && depth >= final_depth) overflow();
  rt_grow(area, depth);
  rt_shrink(area, max_size(depth, bound));
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  Value address = (Value)fault->si_addr;
  if (fault->si_code > 0 && in_area(AREA_STACK, address)) {
    extend(AREA_STACK, native_depth(fault->si_addr), context);
  } else if (fault->si_code > 0 && in_area(AREA_ROOTS, address)) {
    extend(AREA_ROOTS, root_depth(fault->si_addr) + sizeof(Value), context);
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
