/* Programs with no world. */
#include "expr/standalone.h"

bool eco_standalone_open(eco_standalone *own, eco_graph *g, const eco_expr *results, int count) {
  const eco_allocator *allocator = &g->region->allocator;
  if (!eco_program_compile(&own->program, g, results, count, ECO_INDIVIDUAL) ||
      !eco_simd_choose(NULL, &own->frame.simd, g->error) ||
      !eco_shared_create(&own->shared, g, allocator, g->error))
    return false;
  eco_shared_update(&own->shared, g, ECO_CONSTANT);
  own->frame.splats = own->shared.splats;
  own->frame.registers = eco_allocate_zeroed(allocator, (size_t)g->registers + 1,
                                             ECO_REGISTER_SIZE * sizeof(float), g->error);
  return own->frame.registers;
}

void eco_standalone_close(eco_standalone *own, const eco_graph *g) {
  eco_free(&g->region->allocator, own->frame.registers);
  eco_shared_destroy(&own->shared, &g->region->allocator);
}
