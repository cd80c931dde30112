// Linux. system.h says what these do.
#define _GNU_SOURCE
#include "system.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <time.h>
#include <unistd.h>

size_t rt_machine_memory(void) {
  struct sysinfo machine;
  return sysinfo(&machine) == 0 ? machine.totalram * machine.mem_unit : SIZE_MAX;
}

bool rt_map_at(void *address, size_t bytes) {
  void *got = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  // Old kernels, and emulators, take the address for a hint.
  if (got != address && got != MAP_FAILED) munmap(got, bytes);
  return got == address;
}

void rt_prefer_huge_pages(void *address, size_t bytes) { madvise(address, bytes, MADV_HUGEPAGE); }

bool rt_start_processor_timer(int signal, long period) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal};
  event._sigev_un._tid = gettid();
  struct itimerspec times = {{0, period}, {0, period}};
  timer_t timer;
  return timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0 && timer_settime(timer, 0, &times, NULL) == 0;
}
