// The file system.
#include "sys.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

static int put_status(int result, const struct stat *s, int64_t *fields) {
  if (result < 0) return -1;
  PUT_FIELDS(fields, s->st_mode & S_IFMT, s->st_mode & ~(mode_t)S_IFMT, (int64_t)s->st_ino, (int64_t)s->st_dev,
             (int64_t)s->st_nlink, s->st_uid, s->st_gid, s->st_size, s->st_atime, s->st_mtime, s->st_ctime,
             s->st_atim.tv_nsec, s->st_mtim.tv_nsec, s->st_ctim.tv_nsec, (int64_t)s->st_rdev);
  return 0;
}

int basalt_stat(const char *path, int follow_link, int64_t *fields) {
  struct stat status;
  return put_status(follow_link ? stat(path, &status) : lstat(path, &status), &status, fields);
}

int basalt_fstat(int fd, int64_t *fields) {
  struct stat status;
  return put_status(fstat(fd, &status), &status, fields);
}

// The fields are the seconds and nanoseconds of the access time, then of the modification time.
int basalt_set_times(const char *path, int to_now, const int64_t *fields) {
  return utimensat(AT_FDCWD, path,
                   to_now ? NULL : (struct timespec[]){{fields[0], fields[1]}, {fields[2], fields[3]}}, 0);
}

// Gives 1 or 0. It fails only for reasons other than the path and its permissions.
int basalt_access(const char *path, int read, int write, int execute) {
  if (access(path, (read ? R_OK : 0) | (write ? W_OK : 0) | (execute ? X_OK : 0)) == 0) return 1;
  return errno == EINTR || errno == EIO || errno == ENOMEM ? -1 : 0;
}

// Gives null at the end, with errno 0, or on failure. It skips the current and parent arcs.
const char *basalt_read_directory(DIR *directory) {
  errno = 0;
  for (struct dirent *entry; (entry = readdir(directory));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  return NULL;
}

// Creates an empty file, and gives its name, which the caller frees, or null.
char *basalt_temporary_file(void) {
  const char *folder = getenv("TMPDIR");
  char *path;
  if (asprintf(&path, "%s/fileXXXXXX", folder && folder[0] == '/' ? folder : "/tmp") < 0) return NULL;
  int fd = mkstemp(path);
  if (fd < 0) {
    free(path);
    return NULL;
  }
  close(fd);
  return path;
}

// These give -1 with errno 0 where there is no limit.
int64_t basalt_pathconf(const char *path, int name) { return errno = 0, pathconf(path, name); }
int64_t basalt_fpathconf(int fd, int name) { return errno = 0, fpathconf(fd, name); }
