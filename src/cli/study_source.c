/* The study that a command line asks for. */
#include "cli/study_source.h"

#include "cli/editing.h"
#include "cli/terminal.h"
#include "host/load.h"
#include "host/shipped.h"
#include "study/plan.h"

static void lay_grid(cli_editing *e, const cli_call *call) {
  const char *values, *name;
  for (int i = 0; cli_nth(call, "vary", i) &&
                  (name = cli_edit_name_in(e, "vary", cli_nth(call, "vary", i), &values));
       i++) {
    const eco_node *design = eco_node_find(e->study->root, "design"),
                   *grid = eco_node_find(design, "grid"), *list = NULL;
    if (design && (!grid || grid->kind != ECO_NODE_MAP))
      eco_reject(e->error, e->origin.site,
                 "the study's design is not a grid, so nothing can be added to it");
    if (eco_node_entry(grid, name) && !eco_node_entry(grid, name)->key->site.line &&
        !e->study->model)
      eco_reject(e->error, e->origin.site, "`%s` is varied twice", name);
    if (eco_failed(e->error)) return;
    do list = cli_edit_with(e, list, NULL, cli_edit_text(e, values, strcspn(values, ",")));
    while ((values = strchr(values, ',')) && values++);
    cli_edit_put(e, "design", cli_edit_with(e, NULL, "grid", cli_edit_with(e, grid, name, list)));
  }
}

/* A file's threshold and other keys stay. */
static void lay_viability(cli_editing *e, const char *species) {
  const eco_node *own = eco_node_find(e->study->root, "viability");
  cli_edit_blame(e, "viability", species);
  const eco_node *name = cli_edit_word(e, species);
  cli_edit_put(e, "viability",
               own && own->kind == ECO_NODE_MAP ? cli_edit_with(e, own, "of", name) : name);
}

static void lay_options(cli_editing *e, const cli_call *call) {
  static const char *const keys[][2] = {
      {"replicates", "seeds"}, {"seed", "seeds"}, {"steps", "time"}, {"time", "steps"}};
  for (int i = 0; i < ECO_COUNT_OF(keys); i++) {
    const char *value = cli_value(call, keys[i][0]);
    if (!value) continue;
    cli_edit_blame(e, keys[i][0], value);
    cli_edit_put(e, keys[i][0], cli_edit_word(e, value));
    cli_edit_put(e, keys[i][1], NULL);
  }
  if (cli_value(call, "viability")) lay_viability(e, cli_value(call, "viability"));
  cli_edit_settings(e, call);
  lay_grid(e, call);
}

static bool is_study(const eco_node *root) {
  return root && root->kind == ECO_NODE_MAP &&
         (eco_node_entry(root, "scenario") || eco_node_entry(root, "design") ||
          eco_node_entry(root, "outcomes") || eco_node_entry(root, "claims"));
}

bool cli_names_a_study(const char *name) {
  eco_document *document =
      eco_is_pipe(name) ? NULL : eco_load_document("studies", name, NULL, NULL, &(eco_error){0});
  bool study = document && is_study(eco_document_root(document));
  eco_document_destroy(document);
  return study;
}

static void find_source(cli_editing *e, const char *name, eco_path *folder) {
  eco_study *study = e->study;
  bool found = false;
  *folder = eco_path_of("%s", name);
  if (eco_path_exists(name) && !eco_is_file(name) &&
      (!eco_plan_open(study, name, &found, e->error) || found))
    return;
  *folder = eco_path_of("results/%s", eco_path_stem(name).text);
  if (eco_is_file(name) || !eco_shipped_find("scenarios", name))
    study->document = eco_load_document("studies", name, NULL, NULL, e->error);
  if (study->document && is_study(eco_document_root(study->document))) {
    cli_warn_if_shadowed("studies", name);
    study->root = eco_document_root(study->document);
    study->file = eco_document_name(study->document);
    return;
  }
  cli_warn_if_shadowed("scenarios", name);
  study->file = "(the command line)";
  cli_edit_put(e, "scenario", cli_edit_word(e, name));
  *folder = (eco_path){""};
}

eco_study *cli_study_from(cli_call *call, eco_path *folder, eco_error *error) {
  const char *name = cli_value(call, NULL);
  cli_editing e = {eco_study_create(error), {.text = ""}, error};
  if (!e.study) return NULL;
  if (cli_either(call, "steps", "time", error)) find_source(&e, name, folder);
  if (!eco_failed(error)) lay_options(&e, call);
  if (eco_failed(error) || !eco_study_read(e.study, error)) return eco_study_destroy(e.study), NULL;
  for (int i = 0; !cli_value(call, "shard") && eco_model_warning(e.study->model, i); i++)
    cli_warn(call, eco_model_warning(e.study->model, i));
  for (int i = 0; !cli_value(call, "shard") && i < e.study->warnings.count; i++)
    cli_warn(call, &e.study->warnings.items[i]);
  if (!e.study->stored && !(eco_inputs_add(&call->inputs, e.study->file, error) &&
                            eco_inputs_add_model(&call->inputs, e.study->model, error)))
    return eco_study_destroy(e.study), NULL;

  /* A made-up study has no name, so the same options must lead back to the same folder. */
  if (!*folder->text)
    *folder = eco_path_of("results/%s-%06x", eco_path_stem(name).text,
                          (unsigned)(e.study->digest & 0xffffff));
  return e.study;
}
