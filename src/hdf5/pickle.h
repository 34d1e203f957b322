/* The names of a pandas table's columns. */
#ifndef ECO_HDF5_PICKLE_H
#define ECO_HDF5_PICKLE_H

#include "import/lines.h"

/* Gives every text in a pickled list of tuples, and adds the number of tuples to `columns`. */
eco_cell_list eco_unpickle(const char *at, int *columns, eco_region *region, eco_error *error);

#endif
