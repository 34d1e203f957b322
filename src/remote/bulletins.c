/* What the server tells its clients. */
#include <stdlib.h>

#include "remote/session.h"

static json_t *names_of(const char *const *names, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++) json_array_append_new(list, json_string(names[i]));
  return list;
}

json_t *eco_bulletin(const eco_server *server, const char *type) {
  eco_world_info about = eco_world_about(server->world);
  return json_pack("{ss sI so}", "type", type, "step", (json_int_t)about.steps, "time",
                   eco_json_number(about.time));
}

json_t *eco_json_joined(json_t *message, json_t *more) {
  if (json_object_update_new(message, more) == 0) return message;
  json_decref(message);
  return NULL;
}

json_t *eco_welcome(const eco_server *server, const eco_client *client) {
  const eco_model *model = server->model;
  json_t *species = json_object();
  for (int i = 0; eco_model_species(model, i); i++) {
    const eco_species_info *info = eco_model_species(model, i);
    json_object_set_new(species, info->name,
                        json_pack("{sI sb so so}", "count",
                                  (json_int_t)eco_world_census(server->world, i).count, "moves",
                                  info->moves, "states", names_of(info->states, info->state_count),
                                  "percepts", names_of(info->percepts, info->percept_count)));
  }
  eco_world_info about = eco_world_about(server->world);
  json_t *message = eco_json_joined(
      eco_bulletin(server, "welcome"),
      json_pack("{si ss si sb so so ss so}", "protocol", ECO_PROTOCOL, "version", eco_version(),
                "client", client->number, "real_time", server->options.speed > 0, "width",
                eco_json_number(about.width), "height", eco_json_number(about.height), "edges",
                about.edges, "species", species));
  for (const eco_protocol_part *const *part = eco_protocol_parts; *part; part++)
    if ((*part)->welcome) message = eco_json_joined(message, (*part)->welcome(model));
  return message;
}

static bool listens(const eco_client *client, bool to_guide) {
  return client->ready && (to_guide ? client->hears_guide : client->hears_events);
}

static bool has_audience(const eco_server *server, bool to_guide) {
  bool any = false;
  for (int i = 0; i < ECO_SEATS; i++) any |= listens(&server->clients[i], to_guide);
  return any;
}

void eco_broadcast(eco_server *server, bool to_guide, json_t *message) {
  for (int i = 0; i < ECO_SEATS; i++)
    if (listens(&server->clients[i], to_guide))
      eco_client_send(server, &server->clients[i], json_incref(message));
  json_decref(message);
}

static json_t *describe_event(const eco_model *model, const eco_event *event) {
  const eco_species_info *other = eco_model_species(model, event->other_species);
  return json_pack("{ss ss sI ss? so so so ss}", "event", eco_model_event_kind(model, event->kind),
                   "species", eco_model_species(model, event->species)->name, "id",
                   (json_int_t)event->id, "other_species", other ? other->name : NULL, "other_id",
                   other ? json_integer((json_int_t)event->other_id) : json_null(), "x",
                   eco_json_number((double)event->x), "y", eco_json_number((double)event->y),
                   "detail", event->detail);
}

static void send_events(eco_server *server) {
  size_t count;
  const eco_event *events = eco_world_events(server->world, &count);
  if (!count || !has_audience(server, false)) return;
  json_t *list = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(list, describe_event(server->model, &events[i]));
  eco_broadcast(server, false,
                eco_json_joined(eco_bulletin(server, "events"), json_pack("{so}", "events", list)));
}

bool eco_send_news(eco_server *server, eco_error *error) {
  send_events(server);
  for (const eco_protocol_part *const *part = eco_protocol_parts; *part; part++)
    if ((*part)->send_news && !(*part)->send_news(server, error)) return false;
  return true;
}

static eco_client *client_numbered(eco_server *server, int number) {
  eco_client *client = server->clients;
  while (client->number != number) client++;
  return client;
}

