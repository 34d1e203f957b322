/* ecotone measure */
#include <sys/stat.h>

#include "base/limits.h"
#include "base/text.h"
#include "cli/folder.h"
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
static void write_animals(eco_writer *out, const void *findings) {
  eco_animals_write(out, findings);
}
static void write_page(eco_writer *out, const void *findings) { eco_track_page(out, findings); }
static void write_tracks(eco_writer *out, const void *findings) {
  eco_real_tracks_write(out, findings);
}

static const eco_folder_file files[] = {{"measures.json", write_json},
                                        {"animals.csv", write_animals},
                                        {"report.html", write_page},
                                        {"tracks.csv", write_tracks}};

static bool check_folder(const cli_call *call, const char *folder, eco_error *error) {
  for (int i = 0; i < ECO_COUNT_OF(files); i++) {
    eco_path path = eco_path_of("%s/%s", folder, files[i].name);
    struct stat old, input;
    if (stat(path.text, &old) != 0) continue;
    for (int j = 0; cli_nth(call, NULL, j); j++)
      if (stat(cli_nth(call, NULL, j), &input) == 0 && input.st_dev == old.st_dev &&
          input.st_ino == old.st_ino)
        return eco_reject(error, ECO_NOWHERE,
                          "that would replace `%s`, which is being measured; name another folder",
                          path.text);
    if (!eco_check_writable(path.text, cli_value(call, "force"), error)) return false;
  }
  return true;
}

static void print_summary(const eco_track_findings *f) {
  enum { MOST_LINES = 40 };
  static const int shown[] = {ECO_SAMPLES,    ECO_MISSING, ECO_PATH,
                              ECO_MEAN_SPEED, ECO_PAUSES,  ECO_THIGMOTAXIS};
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
  if (f->set->tracks.count > MOST_LINES)
    printf("  animals.csv has the other %d.\n", f->set->tracks.count - MOST_LINES);
}

static bool write_files(const cli_call *call, const eco_track_findings *f, eco_path *folder,
                        eco_error *error) {
  const char *out = cli_value(call, "out");
  if (out) *folder = eco_path_of("%s", out);
  return (out ? eco_make_folders(out, error)
              : cli_fresh_folder(cli_value(call, NULL), folder, error)) &&
         eco_folder_write(folder->text, files, ECO_COUNT_OF(files) - !out, f, error);
}

static int measure(cli_call *call, eco_error *error) {
  const char *out = cli_value(call, "out");
  bool json = cli_value(call, "json");
  int64_t grid = 5;
  if (!cli_whole(call, "grid", 1, 1000, &grid, error) || (out && !check_folder(call, out, error)))
    return 0;
  cli_observed o;
  eco_track_findings findings;
  eco_path folder;
  bool read = cli_observed_read(&o, call, 0, cli_operand_count(call), false, error) &&
              eco_tracks_tidy(&o.set, &o.method, error);
  o.method.across = o.method.up = (int)grid;
  if (read && out && !(o.set.in_seconds && eco_same(o.set.length_unit, "m")))
    eco_tracks_note(&o.set, error, ECO_NOWHERE, true,
                    "tracks.csv will be in those units too, though whatever reads it takes them "
                    "for metres and seconds");
  if (read) cli_print_notes(&o.set);
  if (read && eco_tracks_measure(&findings, &o.set, &o.method, &o.arena, error) &&
      ((json && !out) || write_files(call, &findings, &folder, error))) {
    if (json)
      cli_print_of(write_json, &findings);
    else
      print_summary(&findings), printf("\nReport: %s/report.html\n", folder.text);
  }
  eco_arena_free(&o.arena);
  return 0;
}

const cli_command cli_measure = {
    "measure", "FILE...", "Measure the tracks of real or simulated animals", 1, 100000,
    options,   measure};
