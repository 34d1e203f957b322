/* The cells of fields, in a snapshot. Their numbers and places follow from the grid, so they are
 * left out. So is a terrain that a stored file gives, but for the cells that have changed. */
#ifndef ECO_SIM_SAVED_CELLS_H
#define ECO_SIM_SAVED_CELLS_H

#include "state/archive.h"
#include "state/state.h"

/* It writes only to the state's spares. */
void eco_cells_save(eco_archive_writer *writer, eco_state *state);

/* The world has been laid out. */
bool eco_cells_load(const eco_archive *archive, eco_state *state, eco_error *error);

#endif
