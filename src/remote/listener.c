/* The listening socket. */
#include "remote/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/number.h"

enum { STREAM = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC };

static bool begin(eco_listener *listener, const struct sockaddr *address, socklen_t size,
                  eco_error *error) {
  int descriptor = socket(address->sa_family, STREAM, 0);
  if (descriptor >= 0) setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  if (descriptor >= 0 && bind(descriptor, address, size) == 0 && listen(descriptor, SOMAXCONN) == 0)
    return listener->descriptor = descriptor, true;
  eco_file_failed(error, ECO_BAD_INPUT, "listen on", listener->name.text);
  if (descriptor >= 0) close(descriptor);
  return false;
}

static eco_path name_of(const struct sockaddr *address, socklen_t size) {
  char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
  getnameinfo(address, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
  return eco_path_of(strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

bool eco_listen_on_port(eco_listener *listener, const char *host, int port, eco_error *error) {
  *listener = (eco_listener){.descriptor = -1};
  struct addrinfo *found, wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
  int failure = getaddrinfo(host, eco_integer_text(port).text, &wanted, &found);
  if (failure)
    return eco_reject(error, ECO_NOWHERE, "cannot listen on `%.200s`: %s", host,
                      gai_strerror(failure));
  listener->name = name_of(found->ai_addr, found->ai_addrlen);
  bool listening = begin(listener, found->ai_addr, found->ai_addrlen, error);
  if (listening && getsockname(listener->descriptor, found->ai_addr, &found->ai_addrlen) == 0)
    listener->name =
        name_of(found->ai_addr, found->ai_addrlen); /* with the port that it was given */
  freeaddrinfo(found);
  return listening;
}

static bool is_abandoned(const struct sockaddr_un *address) {
  struct stat status;
  if (lstat(address->sun_path, &status) != 0 || !S_ISSOCK(status.st_mode)) return false;
  int descriptor = socket(AF_UNIX, STREAM, 0);
  if (descriptor < 0) return false;
  bool refused = connect(descriptor, (const struct sockaddr *)address, sizeof *address) != 0 &&
                 errno == ECONNREFUSED;
  close(descriptor);
  return refused;
}

bool eco_listen_on_path(eco_listener *listener, const char *path, eco_error *error) {
  *listener = (eco_listener){-1, true, eco_path_of("%s", path)};
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path)
    return eco_reject(error, ECO_NOWHERE, "a socket's path may have at most %zu bytes",
                      sizeof address.sun_path - 1);
  memcpy(address.sun_path, path, strlen(path) + 1);
  if (is_abandoned(&address)) unlink(path);
  if (eco_path_exists(path))
    return eco_reject(error, ECO_NOWHERE, "`%s` is already there; choose another name", path);
  mode_t old = umask(S_IRWXG | S_IRWXO);
  bool listening = begin(listener, (const struct sockaddr *)&address, sizeof address, error);
  umask(old);
  return listening;
}

int eco_listener_accept(const eco_listener *listener) {
  int descriptor = accept4(listener->descriptor, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (descriptor >= 0 && !listener->local)
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  return descriptor;
}

void eco_listener_close(eco_listener *listener) {
  if (listener->descriptor < 0) return;
  close(listener->descriptor);
  if (listener->local) unlink(listener->name.text);
  listener->descriptor = -1;
}
