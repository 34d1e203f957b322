/* What clients ask for. A request that is refused changes nothing, and gets an `error` in reply. */
#include <string.h>

#include "base/text.h"
#include "remote/session.h"

enum { MOST_FAULTS = 100 };

bool eco_request_unpack(const eco_request *r, json_t *value, const char *usage, const char *format,
                        ...) {
  const char *key;
  json_t *member;
  void *next;
  json_object_foreach_safe(value, next, key, member) {
    if (json_is_null(member)) json_object_del(value, key);
  }
  json_error_t why;
  va_list arguments;
  va_start(arguments, format);
  int failed = json_vunpack_ex(value, &why, JSON_STRICT, format, arguments);
  va_end(arguments);
  return !failed || ECO_REFUSE(r, "%s; expected %s", why.text, usage);
}

bool eco_request_reply(const eco_request *r, json_t *message) {
  return eco_client_send(r->server, r->client, message), true;
}

bool eco_request_agree(const eco_request *r, const char *what) {
  return eco_request_reply(r, json_pack("{ss ss}", "type", "ok", "request", what));
}

/* It takes the same time wherever they differ. */
static bool is_token(const char *given, const char *token) {
  size_t length = strlen(token), given_length = strlen(given), difference = length ^ given_length;
  for (size_t i = 0; i < given_length; i++)
    difference |= (unsigned char)(given[i] ^ token[i % length]);
  return !difference;
}

static bool hello(const eco_request *r) {
  const char *token = "", *wanted = r->server->options.token;
  int protocol = ECO_PROTOCOL, present = 0;
  if (r->client->number) return ECO_REFUSE(r, "this client has said hello already");
  if (!eco_request_unpack(r, r->message, "{type, token, protocol}", "{s?s s?i}", "token", &token,
                          "protocol", &protocol))
    return false;
  if (wanted && !is_token(token, wanted)) return ECO_REFUSE(r, "`hello` needs the server's token");
  if (protocol != ECO_PROTOCOL)
    return ECO_REFUSE(r, "this server speaks protocol %d", ECO_PROTOCOL);
  for (int i = 0; i < ECO_SEATS; i++) present += r->server->clients[i].number != 0;
  if (present == ECO_MAX_CLIENTS)
    return ECO_REFUSE(r, "there may be at most %d clients", ECO_MAX_CLIENTS);
  r->client->number = ++r->server->greetings;
  return eco_request_reply(r, eco_welcome(r->server, r->client));
}

bool eco_request_check_free(const eco_request *r, uint64_t id) {
  const eco_claimed *claimed = eco_roster_find(&r->server->roster, id);
  return !claimed || claimed->owner == r->client->number ||
         ECO_REFUSE(r, "agent %lld belongs to client %d", (long long)id, claimed->owner);
}

bool eco_request_check_whole_free(const eco_request *r, int species) {
  int owner = r->server->roster.whole[species];
  return !owner || owner == r->client->number ||
         ECO_REFUSE(r, "every `%s` belongs to client %d",
                    eco_model_species(r->server->model, species)->name, owner);
}

static eco_claimed *find_own(const eco_request *r, json_int_t id) {
  eco_claimed *claimed = eco_roster_find(&r->server->roster, (uint64_t)id);
  if (claimed && claimed->owner == r->client->number) return claimed;
  return ECO_REFUSE(r, "this client has no agent %lld", (long long)id), NULL;
}

bool eco_request_check_list(const eco_request *r, json_t *list, const char *key, json_type of) {
  bool sound = !list || json_is_array(list);
  for (size_t i = 0; i < json_array_size(list); i++)
    sound &= json_typeof(json_array_get(list, i)) == of;
  return sound || ECO_REFUSE(r, "`%s` must be a list of %s", key,
                             of == JSON_STRING    ? "names"
                             : of == JSON_INTEGER ? "whole numbers"
                                                  : "objects");
}

