// What OCaml's channels and Stdlib need beyond sys_io.c and sys_output.c.
#include "sys.h"

#include <fcntl.h>

extern const struct Output basalt_no_output;
const struct Output *basalt_output_none(void) { return &basalt_no_output; }

// Bit i of `flags` is the i-th constructor of Stdlib.open_flag. No file has a NUL in its name.
int64_t basalt_channel_open(const char *path, int64_t length, int64_t flags, int64_t permissions) {
  static const int meanings[] = {O_RDONLY, O_WRONLY, O_APPEND | O_WRONLY, O_CREAT, O_TRUNC, O_EXCL, 0, 0, O_NONBLOCK};
  if (strlen(path) != (size_t)length) return errno = ENOENT, -1;
  int mode = O_CLOEXEC;
  for (size_t i = 0; i < COUNT(meanings); i++)
    if (flags >> i & 1) mode |= meanings[i];
  return open(path, mode, (mode_t)permissions);
}

// The position of the end of anything that can seek.
int64_t basalt_channel_length(int fd) {
  off_t here = lseek(fd, 0, SEEK_CUR), end = here < 0 ? -1 : lseek(fd, 0, SEEK_END);
  return end < 0 || lseek(fd, here, SEEK_SET) < 0 ? -1 : end;
}

// Writes the text of errno, and gives its length.
int64_t basalt_error_text(char *text, int64_t room) {
  const char *message = strerror(errno);
  size_t length = strnlen(message, (size_t)room);
  memcpy(text, message, length);
  return (int64_t)length;
}

void basalt_fill(char *bytes, int64_t from, int64_t count, char byte) { memset(bytes + from, byte, (size_t)count); }

// The first position of a byte within text[from, stop), or -1.
int64_t basalt_find_byte(const char *text, int64_t from, int64_t stop, char byte) {
  const char *found = memchr(text + from, byte, (size_t)(stop - from));
  return found ? found - text : -1;
}
