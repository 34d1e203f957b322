/* Files that hold their tables packed: gzip, xlsx and HDF5. */
#ifndef ECO_HOST_UNPACK_H
#define ECO_HOST_UNPACK_H

#include "host/files.h"

bool eco_is_packed(const char *bytes, size_t size);

/* Gives `sink` the file a piece at a time: a workbook or HDF5 as CSV, and any other as it is, once
 * it is decompressed. It is no error for the sink to stop it. */
bool eco_unpack(const char *path, eco_sink *sink, void *context, eco_error *error);

/* The part of that for a workbook. Of several sheets, each begins as import/table.h says. */
bool eco_xlsx_as_csv(const char *path, eco_sink *sink, void *context, eco_error *error);

#endif
