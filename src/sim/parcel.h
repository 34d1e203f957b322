/* Parcels: agents as bytes, with all that is their own. Everything in one goes by name, so it can
 * be opened in a world of an edited scenario. docs/formats.md describes the fields. */
#ifndef ECO_SIM_PARCEL_H
#define ECO_SIM_PARCEL_H

#include "sim/world.h"
#include "state/pool.h"

typedef struct {
  eco_position south_west, north_east;
} eco_box;

static inline bool eco_is_in_box(const eco_state *state, int species, int row, const eco_box *box) {
  eco_position at = eco_position_of(state, species, row);
  return at.x >= box->south_west.x && at.x < box->north_east.x && at.y >= box->south_west.y &&
         at.y < box->north_east.y;
}

/* See eco_ids. */
uint64_t eco_ticket_for(const eco_state *state, int species, int row);

extern const eco_archive_kind eco_parcel_kind;

/* Those in the box, with their personal records. With no box: everyone, and every pool's records.
 */
bool eco_parcel_pack(const eco_state *state, const eco_box *box, eco_sink *sink, void *context,
                     eco_error *error);

/* Who is told what had to be left out; `tell` may be NULL. */
typedef struct {
  eco_notice *tell;
  void *context;
} eco_notices;

ECO_PRINTF(2) void eco_notify(eco_notices to, const char *format, ...);

/* Fails, having changed nothing, unless its columns are sound. */
bool eco_parcel_check(const eco_state *state, const eco_archive *parcel, eco_error *error);

/* Adds the agents after the last rows. The columns that the parcel lacks begin afresh. */
bool eco_parcel_unpack_agents(eco_world *world, const eco_archive *parcel, eco_notices notices,
                              eco_error *error);

/* Gives a pool its records, after those that it has. If they no longer mean the same, it keeps only
 * its own, and its notes begin afresh from the row `first` on. The rows must not have been sorted.
 */
bool eco_parcel_unpack_pool(eco_state *state, const eco_archive *parcel, const eco_pool *pool,
                            int first, eco_notices notices, eco_error *error);

/* Leaves a personal pool only the records of those that are not parked. */
bool eco_pool_drop_parked(eco_state *state, const eco_pool *pool, eco_error *error);

#endif
