// The memory limit of the container: the least of the process's control group and those above it.
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

// Leaves the text empty if there is no such file.
static void read_text(const char *path, char *text, size_t room) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, text, room - 1);
  text[length < 0 ? 0 : length] = 0;
  if (file >= 0) close(file);
}

// A container may have its own group mounted at the root, so folders that are missing are passed over.
static size_t least_on_path(const char *root, const char *group, const char *file) {
  char path[PATH_MAX], text[32];
  if (strlen(root) + strlen(group) + strlen(file) >= sizeof path || strcmp(group, "/") == 0) group = "";
  size_t least = SIZE_MAX;
  for (char *end = stpcpy(stpcpy(path, root), group); end >= path + strlen(root); end = strrchr(path, '/')) {
    strcpy(end, file);
    read_text(path, text, sizeof text);
    size_t limit = strtoull(text, NULL, 10); // 0 for "max"
    if (limit > 0) least = min_size(least, limit);
    *end = 0;
  }
  return least;
}

static bool has_memory(char *controllers) {
  while (controllers)
    if (strcmp(strsep(&controllers, ","), "memory") == 0) return true;
  return false;
}

size_t rt_container_limit(void) {
  char text[4 * KB];
  read_text("/proc/self/cgroup", text, sizeof text);
  const char *version_1 = "", *version_2 = "";
  // Each line is "NUMBER:CONTROLLERS:GROUP", with no controllers in version 2.
  for (char *rest = text; rest;) {
    char *line = strsep(&rest, "\n");
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    if (!line) continue;
    if (!*controllers) version_2 = line;
    else if (has_memory(controllers)) version_1 = line;
  }
  return min_size(least_on_path("/sys/fs/cgroup", version_2, "/memory.max"),
                  least_on_path("/sys/fs/cgroup/memory", version_1, "/memory.limit_in_bytes"));
}
