// What the library needs to keep a table of objects by their addresses, while it walks a value.
#include "internal.h"

static size_t holders;
static char *pinned_before;

size_t basalt_collections(void) { return basalt_thread.epoch; }

// Nothing that is now in the old generation moves until each such call has had its basalt_let_move.
void basalt_hold_still(void) {
  if (holders++ == 0) pinned_before = rt_pinned;
  rt_pin_old();
}

void basalt_let_move(void) {
  if (--holders == 0) rt_pinned = pinned_before;
}
