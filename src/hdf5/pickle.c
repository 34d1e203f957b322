/* Reads the little of Python's pickle, protocol 0, that pandas uses for the names of columns. */
#include "hdf5/pickle.h"

#include <stdlib.h>

#include "base/text.h"

/* Latin-1, with \uXXXX for the rest. */
static const char *unescape(const char *at, size_t length, eco_region *region, eco_error *error) {
  char *text = ECO_NEW(region, char, 2 * length + 1, error), *out = text;
  for (const char *end = at + length; text && at < end; at++) {
    int digits = *at == '\\' && at[1] == 'u' && end - at > 5 ? 4 : 0;
    out += eco_utf8_write(
        out, digits ? (uint32_t)strtol((char[]){at[2], at[3], at[4], at[5], 0}, NULL, 16) & 0xffff
                    : (unsigned char)*at);
    at += digits ? 5 : 0;
  }
  return text ? text : "";
}

/* `V` gives a text, `p` numbers the last thing, `g` repeats one, and `t` ends a tuple. */
eco_cell_list eco_unpickle(const char *at, int *columns, eco_region *region, eco_error *error) {
  eco_cell_list texts = {0}, memo = {0};
  while (*at && !eco_failed(error)) {
    char code = *at++;
    size_t length = strchr("Vpg", code) ? strcspn(at, "\n") : 0,
           number = (size_t)strtol(at, NULL, 10);
    if (code == 'V' || (code == 'g' && number < (size_t)memo.count))
      (void)ECO_APPEND(region, texts, error,
                       code == 'V' ? unescape(at, length, region, error) : memo.items[number]);
    if (code == 'p')
      (void)ECO_APPEND(region, memo, error, texts.count ? texts.items[texts.count - 1] : "");
    *columns += code == 't', at += length;
  }
  return texts;
}
