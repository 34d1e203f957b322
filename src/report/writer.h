/* Buffered text on its way to a caller's sink. After one failure, the rest is dropped. */
#ifndef ECO_REPORT_WRITER_H
#define ECO_REPORT_WRITER_H

#include "base/error.h"

typedef struct {
  eco_sink *sink;
  void *context;
  bool failed;
  size_t used;
  char buffer[32768];
} eco_writer;

void eco_writer_open(eco_writer *writer, eco_sink *sink, void *context);
bool eco_writer_flush(eco_writer *writer);

void eco_write_bytes(eco_writer *writer, const char *bytes, size_t size);
void eco_write(eco_writer *writer, const char *text);

/* For the project's own text, of up to 1,000 bytes. Use no %f or %g: they follow the locale. */
ECO_PRINTF(2) void eco_writef(eco_writer *writer, const char *format, ...);

/* Users' text, made safe for HTML between tags or in a quoted attribute. */
void eco_write_html(eco_writer *writer, const char *text);

void eco_write_base64(eco_writer *writer, const char *bytes, size_t size);

/* Users' text as one CSV field, which a spreadsheet will not take for a formula. */
void eco_write_csv(eco_writer *writer, const char *text);

#endif
