// The life of a profile of any kind: its rows, its file, and each way in which a program may end.
#define _GNU_SOURCE
#include "profile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backtrace.h"

Profile rt_profile;

static char profile_path[2 * PATH_MAX];
static atomic_bool profile_in_use;
static volatile sig_atomic_t fatal_signal; // one that came while the profile was in use

size_t rt_number_stack(Stack *stack, size_t depth) {
  stack->data = rt_profile.data;
  size_t known = rt_profile.stacks.count;
  size_t number = rt_number(&rt_profile.stacks, stack, offsetof(Stack, frames) + depth * sizeof *stack->frames);
  if (number == known) rt_buffer_append(&rt_profile.rows, (Row){0}, sizeof(Row));
  return number;
}

// Frames of a function that calls itself from one place become one, or each depth would make a row.
size_t rt_number_walk(const char *label, const void *context) {
  static const Place deep = {"(deep stack)", "", 0};
  static uintptr_t walked[MOST_WALKED];
  size_t depth = context ? basalt_backtrace_from(context, walked, MOST_WALKED) : basalt_backtrace(walked, MOST_WALKED);
  if (context) depth = rt_resume_walk(context, walked, depth, MOST_WALKED);
  Stack stack;
  stack.label = label;
  size_t kept = 0, i = context ? 0 : 2; // this frame and its caller's are the profiler's own
  for (; i < depth && kept < MOST_FRAMES - 1; i++)
    if (kept == 0 || walked[i] != stack.frames[kept - 1]) stack.frames[kept++] = walked[i];
  if (i < depth || depth == MOST_WALKED) stack.frames[kept++] = place_frame(&deep);
  return rt_number_stack(&stack, kept);
}

static bool write_whole(int file, const char *bytes, size_t count) {
  for (ssize_t done; count > 0; bytes += done, count -= (size_t)done)
    while ((done = write(file, bytes, count)) < 0)
      if (errno != EINTR) return false;
  return true;
}

// Gives the path with a dot and the process's id after it. It fits wherever there are 16 more bytes.
static char *with_process(char *path) {
  char *end = path + strlen(path);
  *end++ = '.';
  int id = getpid();
  for (int rest = id; rest > 0; rest /= 10) end++;
  for (*end = '\0'; id > 0; id /= 10) *--end = (char)('0' + id % 10);
  return path;
}

// A file is replaced in one step. A link, pipe or device is written through.
static bool save_file(const char *path, const Buffer *content) {
  static char temporary[PATH_MAX + 32];
  if (strlen(path) >= PATH_MAX) return errno = ENAMETOOLONG, false;
  struct stat status;
  bool replaces = lstat(path, &status) != 0 || S_ISREG(status.st_mode);
  const char *target = replaces ? strcat(with_process(strcpy(temporary, path)), ".tmp") : path;
  int file = open(target, O_WRONLY | O_CREAT | O_CLOEXEC | (replaces ? O_EXCL : O_TRUNC), 0666);
  if (file < 0) return false;
  bool saved = write_whole(file, content->bytes, content->used);
  saved = close(file) == 0 && saved && (!replaces || rename(target, path) == 0);
  int problem = errno;
  if (!saved && replaces) unlink(target);
  errno = problem;
  return saved;
}

static void save_profile(int64_t data, const char *path) {
  if (rt_profile.kind->settle) rt_profile.kind->settle();
  Buffer content = {0};
  rt_encode_profile(&content, data);
  if (!save_file(path, &content)) {
    const char *parts[] = {"cannot write the profile ", path, ": ", strerror(errno), "\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) write_whole(STDERR_FILENO, parts[i], strlen(parts[i]));
  }
  rt_buffer_free(&content);
}

bool rt_enter_profile(void) { return !atomic_exchange(&profile_in_use, true); }

static void die_of_signal(void) {
  signal(fatal_signal, SIG_DFL);
  kill(getpid(), fatal_signal);
}

static void finish_profile(void) {
  if (!rt_enter_profile()) return;
  save_profile(rt_profile.data, profile_path);
  if (fatal_signal) die_of_signal();
}

void rt_leave_profile(void) {
  profile_in_use = false;
  if (fatal_signal) finish_profile();
}

// A second signal finds the default action, so the program can always be stopped.
static void on_fatal_signal(int number) {
  fatal_signal = number;
  finish_profile();
}

static void catch_if_fatal(int number) {
  struct sigaction action;
  if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL)
    sigaction(number, &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK | SA_RESTART | SA_RESETHAND}, NULL);
}

static void switch_profile_data(int64_t data) {
  if (!rt_enter_profile()) return;
  if (rt_profile.kind->settle) rt_profile.kind->settle();
  rt_profile.data = data;
  rt_leave_profile();
}

static void write_profile_data(int64_t data, const char *path) {
  if (!rt_enter_profile()) return;
  save_profile(data, path);
  rt_leave_profile();
}

// What came before a fork is the parent's to report, and the child has a file of its own.
static void restart_in_child(void) {
  if (strlen(profile_path) < PATH_MAX) with_process(profile_path);
  if (rt_profile.rows.bytes) memset(rt_profile.rows.bytes, 0, rt_profile.rows.used);
  if (rt_profile.kind->restart) rt_profile.kind->restart();
}

// The path is settled at the start, before the program can change its folder.
static void choose_profile_path(const char *kind) {
  char usual[32], folder[PATH_MAX];
  snprintf(usual, sizeof usual, "basalt.%s.pprof", kind);
  const char *name = getenv("BASALT_PPROF");
  if (!name || !*name) name = usual;
  if (*name != '/' && getcwd(folder, sizeof folder)) snprintf(profile_path, sizeof profile_path, "%s/%s", folder, name);
  else snprintf(profile_path, sizeof profile_path, "%s", name);
}

void rt_start_profile(const Kind *kind, int64_t period) {
  rt_profile.kind = kind;
  rt_profile.period = period;
  choose_profile_path(kind->name);
  rt_profiler.switch_data = switch_profile_data;
  rt_profiler.write_data = write_profile_data;
  rt_profiler.finish = finish_profile;
  pthread_atfork(NULL, NULL, restart_in_child);
  atexit(finish_profile);
  catch_if_fatal(SIGINT);
  catch_if_fatal(SIGTERM);
}
