/* Numbers to and from text, with a decimal point whatever the locale. */
#ifndef ECO_BASE_NUMBER_H
#define ECO_BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

/* Reads an unsigned number such as 12, .5, 10_000 or 3e-4. Returns its length, or 0. */
size_t eco_number_scan(const char *text, double *value);

typedef struct {
  char text[32];
} eco_digits;

/* At most `digits` significant digits, without trailing zeros. */
eco_digits eco_number_text(double value, int digits);

/* Enough digits for a message, and few enough to hide a sum's rounding. */
#define ECO_SHOW(value) (eco_number_text(value, 10).text)

/* The fewest digits that read back as the same value. */
eco_digits eco_double_text(double value);
eco_digits eco_float_text(float value);

eco_digits eco_integer_text(int64_t value);

#endif
