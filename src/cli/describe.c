/* ecotone describe */
#include <stdio.h>

#include "cli/command.h"
#include "cli/study_source.h"
#include "host/files.h"
#include "report/odd.h"

static const cli_option options[] = {
    CLI_SET_OPTION,
    {"out", "FILE", .doc = "Write it here (default: results/NAME-odd.html)"},
    {"force", .doc = "Replace a file that is already there"},
    {0},
};

static bool write_description(const char *path, const char *name, const eco_world *world,
                              eco_error *error) {
  eco_output output;
  if (!eco_output_open(&output, path, true, error)) return false;
  eco_odd_page(&output.writer, name, world, error);
  return eco_output_finish(&output, error);
}

static int describe(cli_call *call, eco_error *error) {
  const char *name = cli_value(call, NULL), *out = cli_value(call, "out");
  if (cli_names_a_study(name))
    return eco_reject(error, ECO_NOWHERE, "`%s` is a study; describe its scenario", name);
  eco_path stem = eco_path_stem(name),
           path = out ? eco_path_of("%s", out) : eco_path_of("results/%s-odd.html", stem.text);
  eco_model *model = cli_load(name, error);
  eco_world_options settings;
  eco_world *world = model && cli_world_options(call, model, &settings, error)
                         ? eco_world_create(model, &settings, error)
                         : NULL;
  if (world && (out || eco_make_folders("results", error)) &&
      eco_check_writable(path.text, cli_value(call, "force"), error) &&
      write_description(path.text, stem.text, world, error))
    printf("Description: %s\n", path.text);
  eco_world_destroy(world);
  eco_model_destroy(model);
  return 0;
}

const cli_command cli_describe = {
    "describe", "NAME|FILE", "Write a model's description under the headings of the ODD protocol",
    1,          1,           options,
    describe};
