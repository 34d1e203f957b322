/* A client's request to read the scenario again. It is carried out between one step and the next.
 */
#include "base/error.h"
#include "ecotone/game.h"
#include "remote/session.h"

bool eco_request_reload(const eco_request *r) {
  if (!r->client->ready)
    return ECO_REFUSE(r, "a run is reloaded between steps, so send `ready` first");
  return r->client->wants_reload = eco_request_unpack(r, r->message, "{type}", "{}");
}

bool eco_server_wants_reload(const eco_server *server) {
  for (int i = 0; i < ECO_SEATS; i++)
    if (server->clients[i].wants_reload) return true;
  return false;
}

void eco_server_refuse_reload(eco_server *server, const eco_error *why) {
  eco_error placed = *why;
  if (why->line)
    eco_error_clear(&placed),
        eco_reject(&placed, ECO_NOWHERE, "%.200s:%d: %.700s", why->file, why->line, why->message);
  json_t *type = json_string("reload");
  ECO_EACH_CLIENT(client, server) {
    if (client->wants_reload) eco_client_refuse(server, client, type, &placed);
    client->wants_reload = false;
  }
  json_decref(type);
}

static void note_dropped(void *list, const char *message) {
  json_array_append_new(list, eco_json_text(message));
}

static void welcome_again(eco_server *server, eco_client *client, json_t *dropped) {
  client->was_ready = client->ready;
  client->ready = client->late = client->wants_reload = false, client->asked = -1;
  json_object_clear(client->percepts), json_array_clear(client->gone);
  eco_client_send(server, client,
                  eco_json_joined(eco_welcome(server, client),
                                  json_pack("{ss sO}", "type", "reloaded", "dropped", dropped)));
}

eco_world *eco_server_reload(eco_server *server, const eco_model *edited,
                             const eco_world_options *options, eco_error *error) {
  json_t *dropped = json_array();
  eco_world *world = eco_world_reload(server->world, edited, options, note_dropped, dropped, error);
  if (world) {
    eco_send_news(server, &(eco_error){0});
    if (eco_world_hash(world) != eco_world_hash(server->world))
      server->told.line = server->told.stop = 0; /* a guide begins again */
    server->model = edited, server->world = world;
    eco_roster_free(&server->roster), server->roster = (eco_roster){0};
    ECO_EACH_CLIENT(client, server) {
      if (client->number) welcome_again(server, client, dropped);
    }
  }
  json_decref(dropped);
  return world;
}
