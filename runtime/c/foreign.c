// Reentrant calls of C, which may call back into ML. Such a call runs as a coroutine, on a stack that
// holds only C frames. A callback suspends it, so to ML the call simply returns with a request, which ML
// serves before it resumes the call; see lib/basis/system/foreign.sml. No ML frame ever stands above a C
// frame, so the optimizer, the collector and exceptions know nothing of callbacks.
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "internal.h"

typedef BasaltContext Context;

_Static_assert(BASALT_STACKED_ARGUMENTS == 32, "BASALT_CALL_C passes this many");

// These two hold whatever a call passes and returns.
typedef struct {
  uint64_t words[8];
  double reals[8];
  struct Stacked {
    uint64_t words[BASALT_STACKED_ARGUMENTS];
  } stacked;
} Arguments;

typedef struct {
  uint64_t word;
  double real;
} Result;

typedef void Function(void);

// A call that has started and is not yet finished. It lies on the C stack, below that of `outer`.
typedef struct Call {
  int64_t request; // the index of the export that C is calling, or NO_REQUEST; ML reads this and the next
  uint64_t *words; // that export's arguments, then its result
  Result result;
  struct Call *outer;
  char *bottom; // of its frames, while it is suspended
  char *pinned; // rt_pinned, as it was before the call
  bool running;
  Context ml, c;
} Call;

enum { NO_REQUEST = -1 };

// What basalt_foreign_prepare says of the next call.
static struct {
  Function *function;
  size_t stacked;
  bool pins;
  const Arguments *arguments;
} next;

static _Thread_local Call *innermost;

static _Noreturn void fail(const char *format, const char *name) {
  basalt_flush_outputs();
  fprintf(stderr, format, name);
  basalt_exit(1);
}

// The C stack is as large as the system would give C, within reason. Its lowest pages are a guard.
static char *stack_top(void) {
  static char *top;
  if (top) return top;
  struct rlimit limit;
  size_t bytes = getrlimit(RLIMIT_STACK, &limit) == 0 ? min_size(limit.rlim_cur, 256 * MB) & -(64 * KB) : 0;
  bytes = max_size(bytes, 8 * MB);
  char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED || mprotect(start, 64 * KB, PROT_NONE) != 0) rt_out_of_memory();
  return top = start + bytes;
}

__attribute__((noinline)) static _Noreturn void jump(Context to) { BASALT_RESUME_CONTEXT(to); }

__attribute__((noinline)) static void transfer(Context from, Context to) {
  if (!BASALT_SAVE_CONTEXT(from)) jump(to);
}

__attribute__((noinline)) static void suspend(Call *call, int64_t request) {
  enum { OWN_FRAMES = 256 }; // this function's, and transfer's
  call->bottom = (char *)__builtin_frame_address(0) - OWN_FRAMES;
  call->request = request;
  call->running = false;
  transfer(call->c, call->ml);
}

static void run(void) {
  Call *call = innermost;
  const uint64_t *w = next.arguments->words;
  const double *r = next.arguments->reals;
  call->result = BASALT_CALL_C(Result, next.function, w, r, next.arguments->stacked);
  suspend(call, NO_REQUEST);
}

// Moves an object that is about to go to C out of the nursery. It may collect.
void basalt_foreign_hold(const void *contents) {
  if (rt_pinned_garbage && !rt_pinned) basalt_collect_all(basalt_thread.next, basalt_thread.roots);
  else if (in_area(AREA_NURSERY, (Value)contents)) basalt_collect(basalt_thread.next, basalt_thread.roots, 0);
}

// Names the function of the next call, says how many of its arguments may be on the stack, and whether any is an object.
void basalt_foreign_prepare(Function *function, int64_t stacked, int32_t pins) {
  next.function = function;
  next.stacked = (size_t)stacked;
  next.pins = pins;
}

#define DECLARE_WORD(n) uint64_t w##n
#define NAME_WORD(n) w##n

// Runs the prepared function until it returns or calls ML. ML calls this with that function's arguments.
Call *basalt_foreign_start(BASALT_ARGUMENT_WORDS(DECLARE_WORD), double r0, double r1, double r2, double r3,
                           double r4, double r5, double r6, double r7, ...) {
  Arguments arguments = {.words = {BASALT_ARGUMENT_WORDS(NAME_WORD)}, .reals = {r0, r1, r2, r3, r4, r5, r6, r7}};
  va_list stacked;
  va_start(stacked, r7);
  for (size_t i = 0; i < next.stacked; i++) arguments.stacked.words[i] = va_arg(stacked, uint64_t);
  va_end(stacked);
  next.arguments = &arguments;

  Call *call = (Call *)((uintptr_t)((innermost ? innermost->bottom : stack_top()) - sizeof(Call)) & -(uintptr_t)16);
  *call = (Call){.outer = innermost, .pinned = rt_pinned, .running = true};
  innermost = call;
  if (next.pins) rt_pin_old();
  if (!BASALT_SAVE_CONTEXT(call->ml)) basalt_switch_stack(call, run);
  return innermost;
}

// Abandons the calls within this one. There are some only if a continuation or a thread has left their callbacks.
static void return_to(Call *call) {
  for (; innermost != call; innermost = innermost->outer) {
    if (!innermost) fail("%s\n", "a callback returned to a call of C that has already ended");
    rt_pinned = innermost->pinned;
  }
}

void basalt_foreign_resume(Call *call) {
  return_to(call);
  call->running = true;
  transfer(call->ml, call->c);
}

// ML calls this as if it had the result type of the call's function.
BASALT_TWO_RESULTS Result basalt_foreign_finish(Call *call) {
  return_to(call);
  innermost = call->outer;
  rt_pinned = call->pinned;
  return call->result;
}

// Turns an object into the address of its contents, or back, as ML's type for it says.
void *basalt_foreign_same(void *contents) { return contents; }

// Stops a program whose C calls an export that ML has not yet defined.
void basalt_foreign_undefined(Call *call) {
  call->words = NULL;
  basalt_foreign_resume(call);
}

void basalt_call_ml(int64_t index, const char *name, uint64_t *words) {
  Call *call = innermost;
  if (!call || !call->running) fail("C called the exported function %s, but not within an _import that is marked reentrant\n", name);
  call->words = words;
  suspend(call, index);
  if (!call->words) fail("C called the exported function %s before its _export was applied\n", name);
}
