// Areas of memory, and the limit on their sum. Nothing is reserved ahead: each area is mapped as it
// grows, so that under a limit on address space any of them can have all that is left.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "internal.h"

#define PAGE (64 * KB) // a multiple of every page size
#define HUGE_PAGE (2 * MB)

static size_t mapped[AREA_COUNT];

// The collector's scratch areas are sized for the worst case and mostly never touched.
static bool counts_towards_limit(Area area) { return area != AREA_WORK && area != AREA_FORWARDED; }

static size_t limit_in_file(const char *path) {
  char text[32] = {0};
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return SIZE_MAX;
  size_t limit = read(file, text, sizeof text - 1) > 0 ? strtoull(text, NULL, 10) : 0;
  close(file);
  return limit ? limit : SIZE_MAX;
}

static size_t system_limit(void) {
  size_t limit = SIZE_MAX;
  struct sysinfo machine;
  if (sysinfo(&machine) == 0) limit = machine.totalram * machine.mem_unit;
  limit = min_size(limit, limit_in_file("/sys/fs/cgroup/memory.max"));
  limit = min_size(limit, limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
  // Past these the kernel kills without a word, so leave some for C and for other processes.
  limit -= limit / 8;
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0) limit = min_size(limit, space.rlim_cur);
  return limit;
}

size_t rt_memory_limit(void) {
  static size_t limit;
  if (limit == 0) limit = rt_options.max_heap ? rt_options.max_heap : system_limit();
  return limit;
}

size_t rt_mapped(Area area) { return mapped[area]; }

// The lowest address of the part of an area between two distances from its fixed end.
static char *part(Area area, size_t from, size_t to) {
  return area == AREA_STACK ? area_start(AREA_COUNT) - to : area_start(area) + from;
}

static bool fits_limit(Area grown, size_t bytes) {
  if (!counts_towards_limit(grown)) return true;
  for (Area area = 0; area < AREA_COUNT; area++)
    if (area != grown && counts_towards_limit(area)) bytes += mapped[area];
  return bytes <= rt_memory_limit();
}

static bool map(Area area, size_t bytes) {
  size_t from = mapped[area];
  if (!fits_limit(area, bytes) || bytes >> BASALT_AREA_SHIFT) return false;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  int saved_errno = errno; // the library may be about to read it
  bool done = mmap(part(area, from, bytes), bytes - from, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED;
  if (done) mapped[area] = bytes;
  // The first huge page's worth stays in small pages, which keeps small programs small.
  if (done && bytes > HUGE_PAGE && counts_towards_limit(area)) {
    from = max_size(from, HUGE_PAGE);
    madvise(part(area, from, bytes), bytes - from, MADV_HUGEPAGE);
  }
  errno = saved_errno;
  return done;
}

bool rt_try_grow(Area area, size_t bytes) {
  if (bytes <= mapped[area]) return true;
  size_t ample = max_size(bytes, mapped[area] + mapped[area] / 8);
  return map(area, round_up(ample, ample > HUGE_PAGE ? HUGE_PAGE : PAGE)) || map(area, round_up(bytes, PAGE));
}

void rt_grow(Area area, size_t bytes) {
  if (!rt_try_grow(area, bytes)) rt_out_of_memory();
}

void rt_shrink(Area area, size_t bytes) {
  bytes = round_up(bytes, bytes > 8 * HUGE_PAGE ? HUGE_PAGE : PAGE);
  if (bytes >= mapped[area]) return;
  munmap(part(area, bytes, mapped[area]), mapped[area] - bytes);
  mapped[area] = bytes;
}

// It may run in a signal handler, so it does without stdio.
void rt_out_of_memory(void) {
  basalt_flush_outputs();
  char message[128] = "Out of memory: the heap and stack need more than ";
  char digits[24], *digit = digits + sizeof digits;
  *--digit = 0;
  for (size_t limit = rt_memory_limit(); limit > 0; limit /= 10) *--digit = (char)('0' + limit % 10);
  strcat(strcat(message, digit), " bytes.\n");
  (void)!write(STDERR_FILENO, message, strlen(message));
  if (rt_profiler.finish) rt_profiler.finish();
  _exit(1);
}
