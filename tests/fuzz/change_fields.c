/* Changes that leave an archive whole. Most changes of bytes only break it, or its scenario. */
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/random.h"
#include "state/archive.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum { HEADER = 8 + 4, FIELD_HEAD = 1 + 8, MOST_FIELDS = 256 };

typedef struct {
  uint8_t *values;
  size_t count, width;
} field;

/* Lists those that hold numbers. */
static size_t list_fields(uint8_t *at, const uint8_t *end, field *fields) {
  size_t listed = 0;
  for (uint8_t *head; listed < MOST_FIELDS && (head = memchr(at, 0, (size_t)(end - at))) &&
                      end - ++head >= FIELD_HEAD;) {
    uint64_t count;
    memcpy(&count, head + 1, sizeof count);
    size_t width = *head == ECO_BYTES ? 1 : *head == ECO_UINT32 || *head == ECO_FLOAT ? 4 : 8;
    at = head + FIELD_HEAD;
    if (count > (size_t)(end - at) / width) break;
    if (count && width > 1) fields[listed++] = (field){at, (size_t)count, width};
    at += count * width;
  }
  return listed;
}

/* A pool keeps reals among its whole numbers, so either kind may go anywhere. */
static void put_extreme(uint8_t *value, size_t width, uint64_t pick) {
  static const int64_t wholes[] = {
      0, 1, 2, 3, -1, -2, 9, 255, 65536, INT32_MAX, INT32_MIN, 1LL << 52, INT64_MAX, INT64_MIN};
  static const float reals[] = {1,    -1,    0.5F,  9,      1e3F,     -1e3F, 1e-40F,
                                3e9F, -3e9F, 3e38F, -3e38F, INFINITY, NAN};
  float real = reals[pick / 2 % ECO_COUNT_OF(reals)];
  memcpy(value,
         pick % 2     ? (const void *)&wholes[pick / 2 % ECO_COUNT_OF(wholes)]
         : width == 4 ? (const void *)&real
                      : &(double){(double)real},
         width);
}

/* Half of the time, it puts an extreme for one number. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  field fields[MOST_FIELDS];
  size_t count = size > HEADER && seed % 2 ? list_fields(data + HEADER, data + size, fields) : 0;
  if (!count) return LLVMFuzzerMutate(data, size, most);
  field one = fields[eco_combine(seed, 0) % count], other = fields[eco_combine(seed, 1) % count];
  if (other.count > one.count) one = other;
  put_extreme(one.values + eco_combine(seed, 2) % one.count * one.width, one.width,
              eco_combine(seed, 3));
  return size;
}
