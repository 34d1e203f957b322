/* What the parts of the server share. */
#ifndef ECO_REMOTE_SESSION_H
#define ECO_REMOTE_SESSION_H

#include "host/json.h"
#include "host/os/sockets.h"
#include "remote/roster.h"
#include "remote/server.h"

enum {
  ECO_PROTOCOL = 1,
  ECO_SEATS = 2 * ECO_MAX_CLIENTS
}; /* with those who have yet to say hello */

typedef struct {
  bool present;
  eco_socket socket;
  int64_t arrival;
  int number; /* from 1, once it has said hello */
  bool ready, hears_events, hears_guide;
  const char *leaving; /* why it is about to be let go; or NULL */
  int faults;          /* in a row */
  int64_t asked;       /* the step that it has yet to answer for; or -1 */
  bool wants_reload;
  bool was_ready;   /* before the latest reload */
  bool late;        /* that answer's time is up */
  json_t *percepts; /* by species' name: the numbers of those that it wants */
  json_t *gone;     /* the ids of its agents that have died since it was last asked */
  eco_bytes in, out;
  size_t taken, searched, sent; /* into those */
} eco_client;

struct eco_server {
  const eco_model *model;
  eco_world *world;
  eco_server_options options;
  eco_listener listener;
  char own_token[33];
  eco_writer *log; /* or NULL */
  eco_client clients[ECO_SEATS];
  int64_t arrivals;
  int greetings;
  eco_roster roster;
  int64_t turnover[ECO_MAX_SPECIES]; /* when the roster was last checked */
  double due;                        /* in real time: when the latest step was */
  struct {
    uint64_t id;
    int stop, line;
  } told; /* the guide's next line */
};

#define ECO_EACH_CLIENT(client, server)                                                            \
  for (eco_client * (client) = (server)->clients; (client) < (server)->clients + ECO_SEATS;        \
       (client)++)                                                                                 \
    if ((client)->present)

/* ---- connection.c ---- */

void eco_client_seat(eco_server *server, eco_client *client, eco_socket socket);

/* Lets it go, and hands its agents back to their own brains. */
void eco_client_unseat(eco_server *server, eco_client *client);

/* These never wait. */
void eco_client_receive(eco_client *client);
void eco_client_flush(eco_client *client);

/* The next whole line, without its end; or NULL. It is valid until more is received. */
const char *eco_client_line(eco_client *client, size_t *size);

static inline size_t eco_client_backlog(const eco_client *client) {
  return client->out.size - client->sent;
}

/* Queues the message, and lets go of it. */
void eco_client_send(eco_server *server, eco_client *client, json_t *message);

/* Writes `what` to the log, under the key `how`. */
void eco_client_note(eco_server *server, const eco_client *client, const char *how, json_t *what);

/* ---- requests.c ---- */

typedef struct {
  eco_server *server;
  eco_client *client;
  json_t *message;
  eco_error *error;
  eco_region *region; /* for as long as it is being answered */
} eco_request;

typedef struct {
  const char *type;
  bool (*carry_out)(const eco_request *request);
} eco_request_kind;

/* What a module adds to the protocol, as `eco_NAME_protocol` in its host/protocol.c. */
typedef struct {
  const eco_request_kind *requests;           /* ends with an empty one */
  json_t *(*welcome)(const eco_model *model); /* more members of that message; or NULL */
  bool (*send_news)(eco_server *server, eco_error *error); /* after each step; or NULL */
} eco_protocol_part;

extern const eco_protocol_part eco_hosting_protocol;
extern const eco_protocol_part *const eco_protocol_parts[]; /* ends with NULL */

#define ECO_REFUSE(r, ...) eco_reject((r)->error, ECO_NOWHERE, __VA_ARGS__)

/* As json_unpack, but a null is left out, and unknown keys are refused. `usage` shows the right
 * form. */
bool eco_request_unpack(const eco_request *r, json_t *value, const char *usage, const char *format,
                        ...);
bool eco_request_reply(const eco_request *r, json_t *message);
bool eco_request_agree(const eco_request *r, const char *what);

/* Fails if another client has claimed the agent. */
bool eco_request_check_free(const eco_request *r, uint64_t id);
bool eco_request_check_whole_free(const eco_request *r, int species);

/* `list` may be NULL. */
bool eco_request_check_list(const eco_request *r, json_t *list, const char *key, json_type of);

/* Tells the client why a request of this type, which may be NULL, was refused. */
void eco_client_refuse(eco_server *server, eco_client *client, json_t *type,
                       const eco_error *refusal);

/* Does what one line asks. It fails only when the run cannot go on. */
bool eco_client_request(eco_server *server, eco_client *client, const char *line, size_t size,
                        eco_error *error);

/* ---- reloading.c ---- */

bool eco_request_reload(const eco_request *r);

/* ---- bulletins.c ---- */

/* The start of a message about this moment. */
json_t *eco_bulletin(const eco_server *server, const char *type);
json_t *eco_json_joined(json_t *message, json_t *more);
void eco_broadcast(eco_server *server, bool to_guide, json_t *message);

json_t *eco_welcome(const eco_server *server, const eco_client *client);

/* Sends the latest step's events, and the guide's new lines, to those who listen. */
bool eco_send_news(eco_server *server, eco_error *error);

/* Sends each client what its agents sense, if any of them takes the next step. */
bool eco_send_questions(eco_server *server, eco_error *error);

#endif
