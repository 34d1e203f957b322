/* Modules: bundles of parts that nothing else depends on. A folder src/modules/NAME defines
 * `eco_NAME_module`, and `eco_NAME_additions` with its keys; the build finds it by that. */
#ifndef ECO_MODEL_MODULE_H
#define ECO_MODEL_MODULE_H

#include "model/model.h"

/* Names that expressions may use, for the reference manual. */
typedef struct {
  const char *where;
  const eco_builtin *names;
} eco_name_group;

/* The first five are called in this order as a scenario is compiled. Any may be NULL. */
typedef struct {
  /* The world, the weather and the zones are known. */
  bool (*read)(eco_plan *plan, const eco_reader *scenario);

  /* Adds a species' columns. `reader` is on its record, as it is in `build_species`. */
  bool (*declare_species)(eco_plan *plan, eco_species *species, const eco_reader *reader,
                          eco_species_info *info);

  /* Every species has been declared. */
  bool (*connect)(eco_plan *plan, const eco_reader *scenario);

  /* Says how those columns start and change. Its senses and drives are known. */
  bool (*build_species)(eco_plan *plan, eco_species *species, const eco_reader *reader,
                        const eco_scope *at_birth);

  /* Every kind of event, and every measure, is known. */
  bool (*finish)(eco_model *model);

  /* Makes an intervention of a kind that the engine does not know. */
  bool (*intervene)(eco_world *world, int kind, int subject, uint64_t id, eco_error *error);

  /* A line for `ecotone check`; or NULL. */
  const char *(*describe)(const eco_plan *plan, eco_region *region, eco_error *error);

  const eco_summary_kind *summaries; /* each of these ends with an empty one */
  const eco_name_group *names;
} eco_module;

extern const eco_module *const eco_modules[]; /* in order of name; ends with NULL */

#define ECO_EACH_MODULE(module)                                                                    \
  for (const eco_module *const *at_ = eco_modules, *module; ((module) = *at_); at_++)

/* Calls a hook of every module that has it, until one fails. */
#define ECO_CALL_MODULES(error, hook, ...)                                                         \
  ECO_EACH_MODULE(module) if (module->hook && !eco_failed(error)) module->hook(__VA_ARGS__)

#endif
