// Prints the functions of each sample's stack, a line for each.
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

#include "../../runtime/c/backtrace.h"

enum { SAMPLES = 20, DEPTH = 64 };

static uintptr_t stacks[SAMPLES][DEPTH];
static size_t depths[SAMPLES];
static volatile sig_atomic_t count;

static void on_tick(int number, siginfo_t *info, void *context) {
  (void)number, (void)info;
  if (count == SAMPLES) return;
  depths[count] = basalt_backtrace_from(context, stacks[count], DEPTH);
  count++;
}

void start_sampling(void) {
  basalt_prepare_backtraces();
  sigaction(SIGPROF, &(struct sigaction){.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
}

int has_enough_samples(void) { return count == SAMPLES; }

void report_samples(void) {
  for (size_t s = 0; s < SAMPLES; s++) {
    for (size_t d = 0; d < depths[s]; d++) {
      SourceFrame frames[DEPTH];
      for (size_t i = 0, n = basalt_symbolize(stacks[s][d], frames, DEPTH); i < n; i++) printf("%s ", frames[i].function);
    }
    puts("");
  }
}
