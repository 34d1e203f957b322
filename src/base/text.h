/* Names: comparing, hashing, and guessing which one a user meant. */
#ifndef ECO_BASE_TEXT_H
#define ECO_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool eco_same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline bool eco_is_digit(char c) { return c >= '0' && c <= '9'; }
bool eco_same_ignoring_case(const char *a, const char *b);

/* The length of the name that `text` begins with: letters of any script, digits and underscores. */
size_t eco_name_length(const char *text);

/* Whether `name` stands in `text` as a whole word, and not after a dot. */
bool eco_text_mentions(const char *text, const char *name);

uint64_t eco_text_hash(const char *text);

/* Reads one character from `size` bytes. Returns its length, or 0 when it is not valid UTF-8. */
int eco_utf8_read(const char *text, size_t size, uint32_t *code);

/* Returns the number of bytes, which is at most 4. */
int eco_utf8_write(char *out, uint32_t code);

/* Turns control characters and broken UTF-8 into spaces and question marks. */
void eco_text_make_printable(char *text);

/* Collects the names that would have been right, to end a message about one that was not. */
typedef struct {
  const char *wrong, *best;
  int best_distance, count;
  bool cut;
  char names[400], advice[440];
} eco_hint;

eco_hint eco_hint_for(const char *wrong);
void eco_hint_offer(eco_hint *hint, const char *name);

/* "; did you mean `range`?", or else "; expected one of: a, b", or "" when nothing was offered. */
const char *eco_hint_text(eco_hint *hint);

#endif
