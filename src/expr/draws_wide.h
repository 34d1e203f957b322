/* Draws by rejection. Each lane takes the first of its own tries that is accepted, so no lane
 * depends on another. A parameter that makes no sense gives what is not a number. */
#ifndef ECO_EXPR_DRAWS_WIDE_H
#define ECO_EXPR_DRAWS_WIDE_H

#include "base/counts.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/wide_maths.h"

enum { MOST_TRIES = 64 };

/* The next of a lane's uniform draws, in (0, 1). */
WIDE_INLINE wide next_share(wide_bits *state) {
  wide_bits bits = *state += 0x9e3779b9U;
  ECO_MIX32(bits);
  return (wide_from_int((wide_int)(bits >> 9)) + 0.5F) * (1.0F / 8388608.0F);
}

WIDE_INLINE wide_bits seeded_by(wide share) {
  wide_bits bits = (wide_bits)share;
  ECO_MIX32(bits);
  return bits;
}

/* Marsaglia and Tsang (2000). */
static inline wide wide_gamma(wide shape, wide share) {
  wide_bits state = seeded_by(share);
  wide zero = wide_of(0), one = wide_of(1), found = wide_of(NAN);
  wide_mask small = wide_less(shape, one),
            wanting = wide_less(zero, shape) & wide_less(shape, wide_of(INFINITY));
  wide d = wide_pick(small, shape + 1, shape) - 1.0F / 3, c = one / wide_sqrt(9 * d),
       boost = next_share(&state);
  for (int i = 0; i < MOST_TRIES && wide_any(wanting); i++) {
    wide radius = wide_sqrt(-2 * wide_log(next_share(&state))),
         z = radius * wide_cos((float)(2 * ECO_PI) * next_share(&state)), root = 1 + c * z,
         v = root * root * root;
    wide_mask accepted =
        wanting & wide_less(zero, v) &
        wide_less(wide_log(next_share(&state)), 0.5F * z * z + d * (1 - v + wide_log(v)));
    found = wide_pick(accepted, d * v, found);
    wanting &= wide_not(accepted);
  }
  return wide_any(small) ? wide_pick(small, found * wide_exp(wide_log(boost) / shape), found)
                         : found;
}

/* Best and Fisher (1979), through the tangent of the half angle, which keeps small turns exact. */
static inline wide wide_von_mises(wide concentration, wide share) {
  wide_bits state = seeded_by(share);
  wide found = wide_of(NAN), one = wide_of(1);
  wide_mask wanting =
      wide_at_most(wide_of(0), concentration) & wide_less(concentration, wide_of(INFINITY));
  wide k = wide_clamp(concentration, wide_of(1e-6F), wide_of(1e12F)),
       root = wide_sqrt(1 + 4 * k * k), least = 0.5F + 0.5F / (root + 2 * k),
       narrowing = wide_sqrt(least / (least + 2 * k));
  for (int i = 0; i < MOST_TRIES && wide_any(wanting); i++) {
    wide half = (float)ECO_PI * (next_share(&state) - 0.5F), along = wide_cos(half),
         across = narrowing * wide_sin(half),
         c = least + 2 * k * across * across / (across * across + along * along);
    wide_mask accepted =
        wanting & wide_at_most(wide_log(next_share(&state)), wide_log(c) + one - c);
    found = wide_pick(accepted, 2 * wide_atan2(across, along), found);
    wanting &= wide_not(accepted);
  }
  return found;
}

/* A small mean, such as a litter's, is counted up to from 0. */
static inline wide wide_poisson(wide mean, wide share) {
  wide_mask small = wide_at_most(wide_of(0), mean) & wide_less(mean, wide_of(16));
  wide rate = wide_pick(small, mean, wide_of(0)), chance = wide_exp(-rate), left = share - chance,
       found = wide_of(0);
  wide_mask wanting = small & wide_less(wide_of(0), left);
  for (int count = 1; wide_any(wanting); count++) {
    found = wide_pick(wanting, wide_of((float)count), found);
    chance = wide_pick(wanting, chance * rate / (float)count, wide_of(0)), left -= chance;
    wanting &= wide_less(wide_of(0), left) & wide_less(wide_of(1e-8F), chance);
  }
  for (int lane = 0; wide_any(wide_not(small)) && lane < LANES; lane++)
    if (!wide_holds_in(small, lane))
      found[lane] = (float)eco_poisson((double)mean[lane], (double)share[lane]);
  return found;
}

static inline wide wide_binomial(wide trials, wide chance, wide share) {
  for (int lane = 0; lane < LANES; lane++)
    share[lane] =
        (float)eco_binomial((double)trials[lane], (double)chance[lane], (double)share[lane]);
  return share;
}

#endif
