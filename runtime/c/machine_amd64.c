// Exceptions and stack switching for x86-64. ML functions preserve no registers, so a handler is
// just a stack pointer; and they never pass anything in r10 or r11.
#include "basalt.h"

#if defined(__x86_64__)

_Static_assert(offsetof(Thread, handler) == 24 && offsetof(Thread, callee) == 32 &&
                   offsetof(Thread, raised) == 40 && offsetof(Thread, result) == 48,
               "the assembly below uses these offsets");

int32_t basalt_architecture(void) { return 0; }

#define THREAD(offset) "%fs:basalt_thread@tpoff+" #offset

__asm__(BASALT_BEGIN(basalt_try)
        "  pushq " THREAD(24) "\n"
        "  .cfi_adjust_cfa_offset 8\n"
        "  movq %rsp, " THREAD(24) "\n"
        "  callq *" THREAD(32) "\n"
        "  popq %r11\n"
        "  .cfi_adjust_cfa_offset -8\n"
        "  movq %r11, " THREAD(24) "\n"
        "  retq\n"
        BASALT_END(basalt_try)

        // It ends in a jump, which the processor can predict; a return to so far down would always miss.
        BASALT_BEGIN(basalt_raise)
        "  movq %rdi, " THREAD(48) "\n"
        "  movq $1, " THREAD(40) "\n"
        "  movq " THREAD(24) ", %rsp\n"
        "  popq %r11\n"
        "  movq %r11, " THREAD(24) "\n"
        "  popq %r11\n"
        "  jmpq *%r11\n"
        BASALT_END(basalt_raise)

        // The copy starts at the return address.
        BASALT_BEGIN(basalt_capture)
        "  movq %rsp, %rdi\n"
        "  jmp rt_capture\n"
        BASALT_END(basalt_capture)

        BASALT_BEGIN(basalt_switch)
        "  movq %rsp, %rdi\n"
        "  jmp rt_switch\n"
        BASALT_END(basalt_switch)

        BASALT_BEGIN(basalt_restore_stack)
        "  .cfi_undefined %rip\n"
        "  leaq -8(%rdi), %rsp\n"
        "  callq memcpy@PLT\n"
        "  addq $8, %rsp\n"
        "  retq\n"
        BASALT_END(basalt_restore_stack)

        BASALT_BEGIN(basalt_switch_stack)
        "  .cfi_undefined %rip\n"
        "  movq %rdi, %rsp\n"
        "  callq *%rsi\n"
        "  ud2\n"
        BASALT_END(basalt_switch_stack));

#endif
