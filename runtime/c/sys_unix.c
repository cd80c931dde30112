// What OCaml's Unix needs beyond the shims of the Basis.
#include "sys.h"

#include <dirent.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/mman.h>
#include <time.h>

int basalt_link(const char *source, const char *target, int follow) {
  return linkat(AT_FDCWD, source, AT_FDCWD, target, follow ? AT_SYMLINK_FOLLOW : 0);
}

// Gives null at the end.
const char *basalt_next_entry(DIR *directory) {
  struct dirent *entry = readdir(directory);
  return entry ? entry->d_name : NULL;
}

int basalt_nice(int increment, int *result) {
  errno = 0;
  *result = nice(increment);
  return *result == -1 && errno != 0 ? -1 : 0;
}

// The position need not start a page.
char *basalt_map_file(int fd, int64_t position, int64_t size, int shared) {
  int64_t slack = position % sysconf(_SC_PAGESIZE);
  char *page = mmap(NULL, (size_t)(size + slack), PROT_READ | PROT_WRITE, shared ? MAP_SHARED : MAP_PRIVATE, fd, position - slack);
  return page == MAP_FAILED ? page : page + slack;
}

void basalt_unmap_file(char *start, int64_t size) {
  int64_t slack = (intptr_t)start % sysconf(_SC_PAGESIZE);
  munmap(start - slack, (size_t)(size + slack));
}

// A date's fields are those of struct tm, in the order of the C standard, and then its seconds since 1970.
static int put_date(const struct tm *t, time_t seconds, int64_t *fields) {
  PUT_FIELDS(fields, t->tm_sec, t->tm_min, t->tm_hour, t->tm_mday, t->tm_mon, t->tm_year, t->tm_wday, t->tm_yday, t->tm_isdst,
             seconds);
  return 0;
}

int basalt_split_time(time_t seconds, int local, int64_t *fields) {
  struct tm parts;
  tzset();
  return (local ? localtime_r : gmtime_r)(&seconds, &parts) ? put_date(&parts, seconds, fields) : -1;
}

// Reads the first six fields as a local time, and writes them all.
int basalt_join_time(int64_t *f) {
  struct tm parts = {.tm_sec = (int)f[0], .tm_min = (int)f[1], .tm_hour = (int)f[2], .tm_mday = (int)f[3],
                     .tm_mon = (int)f[4], .tm_year = (int)f[5], .tm_wday = -1, .tm_isdst = -1};
  time_t seconds = mktime(&parts);
  return parts.tm_wday < 0 ? -1 : put_date(&parts, seconds, f);
}

// A host is four bytes or sixteen.
typedef union {
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} IPAddress;

int basalt_ip_address(const char *host, int64_t length, int port, IPAddress *address, socklen_t *size) {
  bool is_v4 = length == sizeof address->v4.sin_addr;
  address->v6 = (struct sockaddr_in6){.sin6_family = is_v4 ? AF_INET : AF_INET6, .sin6_port = htons((uint16_t)port)};
  memcpy(is_v4 ? (void *)&address->v4.sin_addr : &address->v6.sin6_addr, host, (size_t)length);
  *size = is_v4 ? sizeof address->v4 : sizeof address->v6;
  return 0;
}

// Writes the host, and gives its length.
int64_t basalt_ip_host(const IPAddress *address, char *host) {
  bool is_v4 = address->v4.sin_family == AF_INET;
  size_t length = is_v4 ? sizeof address->v4.sin_addr : sizeof address->v6.sin6_addr;
  memcpy(host, is_v4 ? (const void *)&address->v4.sin_addr : &address->v6.sin6_addr, length);
  return (int64_t)length;
}

// The hints are the flags, family, type and protocol. An empty string matches anything. Gives null if none is found.
struct addrinfo *basalt_find_addresses(const char *node, const char *service, const int *hints) {
  struct addrinfo *found, wanted = {.ai_flags = hints[0], .ai_family = hints[1], .ai_socktype = hints[2], .ai_protocol = hints[3]};
  return getaddrinfo(*node ? node : NULL, *service ? service : NULL, &wanted, &found) == 0 ? found : NULL;
}

void basalt_address_fields(const struct addrinfo *e, int64_t *fields) {
  PUT_FIELDS(fields, e->ai_family, e->ai_socktype, e->ai_protocol, (intptr_t)e->ai_addr, e->ai_addrlen,
             (intptr_t)(e->ai_canonname ? e->ai_canonname : ""), (intptr_t)e->ai_next);
}
