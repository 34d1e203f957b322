/* ecotone list */
#include "base/text.h"
#include "cli/command.h"
#include "host/shipped.h"
#include "host/yaml.h"
#include "schema/document.h"

static void list_folder(const char *heading, const char *folder, bool nested, eco_error *error) {
  printf("%s\n", heading);
  for (const eco_shipped_file *file = eco_shipped_files; file->path && !eco_failed(error); file++) {
    const char *name;
    int length = eco_shipped_name(file, folder, &name);
    if (!length || (strchr(name, '/') != NULL) != nested) continue;
    eco_document *document = eco_yaml_read(file->path, file->bytes, file->size, NULL, error);
    const eco_node *title = document ? eco_node_find(eco_document_root(document), "title") : NULL;
    printf("  %-22.*s %s\n", length, name, title ? title->text : "");
    eco_document_destroy(document);
  }
}

static int list(cli_call *call, eco_error *error) {
  (void)call;
  list_folder("Scenarios, for `ecotone run NAME`", "scenarios", false, error);
  list_folder("\nStudies, for `ecotone study NAME`", "studies", false, error);
  list_folder("\nSpecies, for `like: NAME` in a scenario", "scenarios", true, error);
  return 0;
}

const cli_command cli_list = {"list", "", "List what is shipped", .run = list};
