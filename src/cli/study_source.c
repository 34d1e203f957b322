/* The study that a command line asks for. Options become nodes of the study's tree, so they are
 * checked, frozen and compared just as a file's keys are. */
#include "cli/study_source.h"

#include "cli/terminal.h"
#include "host/load.h"
#include "host/shipped.h"
#include "study/plan.h"

typedef struct {
  eco_study *study;
  eco_node origin; /* its site names the option, for messages */
  eco_error *error;
} editing;

static const eco_node *text(editing *e, const char *start, size_t length) {
  eco_arena *arena = &e->study->arena;
  return eco_node_text(arena, &e->origin,
                       eco_arena_format(arena, e->error, "%.*s", (int)length, start), e->error);
}

static const eco_node *with(editing *e, const eco_node *map, const char *key,
                            const eco_node *value) {
  return eco_node_with(&e->study->arena, map, key ? text(e, key, strlen(key)) : NULL, value,
                       e->error);
}

static void put(editing *e, const char *key, const eco_node *value) {
  e->study->root = with(e, e->study->root, key, value);
}

static void blame(editing *e, const char *option, const char *value) {
  e->origin.site.file = eco_arena_format(&e->study->arena, e->error, "--%s %.200s", option, value);
}

/* Splits NAME=VALUE. Returns NULL when it is not that. */
static const char *name_in(editing *e, const char *option, const char *assignment,
                           const char **value) {
  blame(e, option, assignment);
  *value = strchr(assignment, '=');
  if (!*value)
    return eco_reject(e->error, e->origin.site, "this needs NAME=VALUE, and has no ="), NULL;
  ++*value;
  return text(e, assignment, strcspn(assignment, " ="))->text;
}

static void lay_settings(editing *e, const cli_call *call) {
  const char *value, *name;
  for (int i = 0;
       cli_nth(call, "set", i) && (name = name_in(e, "set", cli_nth(call, "set", i), &value));
       i++) {
    const eco_node *set = eco_node_find(e->study->root, "set");
    if (!set || set->kind == ECO_NODE_MAP)
      put(e, "set", with(e, set, name, text(e, value, strlen(value))));
  }
}

static void lay_grid(editing *e, const cli_call *call) {
  const char *values, *name;
  for (int i = 0;
       cli_nth(call, "vary", i) && (name = name_in(e, "vary", cli_nth(call, "vary", i), &values));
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
    do list = with(e, list, NULL, text(e, values, strcspn(values, ",")));
    while ((values = strchr(values, ',')) && values++);
    put(e, "design", with(e, NULL, "grid", with(e, grid, name, list)));
  }
}

static void lay_options(editing *e, const cli_call *call) {
  static const char *const keys[][2] = {
      {"replicates", "seeds"}, {"seed", "seeds"}, {"steps", "time"}, {"time", "steps"}};
  for (int i = 0; i < ECO_COUNT_OF(keys); i++) {
    const char *value = cli_value(call, keys[i][0]);
    if (!value) continue;
    blame(e, keys[i][0], value);
    put(e, keys[i][0], text(e, value, strlen(value)));
    put(e, keys[i][1], NULL);
  }
  lay_settings(e, call);
  lay_grid(e, call);
}

static bool is_study(const eco_node *root) {
  return root && root->kind == ECO_NODE_MAP &&
         (eco_node_entry(root, "scenario") || eco_node_entry(root, "design") ||
          eco_node_entry(root, "outcomes") || eco_node_entry(root, "claims"));
}

bool cli_names_a_study(const char *name) {
  eco_document *document =
      eco_is_pipe(name) ? NULL : eco_load_document("studies", name, NULL, &(eco_error){0});
  bool study = document && is_study(eco_document_root(document));
  eco_document_destroy(document);
  return study;
}

static void find_source(editing *e, const char *name, eco_path *folder) {
  eco_study *study = e->study;
  bool found = false;
  *folder = eco_path_of("%s", name);
  if (eco_path_exists(name) && !eco_is_file(name) &&
      (!eco_plan_open(study, name, &found, e->error) || found))
    return;
  *folder = eco_path_of("results/%s", eco_path_stem(name).text);
  if (eco_is_file(name) || !eco_shipped_find("scenarios", name))
    study->document = eco_load_document("studies", name, NULL, e->error);
  if (study->document && is_study(eco_document_root(study->document))) {
    cli_warn_if_shadowed("studies", name);
    study->root = eco_document_root(study->document);
    study->file = eco_document_name(study->document);
    return;
  }
  cli_warn_if_shadowed("scenarios", name);
  study->file = "(the command line)";
  put(e, "scenario", text(e, name, strlen(name)));
  *folder = (eco_path){""};
}

eco_study *cli_study_from(cli_call *call, eco_path *folder, eco_error *error) {
  const char *name = cli_value(call, NULL);
  editing e = {eco_study_create(error), {.text = ""}, error};
  if (!e.study) return NULL;
  if (cli_either(call, "steps", "time", error)) find_source(&e, name, folder);
  if (!eco_failed(error)) lay_options(&e, call);
  if (eco_failed(error) || !eco_study_read(e.study, error)) return eco_study_destroy(e.study), NULL;
  for (int i = 0; !cli_value(call, "shard") && eco_model_warning(e.study->model, i); i++)
    cli_report("warning", eco_model_warning(e.study->model, i));

  /* A made-up study has no name, so the same options must lead back to the same folder. */
  if (!*folder->text)
    *folder = eco_path_of("results/%s-%06x", eco_path_stem(name).text,
                          (unsigned)(e.study->digest & 0xffffff));
  return e.study;
}
