/* ecotone describe */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/study_source.h"
#include "description/odd.h"
#include "host/files.h"

static const cli_option options[] = {
    CLI_SET_OPTION,
    {"out", "FILE",
     .doc = "Write it here; as Markdown, if it ends in .md (default: results/NAME-odd.html)"},
    {"force", .doc = "Replace a file that is already there"},
    {0},
};

static const eco_file_kind description = {"a description", ECO_CONTAINS(ECO_ODD_SIGNATURE)};

static eco_format format_of(const char *path) {
  const char *ending = strrchr(path, '.');
  bool markdown = ending && (eco_same_ignoring_case(ending, ".md") ||
                             eco_same_ignoring_case(ending, ".markdown"));
  return markdown ? ECO_AS_MARKDOWN : ECO_AS_HTML;
}

static int describe(cli_call *call, eco_error *error) {
  const char *name = cli_value(call, NULL), *out = cli_value(call, "out");
  if (cli_names_a_study(name))
    return eco_reject(error, ECO_NOWHERE, "`%s` is a study; describe its scenario", name);
  eco_path stem = eco_path_stem(name),
           path = out ? eco_path_of("%s", out) : eco_path_of("results/%s-odd.html", stem.text);
  eco_model *model = cli_load(call, name, error);
  eco_world_options settings;
  eco_world *world = model && cli_world_options(call, model, &settings, error)
                         ? eco_world_create(model, &settings, error)
                         : NULL;
  eco_output_file file;
  if (world && cli_open_file(call, &file, path.text, &description, error)) {
    eco_odd_write(&file.draft.writer, format_of(path.text), stem.text, world, error);
    if (eco_output_file_finish(&file, error)) printf("Description: %s\n", path.text);
  }
  eco_world_destroy(world);
  eco_model_destroy(model);
  return 0;
}

const cli_command cli_describe = {
    "describe", "NAME|FILE", "Write a model's description under the headings of the ODD protocol",
    1,          1,           options,
    describe};
