// The ends that a program does not choose. Each flushes buffered output, and may run in a signal handler.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

void rt_complain(const char *before, size_t number, unsigned base, const char *after) {
  char digits[24], *digit = digits + sizeof digits, message[256];
  *--digit = 0;
  do *--digit = "0123456789abcdef"[number % base];
  while (number /= base);
  basalt_write_all(STDERR_FILENO, message, 0, stpcpy(stpcpy(stpcpy(message, before), digit), after) - message);
}

void rt_end_abruptly(int status) {
  if (rt_profiler.finish) rt_profiler.finish();
  fflush(NULL);
  _exit(status);
}

// The stack may have no room left even for this. Then it faults, and starts again on the signal stack.
void rt_out_of_memory(void) {
  basalt_flush_outputs();
  rt_complain("Out of memory: the heap and stack need more than ", rt_memory_limit(), 10, " bytes.\n");
  rt_end_abruptly(1);
}

static const char *fault_at(int number) {
  switch (number) {
  case SIGSEGV: return "Segmentation fault at address 0x";
  case SIGBUS: return "Bus error at address 0x";
  case SIGFPE: return "Arithmetic fault at address 0x";
  case SIGILL: return "Illegal instruction at address 0x";
  default: return NULL;
  }
}

void rt_die_of_signal(int number, const void *address, bool is_fault) {
  // A closed pipe is how a reader says that it has enough, and must not cut short the flush of other files.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  rt_flush_outputs(number == SIGPIPE ? EPIPE : 0);
  if (is_fault && fault_at(number))
    rt_complain(fault_at(number), (size_t)address, 16, ". Suspect C code, Unsafe or MLton.Pointer.\n");
  // The system ends the program, so that its parent sees the signal, and a core file shows the place.
  signal(number, SIG_DFL);
  raise(number);
}

static void on_fatal(int number, siginfo_t *cause, void *context) {
  (void)context;
  rt_die_of_signal(number, cause->si_addr, cause->si_code > 0);
}

void rt_catch_fatal_signals(void) {
  static const int numbers[] = {SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPIPE, SIGXFSZ};
  struct sigaction action = {.sa_sigaction = on_fatal, .sa_flags = SA_SIGINFO | SA_ONSTACK}, before;
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    if (sigaction(numbers[i], &action, &before) == 0 && before.sa_handler != SIG_DFL) sigaction(numbers[i], &before, NULL);
}
