#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

void store(volatile int *address) { *address = 1; }

int huge_frames(int depth) {
  volatile char frame[1 << 20];
  frame[depth] = 1;
  return depth == 0 ? 0 : huge_frames(depth - 1) + frame[depth];
}

static void on_alarm(int number) { (void)number; }

// Without SA_RESTART, so that each one interrupts whatever call is waiting.
void start_alarms(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
}
