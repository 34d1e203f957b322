/* A workbook's sheets as CSV, through minizip and Expat. ECMA-376, part 1, section 18. */
#include <expat.h>
#include <math.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <time.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "host/unpack.h"

enum { MOST_FORMATS = 1024, MOST_ROWS = 1 << 20, MOST_COLUMNS = 1 << 14 };
enum { A_NUMBER, A_TIME, A_DATE };

typedef struct {
  const char *name, *id, *part;
} sheet;

typedef struct {
  eco_sink *sink;
  void *context;
  eco_region region;
  eco_error *error;
  bool stopped, from_1904, in_styles, in_text, in_phonetics;
  ECO_LIST(sheet) sheets;
  ECO_LIST(const char *) strings;
  ECO_LIST(char) styles;
  char formats[MOST_FORMATS];
  eco_bytes text;
  size_t held;
  int row, column, next_column, style;
  char type;
} workbook;

static const char *local_name(const char *name) {
  return strchr(name, ':') ? strchr(name, ':') + 1 : name;
}

static const char *attribute(const char **all, const char *name) {
  while (*all && !eco_same(local_name(*all), name)) all += 2;
  return *all ? all[1] : "";
}

static int whole(const char *text, int most) {
  return (int)fmin(fmax((double)strtol(text, NULL, 10), 0), most);
}
static const char *kept(workbook *w, const char *text) {
  return eco_region_format(&w->region, w->error, "%s", text);
}
static void put(workbook *w, const char *text, size_t size) {
  w->stopped = w->stopped || !w->sink(w->context, text, size);
}

/* What is in quotes or brackets is no part of a date, but for the [h] of a length of time. */
static char format_of(const char *code) {
  char kind = A_NUMBER;
  for (; *code; code++) {
    const char *end = *code == '"'                       ? strchr(code + 1, '"')
                      : *code == '['                     ? strchr(code, ']')
                      : strchr("\\_*", *code) && code[1] ? code + 1
                                                         : NULL;
    if (strchr("yYdD", *code)) return A_DATE;
    if (strchr("hHsS", *code)) kind = A_TIME;
    if (end) code = end;
  }
  return kind;
}

static void begin_element(void *context, const char *name, const char **all) {
  workbook *w = context;
  int format = whole(attribute(all, "numFmtId"), MOST_FORMATS - 1);
  name = local_name(name);
  w->in_text = !w->in_phonetics && (eco_same(name, "t") || eco_same(name, "v"));
  w->in_phonetics |= eco_same(name, "rPh"), w->in_styles |= eco_same(name, "cellXfs");
  if (eco_same(name, "c")) {
    int column = 0;
    for (const char *at = attribute(all, "r"); *at >= 'A' && *at <= 'Z' && column < MOST_COLUMNS;
         at++)
      column = 26 * column + *at - 'A' + 1;
    for (w->next_column = column ? column : w->next_column + 1; w->column < w->next_column;
         w->column++)
      put(w, ",", 1);
    w->type = (char)(eco_same(attribute(all, "t"), "str") ? 'i' : *attribute(all, "t")),
    w->style = whole(attribute(all, "s"), w->styles.count);
  } else if (eco_same(name, "row")) {
    for (w->row++; w->row < whole(attribute(all, "r"), MOST_ROWS); w->row++) put(w, "\n", 1);
    w->column = 1, w->next_column = 0;
  } else if (eco_same(name, "numFmt")) {
    w->formats[format] = format_of(attribute(all, "formatCode"));
  } else if (eco_same(name, "xf") && w->in_styles) {
    (void)ECO_APPEND(&w->region, w->styles, w->error, w->formats[format]);
  } else if (eco_same(name, "sheet") && !strstr(attribute(all, "state"), "idden") &&
             w->sheets.count < ECO_MAX_KEYS) {
    (void)ECO_APPEND(&w->region, w->sheets, w->error,
                     (sheet){kept(w, attribute(all, "name")), kept(w, attribute(all, "id")), ""});
  } else if (eco_same(name, "workbookPr")) {
    w->from_1904 = *attribute(all, "date1904") && strchr("1t", *attribute(all, "date1904"));
  } else if (eco_same(name, "Relationship")) {
    const char *target = attribute(all, "Target");
    for (int i = 0; i < w->sheets.count; i++)
      if (eco_same(w->sheets.items[i].id, attribute(all, "Id")))
        w->sheets.items[i].part = *target == '/'
                                      ? kept(w, target + 1)
                                      : eco_region_format(&w->region, w->error, "xl/%s", target);
  }
}

static void take_text(void *context, const char *text, int size) {
  workbook *w = context;
  if (w->in_text && w->text.size < ECO_MAX_TRACK_LINE &&
      !eco_bytes_add(&w->text, text, (size_t)size))
    eco_out_of_memory(w->error);
}

static void put_text(workbook *w, const char *text) {
  bool quoted = strpbrk(text, ",\"\r\n");
  put(w, "\"", quoted);
  for (const char *at = text; *at; at += strcspn(at + 1, "\"") + 1)
    put(w, "\"", *at == '"'), put(w, at, strcspn(at + 1, "\"") + 1);
  put(w, "\"", quoted);
}

