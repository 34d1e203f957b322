/* A guide who walks from place to place, and tells a story. */
#include "model/module.h"

#include "modules/guide/tour.h"

const eco_table eco_guide_additions[] = {
    {.extends = &eco_scenario_table,
     .keys =
         (const eco_key[]){{"story", ECO_RECORD, "What a guide knows.", .table = &eco_story_table},
                           {0}}},
    {.extends = &eco_brain_table, .parts = (const eco_table *const[]){&eco_guide_part.table, NULL}},
    {0},
};

static const char *describe(const eco_plan *plan, eco_region *region, eco_error *error) {
  const eco_story *story = eco_story_of(plan);
  if (!story) return NULL;
  const char *line = eco_region_format(
      region, error, "Story: %d elements and %d kinds of event, at %d places; %d rules. Guides:",
      story->fixed_count, story->happenings.count, story->places.count, story->rules.count);
  for (int i = 0; line && i < story->profiles.count; i++)
    line = eco_region_format(region, error, "%s %s", line, story->profiles.items[i].info.name);
  return line;
}

const eco_module eco_guide_module = {.read = eco_story_build,
                                     .finish = eco_news_build,
                                     .intervene = eco_tour_intervene,
                                     .describe = describe};
