/* Words as a question is matched by them. The endings are English, and do little harm elsewhere. */
#include "modules/guide/stems.h"

#include "modules/guide/speech.h"

static bool is_letter(uint32_t code) {
  return code < 0x80 ? (code >= 'a' && code <= 'z') || eco_is_digit((char)code)
                     : code >= 0xc0 && (code < 0x2000 || code > 0x206f) && code != 0xff1f;
}

/* In lower case, and for Latin-1 without its accent. */
static uint32_t plain(uint32_t code) {
  static const char bare[] = "aaaaaaaceeeeiiiidnooooo ouuuuyty";
  code = eco_small_letter(code);
  return code >= 0xe0 && code <= 0xff ? (uint32_t)bare[code - 0xe0] : code;
}

static void cut(eco_stem *stem, const char *ending, const char *instead) {
  size_t length = strlen(stem->text), size = strlen(ending);
  if (length >= size + 3 && eco_same(stem->text + length - size, ending))
    memcpy(stem->text + length - size, instead, strlen(instead) + 1);
}

static void trim(eco_stem *stem) {
  static const char *const endings[][2] = {{"ies", "y"}, {"ied", "y"}, {"s", ""},
                                           {"ing", ""},  {"ed", ""},   {"er", ""},
                                           {"ar", ""},   {"e", ""},    {"s", ""}};
  for (int i = 0; i < ECO_COUNT_OF(endings); i++) cut(stem, endings[i][0], endings[i][1]);
  size_t length = strlen(stem->text);
  if (length > 3 && stem->text[length - 1] == stem->text[length - 2] &&
      stem->text[length - 1] >= 'a' && stem->text[length - 1] <= 'z')
    stem->text[length - 1] = 0;
}

/* An apostrophe is passed over, so that "Pakal's" is "pakals" and "Ch'ol" is "chol". */
bool eco_next_stem(const char **at, eco_stem *stem) {
  size_t used = 0;
  while (**at) {
    uint32_t code = 0;
    size_t left = 1;
    while (left < 4 && (*at)[left]) left++;
    int size = eco_utf8_read(*at, left, &code);
    *at += size ? size : 1;
    code = size ? plain(code) : ' ';
    if (!is_letter(code) && used && code != '\'' && code != 0x2019) break;
    if (is_letter(code) && used + 4 < sizeof stem->text)
      used += (size_t)eco_utf8_write(stem->text + used, code);
  }
  stem->text[used] = 0;
  trim(stem);
  return used;
}

bool eco_has_stem(const char *text, const eco_stem *stem) {
  for (eco_stem own; eco_next_stem(&text, &own);)
    if (eco_same(own.text, stem->text)) return true;
  return false;
}

bool eco_stems_are_close(const eco_stem *a, const eco_stem *b) {
  const char *x = a->text, *y = b->text;
  while (*x && *x == *y) x++, y++;
  return (*x && eco_same(x + 1, y)) || (*y && eco_same(x, y + 1)) ||
         (*x && *y &&
          (eco_same(x + 1, y + 1) || (x[0] == y[1] && x[1] == y[0] && eco_same(x + 2, y + 2))));
}
