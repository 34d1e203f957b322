/* ecotone export */

#include "base/limits.h"
#include "base/text.h"
#include "cli/command.h"
#include "export/scene.h"
#include "host/files.h"

static const cli_option options[] = {
    {"to", "FILE",
     .doc = "A .pov for POV-Ray, a .glb for game engines, a .csv of placements or a .png map"},
    {"plain-nodes", .doc = "Give a .glb a node for each agent, for readers with no instancing"},
    {"force", .doc = "Replace the file if it is already there"},
    {0},
};

typedef struct {
  const char *extension;
  eco_exporter *write;
  eco_file_kind kind;
} format;

static const format *format_for(const char *path, eco_error *error) {
  static const format formats[] = {
      {".pov", eco_export_povray, {"a scene", ECO_CONTAINS("// From Ecotone.")}},
      {".glb", eco_export_gltf, {"a scene", ECO_CONTAINS("\"generator\":\"Ecotone ")}},
      {".csv", eco_export_placements, {"a table", ECO_BEGINS(ECO_PLACEMENT_HEADINGS)}},
      {".png", eco_export_map, {"a map", ECO_CONTAINS(ECO_MAP_MAKER)}}};
  const char *extension = path ? strrchr(path, '.') : NULL;
  for (int i = 0; extension && i < ECO_COUNT_OF(formats); i++)
    if (eco_same_ignoring_case(extension, formats[i].extension)) return &formats[i];
  eco_reject(error, ECO_NOWHERE, "give --to a file that ends in .pov, .glb, .csv or .png");
  return NULL;
}

static bool write_scene(cli_call *call, eco_scene *scene, const format *as, eco_error *error) {
  eco_output_file file;
  scene->plain_nodes = cli_value(call, "plain-nodes");

  if (!cli_open_file(call, &file, cli_value(call, "to"), &as->kind, error)) return false;
  as->write(&file.draft.writer, scene, error);
  return eco_output_file_finish(&file, error);
}

static int export_world(cli_call *call, eco_error *error) {
  const char *from = cli_value(call, NULL), *path = cli_value(call, "to");
  const format *as = format_for(path, error);
  if (!as || !eco_inputs_add(&call->inputs, from, error)) return 0;
  if (cli_value(call, "plain-nodes") && as->write != eco_export_gltf)
    return eco_reject(error, ECO_NOWHERE, "--plain-nodes is only for a .glb");
  if (!eco_path_exists(from))
    return eco_reject(error, ECO_NOWHERE,
                      "there is no snapshot `%s`; `ecotone run SCENARIO --save FILE` makes one",
                      from);
  eco_bytes bytes = {0};
  eco_scene scene = {.region = eco_region_make(NULL)};
  eco_model *model = eco_file_read(from, SIZE_MAX / 2, &bytes, error)
                         ? eco_snapshot_model(bytes.data, bytes.size, NULL, error)
                         : NULL;
  eco_world *world = model ? eco_world_restore(model, bytes.data, bytes.size, NULL, error) : NULL;
  if (!world) eco_error_locate(error, (eco_site){.file = from});
  if (world && eco_scene_gather(&scene, model, world, error) &&
      write_scene(call, &scene, as, error))
    printf("Wrote %s\n", path);
  eco_region_free(&scene.region);
  eco_world_destroy(world);
  eco_model_destroy(model);
  eco_bytes_free(&bytes);
  return 0;
}

const cli_command cli_export = {
    "export", "SNAPSHOT",  "Write a saved world for a renderer or a game engine", 1, 1,
    options,  export_world};
