// What the sanitizers need of a runtime that -sanitize has compiled.
#include "basalt.h"

#if __has_feature(address_sanitizer)
// The stacks grow by the runtime's own handler of faults, and a search for leaks would not know ML's heap or stacks.
const char *__asan_default_options(void) { return "handle_segv=0:use_sigaltstack=0:detect_leaks=0:allocator_may_return_null=1:abort_on_error=1"; }

const char *__ubsan_default_options(void) { return "print_stacktrace=1:abort_on_error=1"; }

// The linker puts this in place of a function that would clear the guard zones from the stack pointer to the top of
// the system's stack, which is not the one in use. The frames that a raise or a switch abandons have no such zones.
void __wrap___asan_handle_no_return(void) {}
#endif
