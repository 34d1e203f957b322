/* Names: comparing, hashing, and guessing which one a user meant. */
#include "base/text.h"

#include <stdio.h>

enum { LONGEST_COMPARED = 80, FAR = 1000 };

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool eco_same_ignoring_case(const char *a, const char *b) {
  while (*a && lower(*a) == lower(*b)) a++, b++;
  return *a == *b;
}

/* U+0080 to U+00BF and U+2000 to U+2FFF hold spaces, dashes, quotes and signs, not letters. */
static bool begins_letter(const char *text) {
  unsigned char byte = (unsigned char)*text;
  if (byte >= 0x80) return byte != 0xc2 && byte != 0xe2;
  return byte == '_' || (lower(*text) >= 'a' && lower(*text) <= 'z');
}

size_t eco_name_length(const char *text) {
  size_t length = 0;
  while (begins_letter(text + length) || (length && eco_is_digit(text[length]))) length++;
  return length;
}

bool eco_text_mentions(const char *text, const char *name) {
  size_t wanted = strlen(name),
         last = strchr(name, '.') ? (size_t)(strrchr(name, '.') - name) + 1 : 0;
  for (const char *at = text; *at;) {
    size_t length = eco_name_length(at);
    bool after_dot = at > text && at[-1] == '.';
    if (length && !after_dot && strncmp(at, name, wanted) == 0 &&
        eco_name_length(at + last) == wanted - last)
      return true;
    at += length ? length : 1;
  }
  return false;
}

/* FNV-1a */
uint64_t eco_text_hash(const char *text) {
  uint64_t hash = 14695981039346656037U;
  for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 1099511628211U;
  return hash;
}

int eco_utf8_read(const char *text, size_t size, uint32_t *code) {
  const unsigned char *bytes = (const unsigned char *)text;
  unsigned lead = *code = bytes[0];
  if (lead < 0x80) return 1;
  int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || size < (size_t)length) return 0;
  *code &= 0x7fU >> length;
  for (int i = 1; i < length; i++) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    *code = *code << 6 | (bytes[i] & 0x3fU);
  }
  uint32_t shortest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return *code >= shortest && *code <= 0x10ffff && *code >> 11 != 0x1b ? length : 0;
}

int eco_utf8_write(char *out, uint32_t code) {
  int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (int i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3f));
  out[0] = (char)(length == 1 ? code : (0xf00U >> length & 0xff) | code);
  return length;
}

void eco_text_make_printable(char *text) {
  for (char *end = text + strlen(text); text < end;) {
    uint32_t code;
    int length = eco_utf8_read(text, (size_t)(end - text), &code);
    if (!length)
      *text = '?';
    else if (code < ' ' || (code >= 0x7f && code < 0xa0))
      memset(text, ' ', (size_t)length);
    text += length ? length : 1;
  }
}

static int least(int a, int b) { return a < b ? a : b; }

/* Edits between two words, ignoring case, where swapping two neighbours counts as one. */
static int edit_distance(const char *a, const char *b) {
  size_t rows = strlen(a), columns = strlen(b);
  if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED) return FAR;
  int cost[3][LONGEST_COMPARED + 1] = {{0}};
  for (size_t j = 0; j <= columns; j++) cost[0][j] = (int)j;
  for (size_t i = 1; i <= rows; i++) {
    int *now = cost[i % 3], *above = cost[(i + 2) % 3], *two_above = cost[(i + 1) % 3];
    now[0] = (int)i;
    for (size_t j = 1; j <= columns; j++) {
      int changed = above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
      now[j] = least(changed, least(above[j], now[j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        now[j] = least(now[j], two_above[j - 2] + 1);
    }
  }
  return cost[rows % 3][columns];
}

eco_hint eco_hint_for(const char *wrong) {
  size_t length = strlen(wrong);
  return (eco_hint){.wrong = wrong, .best_distance = length < 3 ? 1 : length < 6 ? 2 : 3};
}

void eco_hint_offer(eco_hint *hint, const char *name) {
  int distance = edit_distance(hint->wrong, name);
  if (distance < hint->best_distance) {
    hint->best = name;
    hint->best_distance = distance;
  }
  size_t used = strlen(hint->names);
  hint->cut |= used + strlen(name) + 3 > sizeof hint->names;
  if (!hint->cut && used) memcpy(hint->names + used, ", ", 3), used += 2;
  if (!hint->cut) memcpy(hint->names + used, name, strlen(name) + 1);
  hint->count++;
}

const char *eco_hint_text(eco_hint *hint) {
  if (hint->best)
    snprintf(hint->advice, sizeof hint->advice, "; did you mean `%s`?", hint->best);
  else if (hint->count)
    snprintf(hint->advice, sizeof hint->advice, "; expected %s%s%s",
             hint->count > 1 ? "one of: " : "", hint->names, hint->cut ? ", ..." : "");
  return hint->advice;
}
