// Threads and continuations. One that is not running is a heap object with a copy of both stacks, and it
// runs again at the same addresses, so no frame needs changing. See lib/mlton/threads.
#include <string.h>

#include "stress.h"
#include "trace.h"

#define ROOTS ((Value *)area_start(AREA_ROOTS))
#define NATIVE_END ((Value *)area_start(AREA_COUNT))

// A few words are not worth a call. The volatile stops the compiler from making one of the loop.
ALWAYS_INLINE void copy_words(Value *to, const Value *from, size_t count) {
  if (count > 6) memcpy(to, from, count * sizeof(Value));
  else
    for (size_t i = 0; i < count; i++) to[i] = ((const volatile Value *)from)[i];
}

// Allocates, and keeps alive the copy in basalt_thread.result, if there is one.
__attribute__((noinline)) static SavedStack *allocate_slowly(size_t bytes) {
  static const Shape shapes[] = {[BASALT_STACK_TAG] = {.kind = SHAPE_STACK, .bytes = sizeof(Value)}};
  static const Frame frame = {1, {shapes}};
  Value *slot = basalt_thread.roots;
  slot[0] = basalt_thread.result;
  slot[1] = (Value)&frame;
  basalt_thread.roots = slot + 2;
  Value *object = rt_allocate(bytes, true);
  basalt_thread.roots = slot;
  basalt_thread.result = slot[0];
  return (SavedStack *)object;
}

ALWAYS_INLINE Value save(const Value *native) {
  size_t root_words = (size_t)(basalt_thread.roots - ROOTS), native_words = (size_t)(NATIVE_END - native);
  size_t bytes = sizeof(SavedStack) + (root_words + native_words) * sizeof(Value);
  SavedStack *saved = (SavedStack *)basalt_thread.next;
  // A collection changes the roots, so they are copied afterwards. It also leaves none young, if the copy is old.
  if (LIKELY(!rt_stress_count() && basalt_thread.next + bytes <= basalt_thread.limit)) basalt_thread.next += bytes;
  else saved = allocate_slowly(bytes);
  *saved = (SavedStack){.length = bytes / sizeof(Value) - 1, .handler = basalt_thread.handler, .root_words = root_words};
  copy_words(saved->words, ROOTS, root_words);
  copy_words(saved->words + root_words, native, native_words);
  return (Value)saved | BASALT_STACK_TAG;
}

ALWAYS_INLINE void restore(SavedStack *saved, Value result) {
  const Value *native = saved->words + saved->root_words;
  size_t native_words = (size_t)(saved_end(saved) - native);
  copy_words(ROOTS, saved->words, saved->root_words);
  basalt_thread.handler = saved->handler;
  basalt_thread.result = result;
  basalt_restore_stack(NATIVE_END - native_words, native, native_words * sizeof(Value));
}

void rt_capture(const Value *native) {
  basalt_thread.result = 0;
  basalt_thread.result = save(native);
}

// As this ends in a tail call, every call has its return, which the processor can then predict.
void rt_switch(const Value *native) {
  Value left = save(native);
  restore((SavedStack *)untagged(basalt_thread.result), left);
}

// ML takes a copy for an array, and so passes the address after its length. It does not return.
void basalt_resume(Value elements) { restore((SavedStack *)(untagged(elements) - 1), 0); }

// Calls an entry of the program on empty stacks. It must not return.
_Noreturn void basalt_start_thread(void (*entry)(void)) {
  basalt_thread.roots = ROOTS;
  basalt_thread.handler = NULL;
  basalt_switch_stack(NATIVE_END, entry);
}
