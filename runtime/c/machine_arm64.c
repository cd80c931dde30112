// Exceptions and stack switching for arm64. ML functions preserve the registers that C's do, so a handler and
// a captured stack each start with a copy of those. ML passes nothing in x9 and up.
#include "basalt.h"

#if defined(__aarch64__)

_Static_assert(offsetof(Thread, handler) == 24 && offsetof(Thread, callee) == 32 &&
                   offsetof(Thread, raised) == 40 && offsetof(Thread, result) == 48,
               "the assembly below uses these offsets");

int32_t basalt_architecture(void) { return 1; }

// Puts the address of basalt_thread in x9.
#define THREAD                                         \
  "  mrs x9, tpidr_el0\n"                              \
  "  add x9, x9, :tprel_hi12:basalt_thread\n"          \
  "  add x9, x9, :tprel_lo12_nc:basalt_thread\n"

// Applies stp or ldp to the preserved registers, and the 160 bytes at `base`.
#define PRESERVED(op, base)                                                                                       \
  op " x29, x30, [" base "]\n" op " x19, x20, [" base ", #16]\n" op " x21, x22, [" base ", #32]\n"                \
  op " x23, x24, [" base ", #48]\n" op " x25, x26, [" base ", #64]\n" op " x27, x28, [" base ", #80]\n"           \
  op " d8, d9, [" base ", #96]\n" op " d10, d11, [" base ", #112]\n" op " d12, d13, [" base ", #128]\n"           \
  op " d14, d15, [" base ", #144]\n"

// A frame is those, the outer handler if it is a handler's, and padding.
#define PUSH_FRAME                                  \
  "  sub sp, sp, #176\n  .cfi_def_cfa_offset 176\n" \
  PRESERVED("stp", "sp") "  .cfi_offset x29, -176\n  .cfi_offset x30, -168\n"
#define DROP_FRAME "  add sp, sp, #176\n  .cfi_def_cfa_offset 0\n  .cfi_restore x29\n  .cfi_restore x30\n"

__asm__(BASALT_BEGIN(basalt_try)
        PUSH_FRAME
        THREAD
        "  ldp x10, x11, [x9, #24]\n"
        "  stp x10, x9, [sp, #160]\n"
        "  mov x10, sp\n"
        "  str x10, [x9, #24]\n"
        "  blr x11\n"
        "  ldp x10, x9, [sp, #160]\n"
        "  str x10, [x9, #24]\n"
        "  ldr x30, [sp, #8]\n"
        DROP_FRAME
        "  ret\n"
        BASALT_END(basalt_try)

        // It ends in a jump, which the processor can predict; a return to so far down would always miss.
        BASALT_BEGIN(basalt_raise)
        THREAD
        "  mov x10, #1\n"
        "  stp x10, x0, [x9, #40]\n"
        "  ldr x11, [x9, #24]\n"
        "  ldr x10, [x11, #160]\n"
        "  str x10, [x9, #24]\n"
        "  .cfi_undefined x30\n"
        PRESERVED("ldp", "x11")
        "  add sp, x11, #176\n"
        "  br x30\n"
        BASALT_END(basalt_raise)

        BASALT_BEGIN(basalt_capture)
        PUSH_FRAME
        "  mov x0, sp\n"
        "  bl rt_capture\n"
        "  ldr x30, [sp, #8]\n"
        DROP_FRAME
        "  ret\n"
        BASALT_END(basalt_capture)

        BASALT_BEGIN(basalt_switch)
        PUSH_FRAME
        "  mov x0, sp\n"
        "  bl rt_switch\n"
        "  brk #1\n"
        BASALT_END(basalt_switch)

        BASALT_BEGIN(basalt_restore_stack)
        "  .cfi_undefined x30\n"
        "  mov sp, x0\n"
        "  bl memcpy\n"
        PRESERVED("ldp", "sp")
        "  add sp, sp, #176\n"
        "  ret\n"
        BASALT_END(basalt_restore_stack)

        BASALT_BEGIN(basalt_switch_stack)
        "  .cfi_undefined x30\n"
        "  mov sp, x0\n"
        "  blr x1\n"
        "  brk #1\n"
        BASALT_END(basalt_switch_stack)

        BASALT_BEGIN(basalt_save_context)
        PRESERVED("stp", "x0")
        "  mov x9, sp\n"
        "  str x9, [x0, #160]\n"
        "  mov w0, #0\n"
        "  ret\n"
        BASALT_END(basalt_save_context)

        BASALT_BEGIN(basalt_resume_context)
        "  .cfi_undefined x30\n"
        PRESERVED("ldp", "x0")
        "  ldr x9, [x0, #160]\n"
        "  mov sp, x9\n"
        "  mov w0, #1\n"
        "  ret\n"
        BASALT_END(basalt_resume_context));

#endif