static uint64_t id_at(const json_t *ids, size_t i) {
  return (uint64_t)json_integer_value(json_array_get(ids, i));
}

/* Those that are named; or the first `count` that are free; or, when that is negative, all. */
static json_t *pick_agents(const eco_request *r, int species, json_t *ids, json_int_t count) {
  size_t alive;
  const uint64_t *living =
      eco_roster_living(&r->server->roster, r->server->world, species, &alive, r->error);
  const char *name = eco_model_species(r->server->model, species)->name;
  json_t *picked = ids ? json_incref(ids) : json_array();
  for (size_t i = 0; !ids && i < alive && (json_int_t)json_array_size(picked) != count; i++)
    if (count < 0 || !eco_roster_find(&r->server->roster, living[i]))
      json_array_append_new(picked, json_integer((json_int_t)living[i]));
  if ((json_int_t)json_array_size(picked) < count)
    ECO_REFUSE(r, "only %zu of `%s` are free", json_array_size(picked), name);
  for (size_t i = 0; i < json_array_size(picked) && !eco_failed(r->error) &&
                     eco_request_check_free(r, id_at(picked, i));
       i++)
    if (!eco_ids_hold(living, alive, id_at(picked, i)))
      ECO_REFUSE(r, "no living `%s` has the id %lld", name, (long long)id_at(picked, i));
  return picked;
}

static json_t *number_percepts(const eco_request *r, int species, const json_t *names) {
  json_t *numbers = json_array();
  for (size_t i = 0; i < json_array_size(names) && !eco_failed(r->error); i++)
    json_array_append_new(numbers, json_integer(eco_model_find_percept(
                                       r->server->model, species,
                                       json_string_value(json_array_get(names, i)), r->error)));
  if (json_array_size(numbers) >
      (size_t)eco_model_species(r->server->model, species)->percept_count)
    ECO_REFUSE(r, "`percepts` names one twice");
  return numbers;
}

static bool claim(const eco_request *r) {
  const char *name;
  json_t *ids = NULL, *percepts = NULL;
  json_int_t count = -1;
  if (!eco_request_unpack(r, r->message, "{type, species, ids or count, percepts}",
                          "{ss s?o s?I s?o}", "species", &name, "ids", &ids, "count", &count,
                          "percepts", &percepts) ||
      !eco_request_check_list(r, ids, "ids", JSON_INTEGER) ||
      !eco_request_check_list(r, percepts, "percepts", JSON_STRING))
    return false;
  if (json_object_get(r->message, "count") && (ids || count < 0))
    return ECO_REFUSE(r, "give `ids`, or a `count` from 0, or neither");
  int species = eco_model_find_species(r->server->model, name, r->error);
  if (species < 0 || !eco_request_check_whole_free(r, species)) return false;
  json_t *numbers = number_percepts(r, species, percepts),
         *picked = pick_agents(r, species, ids, count);
  for (size_t i = 0; i < json_array_size(picked) && !eco_failed(r->error); i++)
    eco_roster_put(&r->server->roster, (eco_claimed){id_at(picked, i), species, r->client->number},
                   r->error);
  if (!eco_failed(r->error)) {
    if (!ids && count < 0) r->server->roster.whole[species] = r->client->number;
    if (percepts) json_object_set(r->client->percepts, name, numbers);
    eco_request_reply(r,
                      json_pack("{ss ss sO}", "type", "claimed", "species", name, "ids", picked));
  }
  json_decref(numbers), json_decref(picked);
  return !eco_failed(r->error);
}

/* Releasing any of a species ends a claim on its newcomers. */
static bool release(const eco_request *r) {
  json_t *ids;
  eco_roster *roster = &r->server->roster;
  if (!eco_request_unpack(r, r->message, "{type, ids}", "{so}", "ids", &ids) ||
      !eco_request_check_list(r, ids, "ids", JSON_INTEGER))
    return false;
  for (size_t i = 0; i < json_array_size(ids); i++)
    if (!find_own(r, (json_int_t)id_at(ids, i))) return false;
  for (size_t i = 0; i < json_array_size(ids); i++) {
    eco_claimed *claimed = eco_roster_find(roster, id_at(ids, i));
    claimed->owner = roster->whole[claimed->species] = 0;
  }
  eco_roster_tidy(roster);
  return eco_request_agree(r, "release");
}

