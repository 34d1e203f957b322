/* Brains over a socket. docs/socket.md describes the messages. It all runs on the caller's thread,
 * between steps, and never blocks on one client. */
#ifndef ECO_REMOTE_SERVER_H
#define ECO_REMOTE_SERVER_H

#include "base/limits.h"
#include "report/writer.h"

typedef struct eco_server eco_server;

typedef struct {
  const char *socket; /* a Unix socket's path; or NULL, for TCP */
  const char *host;   /* NULL for loopback */
  int port;           /* 0 for any */
  const char *token;  /* NULL for a random one */
  int clients;        /* that must be ready before the first step */
  double speed;       /* simulated seconds in a real one; 0 for lockstep */
  double deadline;    /* for an answer, in real seconds; negative for the default */
  int (*interrupted)(void);
  void (*warn)(int client, const char *why); /* that it has been let go */
} eco_server_options;

eco_server *eco_server_open(const eco_model *model, eco_world *world,
                            const eco_server_options *options, eco_error *error);
void eco_server_close(eco_server *server);

const char *eco_server_address(const eco_server *server);
const char *eco_server_token(const eco_server *server); /* NULL where none is needed */
void eco_server_log_to(eco_server *server, eco_writer *log);

/* Serves until enough clients are ready. */
bool eco_server_gather(eco_server *server, eco_error *error);

/* After a reload: serves until those who were ready are so again, or have left, or are too late. */
bool eco_server_regather(eco_server *server, eco_error *error);

/* Before each step: tells the clients of the last one, and takes their answers. What a client does
 * wrong is never an error here. */
bool eco_server_turn(eco_server *server, eco_error *error);

/* Whether a client is waiting for the scenario to be read again. Answer it by one of the next two.
 */
bool eco_server_wants_reload(const eco_server *server);
void eco_server_refuse_reload(eco_server *server, const eco_error *why);

/* Goes over to a world of the edited scenario, and gives it; or NULL, having changed nothing. The
 * clients lose their claims, and must say again that they are ready. */
eco_world *eco_server_reload(eco_server *server, const eco_model *edited,
                             const eco_world_options *options, eco_error *error);

/* Tells the clients of the last step, and how the run ended. */
void eco_server_finish(eco_server *server, const char *status);

#endif
