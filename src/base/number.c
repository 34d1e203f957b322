/* Numbers to and from text. The C library does any hard rounding, but never sees a decimal point.
 */
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum { KEPT_DIGITS = 40, LARGEST_EXPONENT = 100000 };

static size_t scan_exponent(const char *text, long *exponent) {
  if (*text != 'e' && *text != 'E') return 0;
  size_t length = text[1] == '-' || text[1] == '+' ? 2 : 1;
  if (!eco_is_digit(text[length])) return 0;
  long size = 0;
  for (; eco_is_digit(text[length]); length++)
    if (size < LARGEST_EXPONENT) size = size * 10 + (text[length] - '0');
  *exponent += text[1] == '-' ? -size : size;
  return length;
}

/* Clinger (1990): where a double holds both the digits and the power of ten exactly, one operation
 * rounds as the library would. That is so of nearly every number in a file. */
static bool scale_exactly(const char *digits, size_t count, long exponent, double *value) {
  if (count > 16 || labs(exponent) > 22) return false; /* the first digit is a 0 */
  double whole = 0, power = 1;
  for (size_t i = 0; i < count; i++) whole = whole * 10 + (digits[i] - '0');
  for (long i = labs(exponent); i > 0; i--) power *= 10;
  *value = exponent < 0 ? whole / power : whole * power;
  return true;
}

size_t eco_number_scan(const char *text, double *value) {
  if (!eco_is_digit(text[*text == '.'])) return 0;
  char digits[KEPT_DIGITS + 32] = "0";
  size_t at = 0, count = 1;
  long exponent = 0;
  for (bool fraction = false;; at++) {
    if (text[at] == '_' && eco_is_digit(text[at + 1])) continue;
    if (text[at] == '.' && !fraction) {
      fraction = true;
      continue;
    }
    if (!eco_is_digit(text[at])) break;
    if (count == KEPT_DIGITS)
      exponent++;
    else if (count > 1 || text[at] != '0')
      digits[count++] = text[at];
    exponent -= fraction;
  }
  at += scan_exponent(text + at, &exponent);
  if (scale_exactly(digits, count, exponent, value)) return at;
  snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
  *value = strtod(digits, NULL);
  return at;
}

static int write_unsigned(char *out, uint64_t value) {
  char reversed[20];
  int count = 0;
  do reversed[count++] = (char)('0' + value % 10);
  while (value /= 10);
  for (int i = 0; i < count; i++) out[i] = reversed[count - 1 - i];
  return count;
}

/* Writes significand x 10^exponent, without an exponent unless it is very large or small. */
static eco_digits lay_out(bool negative, uint64_t significand, int exponent) {
  eco_digits result = {"0"};
  if (!significand) return result;
  for (; significand % 10 == 0; significand /= 10) exponent++;
  char digits[20], *out = result.text;
  int count = write_unsigned(digits, significand), point = count + exponent;
  bool scientific = point > 16 || point < -5;
  int before = scientific ? 1 : point;
  if (negative) *out++ = '-';
  if (before <= 0) *out++ = '0';
  for (int i = before < 0 ? before : 0; i < count || i < before; i++) {
    if (i == before) *out++ = '.';
    *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
  }
  if (scientific) snprintf(out, 8, "e%d", (point - 1) % 1000);
  return result;
}

eco_digits eco_number_text(double value, int digits) {
  if (isnan(value)) return (eco_digits){"nan"};
  if (isinf(value)) return value < 0 ? (eco_digits){"-inf"} : (eco_digits){"inf"};
  char printed[48];
  snprintf(printed, sizeof printed, "%.*e", digits - 1, fabs(value));
  uint64_t significand = 0;
  const char *at = printed;
  for (; *at != 'e'; at++)
    if (eco_is_digit(*at)) significand = significand * 10 + (uint64_t)(*at - '0');
  return lay_out(value < 0, significand, (int)strtol(at + 1, NULL, 10) - (digits - 1));
}

eco_digits eco_double_text(double value) {
  for (int digits = 15; digits < 17; digits++) {
    eco_digits text = eco_number_text(value, digits);
    double back = 0;
    if (eco_number_scan(text.text + (value < 0), &back) && back == fabs(value)) return text;
  }
  return eco_number_text(value, 17);
}

/* Tracks print millions of these, so everyday sizes avoid snprintf. */
eco_digits eco_float_text(float value) {
  static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  double size = fabs((double)value);
  if (size == 0) return lay_out(false, 0, 0);
  if (!(size >= 1e-6 && size < 1e9)) return eco_number_text((double)value, 9);
  int decimals = 0;
  while (size * powers[decimals] < 1e5) decimals++;
  for (;; decimals++) {
    uint64_t significand = (uint64_t)(int64_t)(size * powers[decimals] + 0.5);
    if (decimals == 15 || (float)((double)significand / powers[decimals]) == (float)size)
      return lay_out(value < 0, significand, -decimals);
  }
}

eco_digits eco_integer_text(int64_t value) {
  eco_digits result = {"-"};
  write_unsigned(result.text + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
  return result;
}
