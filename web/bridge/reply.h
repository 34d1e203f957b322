/* The one buffer in which the bridge answers the page: JSON, or the bytes of a file. */
#ifndef LAB_REPLY_H
#define LAB_REPLY_H

#include "ecotone/core.h"

#define LAB_EXPORT(name) __attribute__((export_name(#name))) name

void reply_clear(void);
bool reply_bytes(void *context, const char *bytes, size_t size); /* an eco_sink */

/* JSON. `key` is NULL inside a list. NaN is written as null, and infinity as a number too large. */
void json_open(const char *key, char bracket);
void json_close(char bracket);
void json_number(const char *key, double value);
void json_flag(const char *key, bool value);
void json_text(const char *key, const char *text);

#endif
