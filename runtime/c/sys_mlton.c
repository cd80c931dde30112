// What the MLton structure asks of the collector and the system.
#include "sys.h"

#include <sys/resource.h>
#include <syslog.h>

#include "internal.h"

// The collector's counts, as of its last run.
int64_t basalt_statistic(int which) {
  const Statistics *s = &rt_statistics;
  const size_t values[] = {s->allocated, s->last_live, s->max_live, s->minor_count, s->major_count,
                           s->promoted,  s->released,  rt_mapped(AREA_OLD), rt_stack_bytes()};
  return (int64_t)values[which];
}

void basalt_set_summary(int on) { rt_options.summary = on; }

uint64_t basalt_no_limit(void) { return RLIM_INFINITY; }

int basalt_get_limit(int resource, int64_t *fields) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return -1;
  PUT_FIELDS(fields, (int64_t)limit.rlim_cur, (int64_t)limit.rlim_max);
  return 0;
}

int basalt_set_limit(int resource, uint64_t soft, uint64_t hard) {
  return setrlimit(resource, &(struct rlimit){.rlim_cur = soft, .rlim_max = hard});
}

// libc keeps the name's address, so it gets a copy that the collector will not move.
void basalt_open_log(const char *name, int flags, int facility) {
  static char *kept;
  char *copy = strdup(name);
  if (!copy) rt_out_of_memory();
  openlog(copy, flags, facility);
  free(kept);
  kept = copy;
}

void basalt_log(int level, const char *message) { syslog(level, "%s", message); }
