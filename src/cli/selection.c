/* ecotone selection */
#include "selection/selection.h"

#include "base/text.h"
#include "cli/landscape.h"
#include "cli/terminal.h"
#include "report/plots.h"

static const cli_option options[] = {
    {"home-range", .doc = "Add terms that hold each animal about its mean position"},
    {"term", "NAME=EXPRESSION", "A further term, such as long_in_forest='forest * step.length'",
     true},
    {"without", "TERM", "Leave out one of the usual terms", true},
    {"controls", "N",
     .doc = "Control steps for each real one (default 200, or fewer for long tracks)"},
    {"runs", "N", .doc = "Simulations that check the fit (default 100; 0 for none)"},
    {"seed", "N", .doc = "For the controls and the simulations (default 1)"},
    {"write-steps", .doc = "Also write steps.csv, a large table of every step and its controls"},
    {"out", "DIR", .doc = "Write the results here (default: under results/)"},
    {"force", .doc = "Replace results that are already there"},
    {"json", .doc = "Print the fit as JSON; with no --out, write no files"},
    CLI_TRACK_OPTIONS,
    {0},
};

enum { FIT, FIXES, REPORT, STEPS, SCENARIO };

static const eco_result_file files[] = {
    [FIT] = {.name = "selection.json"},
    [FIXES] = {.name = "fixes.csv"},
    [REPORT] = ECO_REPORT_FILE,
    [STEPS] = {.name = "steps.csv"},
    [SCENARIO] = {"fitted.yaml", ECO_BEGINS("# Written by `ecotone selection`"), ECO_TELLTALE},
    {0}};
static const eco_result_set results = {"selection", .files = files};

static bool is_wanted(const cli_call *call, int file) {
  return file != STEPS || cli_value(call, "write-steps");
}

static eco_folder *open_folder(cli_call *call, eco_error *error) {
  for (int i = 0; cli_nth(call, NULL, i); i++)
    if (!eco_inputs_add(&call->inputs, cli_nth(call, NULL, i), error)) return NULL;
  eco_folder *folder = cli_open_folder(call, &results, cli_value(call, NULL), error);
  for (int i = 0; folder && files[i].name; i++)
    if (is_wanted(call, i)) eco_folder_reserve(folder, files[i].name, error);
  return folder;
}

static bool leave_out(eco_selection *s, const char *name, eco_error *error) {
  eco_hint hint = eco_hint_for(name);
  int kept = 0, count = s->terms.count;
  for (int i = 0; i < count; i++) {
    eco_selection_term own = s->terms.items[i];
    eco_hint_offer(&hint, own.name);
    if (!eco_same(own.name, name)) s->terms.items[kept++] = own;
  }
  s->terms.count = kept;
  return kept < count || eco_reject(error, (eco_site){.file = "--without"},
                                    "there is no term `%.80s`%s", name, eco_hint_text(&hint));
}

static bool choose_terms(eco_selection *s, cli_call *call, eco_error *error) {
  if (!eco_selection_add_usual_terms(s, error) ||
      (cli_value(call, "home-range") && !eco_selection_add_home_range(s, error)))
    return false;
  for (int i = 0; cli_nth(call, "without", i); i++)
    if (!leave_out(s, cli_nth(call, "without", i), error)) return false;
  for (int i = 0; cli_nth(call, "term", i); i++) {
    eco_selection_term term = {.site.file = eco_region_format(&call->region, error, "--term %s",
                                                              cli_nth(call, "term", i))};
    if (!(term.name = cli_name_and_value(call, "term", i, "long_in_forest=forest * step.length",
                                         &term.formula, error)) ||
        !eco_selection_add_term(s, term, error))
      return false;
  }
  return s->terms.count || eco_reject(error, ECO_NOWHERE, "that leaves no term to fit");
}

/* As a file in `folder` would have it; or with none, as the check needs it. */
static const char *scenario_for(cli_call *call, const eco_selection *s, const cli_landscape *land,
                                const char *folder, eco_error *error) {
  return eco_selection_scenario(s, cli_layers_text(call, folder, error),
                                cli_frame_text(land, &call->region, error), !folder, error);
}

static bool check(cli_call *call, eco_selection *s, const cli_landscape *land, int runs,
                  eco_error *error) {
  const char *text = scenario_for(call, s, land, NULL, error);
  eco_model *fitted = eco_failed(error) ? NULL
                                        : eco_model_load_text(files[SCENARIO].name, text,
                                                              strlen(text), NULL, error);
  bool checked = fitted && eco_selection_check(s, fitted, runs, error);
  eco_model_destroy(fitted);
  return checked;
}

