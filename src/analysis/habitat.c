/* Habitats. */
#include "analysis/habitat.h"

#include "base/number.h"

static bool is_first_of_its_name(const eco_layer *layer, const eco_class *own) {
  const eco_class *first = layer->classes.items;
  while (own->name && !(first->name && eco_same(first->name, own->name))) first++;
  return !own->name || first == own;
}

static eco_habitat habitat_of(const eco_layer *layer, const eco_class *own, eco_region *region,
                              eco_error *error) {
  eco_digits code = eco_integer_text((int64_t)own->code);
  const char *word = own->name ? own->name : code.text + (own->code < 0);
  return (eco_habitat){eco_region_format(region, error, "%s_%s%s", layer->name,
                                         !own->name && own->code < 0 ? "minus_" : "", word),
                       eco_region_format(region, error, own->name ? "%s.%s" : "%s == %s",
                                         layer->name, own->name ? word : code.text),
                       layer, own};
}

bool eco_habitats_list(eco_habitats *all, const eco_plan *plan, eco_region *region,
                       eco_error *error) {
  *all = (eco_habitats){0};
  for (int i = 0; i < plan->layout->layers.count; i++) {
    const eco_layer *layer = plan->layout->layers.items[i];
    if (layer->bands > 1) continue;
    if (!layer->classes.count)
      (void)ECO_APPEND(region, *all, error, (eco_habitat){layer->name, layer->name, layer, NULL});
    for (int j = 0; j < layer->classes.count; j++)
      if (is_first_of_its_name(layer, &layer->classes.items[j]))
        (void)ECO_APPEND(region, *all, error,
                         habitat_of(layer, &layer->classes.items[j], region, error));
  }
  return !eco_failed(error);
}

double eco_habitat_at(const eco_habitat *habitat, eco_position at) {
  const eco_layer *layer = habitat->layer;
  if (eco_grid_cell_at(&layer->grid, at) < 0) return (double)layer->fill;
  float value = eco_layer_at(layer, 0, at);
  if (isnan(value)) value = layer->fill;
  if (isnan(value) || !habitat->class) return (double)value;
  const eco_class *own = habitat->class;
  for (; own < ECO_END(layer->classes); own++)
    if (own->code == value)
      return own == habitat->class ||
             (own->name && habitat->class->name && eco_same(own->name, habitat->class->name));
  return 0;
}
