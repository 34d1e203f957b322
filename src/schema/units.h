/* Units and dimensions. Every quantity is held in metres, seconds and radians. */
#ifndef ECO_SCHEMA_UNITS_H
#define ECO_SCHEMA_UNITS_H

#include "base/error.h"

/* The powers of length, time and angle, a byte each and biased, so that a product is a sum. */
typedef int32_t eco_dimension;
enum {
  ECO_ANY_DIMENSION = 0, /* a bare number, which stands for whatever its place needs */
  ECO_PLAIN = 0x808080,
  ECO_LENGTH = ECO_PLAIN + 1,
  ECO_TIME = ECO_PLAIN + 0x100,
  ECO_ANGLE = ECO_PLAIN + 0x10000,
  ECO_RATE = ECO_PLAIN - 0x100,
  ECO_SPEED = ECO_LENGTH - 0x100,
  ECO_ACCELERATION = ECO_SPEED - 0x100,
  ECO_TURN_RATE = ECO_ANGLE - 0x100
};

/* a times b to the given power */
eco_dimension eco_dimension_product(eco_dimension a, eco_dimension b, int power);

/* An angle agrees with a plain number, as a speed over a radius is a rate of turning. */
bool eco_dimensions_agree(eco_dimension a, eco_dimension b);

const char *eco_dimension_name(eco_dimension dimension); /* "a speed" */
const char *eco_dimension_unit(eco_dimension dimension); /* "m/s", or "" */

typedef struct {
  const char *spellings; /* separated by spaces */
  eco_dimension dimension;
  double times, over; /* apart, so that 40 ms is exactly 0.04 */
} eco_unit;

extern const eco_unit eco_units[]; /* ends with an empty one */

enum { ECO_YEAR = 365 * 86400 };

typedef struct {
  double value;
  eco_dimension dimension;
  bool in_years; /* it is a time, written in those */
} eco_quantity;

/* Reads an unsigned number and its unit, such as "3.5 km/h". Returns the length, or 0 when the
 * text does not begin with a number or the unit is wrong; only the latter sets `error`. */
size_t eco_quantity_scan(const char *text, eco_quantity *quantity, eco_site site, eco_error *error);

/* Reads the whole of `text` as a signed quantity, or as a flag that counts as 1 or 0. */
bool eco_quantity_read(const char *text, eco_quantity *quantity, eco_site site, eco_error *error);

/* Any signed or unsigned 64-bit whole number. A negative one stands for its two's complement. */
bool eco_seed_read(const char *text, uint64_t *seed, eco_site site, eco_error *error);

/* true, yes or on; false, no or off. Returns whether the text is one of them. */
bool eco_flag_read(const char *text, bool *flag);

#endif
