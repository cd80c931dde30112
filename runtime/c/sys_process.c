// Processes and their environment.
#include "sys.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>

char **basalt_arguments(void) { return basalt_argv; }
char **basalt_environment(void) { return environ; }

// Sets `value` to the exit code or the signal, and gives 0 if it exited, 1 if it was killed, 2 if it stopped.
int basalt_decode_status(int status, int *value) {
  if (WIFEXITED(status)) return *value = WEXITSTATUS(status), 0;
  if (WIFSIGNALED(status)) return *value = WTERMSIG(status), 1;
  return *value = WSTOPSIG(status), 2;
}

// Makes a vector that ends with null out of `count` strings that lie end to end.
static char **unpack(char *strings, int64_t count) {
  char **vector = calloc((size_t)count + 1, sizeof *vector);
  for (int64_t i = 0; vector && i < count; i++, strings += strlen(strings) + 1) vector[i] = strings;
  return vector;
}

int basalt_exec(const char *path, int search, char *arguments, int64_t argument_count, char *variables,
                int64_t variable_count) {
  char **argv = unpack(arguments, argument_count), **envp = unpack(variables, variable_count);
  if (argv && envp) (search ? execvpe : execve)(path, argv, envp);
  free(argv);
  free(envp);
  return -1;
}

// Makes each of three descriptors that is not negative a standard stream. Gives an error number, or 0.
static int redirect(posix_spawn_file_actions_t *actions, const int *streams, int *copies) {
  for (int i = 0; i < 3; i++) {
    if (streams[i] < 0) continue;
    // A copy, since the descriptor may itself be a standard stream that is replaced first.
    if ((copies[i] = fcntl(streams[i], F_DUPFD_CLOEXEC, 3)) < 0) return errno;
    int error = posix_spawn_file_actions_adddup2(actions, copies[i], i);
    if (error) return error;
  }
  return 0;
}

// Starts a program with these standard streams, and gives its id.
int basalt_spawn_with(const char *path, int search, char *arguments, int64_t argument_count, char *variables,
                      int64_t variable_count, const int *streams) {
  char **argv = unpack(arguments, argument_count), **envp = unpack(variables, variable_count);
  posix_spawn_file_actions_t actions;
  pid_t pid = -1;
  int error = argv && envp ? posix_spawn_file_actions_init(&actions) : ENOMEM;
  if (!error) {
    int copies[3] = {-1, -1, -1};
    error = redirect(&actions, streams, copies);
    // Under qemu, posix_spawn cannot tell the parent that the child failed to start.
    if (!error && !search && faccessat(AT_FDCWD, path, X_OK, AT_EACCESS) != 0) error = errno;
    if (!error) error = (search ? posix_spawnp : posix_spawn)(&pid, path, &actions, NULL, argv, envp);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 3; i++)
      if (copies[i] >= 0) close(copies[i]);
  }
  free(argv);
  free(envp);
  errno = error;
  return error ? -1 : pid;
}

// No child inherits what these two open, but as a standard stream.
int basalt_pipe_for_child(int *ends) { return pipe2(ends, O_CLOEXEC); }

int basalt_open_for_child(const char *path, int output) {
  return open(path, O_CLOEXEC | (output ? O_RDWR | O_CREAT | O_TRUNC : O_RDONLY), 0666);
}

// Starts a program, and gives its id. ends[0] reads its output and ends[1] writes its input; no child inherits them.
int basalt_spawn(const char *path, char *arguments, int64_t argument_count, char *variables, int64_t variable_count,
                 int *ends) {
  int input[2] = {-1, -1}, output[2] = {-1, -1}, pid = -1;
  if (basalt_pipe_for_child(input) == 0 && basalt_pipe_for_child(output) == 0)
    pid = basalt_spawn_with(path, false, arguments, argument_count, variables, variable_count,
                            (int[]){input[0], output[1], -1});
  int error = errno;
  close(input[0]);
  close(output[1]);
  ends[0] = output[0];
  ends[1] = input[1];
  if (pid >= 0) return pid;
  close(ends[0]);
  close(ends[1]);
  errno = error;
  return -1;
}

// The fields are strings that last until the next call.
int basalt_uname(int64_t *fields) {
  static struct utsname names;
  PUT_FIELDS(fields, (intptr_t)names.sysname, (intptr_t)names.nodename, (intptr_t)names.release,
             (intptr_t)names.version, (intptr_t)names.machine);
  return uname(&names);
}
