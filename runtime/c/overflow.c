// The end of an OCaml program whose stack overflows where nothing can handle that.
#include <unistd.h>

#include "internal.h"

static void end_as_if_uncaught(void) {
  static const char message[] = "Fatal error: exception Stack_overflow\n";
  basalt_flush_outputs();
  basalt_write_all(STDERR_FILENO, message, 0, sizeof message - 1);
  rt_end_abruptly(2);
}

void basalt_bound_stacks(int32_t flag_is_tested) { rt_bound_stacks(flag_is_tested, end_as_if_uncaught); }
