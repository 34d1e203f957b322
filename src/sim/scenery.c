/* What the ground of a world looks like. */
#include <math.h>

#include "sim/world.h"
#include "space/zones.h"

/* In metres. A world this small is a laboratory's box, unless something grows in it. */
enum { LARGEST_BOX = 3 };

const eco_cover *eco_world_cover(const eco_world *world) {
  if (world->model->cover) return world->model->cover;
  eco_world_info about = eco_world_about(world);
  bool box = fmax(about.width, about.height) <= LARGEST_BOX && !world->model->info.field_count;
  return eco_cover_named((about.arena || about.building || box) && !about.terrain ? "floor"
                                                                                  : "grass");
}

const eco_cover *eco_world_zone_cover(const eco_world *world, double x, double y) {
  const struct eco_layout *layout = world->model->plan.layout;
  for (int i = layout->zones.count; i--;)
    if (layout->zones.items[i].cover &&
        eco_zone_holds(&layout->zones.items[i], &world->state, (eco_position){x, y}))
      return layout->zones.items[i].cover;
  return NULL;
}
