// Signals. The C handler only notes one and lowers the limit that polls test; the next poll calls ML.
// See lib/mlton/threads/signal.sml.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>

#include "internal.h"

// Signal n is bit n - 1.
typedef uint64_t Signals;
enum { LAST_SIGNAL = 64 };

static Signals only(int number) { return (Signals)1 << (number - 1); }

static _Atomic Signals pending;
static Signals handled;
static void (*run_handlers)(void);

// The stacks grow by SIGSEGV, so it is never really blocked. This is what the program believes.
static Signals pretended;

volatile bool rt_signalled;

static void alert(void) {
  rt_signalled = true;
  basalt_thread.poll_limit = NULL;
}

static void on_signal(int number) {
  pending |= only(number);
  alert();
}

void basalt_interrupt(char *next, Value *roots) {
  if (rt_signalled) {
    int saved_errno = errno;
    rt_signalled = false;
    rt_set_limit(basalt_thread.limit);
    basalt_thread.next = next;
    basalt_thread.roots = roots;
    run_handlers();
    next = basalt_thread.next;
    errno = saved_errno;
  }
  // After handlers too: the poll may be in a region, whose release must not free what they, or other threads, made.
  basalt_collect(next, roots, 0);
}

// Makes the next poll call ML again, if any signal is still pending.
void basalt_signal_rearm(void) {
  if (pending) alert();
}

// Gives the first pending signal above `after`, which is then no longer pending, or 0.
int basalt_signal_take(int after) {
  Signals later = after < LAST_SIGNAL ? pending & -only(after + 1) : 0;
  pending &= ~(later & -later);
  return __builtin_ffsll((long long)later);
}

// Without SA_RESTART, so that a blocked system call lets the handler run.
static int set_action(int number, void (*action)(int)) {
  if (number == SIGSEGV || (number == rt_profiler.signal && number != 0)) return action == SIG_DFL ? 0 : (errno = EINVAL, -1);
  if (sigaction(number, &(struct sigaction){.sa_handler = action, .sa_flags = SA_ONSTACK}, NULL) != 0) return -1;
  handled = action == on_signal ? handled | only(number) : handled & ~only(number);
  return 0;
}

// Signal 0 is the end of a major collection. It is never pending, but it has the next poll call ML.
int basalt_signal_catch(int number, void (*entry)(void)) {
  run_handlers = entry;
  if (number == 0) return rt_after_major = alert, 0;
  return set_action(number, on_signal);
}

int basalt_signal_dispose(int number, int ignore) { return set_action(number, ignore ? SIG_IGN : SIG_DFL); }

Signals basalt_signal_handled(void) { return handled; }

int basalt_signal_is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) != 0 ? -1 : action.sa_handler == SIG_IGN;
}

static sigset_t system_set(Signals signals) {
  int saved_errno = errno; // C keeps some signals for itself, and refuses to add those
  sigset_t set;
  sigemptyset(&set);
  for (int number = 1; number <= LAST_SIGNAL; number++)
    if (signals & only(number) && number != SIGSEGV && number != rt_profiler.signal) sigaddset(&set, number);
  errno = saved_errno;
  return set;
}

static Signals members(const sigset_t *set) {
  Signals signals = 0;
  for (int number = 1; number <= LAST_SIGNAL; number++)
    if (sigismember(set, number) == 1) signals |= only(number);
  return signals;
}

Signals basalt_signal_blocked(void) {
  sigset_t set;
  sigprocmask(SIG_BLOCK, NULL, &set);
  return pretended | members(&set);
}

Signals basalt_signal_pending(void) {
  sigset_t set;
  sigpending(&set);
  return pending | members(&set);
}

void basalt_signal_set_blocked(Signals signals) {
  sigset_t set = system_set(signals);
  pretended = signals & only(SIGSEGV);
  sigprocmask(SIG_SETMASK, &set, NULL);
}

// The mask from before basalt_signal_hold.
static sigset_t unheld;

// Blocks the handled signals.
void basalt_signal_hold(void) {
  sigset_t set = system_set(handled);
  sigprocmask(SIG_BLOCK, &set, &unheld);
}

void basalt_signal_release(void) { sigprocmask(SIG_SETMASK, &unheld, NULL); }

// One that has arrived since the last poll counts, or it would be missed.
void basalt_signal_suspend(Signals blocked) {
  sigset_t set = system_set(blocked);
  basalt_signal_hold();
  if (!rt_signalled || !(pending & ~blocked)) sigsuspend(&set);
  basalt_signal_release();
}

// Rounds up, since a time of zero would stop the timer.
static struct timeval timer_value(int64_t seconds, int64_t nanos) {
  enum { MILLION = 1000000 };
  int64_t micros = (nanos + 999) / 1000;
  return (struct timeval){seconds + micros / MILLION, micros % MILLION};
}

// Sets the timer that sends a signal.
int basalt_set_timer(int number, int64_t interval_seconds, int64_t interval_nanos, int64_t seconds, int64_t nanos) {
  struct itimerval timer = {timer_value(interval_seconds, interval_nanos), timer_value(seconds, nanos)};
  return setitimer(number == SIGPROF ? ITIMER_PROF : number == SIGVTALRM ? ITIMER_VIRTUAL : ITIMER_REAL, &timer, NULL);
}
