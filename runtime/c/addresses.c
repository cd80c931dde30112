// What the library needs of the collector while it shows or marshals a large value.
#include "internal.h"

size_t basalt_collections(void) { return basalt_thread.epoch; }

int32_t basalt_is_young(Value address) { return in_area(AREA_NURSERY, address); }

// Each adds 1 or -1 to a count, since the work of several threads may overlap.
void basalt_hold_still(int64_t change) { rt_old_holders += (size_t)change; }
void basalt_postpone_major(int64_t change) { rt_major_postponers += (size_t)change; }

// Whether a full collection is owed, because one was postponed or had to keep dead objects.
int32_t basalt_major_owed(void) { return (rt_major_due() || rt_pinned_garbage) && !rt_pinned && rt_major_postponers == 0; }
