/* Text as editors save it, made into UTF-8 by ICU. */
#ifndef ECO_HOST_DECODE_H
#define ECO_HOST_DECODE_H

#include "import/data.h"

/* Fill in the first two. A byte that is not text comes out as a zero. */
typedef struct {
  eco_sink *sink;
  void *context;
  struct UConverter *from, *to;
} eco_decoder;

bool eco_decoder_feed(void *decoder, const char *bytes, size_t size); /* an eco_sink */
void eco_decoder_close(eco_decoder *decoder);

#endif