static bool write_files(cli_call *call, eco_folder *folder, const eco_selection *s,
                        const cli_landscape *land, eco_error *error) {
  void (*const writers[])(eco_writer *,
                          const eco_selection *) = {[FIT] = eco_selection_json,
                                                    [FIXES] = eco_selection_fixes_write,
                                                    [REPORT] = eco_selection_page,
                                                    [STEPS] = eco_selection_steps_write};
  for (int i = 0; files[i].name; i++) {
    eco_writer *out = is_wanted(call, i) ? eco_folder_draft(folder, files[i].name, error) : NULL;
    if (out && i < SCENARIO) writers[i](out, s);
    if (out && i == SCENARIO)
      eco_write(out, scenario_for(call, s, land, eco_folder_path(folder), error));
  }
  return !eco_failed(error) && eco_folder_commit(folder, error);
}

static void print_summary(const cli_call *call, const eco_selection *s, const char *folder) {
  printf("%s steps of %s s, each against %d controls.\n\n%-24s%12s%12s  95%% interval\n",
         eco_friendly(s->steps.count).text, eco_friendly(s->interval).text, s->controls, "",
         "estimate", "se");
  for (int i = 0; i < s->terms.count; i++) {
    const eco_coefficient *own = &s->fit.coefficients[i];
    printf("  %-22s%12s%12s  %s\n", s->terms.items[i].name, eco_brief(own->estimate.value).text,
           eco_brief(own->se).text, eco_interval_text(own->estimate).text);
  }
  if (s->runs)
    printf("\n%-24s%12s%12s  middle 95%% of %d runs\n", "", "real", "simulated", s->runs);
  for (const eco_match *m = s->check.matches.items; m < ECO_END(s->check.matches); m++)
    printf("  %-22s%12s%12s  %s%s\n", m->name, eco_brief(m->observed).text,
           eco_brief(m->median).text,
           eco_interval_text((eco_estimate){.low = m->low, .high = m->high}).text,
           m->within ? "" : "  OUTSIDE");
  if (s->check.within < s->check.matches.count && !cli_value(call, "home-range"))
    printf("\nNothing holds a simulated animal to one place. If the real one has a home, add "
           "--home-range.\n");
  printf("\nReport: %s/report.html\nModel:  %s/fitted.yaml\n", folder, folder);
}

static void write_json(eco_writer *out, const void *s) { eco_selection_json(out, s); }

static void fit_into(cli_call *call, eco_folder *folder, eco_selection s, int runs,
                     eco_error *error) {
  cli_observed o;
  cli_landscape land = {0};
  bool read = cli_observed_read(&o, call, 0, cli_operand_count(call), true, error);
  o.method.picks = true;
  if (read && o.set.torus[0] > 0)
    read = eco_reject(error, ECO_NOWHERE, "steps cannot be fitted on a torus");
  read = read && cli_landscape_open(&land, call, &o, true, error) &&
         eco_tracks_tidy(&o.set, &o.method, error);
  s.set = &o.set, s.method = o.method, s.landscape = land.model;
  bool fitted = read && eco_selection_find_steps(&s, error) && choose_terms(&s, call, error) &&
                eco_selection_fit(&s, error) && check(call, &s, &land, runs, error);
  if (read) cli_print_notes(&o.set);
  if (fitted && (!folder || write_files(call, folder, &s, &land, error))) {
    if (cli_value(call, "json"))
      cli_print_of(write_json, &s);
    else
      print_summary(call, &s, eco_folder_path(folder));
  }
  eco_region_free(&o.region);
  eco_model_destroy(land.model);
}

static int selection(cli_call *call, eco_error *error) {
  int64_t controls = 0, runs = 100, seed = 1;
  if (!cli_whole(call, "controls", 1, 100000, &controls, error) ||
      !cli_whole(call, "runs", 0, 10000, &runs, error) ||
      !cli_whole(call, "seed", 0, (int64_t)1 << 53, &seed, error))
    return 0;
  eco_folder *folder =
      cli_value(call, "out") || cli_value(call, "write-steps") || !cli_value(call, "json")
          ? open_folder(call, error)
          : NULL;
  if (!eco_failed(error))
    fit_into(call, folder, (eco_selection){.seed = (uint64_t)seed, .controls = (int)controls},
             (int)runs, error);
  eco_folder_close(folder);
  return 0;
}

const cli_command cli_selection = {
    "selection", "FILE...", "Fit step selection to tracks and maps, and write it as a scenario",
    1,           100000,    options,
    selection};
