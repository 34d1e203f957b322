/* Archives: named, typed fields under a checksum. Snapshots and study plans are stored as these.
 * docs/formats.md describes the bytes. */
#ifndef ECO_STATE_ARCHIVE_H
#define ECO_STATE_ARCHIVE_H

#include "base/limits.h"
#include "schema/document.h"

typedef struct {
  const char *magic; /* 8 bytes */
  const char *name;  /* for messages */
  uint32_t version;  /* that is written; every earlier one is read too */
} eco_archive_kind;

/* The letters are those of Python's struct module. */
typedef enum {
  ECO_BYTES = 'B',
  ECO_UINT32 = 'I',
  ECO_FLOAT = 'f',
  ECO_INT64 = 'q',
  ECO_DOUBLE = 'd'
} eco_field_type;

typedef struct {
  char text[3 * ECO_MAX_NAME];
} eco_field_name;

/* `name` may be empty. */
eco_field_name eco_name_field(const char *group, const char *owner, const char *name);

typedef struct {
  uint32_t table[256];
} eco_crc;

/* CRC-32, as zlib computes it. Begin with a `sum` of 0. */
void eco_crc_init(eco_crc *crc);
uint32_t eco_crc_add(const eco_crc *crc, uint32_t sum, const void *bytes, size_t size);

typedef struct {
  eco_sink *sink;
  void *context;
  bool failed;
  uint32_t sum;
  eco_crc crc;
} eco_archive_writer;

void eco_archive_begin(eco_archive_writer *writer, const eco_archive_kind *kind, eco_sink *sink,
                       void *context);
void eco_archive_put(eco_archive_writer *writer, const char *name, eco_field_type type,
                     const void *values, size_t count);
void eco_archive_put_text(eco_archive_writer *writer, const char *name, const char *text);
void eco_archive_put_tree(eco_archive_writer *writer, const char *name, const eco_node *root);
bool eco_archive_end(eco_archive_writer *writer, eco_error *error);

typedef struct {
  const eco_archive_kind *kind;
  const char *fields, *end;
} eco_archive;

typedef struct {
  const char *values; /* not aligned; NULL when there is no such field */
  size_t count;
} eco_field;

/* Checks the kind, the version and the checksum. The archive points into `bytes`. */
bool eco_archive_open(eco_archive *archive, const eco_archive_kind *kind, const void *bytes,
                      size_t size, eco_error *error);
eco_field eco_archive_find(const eco_archive *archive, const char *name, eco_field_type type);

/* Fails unless the field has exactly `count` values. */
bool eco_archive_get(const eco_archive *archive, const char *name, eco_field_type type,
                     void *values, size_t count, eco_error *error);

/* NULL when it is absent. */
const char *eco_archive_text(const eco_archive *archive, const char *name);

eco_document *eco_archive_tree(const eco_archive *archive, const char *name, const char *file,
                               const eco_allocator *allocator, eco_error *error);

/* Says that a field is missing or makes no sense. Returns false. */
bool eco_archive_refuse(const eco_archive *archive, const char *name, eco_error *error);

#endif
