/* Fuzzes the socket's messages. Each line comes from one of two clients, and an empty one is a
 * step. */
#include <string.h>

#include "remote/session.h"
#include "support.h"

static const char scenario[] =
    "species:\n"
    "  hare: {count: 5, motion: {max_speed: 5}, senses: {near: {see: [hare, fox], range: 30}},\n"
    "    brain: {start: sit, graph: {sit: {end: true}, run: {end: true, steer: {flee: near}}}}}\n"
    "  fox: {motion: {tile: 2}, acts: {kill: hare, within: 20}}\n";

static void converse(eco_server *server, const char *text, size_t size) {
  eco_error error = {0};
  for (int i = 0; i < 2; i++) eco_client_seat(server, &server->clients[i], -1);
  eco_client *client = server->clients;
  for (const char *end; (end = memchr(text, '\n', size));
       size -= (size_t)(end + 1 - text), text = end + 1) {
    bool second = *text == ' ';
    if (end > text)
      eco_client_request(server, &client[second], text, (size_t)(end - text), &error);
    else if (eco_send_news(server, &error) && eco_send_questions(server, &error))
      eco_world_step(server->world, &error);
    if (eco_failed(&error)) __builtin_trap(); /* no client may end the run */
    if (client[second].leaving)
      eco_client_unseat(server, &client[second]), eco_client_seat(server, &client[second], -1);
  }
  for (int i = 0; i < 2; i++) eco_client_unseat(server, &client[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static eco_model *model;
  static eco_server server;
  eco_error error;
  if (!model) model = eco_model_load_text("s.yaml", scenario, strlen(scenario), NULL, &error);
  server = (eco_server){model, .world = eco_world_create(model, NULL, &error)};
  if (size) converse(&server, (const char *)data, size);
  eco_roster_free(&server.roster);
  eco_world_destroy(server.world);
  return 0;
}