/* A spreadsheet keeps 15 digits, and counts days from 1900 or 1904. */
static void put_number(workbook *w, const char *text) {
  double value = 0;
  eco_number_scan(text + (*text == '-'), &value);
  int kind = w->style < w->styles.count && *text != '-' && value < 1e6 ? w->styles.items[w->style]
                                                                       : A_NUMBER;
  char spelt[64];
  int64_t milliseconds = kind ? (int64_t)(value * 86400000 + 0.5) : 0,
          seconds = milliseconds / 1000;
  struct tm date;
  size_t used =
      kind == A_DATE || (kind && value > 10000)
          ? strftime(spelt, sizeof spelt, "%Y-%m-%d ",
                     gmtime_r(&(time_t){seconds - (w->from_1904 ? 24107 : 25569) * (int64_t)86400},
                              &date))
          : 0;
  if (!kind)
    snprintf(spelt, sizeof spelt, "%s%s", *text == '-' ? "-" : "", eco_number_text(value, 15).text);
  else
    snprintf(spelt + used, sizeof spelt - used,
             milliseconds % 1000 ? "%02d:%02d:%02d.%03d" : "%02d:%02d:%02d",
             (int)(seconds / 3600 % (used ? 24 : INT32_MAX)), (int)(seconds / 60 % 60),
             (int)(seconds % 60), (int)(milliseconds % 1000));
  put(w, spelt, strlen(spelt));
}

static void end_element(void *context, const char *name) {
  workbook *w = context;
  name = local_name(name);
  w->in_text = false, w->in_phonetics &= !eco_same(name, "rPh"),
  w->in_styles &= !eco_same(name, "cellXfs");
  if (eco_same(name, "row")) put(w, "\n", 1);
  if ((!eco_same(name, "c") && !eco_same(name, "si")) || !eco_bytes_add(&w->text, "", 1)) return;
  const char *text = w->text.data;
  if (*name == 's' && (w->held += w->text.size + 8) > ECO_MAX_DATA_BYTES)
    eco_reject(w->error, ECO_NOWHERE, "a workbook may have at most %d bytes of text",
               ECO_MAX_DATA_BYTES);
  else if (*name == 's')
    (void)ECO_APPEND(&w->region, w->strings, w->error, kept(w, text));
  else if (w->type == 's')
    put_text(w, whole(text, w->strings.count) < w->strings.count
                    ? w->strings.items[whole(text, w->strings.count)]
                    : "");
  else if (*text && (!w->type || w->type == 'n'))
    put_number(w, text);
  else
    put_text(w, w->type != 'b' ? text : *text == '1' ? "TRUE" : "FALSE");
  w->text.size = 0;
}

/* Returns false for a part that is absent or damaged. */
static void *open_zip(void *context, const void *path, int mode) {
  (void)context, (void)mode;
  return eco_open_stream(path, ECO_TO_READ);
}

static bool read_part(workbook *w, unzFile zip, const char *name) {
  if (unzLocateFile(zip, name, 2) != UNZ_OK || unzOpenCurrentFile(zip) != UNZ_OK) return false;
  XML_Parser parser = XML_ParserCreate(NULL);
  if (!parser) return eco_out_of_memory(w->error);
  XML_SetUserData(parser, w), XML_SetElementHandler(parser, begin_element, end_element),
      XML_SetCharacterDataHandler(parser, take_text);
  char piece[16384];
  bool sound = true;
  for (int size = 1; sound && size && !w->stopped && !eco_failed(w->error);)
    sound = (size = unzReadCurrentFile(zip, piece, sizeof piece)) >= 0 &&
            XML_Parse(parser, piece, size, !size) == XML_STATUS_OK;
  XML_ParserFree(parser);
  return unzCloseCurrentFile(zip) == UNZ_OK && sound;
}

bool eco_xlsx_as_csv(const char *path, eco_sink *sink, void *context, eco_error *error) {
  workbook w = {sink, context, eco_region_make(NULL), .error = error};
  for (int i = 14; i <= 58; i++)
    w.formats[i] = (char)((i >= 18 && i <= 21) || (i >= 45 && i <= 47) ? A_TIME
                          : i <= 36 || i >= 50                         ? A_DATE
                                                                       : A_NUMBER);
  zlib_filefunc64_def files;
  fill_fopen64_filefunc(&files), files.zopen64_file = open_zip;
  unzFile zip = unzOpen2_64(path, &files);
  bool sound = zip && read_part(&w, zip, "xl/workbook.xml") &&
               read_part(&w, zip, "xl/_rels/workbook.xml.rels");
  for (int i = 0; sound && i < 2; i++) {
    const char *part = i ? "xl/styles.xml" : "xl/sharedStrings.xml";
    sound = unzLocateFile(zip, part, 2) != UNZ_OK || read_part(&w, zip, part);
  }
  for (int i = 0, count = w.sheets.count; sound && i < count; i++) {
    if (count > 1)
      put(&w, "\f", 1), put(&w, w.sheets.items[i].name, strlen(w.sheets.items[i].name)),
          put(&w, "\n", 1);
    w.row = 0;
    sound = read_part(&w, zip, w.sheets.items[i].part);
  }
  if (zip) unzClose(zip);
  eco_bytes_free(&w.text);
  eco_region_free(&w.region);
  if (!sound)
    eco_reject(error, (eco_site){.file = path},
               "this is a damaged spreadsheet, or a ZIP file that is not an xlsx; save or unpack "
               "it as CSV");
  return !eco_failed(error);
}
