/* The guide over a socket: choosing her, asking her, and hearing her lines. */
#include "remote/session.h"

static bool check_guide_free(const eco_request *r) {
  eco_tour tour = eco_world_tour(r->server->world);
  return tour.profile < 0 || eco_request_check_free(r, tour.id);
}

static bool guide(const eco_request *r) {
  const char *profile;
  if (!eco_request_unpack(r, r->message, "{type, profile}", "{ss}", "profile", &profile) ||
      !check_guide_free(r) || !eco_world_choose_guide(r->server->world, profile, r->error))
    return false;
  r->server->told.stop = r->server->told.line = 0;
  return eco_request_agree(r, "guide");
}

static bool ask(const eco_request *r) {
  const char *topic, *question;
  if (json_object_get(r->message, "question"))
    return eco_request_unpack(r, r->message, "{type, question}", "{ss}", "question", &question) &&
           check_guide_free(r) && eco_world_question_guide(r->server->world, question, r->error) &&
           eco_request_agree(r, "ask");
  return eco_request_unpack(r, r->message, "{type, topic}", "{ss}", "topic", &topic) &&
         check_guide_free(r) && eco_world_ask_guide(r->server->world, topic, r->error) &&
         eco_request_agree(r, "ask");
}

static void send_line(eco_server *server, const char *place, const eco_stop_line *line) {
  eco_broadcast(
      server, true,
      eco_json_joined(eco_bulletin(server, "line"),
                      json_pack("{sI ss ss ss ss ss ss ss ss}", "id", (json_int_t)server->told.id,
                                "place", place, "element", line->element, "text", line->text,
                                "attitude", line->attitude, "gesture", line->gesture, "effect",
                                line->effect, "reason", line->reason, "artefact", line->artefact)));
}

/* Each line goes out as she begins it. A long step may hold several. */
static bool send_lines(eco_server *server, eco_error *error) {
  eco_tour tour = eco_world_tour(server->world);
  if (tour.id != server->told.id)
    server->told.id = tour.id, server->told.stop = server->told.line = 0;
  for (; server->told.stop < tour.stop_count - tour.walking;
       server->told.stop++, server->told.line = 0) {
    bool telling = server->told.stop == tour.stop_count - 1 && tour.line >= 0;
    eco_stop stop;
    if ((telling && server->told.line > tour.line) ||
        !eco_world_tour_stop(server->world, server->told.stop, &stop, error))
      break;
    while (server->told.line < (telling ? tour.line + 1 : stop.line_count))
      send_line(server, stop.place, &stop.lines[server->told.line++]);
    if (telling) break;
  }
  return !eco_failed(error);
}

static json_t *welcome(const eco_model *model) {
  json_t *profiles = json_array(), *topics = json_array();
  for (int i = 0; eco_model_profile(model, i); i++)
    json_array_append_new(profiles, json_string(eco_model_profile(model, i)->name));
  for (int i = 0; eco_model_topic(model, i); i++)
    json_array_append_new(topics, json_string(eco_model_topic(model, i)));
  return json_pack("{so so}", "profiles", profiles, "topics", topics);
}

const eco_protocol_part eco_guide_protocol = {
    (const eco_request_kind[]){{"guide", guide}, {"ask", ask}, {0}}, welcome, send_lines};
