/* ecotone measure */
#include "base/limits.h"
#include "base/text.h"
#include "cli/landscape.h"
#include "cli/observed.h"
#include "cli/terminal.h"
#include "report/track_page.h"

static const cli_option options[] = {
    CLI_TRACK_OPTIONS,
    {"grid", "N", .doc = "Count samples in N by N cells (default 5)"},
    {"out", "DIR",
     .doc = "Write the report here, with a tracks.csv (default: under results/, without)"},
    {"force", .doc = "Replace results that are already there"},
    {"json", .doc = "Print the measures as JSON; with no --out, write no files"},
    {0},
};

static void write_json(eco_writer *out, const void *findings) { eco_track_json(out, findings); }

static const eco_result_file files[] = {
    {.name = "measures.json"},
    {"animals.csv", ECO_BEGINS("id,group,samples,"), ECO_TELLTALE},
    ECO_REPORT_FILE,
    {.name = "tracks.csv"},
    {0}};
static void (*const writers[])(eco_writer *, const eco_track_findings *) = {
    eco_track_json, eco_animals_write, eco_track_page, eco_real_tracks_write};
static const eco_result_set results = {"measure", .files = files};

/* Only a folder that the user names gets a tracks.csv, which is as large as the input. */
static int file_count(const cli_call *call) {
  return ECO_COUNT_OF(writers) - !cli_value(call, "out");
}

static void print_summary(const eco_track_findings *f) {
  enum { MOST_LINES = 40 };
  const int shown[] = {ECO_SAMPLES, ECO_MISSING,
                       ECO_PATH,    ECO_MEAN_SPEED,
                       ECO_PAUSES,  f->method.unwalled ? ECO_HOME_RANGE : ECO_THIGMOTAXIS};
  printf("Lengths are in %s, and times in %s.\n\n", eco_tracks_length_unit(f->set),
         eco_tracks_time_unit(f->set));
  for (int i = 0; i < ECO_COUNT_OF(shown); i++) printf("%12s", eco_animal_measures[shown[i]].name);
  printf("  id\n");
  for (int animal = 0; animal < f->set->tracks.count && animal < MOST_LINES; animal++) {
    for (int i = 0; i < ECO_COUNT_OF(shown); i++) {
      double value = f->animals[animal].values[shown[i]];
      printf("%12s", isnan(value) ? "-"
                                  : eco_number_text(value, shown[i] < ECO_PATH    ? 12
                                                           : shown[i] == ECO_PATH ? 7
                                                                                  : 4)
                                        .text);
    }
    printf("  ");
    cli_print(f->set->tracks.items[animal].id);
    printf("\n");
  }
  for (int i = 0; i < f->method.habitats.count && i < MOST_LINES; i++) {
    const char *name = f->method.habitats.items[i].name;
    double used, available;
    eco_findings_value(f, eco_path_of("use_of_%s", name).text, &used);
    eco_findings_value(f, eco_path_of("available_%s", name).text, &available);
    printf("%s  %s is %s at the fixes, and %s over the 95%% kernel range.\n", i ? "" : "\n", name,
           eco_friendly(used).text, eco_friendly(available).text);
  }
  if (f->set->tracks.count > MOST_LINES)
    printf("  animals.csv has the other %d.\n", f->set->tracks.count - MOST_LINES);
}

static bool write_files(const cli_call *call, eco_folder *folder, const eco_track_findings *f,
                        eco_error *error) {
  for (int i = 0; i < file_count(call); i++) {
    eco_writer *out = eco_folder_draft(folder, files[i].name, error);
    if (out) writers[i](out, f);
  }
  return eco_folder_commit(folder, error);
}

static eco_folder *open_folder(cli_call *call, eco_error *error) {
  for (int i = 0; cli_nth(call, NULL, i); i++)
    if (!eco_inputs_add(&call->inputs, cli_nth(call, NULL, i), error)) return NULL;
  eco_folder *folder = cli_open_folder(call, &results, cli_value(call, NULL), error);
  for (int i = 0; folder && i < file_count(call); i++)
    eco_folder_reserve(folder, files[i].name, error);
  return folder;
}

static void report(cli_call *call, eco_folder *folder, const eco_track_findings *f,
                   eco_error *error) {
  if (folder && !write_files(call, folder, f, error)) return;
  if (cli_value(call, "json"))
    cli_print_of(write_json, f);
  else
    print_summary(f), printf("\nReport: %s/report.html\n", eco_folder_path(folder));
}

static void measure_into(cli_call *call, eco_folder *folder, int grid, eco_error *error) {
  cli_observed o;
  eco_track_findings findings;
  cli_landscape land = {0};
  bool read = cli_observed_read(&o, call, 0, cli_operand_count(call), false, error) &&
              cli_landscape_open(&land, call, &o, false, error) &&
              eco_tracks_tidy(&o.set, &o.method, error);
  o.method.columns = o.method.rows = grid;
  if (read) cli_print_notes(&o.set);
  if (read && eco_tracks_measure(&findings, &o.set, &o.method, &o.region, error))
    report(call, folder, &findings, error);
  eco_region_free(&o.region);
  eco_model_destroy(land.model);
}

/* The folder comes first, so that one which is refused does not cost the reading of a large file.
 */
static int measure(cli_call *call, eco_error *error) {
  int64_t grid = 5;
  if (!cli_whole(call, "grid", 1, 1000, &grid, error)) return 0;
  eco_folder *folder =
      cli_value(call, "out") || !cli_value(call, "json") ? open_folder(call, error) : NULL;
  if (!eco_failed(error)) measure_into(call, folder, (int)grid, error);
  eco_folder_close(folder);
  return 0;
}

const cli_command cli_measure = {
    "measure", "FILE...", "Measure the tracks of real or simulated animals", 1, 100000,
    options,   measure};
