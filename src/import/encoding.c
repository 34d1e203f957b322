/* Text as editors save it. */
#include "import/encoding.h"

#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, END_OF_FILE_MARK = 0x1a };

typedef struct {
  const unsigned char *at, *end;
  int width; /* bytes in a code unit */
  bool big_endian, legacy;
} source;

int eco_utf8_write(char *out, uint32_t code) {
  int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (int i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3f));
  out[0] = (char)(length == 1 ? code : (0xf00U >> length & 0xff) | code);
  return length;
}

eco_site eco_site_in(const char *name, const char *text, size_t offset) {
  eco_site site = {name, 1, 1};
  for (size_t i = 0; i < offset && text[i]; i++) {
    site.column += (text[i] & 0xc0) != 0x80;
    if (text[i] == '\n') site.line++, site.column = 1;
  }
  return site;
}

/* With no mark, the first character is taken to be ASCII, so its zero bytes give the form away. */
int eco_unit_width(const char *bytes, size_t size, bool *big_endian) {
  const unsigned char *b = (const unsigned char *)bytes;
  *big_endian = size >= 2 && (!b[0] || (b[0] == 0xfe && b[1] == 0xff));
  if (size >= 4 && !b[0] && !b[1] && (!b[2] || b[2] == 0xfe)) return 4;
  if (size >= 4 && !b[2] && !b[3] && (!b[1] || b[1] == 0xfe)) return *big_endian = false, 4;
  return *big_endian || (size >= 2 && (!b[1] || (b[0] == 0xff && b[1] == 0xfe))) ? 2 : 1;
}

/* A file is legacy only if it has bytes above ASCII and no UTF-8 at all: a mixture is a damaged
 * file. */
static source recognise(const unsigned char *b, size_t size) {
  source s = {b, b + size, 1, false, false};
  s.width = eco_unit_width((const char *)b, size, &s.big_endian);
  if (s.width > 1) return s;
  uint32_t code;
  s.legacy = true;
  for (size_t i = 0; i < size && s.legacy; i++)
    s.legacy = eco_utf8_read((const char *)b + i, size - i, &code) < 2;
  return s;
}

static int64_t read_unit(source *s) {
  if (s->end - s->at < s->width) return -1;
  int64_t unit = 0;
  for (int i = 0; i < s->width; i++) unit = unit << 8 | s->at[s->big_endian ? i : s->width - 1 - i];
  s->at += s->width;
  return unit;
}

/* Returns -1 for a broken sequence. */
static int64_t read_code(source *s) {
  static const uint16_t windows[32] = {
      0x20ac, 0,      0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
      0x2039, 0x152,  0,      0x17d,  0,      0,      0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
      0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0,      0x17e,  0x178};
  if (s->width == 1 && !s->legacy) {
    uint32_t code;
    int length = eco_utf8_read((const char *)s->at, (size_t)(s->end - s->at), &code);
    s->at += length;
    return length ? (int64_t)code : -1;
  }
  int64_t code = read_unit(s);
  if (s->legacy) return code >> 5 == 4 ? windows[code & 31] : code;
  if (s->width == 2 && code >> 10 == 0x36) {
    int64_t low = read_unit(s);
    return low >> 10 == 0x37 ? 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff) : -1;
  }
  return code > 0x10ffff || code >> 11 == 0x1b ? -1 : code;
}

char *eco_decode_text(eco_region *region, const char *name, const char *bytes, size_t size,
                      eco_error *error) {
  source s = recognise((const unsigned char *)bytes, size);
  size_t high = 0;
  for (size_t i = 0; i < size; i++) high += (unsigned char)bytes[i] >> 7;
  char *text = eco_region_take(region, size + (s.width == 2 ? size / 2 : 2 * high) + 1, 1, error);
  size_t used = 0;
  for (int64_t previous = 0; text && s.at < s.end;) {
    int64_t code = read_code(&s);
    if (code == END_OF_FILE_MARK && s.at == s.end) break;
    if (code <= 0) {
      eco_reject(error, eco_site_in(name, text, used),
                 "there is a byte here that is not text; save the file as plain UTF-8");
      return NULL;
    }
    if (code != BYTE_ORDER_MARK && !(code == '\n' && previous == '\r'))
      used += (size_t)eco_utf8_write(text + used, code == '\r' ? '\n' : (uint32_t)code);
    previous = code;
  }
  return text;
}

bool eco_text_decode(const char *name, const void *bytes, size_t size, eco_sink *sink,
                     void *context, eco_error *error) {
  eco_error_clear(error);
  eco_region region = eco_region_make(NULL);
  const char *text = eco_decode_text(&region, name, bytes, size, error);
  bool decoded = text && (sink(context, text, strlen(text)) || eco_out_of_memory(error));
  eco_region_free(&region);
  return decoded;
}
