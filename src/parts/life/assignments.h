/* Assignments: the new values that an act, a parent or a placement gives to traits and drives. */
#ifndef ECO_PARTS_LIFE_ASSIGNMENTS_H
#define ECO_PARTS_LIFE_ASSIGNMENTS_H

#include "state/plan.h"

typedef struct {
  int column;
  eco_expr value;
} eco_assignment;

typedef ECO_LIST(eco_assignment) eco_assignments;

/* Appends the new values that the key called `name` gives to a species' drives, or traits too. */
bool eco_assignments_read(eco_assignments *assignments, const eco_species *species,
                          const eco_reader *reader, const char *name, bool traits_too);

/* Whose columns are assigned to: `scope` knows them as `name.COLUMN`. For the agent's own, the name
 * is empty and `read` is NULL. */
typedef struct {
  const eco_scope *scope;
  const char *name;
  eco_expr (*read)(void *context, int column);
  void *context;
} eco_holder;

/* From `first` on, one that adds to its column makes that a long real, and sets the remainder too.
 */
void eco_assignments_carry(eco_assignments *assignments, int first, eco_plan *plan, int species,
                           eco_holder holder);

/* The column of that name, or 0 after an error. */
int eco_find_settable(const eco_species *species, const eco_node *name, bool traits_too,
                      eco_error *error);

#endif
