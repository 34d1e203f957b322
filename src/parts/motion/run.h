/* Running: straight over the tiles of the floor, in ways that are drawn from desires. */
#ifndef ECO_PARTS_MOTION_RUN_H
#define ECO_PARTS_MOTION_RUN_H

#include "parts/motion/motion.h"

extern const eco_table eco_run_table;
extern const eco_builtin eco_run_names[];

#endif
