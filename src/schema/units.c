/* Units and dimensions. */
#include "schema/units.h"

#include <math.h>
#include <stdio.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/number.h"
#include "base/text.h"

const eco_unit eco_units[] = {
    {"m metre metres meter meters", ECO_LENGTH, 1, 1},
    {"mm", ECO_LENGTH, 1, 1000},
    {"cm", ECO_LENGTH, 1, 100},
    {"km", ECO_LENGTH, 1000, 1},
    {"s sec second seconds", ECO_TIME, 1, 1},
    {"ms", ECO_TIME, 1, 1000},
    {"min minute minutes", ECO_TIME, 60, 1},
    {"h hour hours", ECO_TIME, 3600, 1},
    {"day days d", ECO_TIME, 86400, 1},
    {"week weeks", ECO_TIME, 604800, 1},
    {"year years", ECO_TIME, ECO_YEAR, 1},
    {"rad radian radians", ECO_ANGLE, 1, 1},
    {"deg degree degrees °", ECO_ANGLE, ECO_PI, 180},
    {"%", ECO_PLAIN, 1, 100},
    {0},
};

static const struct {
  eco_dimension dimension;
  const char *name, *unit;
} named[] = {
    {ECO_PLAIN, "a plain number", ""},
    {ECO_LENGTH, "a length", "m"},
    {ECO_TIME, "a time", "s"},
    {ECO_ANGLE, "an angle", "rad"},
    {ECO_RATE, "a rate", "/s"},
    {ECO_SPEED, "a speed", "m/s"},
    {ECO_ACCELERATION, "an acceleration", "m/s2"},
    {ECO_TURN_RATE, "a rate of turning", "rad/s"},
    {ECO_LENGTH + 1, "an area", "m2"},
};

eco_dimension eco_dimension_product(eco_dimension a, eco_dimension b, int power) {
  if (!a || !b) return ECO_ANY_DIMENSION;
  int64_t product = a + (int64_t)(b - ECO_PLAIN) * power;
  return product > 0 && product < 0xffffff ? (eco_dimension)product : ECO_ANY_DIMENSION;
}

bool eco_dimensions_agree(eco_dimension a, eco_dimension b) {
  return !a || !b || (a & 0xffff) == (b & 0xffff);
}

const char *eco_dimension_name(eco_dimension dimension) {
  for (int i = 0; i < ECO_COUNT_OF(named); i++)
    if (named[i].dimension == dimension) return named[i].name;
  return "another kind of quantity";
}

const char *eco_dimension_unit(eco_dimension dimension) {
  for (int i = 0; i < ECO_COUNT_OF(named); i++)
    if (named[i].dimension == dimension) return named[i].unit;
  return "";
}

static bool begins_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static const eco_unit *find_unit(const char *word, size_t length) {
  for (const eco_unit *unit = eco_units; length && unit->spellings; unit++)
    for (const char *at = unit->spellings; *at;) {
      size_t spelling = strcspn(at, " ");
      if (spelling == length && memcmp(at, word, length) == 0) return unit;
      at += spelling + (at[spelling] == ' ');
    }
  return NULL;
}

/* One unit with its power, as in "s2", "s^2" or "s²". Returns the length, or 0. */
static size_t scan_unit(const char *text, int sign, eco_quantity *quantity) {
  size_t length = *text == '%' ? 1 : begins_with(text, "°") ? 2 : eco_name_length(text);
  int power = 1;
  size_t letters = length;
  if (length > 1 && text[length - 1] == '2')
    letters--, power = 2;
  else if (begins_with(text + length, "^2") || begins_with(text + length, "²"))
    length += 2, power = 2;
  const eco_unit *unit = find_unit(text, letters);
  if (!unit || (text[length] == '.' && eco_name_length(text + length + 1))) return 0;
  for (int i = 0; i < power; i++)
    quantity->value = sign > 0 ? quantity->value * unit->times / unit->over
                               : quantity->value * unit->over / unit->times;
  eco_dimension so_far = quantity->dimension ? quantity->dimension : ECO_PLAIN;
  quantity->dimension = eco_dimension_product(so_far, unit->dimension, sign * power);
  quantity->in_years = quantity->dimension == ECO_TIME && unit->times == ECO_YEAR;
  return length;
}

static bool is_operator_word(const char *text, size_t length) {
  return (length == 3 && begins_with(text, "and")) || (length == 2 && begins_with(text, "or"));
}

static size_t skip_spaces(const char *text, size_t at) {
  while (text[at] == ' ' || begins_with(text + at, "\xc2\xa0")) at += text[at] == ' ' ? 1 : 2;
  return at;
}

size_t eco_quantity_scan(const char *text, eco_quantity *quantity, eco_site site,
                         eco_error *error) {
  *quantity = (eco_quantity){0};
  size_t end = eco_number_scan(text, &quantity->value);
  if (!end) return 0;
  size_t at = skip_spaces(text, end), word = eco_name_length(text + at);
  size_t length = scan_unit(text + at, 1, quantity);
  if (length) {
    at = end = at + length;
  } else if (word && !is_operator_word(text + at, word)) {
    site.column += (int)at;
    return eco_reject(error, site,
                      "unknown unit `%.*s`; use one such as m, km, s, min, h, day, deg or m/s, "
                      "or put * before a name to multiply",
                      word < 40 ? (int)word : 40, text + at);
  }
  while (text[at] == '/' && (length = scan_unit(text + at + 1, -1, quantity)))
    at = end = at + 1 + length;
  if (isfinite(quantity->value)) return end;
  return eco_reject(error, site, "this number is too large");
}

bool eco_flag_read(const char *text, bool *flag) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  for (int i = 0; i < ECO_COUNT_OF(words); i++)
    if (eco_same_ignoring_case(text, words[i])) return *flag = i % 2, true;
  return false;
}

bool eco_quantity_read(const char *text, eco_quantity *quantity, eco_site site, eco_error *error) {
  bool flag;
  if (eco_flag_read(text, &flag)) return *quantity = (eco_quantity){.value = flag}, true;
  size_t at = skip_spaces(text, 0);
  bool negative = text[at] == '-';
  at += negative || text[at] == '+';
  size_t length = eco_quantity_scan(text + at, quantity, site, error);
  if (!length || text[skip_spaces(text, at + length)])
    return eco_reject(error, site, "`%.80s` is not a number%s", text,
                      length && text[at + length] == ',' ? "; write decimals with a point" : "");
  if (negative) quantity->value = 0 - quantity->value;
  return true;
}

bool eco_seed_read(const char *text, uint64_t *seed, eco_site site, eco_error *error) {
  bool negative = *text == '-';
  const char *digits = text + (negative || *text == '+'), *at = digits;
  uint64_t size = 0, most = negative ? (uint64_t)INT64_MAX + 1 : UINT64_MAX;
  for (; eco_is_digit(*at) && size <= (most - (uint64_t)(*at - '0')) / 10; at++)
    size = size * 10 + (uint64_t)(*at - '0');
  if (*at || at == digits)
    return eco_reject(error, site,
                      "a seed must be a whole number that fits in 64 bits, and `%.80s` is not",
                      text);
  *seed = negative ? 0 - size : size;
  return true;
}
