/* The listening socket. */
#ifndef ECO_REMOTE_LISTENER_H
#define ECO_REMOTE_LISTENER_H

#include "host/files.h"

typedef struct {
  int descriptor; /* or -1 */
  bool local;     /* it is a Unix socket, and `name` is its path */
  eco_path name;
} eco_listener;

/* `host` is a numeric address, or a name such as localhost. */
bool eco_listen_on_port(eco_listener *listener, const char *host, int port, eco_error *error);

/* Only its owner may connect. It takes the place of nothing but a socket that nobody listens on. */
bool eco_listen_on_path(eco_listener *listener, const char *path, eco_error *error);

/* A connection that never blocks; or -1. */
int eco_listener_accept(const eco_listener *listener);

void eco_listener_close(eco_listener *listener);

#endif
