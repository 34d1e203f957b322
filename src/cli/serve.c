/* ecotone serve */
#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "cli/job.h"
#include "cli/terminal.h"
#include "host/process.h"
#include "remote/server.h"

static const cli_option options[] = {
    {"port", "N", .doc = "Listen on this TCP port (default: any that is free)"},
    {"host", "ADDRESS", .doc = "And on this address, instead of 127.0.0.1"},
    {"socket", "PATH", .doc = "Or listen on a Unix socket, which needs no token"},
    {"clients", "N", .doc = "Begin when this many are ready (default 1)"},
    {"real-time", .doc = "Keep pace with the clock, instead of waiting for each answer"},
    {"speed", "X", .doc = "With --real-time: go this many times as fast"},
    {"deadline", "TIME", .doc = "How long an answer may take (default: 30s; in real time, a step)"},
    {"no-exchange",
     .doc = "Leave out exchange.jsonl, which can be large; run.replay is still written"},
    CLI_JOB_OPTIONS,
    {0},
};

typedef struct {
  cli_job job;
  eco_server_options options;
  eco_server *server;
  eco_path home;     /* of the first results; empty if there are none */
  eco_model *edited; /* with the next, while the old world's results are being finished */
  eco_world *reloaded;
} service;

static bool read_speed(const cli_call *call, double *speed, eco_error *error) {
  const char *text = cli_value(call, "speed");
  *speed = cli_value(call, "real-time") ? 1 : 0;
  if (!text) return true;
  if (*speed == 0) return eco_reject(error, ECO_NOWHERE, "--speed is only for --real-time");
  return (!text[eco_number_scan(text, speed)] && *speed >= 1e-6 && *speed <= 1e12) ||
         eco_reject(error, ECO_NOWHERE, "--speed must be a number above 0, and `%.80s` is not",
                    text);
}

static void warn(int client, const char *why) {
  fprintf(stderr, "ecotone: warning: client %d was let go: %s\n", client, why);
}

static bool read_options(const cli_call *call, eco_server_options *own, eco_error *error) {
  int64_t port = 0, clients = 1;
  *own = (eco_server_options){.host = cli_value(call, "host"),
                              .socket = cli_value(call, "socket"),
                              .token = getenv("ECOTONE_TOKEN"),
                              .deadline = -1,
                              .interrupted = eco_caught_signal,
                              .warn = warn};
  if (own->token && !*own->token) own->token = NULL;
  bool read =
      cli_either(call, "port", "socket", error) && cli_either(call, "host", "socket", error) &&
      cli_whole(call, "port", 0, UINT16_MAX, &port, error) &&
      cli_whole(call, "clients", 0, ECO_MAX_CLIENTS, &clients, error) &&
      read_speed(call, &own->speed, error) && cli_time(call, "deadline", &own->deadline, error);
  own->port = (int)port, own->clients = (int)clients;
  return read;
}

static bool open_results(service *s, eco_error *error) {
  cli_job *j = &s->job;
  if (!j->folder) return true;
  if (!*s->home.text) s->home = eco_path_of("%s", eco_folder_path(j->folder));
  const char *log = cli_value(j->call, "no-exchange") ? NULL : ECO_EXCHANGE_LOG;
  eco_writer *exchange = NULL;
  if (!eco_folder_reserve(j->folder, ECO_REPLAY_LOG, error) ||
      (log && !eco_folder_reserve(j->folder, log, error)) || !cli_job_open_results(j, error) ||
      (log && !eco_folder_stream(j->folder, &log, &exchange, 1, error)))
    return false;
  if (exchange) eco_server_log_to(s->server, exchange);
  return true;
}

/* The time spent with clients is not counted as the run's. */
static bool before_step(void *context, eco_error *failure) {
  service *s = context;
  s->job.account.seconds += eco_seconds();
  bool served = eco_server_turn(s->server, failure);
  s->job.account.seconds -= eco_seconds();
  return served;
}

/* An edit that is refused costs the run nothing. */
static bool reload_if_asked(void *context) {
  service *s = context;
  cli_job *j = &s->job;
  eco_error why = {0};
  if (!eco_server_wants_reload(s->server)) return false;
  s->edited = cli_load(j->call, j->account.scenario, &why);
  if (s->edited && cli_read_choices(j->call, s->edited, &(eco_run_choices){0}, &why))
    s->reloaded = eco_server_reload(
        s->server, s->edited,
        &(eco_world_options){.jobs = eco_threads_jobs(j->pool), .logged = j->keeps_log}, &why);
  if (s->reloaded) return true;
  eco_server_refuse_reload(s->server, &why);
  eco_model_destroy(s->edited), s->edited = NULL;
  return false;
}

static void announce(const service *s) {
  const char *token = eco_server_token(s->server);
  fprintf(stderr, "Listening on %s%s%s\n", eco_server_address(s->server),
          !token             ? ""
          : s->options.token ? " with the token in ECOTONE_TOKEN"
                             : " with the token ",
          token && !s->options.token ? token : "");
}

static bool draft_replay(cli_job *j, eco_error *error) {
  eco_writer *out = eco_folder_draft(j->folder, ECO_REPLAY_LOG, error);
  if (!out || !eco_world_save_replay(j->world, eco_sink_to_writer, out, error)) return false;
  j->replay =
      eco_region_format(&j->call->region, error, "%s/" ECO_REPLAY_LOG, eco_folder_path(j->folder));
  return !eco_failed(error);
}

/* Serves one world, and writes its results. Returns whether a reloaded one follows it. */
static bool serve_world(service *s, eco_error *error) {
  cli_job *j = &s->job;
  bool stepped = cli_job_take_steps(j, error);
  if (!s->reloaded)
    eco_server_finish(s->server, eco_ending_name(stepped ? j->account.ending : ECO_FAILED));
  return stepped && (!j->folder || draft_replay(j, error)) && cli_job_report(j, error) &&
         s->reloaded;
}

static void carry_out(service *s, eco_error *error) {
  eco_catch_signals();
  announce(s);
  if (!eco_server_gather(s->server, error)) {
    eco_server_finish(s->server, eco_ending_name(ECO_FAILED));
    return;
  }
  while (serve_world(s, error)) {
    eco_server_log_to(s->server, NULL);
    bool open = cli_job_carry_on(&s->job, s->edited, s->reloaded,
                                 *s->home.text ? s->home.text : NULL, error);
    s->edited = NULL, s->reloaded = NULL;
    if (!open || !open_results(s, error) || !eco_server_regather(s->server, error)) return;
  }
}

static int serve(cli_call *call, eco_error *error) {
  service *s = ECO_NEW(&call->region, service, 1, error);
  if (!s || !read_options(call, &s->options, error)) return 0;
  s->job = (cli_job){call, .keeps_log = !cli_value(call, "no-files"), .before_step = before_step,
                     .hands_over = reload_if_asked, .context = s};
  if (cli_job_begin(&s->job, error))
    s->server = eco_server_open(s->job.model, s->job.world, &s->options, error);
  if (s->server && cli_job_open_folder(&s->job, error) && open_results(s, error))
    carry_out(s, error);
  eco_server_close(s->server);
  eco_world_destroy(s->reloaded), eco_model_destroy(s->edited);
  return cli_job_end(&s->job);
}

const cli_command cli_serve = {
    "serve", "NAME|FILE", "Run a scenario in which other programs are the brains of some agents",
    1,       1,           options,
    serve};
