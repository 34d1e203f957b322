/* The one buffer in which the bridge answers the page: JSON, or the bytes of a file. */
#ifndef LAB_REPLY_H
#define LAB_REPLY_H

#include "sim/inspect.h"

#define LAB_EXPORT(name) __attribute__((export_name(#name))) name

/* It asks the page for each file. */
extern const eco_loader lab_loader;

void reply_clear(void);
bool reply_bytes(void *context, const char *bytes, size_t size); /* an eco_sink */

/* JSON. `key` is NULL inside a list. NaN is written as null, and infinity as a number too large. */
void json_open(const char *key, char bracket);
void json_close(char bracket);
void json_number(const char *key, double value);
void json_flag(const char *key, bool value);
void json_text(const char *key, const char *text);

/* Runs the next statement inside a list or an object. `once` is a name that no outer one has. */
#define WITHIN_AS(once, key, open, close)                                                          \
  for (bool once = (json_open(key, open), true); once; (once) = false, json_close(close))
#define JOINED(a, b) a##b
#define NUMBERED(name, number) JOINED(name, number)
#define WITHIN(...) WITHIN_AS(NUMBERED(once, __LINE__), __VA_ARGS__)
#define LIST(key) WITHIN(key, '[', ']')
#define OBJECT(key) WITHIN(key, '{', '}')

/* Each writes a member under its own name. */
#define TEXT(owner, member) json_text(#member, (owner).member)
#define NUMBER(owner, member) json_number(#member, (double)(owner).member)
#define FLAG(owner, member) json_flag(#member, (owner).member)

#endif
