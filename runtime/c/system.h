// What the runtime needs beyond POSIX. system_linux.c defines it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#pragma GCC visibility push(hidden)

// The machine's memory, or SIZE_MAX if that is unknown.
size_t rt_machine_memory(void);
// Maps zeros at just this address, unless something is there. No swap is set aside for them.
bool rt_map_at(void *address, size_t bytes);
void rt_prefer_huge_pages(void *address, size_t bytes);
// Sends this thread a signal after every so many nanoseconds, under a second, of its processor time.
bool rt_start_processor_timer(int signal, long period);

#pragma GCC visibility pop
