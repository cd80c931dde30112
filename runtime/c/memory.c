// Areas of memory, and the limit on their sum. Nothing is reserved ahead: each area is mapped as it
// grows, so that under a limit on address space any of them can have all that is left.
#define _GNU_SOURCE
#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "internal.h"
#include "system.h"

#define PAGE (64 * KB) // a multiple of every page size
#define HUGE_PAGE (2 * MB)

static size_t mapped[AREA_COUNT];
static size_t old_needed; // the rest of the old generation's area can be taken back at any time
static size_t scratch;

// The collector's scratch areas are sized for the worst case and mostly never touched.
static bool counts_towards_limit(Area area) { return area != AREA_WORK && area != AREA_FORWARDED; }

static size_t process_limit(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

// What the program is to keep to, and what the system will bear.
static size_t limit, ceiling;

static void find_limits(void) {
  size_t container = rt_container_limit(), wanted = rt_options.max_heap;
  ceiling = min_size(container, rt_machine_memory());
  // Past these the kernel kills without a word, so leave some for C and for other processes.
  ceiling -= ceiling / 8;
  limit = wanted > 0 && wanted <= container ? wanted : ceiling;
  limit = max_size(min_size(limit, min_size(process_limit(RLIMIT_AS), process_limit(RLIMIT_DATA))), 1);
  limit = min_size(limit, (size_t)1 << BASALT_AREA_SHIFT); // so that the collector tightens before an area is full
  ceiling = max_size(ceiling, limit);
}

size_t rt_memory_limit(void) {
  if (limit == 0) find_limits();
  return limit;
}

size_t rt_mapped(Area area) { return mapped[area]; }

// The lowest address of the part of an area between two distances from its fixed end.
static char *part(Area area, size_t from, size_t to) {
  return area == AREA_STACK ? area_start(AREA_COUNT) - to : area_start(area) + from;
}

static size_t taken(void) {
  size_t bytes = scratch;
  for (Area area = 0; area < AREA_COUNT; area++)
    if (counts_towards_limit(area)) bytes += mapped[area];
  return bytes;
}

bool rt_overdrawn(void) { return taken() > rt_memory_limit(); }

// The most that may be taken, for an area that grows where no collection can run. Any of the old generation may
// be garbage, and each of its words may need a run of the remembered set until the next collection.
static size_t with_overdraft(Area area) {
  size_t per_old_byte = area == AREA_REMEMBERED ? sizeof(Run) / sizeof(Value) : 1;
  size_t most = rt_memory_limit() + per_old_byte * mapped[AREA_OLD];
  return min_size(most, ceiling);
}

static bool map(Area area, size_t bytes, size_t most) {
  size_t from = mapped[area];
  if (bytes >> BASALT_AREA_SHIFT || (counts_towards_limit(area) && taken() + bytes - from > most)) return false;
  int saved_errno = errno; // the library may be about to read it
  bool done = rt_map_at(part(area, from, bytes), bytes - from);
  if (done) mapped[area] = bytes;
  // The first huge page's worth stays in small pages, which keeps small programs small.
  if (done && bytes > HUGE_PAGE && counts_towards_limit(area)) {
    from = max_size(from, HUGE_PAGE);
    rt_prefer_huge_pages(part(area, from, bytes), bytes - from);
  }
  errno = saved_errno;
  return done;
}

// An area takes more than it asks for, to save calls, but never much of what the others may need.
static bool grow(Area area, size_t bytes, size_t most) {
  if (bytes <= mapped[area]) return true;
  size_t step = rt_memory_limit() / 64, ample = max_size(bytes, mapped[area] + min_size(mapped[area] / 8, step));
  size_t unit = min_size(ample, step) > HUGE_PAGE ? HUGE_PAGE : PAGE;
  return map(area, round_up(ample, unit), most) || map(area, round_up(bytes, PAGE), most);
}

bool rt_try_grow(Area area, size_t bytes) {
  size_t before = old_needed;
  if (area == AREA_OLD) old_needed = max_size(before, bytes);
  if (grow(area, bytes, rt_memory_limit())) return true;
  old_needed = before;
  return false;
}

void rt_spare_old(size_t bytes) { old_needed = bytes; }

void rt_grow(Area area, size_t bytes) {
  if (rt_try_grow(area, bytes)) return;
  rt_shrink(AREA_OLD, old_needed);
  if (area == AREA_OLD) old_needed = bytes;
  if (!grow(area, bytes, with_overdraft(area))) rt_out_of_memory();
}

void rt_count_scratch(size_t before, size_t after) {
  scratch += after - min_size(before, scratch);
  if (after <= before || !rt_overdrawn()) return;
  rt_shrink(AREA_OLD, old_needed);
  if (taken() > with_overdraft(AREA_OLD)) rt_out_of_memory();
}

void rt_shrink(Area area, size_t bytes) {
  bytes = round_up(min_size(bytes, mapped[area]), bytes > 64 * HUGE_PAGE ? HUGE_PAGE : PAGE);
  if (bytes >= mapped[area]) return;
  munmap(part(area, bytes, mapped[area]), mapped[area] - bytes);
  mapped[area] = bytes;
}
