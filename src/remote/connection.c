/* One client's connection: bytes in, lines out of them, and messages queued for it. */
#include <string.h>

#include "remote/session.h"

enum { PIECE = 65536, LONGEST_HELLO = 4096 };

/* Nine digits give back every 32-bit float. */
static const size_t style = JSON_COMPACT | JSON_REAL_PRECISION(9);

void eco_client_seat(eco_server *server, eco_client *client, eco_socket socket) {
  *client = (eco_client){true,
                         socket,
                         server->arrivals++,
                         .asked = -1,
                         .percepts = json_object(),
                         .gone = json_array()};
}

void eco_client_unseat(eco_server *server, eco_client *client) {
  const char *why = client->leaving;
  client->leaving = NULL;
  if (why && *why)
    eco_client_send(server, client, json_pack("{ss ss}", "type", "closed", "message", why));
  json_t *reason = json_string(why && *why ? why : "the connection ended");
  eco_client_note(server, client, "left", reason);
  json_decref(reason);
  eco_client_flush(client);
  eco_client_receive(client); /* closing with bytes unread would cost it our last ones */
  eco_socket_close(client->socket);

  eco_roster *roster = &server->roster;
  for (int i = 0; i < roster->count; i++)
    if (eco_roster_list(roster)[i].owner == client->number) eco_roster_list(roster)[i].owner = 0;
  for (int i = 0; i < ECO_MAX_SPECIES; i++)
    if (roster->whole[i] == client->number) roster->whole[i] = 0;
  eco_roster_tidy(roster);
  json_decref(client->percepts), json_decref(client->gone);
  eco_bytes_free(&client->in), eco_bytes_free(&client->out);
  *client = (eco_client){0};
}

/* Moves what is left to the front, once that is the smaller part. Returns by how much. */
static size_t forget(eco_bytes *bytes, size_t used) {
  if (!used || used < bytes->size / 2) return 0;
  memmove(bytes->data, bytes->data + used, bytes->size -= used);
  return used;
}

void eco_client_receive(eco_client *client) {
  size_t shift = forget(&client->in, client->taken);
  client->taken -= shift, client->searched -= shift;
  char piece[PIECE];
  ptrdiff_t size = eco_socket_receive(client->socket, piece, sizeof piece);
  if (size < 0) client->leaving = "";
  if (size > 0 && !eco_bytes_add(&client->in, piece, (size_t)size))
    client->leaving = "the server is out of memory";
}

const char *eco_client_line(eco_client *client, size_t *size) {
  if (client->searched == client->in.size) return NULL;
  const char *line = client->in.data + client->taken,
             *end = memchr(client->in.data + client->searched, '\n',
                           client->in.size - client->searched);
  *size = end ? (size_t)(end - line) : client->in.size - client->taken;
  client->searched = client->taken + *size + (end != NULL);
  if (*size > (client->number ? ECO_MAX_MESSAGE : LONGEST_HELLO))
    return client->leaving = "that line is too long", NULL;
  if (end) client->taken = client->searched;
  return end ? line : NULL;
}

/* One that cannot be written to is not let go here: what it sent before it went is still read. */
void eco_client_flush(eco_client *client) {
  if (!eco_client_backlog(client)) return;
  ptrdiff_t size =
      eco_socket_send(client->socket, client->out.data + client->sent, eco_client_backlog(client));
  client->sent += size >= 0 ? (size_t)size : eco_client_backlog(client);
  client->sent -= forget(&client->out, client->sent);
}

static int to_bytes(const char *text, size_t size, void *bytes) {
  return !eco_bytes_add(bytes, text, size);
}

static void begin_note(eco_server *server, const eco_client *client, const char *how) {
  eco_writef(server->log, "{\"step\":%lld,\"client\":%d,\"%s\":",
             (long long)eco_world_about(server->world).steps, client->number, how);
}

void eco_client_send(eco_server *server, eco_client *client, json_t *message) {
  size_t start = client->out.size;
  if (eco_client_backlog(client) > ECO_MAX_BACKLOG) {
    client->leaving = "it has not read what it was sent";
  } else if (json_dump_callback(message, to_bytes, &client->out, style) != 0 ||
             !eco_bytes_add(&client->out, "\n", 1)) {
    client->out.size = start, client->leaving = "the server is out of memory";
  } else if (server->log && client->number) {
    begin_note(server, client, "to");
    eco_write_bytes(server->log, client->out.data + start, client->out.size - start - 1);
    eco_write(server->log, "}\n");
  }
  json_decref(message);
}

void eco_client_note(eco_server *server, const eco_client *client, const char *how, json_t *what) {
  if (!server->log || !client->number) return;
  begin_note(server, client, how);
  json_dump_callback(what, eco_json_to_writer, server->log, JSON_COMPACT | JSON_ENCODE_ANY);
  eco_write(server->log, "}\n");
}
