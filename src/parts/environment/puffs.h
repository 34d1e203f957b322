/* The puffs of a signal, as puffs.c keeps them and noses find them.
 *
 * They are in order of size class, and then by row and column of a grid that is half as wide as the
 * class's radius. Those that come to share a cell are joined. So a nose is within a few dozen of
 * each class however many animals exude, and a lone puff is exact. */
#ifndef ECO_PARTS_ENVIRONMENT_PUFFS_H
#define ECO_PARTS_ENVIRONMENT_PUFFS_H

#include "parts/environment/signal.h"

#define ECO_LEAST_PUFF (1.0 / 1024) /* the radius of the first class, in metres */

enum { ECO_PUFF_CLASSES = 64, ECO_PUFF_ROW_BITS = 26 };

typedef struct {
  uint32_t row, column; /* the row has the class above it */
  float x, y, radius, amount;
  float reach; /* the radius in this air */
  float level; /* n0, taken down to height 0 */
} eco_puff;

typedef struct {
  eco_buffer puffs, spare, keys;
  int count;
  uint64_t classes; /* a bit for each that has any */
} eco_cloud;

/* Each class's greatest radius is the root of two times the last's. */
static inline double eco_puff_radius(int size) {
  return (size % 2 ? 1.4142135623730951 : 1) * (double)((uint64_t)1 << size / 2) * ECO_LEAST_PUFF;
}

static inline uint32_t eco_puff_cell(double cells) {
  enum { MIDDLE = 1 << (ECO_PUFF_ROW_BITS - 1) };
  return (uint32_t)(cells > -MIDDLE ? (cells < MIDDLE - 1 ? cells + MIDDLE : 2 * MIDDLE - 1) : 0);
}

static inline uint64_t eco_puff_place(const eco_puff *p) {
  return (uint64_t)p->row << 32 | p->column;
}

/* Writes the level and slope at each nose, as if it were at height 0. */
typedef void eco_sniff_kernel(const eco_cloud *cloud, eco_space space, const eco_sniffing *noses);
ECO_DECLARE_KERNEL(eco_sniff_kernel, eco_sniff_cloud)

#endif
