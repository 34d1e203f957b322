/* ecotone new */
#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"
#include "host/files.h"
#include "host/process.h"
#include "host/shipped.h"

static int create(cli_call *call, eco_error *error) {
  const char *name = cli_value(call, NULL), *from = cli_value(call, "from"),
             *dot = strrchr(name, '.');
  const eco_shipped_file *original =
      eco_shipped_find("scenarios", from ? from : eco_path_stem(name).text);
  if (!original) original = eco_shipped_find("studies", from ? from : eco_path_stem(name).text);
  bool study = original && strncmp(original->path, "studies/", 8) == 0;
  if (!original && from)
    return eco_reject(error, ECO_NOWHERE,
                      "nothing shipped is called `%.80s`; `ecotone list` shows them", from);
  if (!original) original = eco_shipped_find("scenarios", "starter");
  if (!*name || name[strlen(name) - 1] == '/')
    return eco_reject(error, ECO_NOWHERE, "give the new file a name");
  eco_path path = eco_path_of(
      "%s%s", name, dot && (eco_same(dot, ".yaml") || eco_same(dot, ".yml")) ? "" : ".yaml");
  eco_output_file file;
  if (!cli_open_file(call, &file, path.text, NULL, error)) return 0;
  eco_writef(
      &file.draft.writer,
      "# Yours to edit. `ecotone check FILE` looks for mistakes, `ecotone %s FILE` runs it, and\n"
      "# `ecotone reference%s` lists every key.\n\n",
      study ? "study" : "run", study ? " --study" : "");
  eco_write_bytes(&file.draft.writer, original->bytes, original->size);
  if (eco_output_file_finish(&file, error))
    printf("Wrote %s. Edit it, and then: ecotone %s %s\n", path.text, study ? "study" : "run",
           eco_shell_word(&call->region, path.text, error));
  return 0;
}

const cli_command cli_new = {
    "new",
    "NAME",
    "Write NAME.yaml, a commented scenario or study to edit",
    1,
    1,
    (const cli_option[]){
        {"from", "NAME",
         .doc = "Copy this shipped one (default: the one called NAME, or else `starter`)"},
        {0}},
    create};
