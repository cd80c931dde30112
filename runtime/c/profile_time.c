// -profile time. A timer on the processor time of ML's thread sends a real-time signal, which leaves SIGPROF
// and the interval timers to the program. Such a timer does not run while a system call sleeps.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>

#include "backtrace.h"
#include "profile.h"
#include "system.h"

enum { SAMPLES, NANOSECONDS };
enum { TIMER_PERIOD = 2000000 };

static void on_tick(int number, siginfo_t *tick, void *context) {
  static const Place collector = {"(collector)", "", 0};
  static const Place collections[] = {[PHASE_MINOR] = {"(minor collection)", "", 0}, [PHASE_MAJOR] = {"(major collection)", "", 0}};
  static const char *const phases[] = {"program", "minor collection", "major collection"};
  (void)number;
  if (tick->si_code != SI_TIMER || !rt_enter_profile()) return;
  int saved_errno = errno;
  Phase phase = rt_profiler.phase;
  Stack collecting = {.label = phases[phase], .frames = {place_frame(&collections[phase]), place_frame(&collector)}};
  size_t stack = phase == PHASE_PROGRAM ? rt_number_walk(phases[phase], context) : rt_number_stack(&collecting, 2);
  double *row = profile_row(stack);
  row[SAMPLES]++;
  // The kernel looks at the timer only on its own ticks, and says how many periods it has missed.
  row[NANOSECONDS] += (1.0 + tick->si_overrun) * TIMER_PERIOD;
  errno = saved_errno;
  rt_leave_profile();
}

static void start_timer(void) {
  if (!rt_start_processor_timer(rt_profiler.signal, TIMER_PERIOD)) perror("cannot start the profile's timer");
}

void basalt_profile_time(void) {
  static const Kind kind = {"time", "phase", {{"samples", "count"}, {"cpu", "nanoseconds"}}, NANOSECONDS, start_timer, NULL};
  basalt_prepare_backtraces();
  rt_start_profile(&kind, TIMER_PERIOD);
  rt_profiler.signal = SIGRTMAX - 2; // valgrind keeps the last for itself, and qemu the last two
  struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
  sigaction(rt_profiler.signal, &action, NULL);
  sigemptyset(&action.sa_mask);
  sigaddset(&action.sa_mask, rt_profiler.signal);
  sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
  start_timer();
}
