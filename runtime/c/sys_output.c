// Output buffers. They lie outside the heap, so that they can be flushed when no ML can run.
#include "sys.h"

#include <fcntl.h>
#include <poll.h>

#include "internal.h"

// The library adds bytes at `cursor` while it is below `limit`; see io/out-buffer.sml.
typedef struct Output {
  char *cursor, *limit, *start;
  const char *unsent; // after `start` only during a flush
  int fd; // negative if only ML can write the bytes out
  struct Output *newer, *older;
  char bytes[];
} Output;

// Stands for a buffer that is not allocated. Nothing fits it.
const Output basalt_no_output = {.fd = -1};

static Output *newest;

bool rt_output_lost;

static int write_from(int fd, const char *volatile *next, const char *end) {
  while (*next < end) {
    ssize_t written = write(fd, *next, (size_t)(end - *next));
    if (written >= 0) {
      *next += written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return -1;
    }
  }
  return 0;
}

int basalt_write_all(int fd, const char *bytes, int64_t from, int64_t count) {
  const char *next = bytes + from;
  return write_from(fd, &next, next + count);
}

// Gives basalt_no_output if there is no memory.
const Output *basalt_output_new(int fd, int64_t capacity) {
  Output *output = malloc(sizeof(Output) + (size_t)capacity);
  if (!output) return &basalt_no_output;
  *output = (Output){output->bytes, output->bytes, output->bytes, output->bytes, fd, NULL, newest};
  if (newest) newest->newer = output;
  return newest = output;
}

void basalt_output_free(Output *output) {
  if (output->older) output->older->newer = output->newer;
  *(output->newer ? &output->newer->older : &newest) = output->older;
  free(output);
}

void basalt_output_add(Output *output, const char *bytes, int64_t from, int64_t count) {
  memcpy(output->cursor, bytes + from, (size_t)count);
  output->cursor += count;
}

// Moves the contents to `bytes`.
void basalt_output_take(Output *output, char *bytes) {
  memcpy(bytes, output->start, (size_t)(output->cursor - output->start));
  output->cursor = output->start;
}

// After a failure, bytes may be lost, but are never written twice. If the stack runs out midway, the flush at the
// program's end goes on from there.
int basalt_output_flush(Output *output) {
  int result = write_from(output->fd, &output->unsent, output->cursor);
  output->unsent = output->cursor = output->start;
  return result;
}

void rt_flush_outputs(int expected_error) {
  for (Output *output = newest; output; output = output->older) {
    if (output->fd < 0 || basalt_output_flush(output) == 0 || errno == expected_error) continue;
    char reason[128] = ": ";
    strcat(strncat(reason, strerror(errno), sizeof reason - 8), ".\n");
    rt_complain("Output was lost: cannot write to descriptor ", (size_t)output->fd, 10, reason);
    rt_output_lost = true;
  }
}

void basalt_flush_outputs(void) { rt_flush_outputs(0); }

void basalt_note_lost_output(void) { rt_output_lost = true; }

// What takes the place of one is open the wrong way, so that its use still fails with EBADF.
void rt_hold_standard_streams(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_CLOEXEC | (fd == STDIN_FILENO ? O_WRONLY : O_RDONLY));
}