static bool listen_to(const eco_request *r) {
  int events = r->client->hears_events, guide = r->client->hears_guide;
  if (!eco_request_unpack(r, r->message, "{type, events, guide}", "{s?b s?b}", "events", &events,
                          "guide", &guide))
    return false;
  r->client->hears_events = events, r->client->hears_guide = guide;
  return eco_request_agree(r, "listen");
}

static bool ready(const eco_request *r) {
  return eco_request_unpack(r, r->message, "{type}", "{}") && (r->client->ready = true);
}

static bool take_action(const eco_request *r, json_t *action) {
  json_int_t id;
  const char *state = NULL;
  double vx = 0, vy = 0;
  if (!eco_request_unpack(r, action, "{id, state, velocity: [east, north]}", "{sI s?s s?[FF]}",
                          "id", &id, "state", &state, "velocity", &vx, &vy))
    return false;
  const eco_claimed *own = find_own(r, id);
  int number =
      own && state ? eco_model_find_state(r->server->model, own->species, state, r->error) : -1;
  return own && !eco_failed(r->error) &&
         (!json_object_get(action, "velocity") ||
          eco_world_lead(r->server->world, own->species, own->id, vx, vy, r->error)) &&
         (!state || eco_world_choose(r->server->world, own->species, own->id, number, r->error));
}

/* A wrong action costs only its own agent's turn. The first such is reported. */
static bool act(const eco_request *r) {
  json_int_t step;
  json_t *actions;
  if (!eco_request_unpack(r, r->message, "{type, step, actions}", "{sI so}", "step", &step,
                          "actions", &actions) ||
      !eco_request_check_list(r, actions, "actions", JSON_OBJECT))
    return false;
  if (step < 0 || step != r->client->asked)
    return ECO_REFUSE(r, "no answer is awaited for step %lld", (long long)step);
  r->client->asked = -1;
  r->client->faults = -1; /* it is answering, whatever is wrong with an action */
  if (r->client->late)
    return eco_request_reply(r, json_pack("{ss sI}", "type", "late", "step", step));
  eco_error first = {0};
  for (size_t i = 0; i < json_array_size(actions); i++) {
    if (take_action(r, json_array_get(actions, i))) continue;
    if (r->error->status != ECO_BAD_INPUT) return false;
    eco_reject(&first, ECO_NOWHERE, "action %zu of %zu: %.900s", i + 1, json_array_size(actions),
               r->error->message);
    eco_error_clear(r->error);
  }
  *r->error = first;
  return !eco_failed(&first);
}

static bool add(const eco_request *r) {
  const char *name;
  double x, y;
  uint64_t id;
  if (!eco_request_unpack(r, r->message, "{type, species, x, y}", "{ss sF sF}", "species", &name,
                          "x", &x, "y", &y))
    return false;
  int species = eco_model_find_species(r->server->model, name, r->error);
  return species >= 0 && eco_request_check_whole_free(r, species) &&
         eco_world_add(r->server->world, species, x, y, &id, r->error) &&
         eco_roster_put(&r->server->roster, (eco_claimed){id, species, r->client->number},
                        r->error) &&
         eco_request_reply(r, json_pack("{ss ss s[I]}", "type", "claimed", "species", name, "ids",
                                        (json_int_t)id));
}

static bool move(const eco_request *r) {
  json_int_t id;
  double x, y;
  const eco_claimed *own = eco_request_unpack(r, r->message, "{type, id, x, y}", "{sI sF sF}", "id",
                                              &id, "x", &x, "y", &y)
                               ? find_own(r, id)
                               : NULL;
  return own && eco_world_move(r->server->world, own->species, own->id, x, y, r->error) &&
         eco_request_agree(r, "move");
}

