/* Finds columns by their names. */
#include "import/headings.h"

#include "base/text.h"

enum { OTHER, DIGIT, CAPITAL, SMALL };

static int class_of(char c) {
  if (c >= 'A' && c <= 'Z') return CAPITAL;
  return eco_is_digit(c) ? DIGIT : (c >= 'a' && c <= 'z') || (uint8_t)c > 127 ? SMALL : OTHER;
}

static char lower(char c) { return (char)(class_of(c) == CAPITAL ? c + 'a' - 'A' : c); }

const char *eco_plain_words(const char *text, eco_region *region, eco_error *error) {
  char *words = ECO_NEW(region, char, 2 * strlen(text) + 1, error), *out = words;
  for (int before = OTHER; words && *text; before = class_of(*text++)) {
    int own = class_of(*text);
    if (own == OTHER) continue;
    if (out > words && own != before && !(before == CAPITAL && own == SMALL)) *out++ = ' ';
    *out++ = lower(*text);
  }
  return words ? words : "";
}

#define EACH_NAME(name, names)                                                                     \
  for (const char *name = (names); (name);                                                         \
       (name) = strchr(name, '|'), (name) = (name) ? (name) + 1 : NULL)

/* What follows a name in a text that begins with it; or NULL. */
static const char *after(const char *text, const char *name) {
  for (;; text++, name++) {
    while (*name && *name != '|' && !class_of(*name)) name++;
    while (*text && !class_of(*text)) text++;
    if (!*name || *name == '|') return text;
    if (lower(*text) != lower(*name)) return NULL;
  }
}

static bool is_named(const char *text, const char *name) {
  const char *rest = after(text, name);
  return rest && !*rest;
}

bool eco_is_one_of(const char *text, const char *names) {
  EACH_NAME(name, names) if (is_named(text, name)) return true;
  return false;
}

static bool occurs(const char *words, const char *names, bool whole) {
  for (const char *at = words; *at; at++) EACH_NAME(name, names) {
      const char *rest = whole && at > words && at[-1] != ' ' ? NULL : after(at, name);
      if (rest && rest > at && (!whole || !*rest || rest[-1] == ' ')) return true;
    }
  return false;
}

bool eco_has_one_of(const char *words, const char *names) { return occurs(words, names, true); }
bool eco_contains_one_of(const char *words, const char *names) {
  return occurs(words, names, false);
}

const char *eco_listed(const eco_heading *h, const char *list, const char *name) {
  if (strstr(list, ", ...")) return list;
  const char *quoted = eco_region_format(h->region, h->error, "`%.60s`", name);
  if (strstr(list, quoted)) return list;
  return eco_region_format(h->region, h->error, "%s%s%s", list, *list ? ", " : "",
                           strlen(list) > 400 ? "..." : quoted);
}

static eco_heading_column describe(const eco_heading *h, const char *cell) {
  enum { LONGEST = 200 };
  const char *name = eco_cell_text(cell, h->region, h->error),
             *bracket = name + strcspn(name, "([");
  const char *unit = *bracket ? bracket + 1 : "",
             *all = eco_region_format(h->region, h->error, "%.*s",
                                      bracket - name < LONGEST ? (int)(bracket - name) : LONGEST,
                                      name);
  eco_heading_column own = {
      name, "", eco_region_format(h->region, h->error, "%.*s", (int)strcspn(unit, ")]"), unit),
      NULL, ECO_ZONE_UNSAID};
  all =
      eco_region_format(h->region, h->error, "%s %.20s", eco_plain_words(all, h->region, h->error),
                        eco_is_one_of(own.unit, "utc|gmt|local|lmt") ? own.unit : "");
  for (const char *at = all; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
    const char *word = eco_region_format(h->region, h->error, "%.*s", (int)strcspn(at, " "), at);
    if (eco_is_one_of(word, "utc|gmt|local|lmt"))
      own.zone = lower(*word) == 'l' ? ECO_IN_LOCAL_TIME : ECO_IN_UTC;
    else
      own.words =
          eco_region_format(h->region, h->error, "%s%s%s", own.words, *own.words ? " " : "", word);
  }
  if (own.zone == ECO_IN_UTC && !*own.words) own.words = "time";
  return own;
}

bool eco_heading_read(eco_heading *h, const eco_cell_list *cells) {
  int count = cells->count;
  while (count && !*cells->items[count - 1]) count--;
  for (int i = 0; i < count && !eco_failed(h->error); i++)
    (void)ECO_APPEND(h->region, h->columns, h->error, describe(h, cells->items[i]));
  return !eco_failed(h->error);
}

