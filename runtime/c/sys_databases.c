// The entries of the system's databases, as fields. Strings and vectors of them last until the next look-up.
#include "sys.h"

#include <grp.h>
#include <netdb.h>
#include <pwd.h>

void basalt_user_fields(const struct passwd *e, int64_t *fields) {
  PUT_FIELDS(fields, (intptr_t)e->pw_name, e->pw_uid, e->pw_gid, (intptr_t)e->pw_dir, (intptr_t)e->pw_shell,
             (intptr_t)e->pw_passwd, (intptr_t)e->pw_gecos);
}

void basalt_group_fields(const struct group *e, int64_t *fields) {
  PUT_FIELDS(fields, (intptr_t)e->gr_name, e->gr_gid, (intptr_t)e->gr_mem, (intptr_t)e->gr_passwd);
}

void basalt_host_fields(const struct hostent *e, int64_t *fields) {
  PUT_FIELDS(fields, (intptr_t)e->h_name, (intptr_t)e->h_aliases, e->h_addrtype, (intptr_t)e->h_addr_list);
}

void basalt_protocol_fields(const struct protoent *e, int64_t *fields) {
  PUT_FIELDS(fields, (intptr_t)e->p_name, (intptr_t)e->p_aliases, e->p_proto);
}

void basalt_service_fields(const struct servent *e, int64_t *fields) {
  PUT_FIELDS(fields, (intptr_t)e->s_name, (intptr_t)e->s_aliases, ntohs((uint16_t)e->s_port), (intptr_t)e->s_proto);
}

// In these, an empty protocol matches any.

struct servent *basalt_service_by_name(const char *name, const char *protocol) {
  return getservbyname(name, *protocol ? protocol : NULL);
}

struct servent *basalt_service_by_port(int port, const char *protocol) {
  return getservbyport(htons((uint16_t)port), *protocol ? protocol : NULL);
}
