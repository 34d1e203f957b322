/* A file that is being written. Commands get theirs from folder.h or file.h. */
#ifndef ECO_OUTPUT_DRAFT_H
#define ECO_OUTPUT_DRAFT_H

#include "host/files.h"
#include "report/writer.h"

typedef struct {
  eco_writer writer;
  eco_path path;           /* the name that it will have, for messages */
  int descriptor, failure; /* the latter is an errno */
  int64_t size;
  int64_t whole_lines; /* the size up to the end of the last line that was written whole */
  uint32_t checksum;   /* CRC-32 */
} eco_draft;

void eco_draft_begin(eco_draft *draft, int descriptor, const char *path);

/* Fails when any write so far has. */
bool eco_draft_check(const eco_draft *draft, eco_error *error);

/* Writes out what is buffered. With `durable`, it waits until that is on the disk. */
bool eco_draft_flush(eco_draft *draft, bool durable, eco_error *error);

/* Does nothing to one that is closed already. */
void eco_draft_close(eco_draft *draft);

/* Whether the file at `path` still has the size and checksum of a draft. */
bool eco_file_is_unchanged(const char *path, int64_t size, uint32_t checksum);

#endif