static bool take_away(const eco_request *r) {
  json_int_t id;
  const eco_claimed *own =
      eco_request_unpack(r, r->message, "{type, id}", "{sI}", "id", &id) ? find_own(r, id) : NULL;
  return own && eco_world_remove(r->server->world, own->species, own->id, r->error) &&
         eco_request_agree(r, "remove");
}

static const eco_protocol_part own_part = {.requests =
                                               (const eco_request_kind[]){{"hello", hello},
                                                                          {"claim", claim},
                                                                          {"release", release},
                                                                          {"listen", listen_to},
                                                                          {"ready", ready},
                                                                          {"act", act},
                                                                          {"add", add},
                                                                          {"move", move},
                                                                          {"remove", take_away},
                                                                          {0}}};

/* The build defines ECO_PROTOCOL_PARTS. */
#define X(module) extern const eco_protocol_part eco_##module##_protocol;
ECO_PROTOCOL_PARTS
#undef X

#define X(module) &eco_##module##_protocol,
const eco_protocol_part *const eco_protocol_parts[] = {&own_part, &eco_hosting_protocol,
                                                       ECO_PROTOCOL_PARTS NULL};

/* The log gets every request of a known type from a client, and so never a token. */
static bool dispatch(const eco_request *r) {
  const char *type = json_string_value(json_object_get(r->message, "type"));
  if (!type) return ECO_REFUSE(r, "a message is an object with a `type`");
  if (!r->client->number && !eco_same(type, "hello"))
    return ECO_REFUSE(r, "the first message must be `hello`");
  eco_hint hint = eco_hint_for(type);
  for (const eco_protocol_part *const *part = eco_protocol_parts; *part; part++)
    for (const eco_request_kind *kind = (*part)->requests; kind->type; kind++) {
      eco_hint_offer(&hint, kind->type);
      if (!eco_same(kind->type, type)) continue;
      if (kind->carry_out != hello) eco_client_note(r->server, r->client, "from", r->message);
      json_object_del(r->message, "type");
      return kind->carry_out(r);
    }
  return ECO_REFUSE(r, "there is no message `%.80s`%s", type, eco_hint_text(&hint));
}

void eco_client_refuse(eco_server *server, eco_client *client, json_t *type,
                       const eco_error *refusal) {
  eco_client_send(
      server, client,
      json_pack("{ss sO? so so}", "type", "error", "request",
                json_is_string(type) && json_string_length(type) <= ECO_MAX_NAME ? type : NULL,
                "message", eco_json_text(refusal->message), "awaited",
                client->asked < 0 ? json_null() : json_integer(client->asked)));
}

bool eco_client_request(eco_server *server, eco_client *client, const char *line, size_t size,
                        eco_error *error) {
  if (!size || (size == 1 && *line == '\r')) return true;
  json_error_t why;
  eco_error refusal = {0};
  eco_region region = eco_region_make(NULL);
  eco_request r = {server, client, json_loadb(line, size, JSON_REJECT_DUPLICATES, &why), &refusal,
                   &region};
  json_t *type = json_incref(json_object_get(r.message, "type"));
  bool done = r.message ? dispatch(&r)
                        : ECO_REFUSE(&r, "this is not a line of JSON: %s, at byte %d", why.text,
                                     why.position);
  json_decref(r.message), eco_region_free(&region);
  client->faults = done ? 0 : client->faults + 1;
  if (!done && refusal.status == ECO_BAD_INPUT) eco_client_refuse(server, client, type, &refusal);
  json_decref(type);
  if (done) return true;
  if (refusal.status != ECO_BAD_INPUT) return *error = refusal, false;
  if (!client->number) client->leaving = "it did not say hello as it should";
  if (client->faults == MOST_FAULTS) client->leaving = "its last hundred messages were refused";
  return true;
}
