/* Changes that leave a text likely to parse. Most changes of bytes get no further than its syntax.
 */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/random.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static const char *const extremes[] = {
    "0",     "-1",    "1",      "2",     "0.5",        "257",  "65536", "2147483648", "4294967296",
    "1e-45", "1e-30", "1e-9",   "0.001", "1000000000", "-1e9", "1e15",  "1e19",       "3e38",
    "-3e38", "1e300", "1e-300", "0/0",   "1/0",        "[]",   "{}",    "''"};

typedef struct {
  size_t at, length;
} span;

static bool in_word(int letter) { return isalnum(letter) || letter == '_' || letter == '.'; }
static bool in_number(int letter) { return isdigit(letter) || letter == '.'; }
static bool in_line(int letter) { return letter != '\n'; }

/* The first stretch of such letters that ends after `at`. */
static span find(const uint8_t *data, size_t size, size_t at, bool (*belongs)(int)) {
  while (at < size && !belongs(data[at])) at++;
  size_t end = at;
  while (at && belongs(data[at - 1])) at--;
  while (end < size && belongs(data[end])) end++;
  return (span){at, end - at};
}

/* Half of the time, it puts an extreme for a number, one word or line for another, or cuts a line.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  enum { NUMBER, ANOTHER_NUMBER, WORD, LINE, CUT, KINDS };
  uint64_t kind = eco_combine(seed, 0) % (2 * (uint64_t)KINDS), pick = eco_combine(seed, 1);
  if (!size || kind >= KINDS) return LLVMFuzzerMutate(data, size, most);
  bool (*belongs)(int) = kind < WORD ? in_number : kind == WORD ? in_word : in_line;
  span old = find(data, size, eco_combine(seed, 2) % size, belongs),
       other = find(data, size, pick % size, belongs);
  char text[256] = "";
  if (kind < WORD)
    snprintf(text, sizeof text, "%s", extremes[pick % ECO_COUNT_OF(extremes)]);
  else if (kind != CUT && other.length < sizeof text)
    memcpy(text, data + other.at, other.length);
  size_t length = strlen(text);
  if (size - old.length + length > most) return LLVMFuzzerMutate(data, size, most);
  memmove(data + old.at + length, data + old.at + old.length, size - old.at - old.length);
  memcpy(data + old.at, text, length); // NOLINT(bugprone-not-null-terminated-result)
  return size - old.length + length;
}
