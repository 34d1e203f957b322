/* The keys and parts that modules add to the engine's tables. The build defines ECO_MODULES. */
#include "schema/keys.h"

#define X(module) extern const eco_table eco_##module##_additions[];
ECO_MODULES
#undef X

const eco_table *eco_next_section(const eco_table *table, const eco_table *section) {
#define X(module) eco_##module##_additions,
  static const eco_table *const lists[] = {ECO_MODULES NULL};
  bool passed = section == table;
  for (const eco_table *const *list = lists; *list; list++)
    for (const eco_table *addition = *list; addition->extends; addition++) {
      if (passed && addition->extends == table) return addition;
      passed |= addition == section;
    }
  return NULL;
}
