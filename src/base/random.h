/* Counter-based random numbers: a draw is a pure function of seed, rule, tick and agent.
 *
 * The first three make a 64-bit key, once for a whole batch. Each agent then costs two rounds of
 * 32-bit mixing, which every vector unit can do. Under one key, different tags never collide. */
#ifndef ECO_BASE_RANDOM_H
#define ECO_BASE_RANDOM_H

#include <stdint.h>

/* The finaliser of SplitMix64. */
static inline uint64_t eco_mix64(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

static inline uint64_t eco_combine(uint64_t key, uint64_t value) {
  return eco_mix64(eco_mix64(key + 0x9e3779b97f4a7c15U) ^ value);
}

/* Uniform in (0, 1), and unrelated for different keys. */
static inline double eco_random_share(uint64_t key) {
  return ((double)(eco_mix64(key) >> 12) + 0.5) / 4503599627370496.0;
}

/* What all the draws of one tick share. Combine it with the hash of a rule's name for a key. */
static inline uint64_t eco_random_moment(uint64_t seed, int64_t tick) {
  return eco_combine(seed, (uint64_t)tick);
}

/* The finaliser of MurmurHash3, in place. A macro, so that it serves scalars and vectors alike. */
#define ECO_MIX32(bits)                                                                            \
  ((bits) ^= (bits) >> 16, (bits) *= 0x85ebca6bU, (bits) ^= (bits) >> 13, (bits) *= 0xc2b2ae35U,   \
   (bits) ^= (bits) >> 16)

/* Turns `bits` from a tag into its draw under `key`. */
#define ECO_DRAW(bits, key)                                                                        \
  ((bits) ^= (uint32_t)(key), ECO_MIX32(bits), (bits) += (uint32_t)((key) >> 32), ECO_MIX32(bits))

static inline uint32_t eco_random_bits(uint64_t key, uint32_t tag) {
  ECO_DRAW(tag, key);
  return tag;
}

#endif
