// The start and end of a program.
#include <stdio.h>
#include <stdlib.h>

#include "internal.h"

_Thread_local Thread basalt_thread;

#ifdef __AVX__
// A program that may keep wide vectors across a slow path refers to this.
const char basalt_needs_the_same_march_to_link = 0;
#endif

static void print_summary(void) {
  if (!rt_options.summary) return;
  rt_count_nursery();
  const Statistics *s = &rt_statistics;
  fprintf(stderr,
          "minor collections: %zu, in %.0f ms\n"
          "major collections: %zu, in %.0f ms\n"
          "total bytes allocated: %zu bytes\n"
          "total bytes in regions: %zu bytes\n"
          "total bytes promoted: %zu bytes\n"
          "max bytes live: %zu bytes\n",
          s->minor_count, 1e3 * s->minor_seconds, s->major_count, 1e3 * s->major_seconds, s->allocated, s->released,
          s->promoted, s->max_live);
  if (basalt_thread.on_stack > 0) fprintf(stderr, "total bytes on the stack: %zu bytes\n", basalt_thread.on_stack);
}

static bool ended_by_ml;

void basalt_exit(int status) {
  ended_by_ml = true;
  exit(status == 0 && rt_output_lost ? 1 : status);
}

// ML flushes before it exits, unless it means not to. C knows nothing of ML's buffers.
static void flush_if_c_exits(void) {
  if (!ended_by_ml) basalt_flush_outputs();
}

static void run(void) {
  basalt_main();
  basalt_exit(0);
}

int main(int argc, char **argv) {
  rt_parse_options(argc, argv);
  rt_hold_standard_streams();
  atexit(print_summary);
  atexit(flush_if_c_exits);
  rt_start_heap();
  rt_run_on_stacks(run);
}