/* The unit that follows a free column's name, which may be empty; or NULL for another name. */
static const char *suffix_of(const eco_heading_column *own, const char *name, eco_unit_kind kind) {
  const char *rest = own->role ? NULL : after(own->words, name);
  return rest && (!*rest ||
                  (rest > own->words && rest[-1] == ' ' && eco_column_unit_named(rest, kind)))
             ? rest
             : NULL;
}

int eco_heading_find(const eco_heading *h, const char *names, eco_unit_kind kind) {
  EACH_NAME(name, names)
  ECO_EACH_COLUMN(own, h) if (suffix_of(own, name, kind)) return (int)(own - h->columns.items);
  return -1;
}

int eco_heading_find_given(const eco_heading *h, const char *name) {
  const char *words = eco_plain_words(name, h->region, h->error);
  int found = -1, found_whole = -1;
  for (int i = h->columns.count - 1; i >= 0; i--) {
    if (eco_same(h->columns.items[i].name, name)) return i;
    if (*words && is_named(h->columns.items[i].name, words)) found_whole = i;
    if (*words && is_named(h->columns.items[i].words, words)) found = i;
  }
  return found_whole >= 0 ? found_whole : found;
}

bool eco_heading_has(const eco_heading *h, const char *signs) {
  for (const char *at = signs; *at; at += strcspn(at, ","), at += *at == ',')
    if (eco_heading_find(h,
                         eco_region_format(h->region, h->error, "%.*s", (int)strcspn(at, ","), at),
                         ECO_UNITLESS) < 0)
      return false;
  return true;
}

static const char *answer(const eco_heading *h, const char *role, const char *name) {
  return eco_region_format(h->region, h->error,
                           h->by_flags ? "`--%s %.60s`" : "`columns: {%s: %.60s}`", role, name);
}

bool eco_heading_doubt(const eco_heading *h, const char *role, const char *name) {
  return eco_reject(h->error, h->site, "should `%.60s` be read? Give %s if so, and %s if not", name,
                    answer(h, role, name), answer(h, role, "none"));
}

static int find_plain(const eco_heading *h, eco_role role) {
  const char *choices = "";
  int found = -1, count = 0, in_zone = -1, zoned = 0;
  for (int i = 0; i < h->columns.count; i++) EACH_NAME(name, role.plain) {
      if (!suffix_of(&h->columns.items[i], name, role.kind)) continue;
      found = i, count++, choices = eco_listed(h, choices, h->columns.items[i].name);
      if (role.zone && h->columns.items[i].zone == role.zone) in_zone = i, zoned++;
      break;
    }
  if (count > 1 && zoned != 1)
    eco_reject(h->error, h->site, "which column is meant: %s? Name it, as in %s", choices,
               answer(h, role.role, h->columns.items[found].name));
  return zoned == 1 ? in_zone : found;
}

int eco_heading_take(eco_heading *h, eco_role role) {
  if (role.given && eco_same(role.given, "none")) return -1;
  int found = role.given ? eco_heading_find_given(h, role.given)
                         : eco_heading_find(h, role.known, role.kind);
  if (found < 0 && role.given) {
    const char *all = "";
    ECO_EACH_COLUMN(own, h) all = eco_listed(h, all, own->name);
    eco_reject(h->error, h->site, "there is no column `%.80s` for `%s`; there are %s", role.given,
               role.role, all);
  }
  if (found < 0) found = find_plain(h, role);
  if (found < 0 || eco_failed(h->error)) return -1;
  eco_heading_column *own = &h->columns.items[found];
  bool bare = eco_is_one_of(own->words, role.known) || eco_is_one_of(own->words, role.plain);
  for (const char *at = own->words; !bare && !*own->unit && (at = strchr(at, ' '));)
    if (eco_column_unit_named(++at, role.kind)) own->unit = at;
  own->role = role.role;
  return found;
}

const char *eco_heading_account(const eco_heading *h) {
  const char *taken = "", *left = "";
  ECO_EACH_COLUMN(own, h) {
    if (!own->role && *own->name) left = eco_listed(h, left, own->name);
    if (!own->role || strstr(taken, ", ...")) continue;
    taken = strlen(taken) > 400
                ? eco_region_format(h->region, h->error, "%s, ...", taken)
                : eco_region_format(h->region, h->error, "%s%s`%.60s` as %.*s%s%.20s%s", taken,
                                    *taken ? ", " : "", own->name, (int)strcspn(own->role, "-"),
                                    own->role, *own->unit ? " (" : "", own->unit,
                                    *own->unit ? ")" : "");
  }
  return eco_region_format(h->region, h->error, "%s%s%s", taken, *left ? ". Left: " : "", left);
}
