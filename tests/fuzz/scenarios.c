/* Fuzzes the compiler of scenarios, and the first steps of whatever it accepts. */
#include <string.h>

#include "support.h"

/* What follows a form feed is a second file, for `like: other`. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *bytes = (const char *)data, *feed = size ? memchr(bytes, '\f', size) : NULL;
  size_t first = feed ? (size_t)(feed - bytes) : size;
  fuzz_scenario((fuzz_file){bytes, first},
                feed ? (fuzz_file){feed + 1, size - first - 1} : (fuzz_file){"", 0});
  return 0;
}
