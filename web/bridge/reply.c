/* The reply buffer. */
#include "reply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static struct {
  char *bytes;
  size_t size, capacity;
  bool failed;
} reply;

/* NULL when memory ran out. */
const char *LAB_EXPORT(lab_reply)(void) { return reply.failed ? NULL : reply.bytes; }
size_t LAB_EXPORT(lab_reply_size)(void) { return reply.size; }

void reply_clear(void) { reply.size = 0, reply.failed = false; }

bool reply_bytes(void *context, const char *bytes, size_t size) {
  (void)context;
  if (size >= reply.capacity - reply.size) {
    size_t capacity = reply.size + size + reply.size / 2 + 4096;
    char *larger = realloc(reply.bytes, capacity);
    if (!larger) return reply.failed = true, false;
    reply.bytes = larger, reply.capacity = capacity;
  }
  memcpy(reply.bytes + reply.size, bytes, size);
  reply.size += size;
  return true;
}

static void put(const char *text) { reply_bytes(NULL, text, strlen(text)); }

static void begin_value(const char *key) {
  if (reply.size && !strchr("[{", reply.bytes[reply.size - 1])) put(",");
  if (key) put("\""), put(key), put("\":");
}

void json_open(const char *key, char bracket) { begin_value(key), reply_bytes(NULL, &bracket, 1); }
void json_close(char bracket) { reply_bytes(NULL, &bracket, 1); }
void json_flag(const char *key, bool value) { begin_value(key), put(value ? "true" : "false"); }

void json_number(const char *key, double value) {
  begin_value(key);
  if (fabs(value) < 1e15 && value == floor(value)) { /* as most are; snprintf is far slower */
    put(eco_integer_text((int64_t)value).text);
    return;
  }
  char text[32];
  snprintf(text, sizeof text, "%.17g", value);
  put(isnan(value) ? "null" : !isinf(value) ? text : value > 0 ? "1e999" : "-1e999");
}

void json_text(const char *key, const char *text) {
  begin_value(key), put("\"");
  for (; *text; text++) {
    char escape[8] = {*text};
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
      snprintf(escape, sizeof escape, "\\u%04x", *text);
    put(escape);
  }
  put("\"");
}
