/* Elementary functions on vectors, from + - * / alone, so that every machine gives the same bits.
 * Each reduces its argument to a short interval and sums a Taylor series there. */
#ifndef ECO_BASE_WIDE_MATHS_H
#define ECO_BASE_WIDE_MATHS_H

#include "base/limits.h"
#include "base/wide.h"

/* Adding this rounds a float below 2^22 to a whole number, which is left in the low bits. */
#define ROUNDER 12582912.0F
#define LN2_HIGH 0.693145751953125F /* few enough bits that whole multiples are exact */
#define LN2_LOW 1.4286068203094172e-6F
#define HALF_PI 1.5707963267948966F

WIDE_INLINE wide wide_series(wide x, const float *terms, int count) {
  wide sum = wide_of(terms[count - 1]);
  for (int i = count - 2; i >= 0; i--) sum = sum * x + terms[i];
  return sum;
}

WIDE_INLINE wide wide_with_sign_of(wide size, wide sign) {
  return (wide)((wide_int)size ^ ((wide_int)sign & INT32_MIN));
}

WIDE_INLINE wide wide_floor(wide x) {
#if LANES > 4 && defined __x86_64__
  return X86(floor_ps)(x);
#elif LANES > 1 && defined __wasm__
  return (wide)wasm_f32x4_floor((v128_t)x);
#else
  const float whole_from = 8388608.0F;
  wide size = wide_abs(x), nearest = wide_with_sign_of((size + whole_from) - whole_from, x);
  wide below = wide_pick(wide_less(x, nearest), nearest - 1.0F, nearest);
  return wide_pick(wide_less(size, wide_of(whole_from)), below, x);
#endif
}

WIDE_INLINE wide wide_power_of_two(wide_int exponent) { return (wide)((exponent + 127) << 23); }

WIDE_INLINE wide wide_exp(wide x) {
  static const float terms[] = {1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040};
  wide held = wide_clamp(x, wide_of(-105), wide_of(89));
  wide twos = (held * 1.4426950408889634F + ROUNDER) - ROUNDER;
  wide rest = (held - twos * LN2_HIGH) - twos * LN2_LOW;
  wide value = 1.0F + (rest + rest * rest * wide_series(rest, terms, ECO_COUNT_OF(terms)));
  wide_int exponent = wide_to_int(twos), half = exponent >> 1;
  value = value * wide_power_of_two(half) * wide_power_of_two(exponent - half);
  return wide_pick(wide_equal(x, x), value, x);
}

/* With x = 2^e (1 + f) and s = f / (2 + f), log(1 + f) = 2 atanh(s) = f - s (f - 2 s^2 / 3 ...). */
WIDE_INLINE wide wide_log(wide x) {
  static const float terms[] = {2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11};
  const int32_t root_half = 0x3f3504f3;
  wide_mask tiny = wide_less(x, wide_of(1e-30F));
  wide_int bits = (wide_int)wide_abs(wide_pick(tiny, x * 4294967296.0F, x)) - root_half;
  wide twos = wide_from_int(bits >> 23) - wide_pick(tiny, wide_of(32), wide_of(0));
  wide f = (wide)((bits & 0x7fffff) + root_half) - 1.0F, s = f / (2.0F + f);
  wide rest = f - s * (f - s * s * wide_series(s * s, terms, ECO_COUNT_OF(terms)));
  wide value = twos * LN2_HIGH + (rest + twos * LN2_LOW);
  value = wide_pick(wide_not_finite(x), x, value);
  value = wide_pick(wide_equal(x, wide_of(0)), wide_of(-INFINITY), value);
  return wide_pick(wide_less(x, wide_of(0)), wide_of(NAN), value);
}

/* The sine of x plus `quarters` right angles. Accurate for |x| up to about 10,000. */
WIDE_INLINE wide wide_sine_turned(wide x, uint32_t quarters) {
  static const float odd[] = {-1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880};
  static const float even[] = {-1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800};
  wide rounded = x * 0.6366197723675814F + ROUNDER, turns = rounded - ROUNDER;
  wide rest = x - turns * 1.5703125F - turns * 4.837512969970703e-4F -
              turns * 7.549533620476723e-8F - turns * 2.5633440682570896e-12F;
  rest = wide_clamp(rest, wide_of(-1), wide_of(1));
  wide square = rest * rest;
  wide sine = rest + rest * square * wide_series(square, odd, ECO_COUNT_OF(odd));
  wide cosine = 1.0F + square * wide_series(square, even, ECO_COUNT_OF(even));
  wide_bits quadrant = (wide_bits)rounded + quarters;
  wide value = wide_pick(wide_int_differs((wide_int)(quadrant & 1), wide_int_of(0)), cosine, sine);
  value = wide_with_sign_of(value, (wide)(quadrant << 30));
  return wide_pick(wide_not_finite(x), wide_of(NAN), value);
}

WIDE_INLINE wide wide_sin(wide x) { return wide_sine_turned(x, 0); }
WIDE_INLINE wide wide_cos(wide x) { return wide_sine_turned(x, 1); }

/* In (-pi, pi], and 0 at the origin. */
WIDE_INLINE wide wide_atan2(wide y, wide x) {
  static const float terms[] = {-1.0F / 3, 1.0F / 5,   -1.0F / 7, 1.0F / 9,  -1.0F / 11,
                                1.0F / 13, -1.0F / 15, 1.0F / 17, -1.0F / 19};
  wide zero = wide_of(0);
  wide_mask steep = wide_less(wide_abs(x), wide_abs(y));
  wide small = wide_abs(wide_pick(steep, x, y)), large = wide_abs(wide_pick(steep, y, x));
  wide_mask past_eighth = wide_less(large * 0.45F, small);
  wide t =
      wide_pick(past_eighth, small - large, small) / wide_pick(past_eighth, small + large, large);
  t = wide_pick(wide_equal(small + large, zero), zero, t);
  wide angle = t + t * (t * t) * wide_series(t * t, terms, ECO_COUNT_OF(terms));
  angle = wide_pick(past_eighth, angle + HALF_PI / 2, angle);
  angle = wide_pick(steep, HALF_PI - angle, angle);
  angle = wide_pick(wide_less(x, zero), 2 * HALF_PI - angle, angle);
  return wide_pick(wide_less(y, zero), -angle, angle);
}

/* The error grows with the size of exponent * log(base). */
WIDE_INLINE wide wide_pow(wide base, wide exponent) {
  wide size = wide_exp(exponent * wide_log(wide_abs(base))), half = exponent * 0.5F;
  wide of_negative = wide_pick(wide_equal(wide_floor(half), half), size, -size);
  of_negative = wide_pick(wide_equal(wide_floor(exponent), exponent), of_negative, wide_of(NAN));
  wide value = wide_pick(wide_less(base, wide_of(0)), of_negative, size);
  return wide_pick(wide_equal(exponent, wide_of(0)), wide_of(1), value);
}

#endif
