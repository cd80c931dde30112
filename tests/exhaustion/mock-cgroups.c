// Makes the runtime read its control groups from under the current folder.
#include <string.h>

int openat(int folder, const char *path, int flags, ...);

int open(const char *path, int flags, int mode) {
  enum { CURRENT_FOLDER = -100 };
  return openat(CURRENT_FOLDER, strstr(path, "/cgroup") ? path + 1 : path, flags, mode);
}
