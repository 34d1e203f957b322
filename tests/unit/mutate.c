/* Gives a fuzzer each file, and then seeded changes to it. It fails by crashing, or through a
 * sanitizer. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "host/files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { CHANGES = 500 };

int main(int count, char **paths) {
  for (int i = 1; i < count; i++) {
    eco_bytes seed = {0};
    if (!eco_file_read(paths[i], 1 << 20, &seed, &(eco_error){0})) return eco_bytes_free(&seed), 1;
    for (uint64_t round = 0; round < CHANGES; round++) {
      uint8_t *copy = malloc(seed.size);
      if (!copy) return eco_bytes_free(&seed), 1;
      memcpy(copy, seed.data, seed.size);
      for (uint64_t change = 0; change < round % 5; change++) {
        uint64_t bits = eco_combine(round, change);
        copy[bits % seed.size] =
            bits >> 62 ? copy[(bits >> 20) % seed.size] : (uint8_t)(bits >> 40);
      }
      LLVMFuzzerTestOneInput(copy, seed.size - (round % 3 ? 0 : round % seed.size));
      free(copy);
    }
    eco_bytes_free(&seed);
  }
  return count < 2;
}