/* Strikes off the dead, and gives newcomers to whoever has claimed their whole species. */
static bool call_the_roll(eco_server *server, int species, eco_error *error) {
  eco_roster *roster = &server->roster;
  eco_census census = eco_world_census(server->world, species);
  int64_t turnover = census.count + census.births + 2 * census.deaths; /* any change raises it */
  if (turnover == server->turnover[species] || !(roster->count || roster->whole[species]))
    return true;
  server->turnover[species] = turnover;
  size_t count;
  const uint64_t *living = eco_roster_living(roster, server->world, species, &count, error);
  for (int i = 0; living && i < roster->count; i++) {
    eco_claimed *claimed = &eco_roster_list(roster)[i];
    if (claimed->species != species || eco_ids_hold(living, count, claimed->id)) continue;
    json_array_append_new(client_numbered(server, claimed->owner)->gone,
                          json_integer((json_int_t)claimed->id));
    claimed->owner = 0;
  }
  eco_roster_tidy(roster);
  for (size_t i = 0; living && roster->whole[species] && i < count; i++)
    if (!eco_roster_find(roster, living[i]))
      eco_roster_put(roster, (eco_claimed){living[i], species, roster->whole[species]}, error);
  return !eco_failed(error);
}

static json_t *describe_agent(eco_server *server, const eco_client *client,
                              const eco_claimed *claimed, eco_error *error) {
  const eco_species_info *info = eco_model_species(server->model, claimed->species);
  float *values = calloc((size_t)info->percept_count, sizeof *values);
  if (!values || !eco_world_sense(server->world, claimed->species, claimed->id, values, error))
    return free(values), eco_out_of_memory(error), NULL;
  int state =
      info->state_count
          ? (int)values[eco_model_find_percept(server->model, claimed->species, "state", error)]
          : -1;
  json_t *percepts = json_object(), *wanted = json_object_get(client->percepts, info->name);
  for (size_t i = 0; i < (wanted ? json_array_size(wanted) : (size_t)info->percept_count); i++) {
    size_t number = wanted ? (size_t)json_integer_value(json_array_get(wanted, i)) : i;
    json_object_set_new(percepts, info->percepts[number], eco_json_number((double)values[number]));
  }
  free(values);
  return json_pack("{sI ss ss? sb so}", "id", (json_int_t)claimed->id, "species", info->name,
                   "state", state < 0 ? NULL : info->states[state], "thinks",
                   eco_world_thinks(server->world, claimed->species), "percepts", percepts);
}

static bool send_question(eco_server *server, eco_client *client, const bool *due,
                          eco_error *error) {
  json_t *agents = json_array();
  for (int i = 0; i < server->roster.count && !eco_failed(error); i++) {
    const eco_claimed *claimed = &eco_roster_list(&server->roster)[i];
    if (claimed->owner == client->number && due[claimed->species] &&
        json_array_append_new(agents, describe_agent(server, client, claimed, error)) != 0)
      eco_out_of_memory(error);
  }
  if (eco_failed(error) || !(json_array_size(agents) || json_array_size(client->gone)))
    return json_decref(agents), !eco_failed(error);
  client->asked = eco_world_about(server->world).steps, client->late = false;
  eco_client_send(server, client,
                  eco_json_joined(eco_bulletin(server, "sense"),
                                  json_pack("{so sO}", "agents", agents, "gone", client->gone)));
  json_array_clear(client->gone);
  return true;
}

/* One that has yet to answer is not asked again, so a slow client never has a queue to work
 * through. */
bool eco_send_questions(eco_server *server, eco_error *error) {
  bool due[ECO_MAX_SPECIES] = {0};
  for (int i = 0; eco_model_species(server->model, i); i++) {
    if (!call_the_roll(server, i, error)) return false;
    due[i] = eco_world_due(server->world, i);
  }
  for (eco_client *client = server->clients; client < server->clients + ECO_SEATS; client++)
    if (client->ready && client->asked < 0 && !send_question(server, client, due, error))
      return false;
  return true;
}
