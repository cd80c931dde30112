// The system's constants, by their names in C.
#include "sys.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <syslog.h>
#include <termios.h>

#define C(name) {#name, name}

static const struct {
  char name[24];
  int32_t value;
} constants[] = {
    // Files.
    C(S_IFDIR), C(S_IFCHR), C(S_IFBLK), C(S_IFREG), C(S_IFIFO), C(S_IFLNK), C(S_IFSOCK),
    C(S_IRWXU), C(S_IRUSR), C(S_IWUSR), C(S_IXUSR), C(S_IRWXG), C(S_IRGRP), C(S_IWGRP), C(S_IXGRP),
    C(S_IRWXO), C(S_IROTH), C(S_IWOTH), C(S_IXOTH), C(S_ISUID), C(S_ISGID),
    C(O_ACCMODE), C(O_RDONLY), C(O_WRONLY), C(O_RDWR), C(O_CREAT),
    C(O_APPEND), C(O_EXCL), C(O_NOCTTY), C(O_NONBLOCK), C(O_SYNC), C(O_TRUNC), C(O_DSYNC), C(O_CLOEXEC),
    C(R_OK), C(W_OK), C(X_OK), C(F_OK),
    C(SEEK_SET), C(SEEK_CUR), C(SEEK_END), C(FD_CLOEXEC), C(F_DUPFD), C(F_GETFD), C(F_SETFD), C(F_GETFL), C(F_SETFL),
    C(F_GETLK), C(F_SETLK), C(F_SETLKW), C(F_RDLCK), C(F_WRLCK), C(F_UNLCK),
    C(POLLIN), C(POLLOUT), C(POLLPRI), C(POLLERR), C(POLLHUP),
    C(_PC_CHOWN_RESTRICTED), C(_PC_LINK_MAX), C(_PC_MAX_CANON), C(_PC_MAX_INPUT), C(_PC_NAME_MAX), C(_PC_NO_TRUNC),
    C(_PC_PATH_MAX), C(_PC_PIPE_BUF), C(_PC_VDISABLE), C(_PC_ASYNC_IO), C(_PC_SYNC_IO), C(_PC_PRIO_IO),
    C(_PC_FILESIZEBITS), C(_PC_SYMLINK_MAX),

    // Processes.
    C(WNOHANG), C(WUNTRACED), C(ITIMER_REAL), C(ITIMER_VIRTUAL), C(ITIMER_PROF),
    C(SIGABRT), C(SIGALRM), C(SIGBUS), C(SIGFPE), C(SIGHUP), C(SIGILL), C(SIGINT), C(SIGKILL), C(SIGPIPE), C(SIGQUIT),
    C(SIGSEGV), C(SIGTERM), C(SIGUSR1), C(SIGUSR2), C(SIGCHLD), C(SIGCONT), C(SIGSTOP), C(SIGTSTP), C(SIGTTIN),
    C(SIGTTOU), C(SIGPROF), C(SIGVTALRM), C(SIGPOLL), C(SIGSYS), C(SIGTRAP), C(SIGURG), C(SIGXCPU), C(SIGXFSZ),
    C(_SC_ARG_MAX), C(_SC_CHILD_MAX), C(_SC_CLK_TCK), C(_SC_NGROUPS_MAX), C(_SC_OPEN_MAX), C(_SC_STREAM_MAX),
    C(_SC_TZNAME_MAX), C(_SC_JOB_CONTROL), C(_SC_SAVED_IDS), C(_SC_VERSION), C(_SC_PAGESIZE), C(_SC_PAGE_SIZE),
    C(_SC_PHYS_PAGES), C(_SC_AVPHYS_PAGES), C(_SC_NPROCESSORS_CONF), C(_SC_NPROCESSORS_ONLN), C(_SC_HOST_NAME_MAX),
    C(_SC_LOGIN_NAME_MAX), C(_SC_TTY_NAME_MAX), C(_SC_LINE_MAX), C(_SC_IOV_MAX),
    C(RLIMIT_AS), C(RLIMIT_CORE), C(RLIMIT_CPU), C(RLIMIT_DATA), C(RLIMIT_FSIZE), C(RLIMIT_MEMLOCK), C(RLIMIT_NOFILE),
    C(RLIMIT_NPROC), C(RLIMIT_RSS), C(RLIMIT_STACK),

    // The system log.
    C(LOG_CONS), C(LOG_NDELAY), C(LOG_NOWAIT), C(LOG_ODELAY), C(LOG_PERROR), C(LOG_PID), C(LOG_AUTHPRIV), C(LOG_CRON),
    C(LOG_DAEMON), C(LOG_KERN), C(LOG_LOCAL0), C(LOG_LOCAL1), C(LOG_LOCAL2), C(LOG_LOCAL3), C(LOG_LOCAL4),
    C(LOG_LOCAL5), C(LOG_LOCAL6), C(LOG_LOCAL7), C(LOG_LPR), C(LOG_MAIL), C(LOG_NEWS), C(LOG_SYSLOG), C(LOG_USER),
    C(LOG_UUCP), C(LOG_EMERG), C(LOG_ALERT), C(LOG_CRIT), C(LOG_ERR), C(LOG_WARNING), C(LOG_NOTICE), C(LOG_INFO),
    C(LOG_DEBUG),

    // Terminals.
    C(VEOF), C(VEOL), C(VERASE), C(VINTR), C(VKILL), C(VMIN), C(VQUIT), C(VSUSP), C(VTIME), C(VSTART), C(VSTOP),
    C(NCCS),
    C(BRKINT), C(ICRNL), C(IGNBRK), C(IGNCR), C(IGNPAR), C(INLCR), C(INPCK), C(ISTRIP), C(IXOFF), C(IXON), C(PARMRK),
    C(OPOST), C(CLOCAL), C(CREAD), C(CS5), C(CS6), C(CS7), C(CS8), C(CSIZE), C(CSTOPB), C(HUPCL), C(PARENB), C(PARODD),
    C(ECHO), C(ECHOE), C(ECHOK), C(ECHONL), C(ICANON), C(IEXTEN), C(ISIG), C(NOFLSH), C(TOSTOP),
    C(B0), C(B50), C(B75), C(B110), C(B134), C(B150), C(B200), C(B300), C(B600), C(B1200), C(B1800), C(B2400),
    C(B4800), C(B9600), C(B19200), C(B38400), C(B57600), C(B115200), C(B230400), C(B460800), C(B921600),
    C(TCSANOW), C(TCSADRAIN), C(TCSAFLUSH), C(TCOOFF), C(TCOON), C(TCIOFF), C(TCION),
    C(TCIFLUSH), C(TCOFLUSH), C(TCIOFLUSH),

    // Sockets.
    C(AF_UNIX), C(AF_INET), C(AF_INET6), C(AF_UNSPEC), C(SOCK_STREAM), C(SOCK_DGRAM),
    C(SOL_SOCKET), C(SO_DEBUG), C(SO_REUSEADDR), C(SO_KEEPALIVE), C(SO_DONTROUTE), C(SO_LINGER), C(SO_BROADCAST),
    C(SO_OOBINLINE), C(SO_SNDBUF), C(SO_RCVBUF), C(SO_TYPE), C(SO_ERROR), C(IPPROTO_TCP), C(TCP_NODELAY),
    C(SHUT_RD), C(SHUT_WR), C(SHUT_RDWR), C(MSG_DONTROUTE), C(MSG_DONTWAIT), C(MSG_OOB), C(MSG_PEEK),
    C(SOCK_RAW), C(SOCK_SEQPACKET), C(SO_ACCEPTCONN), C(SO_REUSEPORT), C(SO_RCVLOWAT), C(SO_SNDLOWAT), C(SO_RCVTIMEO),
    C(SO_SNDTIMEO), C(IPPROTO_IPV6), C(IPV6_V6ONLY), C(AI_NUMERICHOST), C(AI_CANONNAME), C(AI_PASSIVE), C(NI_NOFQDN),
    C(NI_NUMERICHOST), C(NI_NAMEREQD), C(NI_NUMERICSERV), C(NI_DGRAM),

    // Errors.
    C(E2BIG), C(EACCES), C(EAGAIN), C(EBADF), C(EBUSY), C(ECHILD), C(EDEADLK), C(EDOM), C(EEXIST), C(EFAULT),
    C(EFBIG), C(EINTR), C(EINVAL), C(EIO), C(EISDIR), C(EMFILE), C(EMLINK), C(ENAMETOOLONG), C(ENFILE), C(ENODEV),
    C(ENOENT), C(ENOEXEC), C(ENOLCK), C(ENOMEM), C(ENOSPC), C(ENOSYS), C(ENOTDIR), C(ENOTEMPTY), C(ENOTTY), C(ENXIO),
    C(EPERM), C(EPIPE), C(ERANGE), C(EROFS), C(ESPIPE), C(ESRCH), C(EXDEV), C(EWOULDBLOCK), C(EINPROGRESS),
    C(EALREADY), C(ENOTSOCK), C(EDESTADDRREQ), C(EMSGSIZE), C(EPROTOTYPE), C(ENOPROTOOPT), C(EPROTONOSUPPORT),
    C(ESOCKTNOSUPPORT), C(EOPNOTSUPP), C(EPFNOSUPPORT), C(EAFNOSUPPORT), C(EADDRINUSE), C(EADDRNOTAVAIL), C(ENETDOWN),
    C(ENETUNREACH), C(ENETRESET), C(ECONNABORTED), C(ECONNRESET), C(ENOBUFS), C(EISCONN), C(ENOTCONN), C(ESHUTDOWN),
    C(ETOOMANYREFS), C(ETIMEDOUT), C(ECONNREFUSED), C(EHOSTDOWN), C(EHOSTUNREACH), C(ELOOP), C(EOVERFLOW),
};

// A hash table of the constants' positions, counted from 1. The first search fills it.
static uint16_t positions[4 * COUNT(constants)];

static uint16_t *position_of(const char *name) {
  uint32_t hash = 0;
  for (const char *next = name; *next; next++) hash = 31 * hash + (unsigned char)*next;
  size_t i = hash % COUNT(positions);
  while (positions[i] && strcmp(constants[positions[i] - 1].name, name) != 0) i = (i + 1) % COUNT(positions);
  return &positions[i];
}

// None is negative.
int basalt_constant(const char *name) {
  static bool filled;
  for (size_t i = 0; !filled && i < COUNT(constants); i++) *position_of(constants[i].name) = (uint16_t)(i + 1);
  filled = true;
  size_t position = *position_of(name);
  if (position) return constants[position - 1].value;
  errno = EINVAL;
  return -1;
}
