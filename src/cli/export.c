/* ecotone export */
#include <strings.h>

#include "base/limits.h"
#include "base/text.h"
#include "cli/command.h"
#include "export/scene.h"
#include "host/files.h"

static const cli_option options[] = {
    {"to", "FILE",
     .doc = "A .pov for POV-Ray, a .glb for game engines, a .csv of placements or a .png map"},
    {"force", .doc = "Replace the file if it is already there"},
    {0},
};

static eco_exporter *exporter_for(const char *path, eco_error *error) {
  static const struct {
    const char *extension;
    eco_exporter *write;
  } formats[] = {{".pov", eco_export_povray},
                 {".glb", eco_export_gltf},
                 {".csv", eco_export_placements},
                 {".png", eco_export_map}};
  const char *extension = path ? strrchr(path, '.') : NULL;
  for (int i = 0; extension && i < ECO_COUNT_OF(formats); i++)
    if (strcasecmp(extension, formats[i].extension) == 0) return formats[i].write;
  eco_reject(error, ECO_NOWHERE, "give --to a file that ends in .pov, .glb, .csv or .png");
  return NULL;
}

static bool write_scene(eco_scene *scene, eco_exporter *exporter, const char *path,
                        eco_error *error) {
  eco_output output;
  if (!eco_output_open(&output, path, true, error)) return false;
  exporter(&output.writer, scene, error);
  return eco_output_finish(&output, error);
}

static int export_world(cli_call *call, eco_error *error) {
  const char *from = cli_value(call, NULL), *path = cli_value(call, "to");
  eco_exporter *exporter = exporter_for(path, error);
  if (!exporter || !eco_check_writable(path, cli_value(call, "force"), error)) return 0;
  if (!eco_path_exists(from))
    return eco_reject(error, ECO_NOWHERE,
                      "there is no snapshot `%s`; `ecotone run SCENARIO --save FILE` makes one",
                      from);
  eco_bytes bytes = {0};
  eco_scene scene = {.arena = eco_arena_make(NULL)};
  eco_model *model = eco_file_read(from, SIZE_MAX / 2, &bytes, error)
                         ? eco_snapshot_model(bytes.data, bytes.size, NULL, error)
                         : NULL;
  eco_world *world = model ? eco_world_restore(model, bytes.data, bytes.size, NULL, error) : NULL;
  if (!world) eco_error_locate(error, (eco_site){.file = from});
  if (world && eco_scene_gather(&scene, model, world, error) &&
      write_scene(&scene, exporter, path, error))
    printf("Wrote %s\n", path);
  eco_arena_free(&scene.arena);
  eco_world_destroy(world);
  eco_model_destroy(model);
  eco_bytes_free(&bytes);
  return 0;
}

const cli_command cli_export = {
    "export", "SNAPSHOT",  "Write a saved world for a renderer or a game engine", 1, 1,
    options,  export_world};
