/* ecotone place */
#include <time.h>

#include "cli/command.h"
#include "cli/terminal.h"
#include "host/json.h"
#include "import/dates.h"
#include "import/lines.h"
#include "modules/pest_control/host/siting.h"

static const cli_option options[] = {
    {"device", "NAME", "Which of the scenario's devices to place (default, with a budget: any)",
     true},
    {"count", "N", .doc = "How many, of one kind"},
    {"budget", "COST",
     .doc = "Or what may be spent, with services, on a mix of devices and treatments"},
    {"start", "DATE", .doc = "When they go down, as 2027-03-01 (default: today)"},
    {"out", "DIR",
     .doc =
         "Write plan.html, positions.csv and log.csv here (default: a new folder under results/)"},
    {"force", .doc = "Replace results that are already there"},
    {"rounds", "N", .doc = "Tries at improving the first proposals (default 12)"},
    {"search-seeds", "N", .doc = "Seeds that each try is scored on (default 6)"},
    {"replicates", "N", .doc = "Fresh seeds that judge the result (default 12)"},
    {"seed", "N", .doc = "The first seed (default 1)"},
    {"jobs", "N", .doc = "Do this many runs at once (default: one a processor)"},
    CLI_SET_OPTION,
    {"json", .doc = "Print the scores as JSON"},
    {0},
};

static const eco_result_file files[] = {
    {.name = "positions.csv"},
    {.name = "log.csv"},
    {"plan.html", ECO_CONTAINS("<h2>Where to put "), ECO_TELLTALE},
    {0}};
static void (*const writers[])(eco_writer *, const eco_siting *) = {
    eco_siting_write_table, eco_siting_write_log, eco_siting_write_page};
static const eco_result_set results = {"place", .files = files};

static bool read_request(cli_call *call, eco_siting *s, eco_error *error) {
  const char *budget = cli_value(call, "budget"), *start = cli_value(call, "start"), *name;
  if (!cli_either(call, "count", "budget", error)) return false;
  if (!budget &&
      (!cli_value(call, "device") || cli_nth(call, "device", 1) || !cli_value(call, "count")))
    return eco_reject(
        error, ECO_NOWHERE,
        "say what to place, with one --device NAME and --count N; or give a --budget");
  if (budget && !(eco_cell_number(budget, NULL, &s->budget) && s->budget > 0 && s->budget < 1e15 &&
                  !strchr(budget, ',')))
    return eco_reject(error, ECO_NOWHERE,
                      "--budget must be a plain number above 0, such as 1500, and `%.80s` is not",
                      budget);
  for (int i = 0; (name = cli_nth(call, "device", i)); i++) {
    int kind = eco_kind_named(s->model, name, ECO_NOWHERE, error), seen = 0;
    while (seen < s->kinds.count && s->kinds.items[seen] != kind) seen++;
    if (kind < 0 || (seen == s->kinds.count && !ECO_APPEND(s->region, s->kinds, error, kind)))
      return false;
  }
  s->first_date = (double)time(NULL);
  if (start && !eco_date_read(start, &s->first_date, ECO_NOWHERE, error)) return false;
  s->first_date = floor(s->first_date / ECO_DAY) * ECO_DAY;
  return true;
}

static bool read_options(cli_call *call, eco_siting *s, int64_t *jobs, eco_error *error) {
  int64_t count = 0, rounds = 12, search_seeds = 6, judge_seeds = 12;
  if (!read_request(call, s, error) ||
      !cli_whole(call, "count", 1, ECO_MAX_DEVICES, &count, error) ||
      !cli_whole(call, "rounds", 0, 10000, &rounds, error) ||
      !cli_whole(call, "search-seeds", 1, 1000, &search_seeds, error) ||
      !cli_whole(call, "replicates", 2, 1000, &judge_seeds, error) ||
      !cli_whole(call, "jobs", 1, ECO_MAX_THREADS, jobs, error))
    return false;
  s->count = (int)count, s->rounds = (int)rounds;
  s->search_seeds = (int)search_seeds, s->judge_seeds = (int)judge_seeds;
  return cli_world_options(call, s->model, &s->options, error);
}

static void show_progress(int round, double score, double best) {
  printf("scheme %d leaves %.1f alive%s\n", round + 1, score,
         score > best ? "" : ": the best so far");
  fflush(stdout);
}

static void print_scores(const eco_siting *s, const char *folder, bool as_json) {
  const struct {
    const char *name;
    eco_estimate score;
  } rows[] = {{"untreated", s->untreated},
              {"even", s->even},
              {"proposed", s->proposed},
              {"difference", s->difference}};
  json_t *all = json_object();
  if (!as_json) printf("\nThe mean number alive, on %d fresh seeds:\n", s->judge_seeds);
  for (int i = 0; i < ECO_COUNT_OF(rows); i++) {
    eco_estimate e = rows[i].score;
    json_object_set_new(all, rows[i].name,
                        json_pack("{so so so}", "mean", eco_json_number(e.value), "low",
                                  eco_json_number(e.low), "high", eco_json_number(e.high)));
    if (!as_json) printf("  %-11s %7.1f  (%.1f to %.1f)\n", rows[i].name, e.value, e.low, e.high);
  }
  if (as_json)
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7)), putchar('\n');
  else
    printf(
        "%s\nThis compares schemes under the scenario's assumptions, and is not validated in the "
        "field.\nThe plan to print is %s/plan.html\n",
        eco_siting_verdict(s), folder);
  json_decref(all);
}

static void find_and_write(cli_call *call, eco_siting *s, eco_error *error) {
  eco_folder *folder = cli_open_folder(call, &results, "place", error);
  for (int i = 0; folder && files[i].name; i++) eco_folder_reserve(folder, files[i].name, error);
  s->warnings = call->warnings;
  if (!eco_failed(error) && eco_siting_find(s, error)) {
    for (int i = 0; i < ECO_COUNT_OF(writers); i++) {
      eco_writer *out = eco_folder_draft(folder, files[i].name, error);
      if (out) writers[i](out, s);
    }
    if (eco_folder_commit(folder, error))
      print_scores(s, eco_folder_path(folder), cli_value(call, "json"));
  }
  eco_folder_close(folder);
}

static int run_place(cli_call *call, eco_error *error) {
  eco_model *model = cli_load(call, cli_value(call, NULL), error);
  eco_siting s = {model, .region = &call->region,
                  .progress = cli_value(call, "json") ? NULL : show_progress};
  int64_t jobs = 0;
  eco_world *world = model && read_options(call, &s, &jobs, error)
                         ? eco_world_create(model, &s.options, error)
                         : NULL;
  eco_threads *threads = world ? eco_threads_create((int)jobs, error) : NULL;
  if (threads) s.world = world, s.jobs = eco_threads_jobs(threads), find_and_write(call, &s, error);
  eco_threads_destroy(threads);
  eco_world_destroy(world);
  eco_model_destroy(model);
  return 0;
}

const cli_command cli_place = {
    "place",  "NAME|FILE", "Propose traps, bait and treatments for a building, and print a plan",
    1,        1,           options,
    run_place};
