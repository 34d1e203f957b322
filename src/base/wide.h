/* The vector type. Only files named *_wide.c include this; see simd.h.
 *
 * Every operation here gives each lane the bits that plain IEEE arithmetic would, so a result
 * cannot depend on the number of lanes. */
#ifndef ECO_BASE_WIDE_H
#define ECO_BASE_WIDE_H

#include <math.h>

#include "base/simd.h"

#define ECO_PASTE_NOW(name, set) name##_##set
#define ECO_PASTE(name, set) ECO_PASTE_NOW(name, set)
#define ECO_WIDE(name) ECO_PASTE(name, ECO_SIMD_SET)
#define WIDE_INLINE static inline __attribute__((always_inline))

#if LANES > 1 && defined __x86_64__
#include <immintrin.h>
#elif LANES > 1 && defined __aarch64__
#include <arm_neon.h>
#elif LANES > 1 && defined __wasm__
#include <wasm_simd128.h>
#endif

typedef float wide __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t wide_int __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t wide_bits __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* Put this on a variable or member that holds vectors, or each may straddle two lines of the cache.
 */
#define WIDE_ALIGNED _Alignas(4 * LANES)

WIDE_INLINE wide wide_of(float value) { return value - (wide){0}; }
WIDE_INLINE wide_int wide_int_of(int32_t value) { return value + (wide_int){0}; }
WIDE_INLINE wide wide_load(const void *from) { return *(const wide *)from; }
WIDE_INLINE wide_int wide_load_int(const void *from) { return *(const wide_int *)from; }
WIDE_INLINE void wide_store(void *to, wide value) { *(wide *)to = value; }
WIDE_INLINE wide wide_from_int(wide_int value) { return __builtin_convertvector(value, wide); }
WIDE_INLINE wide_int wide_to_int(wide value) { return __builtin_convertvector(value, wide_int); }
WIDE_INLINE wide wide_abs(wide value) { return (wide)((wide_int)value & INT32_MAX); }

WIDE_INLINE wide_int wide_lane_numbers(void) {
  static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return wide_load_int(numbers);
}

/* A mask is true or false in each lane. Combine masks with & and |. */
#if LANES == 16

typedef __mmask16 wide_mask;
WIDE_INLINE wide_mask wide_less(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
WIDE_INLINE wide_mask wide_at_most(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
WIDE_INLINE wide_mask wide_equal(wide a, wide b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
WIDE_INLINE wide_mask wide_int_less(wide_int a, wide_int b) {
  return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}
WIDE_INLINE wide_mask wide_int_differs(wide_int a, wide_int b) {
  return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
}
WIDE_INLINE wide_mask wide_at_most_where(wide_mask mask, wide a, wide b) {
  return _mm512_mask_cmp_ps_mask(mask, a, b, _CMP_LE_OQ);
}
WIDE_INLINE wide_mask wide_less_where(wide_mask mask, wide a, wide b) {
  return _mm512_mask_cmp_ps_mask(mask, a, b, _CMP_LT_OQ);
}
WIDE_INLINE wide_mask wide_not(wide_mask mask) { return (wide_mask)~mask; }
WIDE_INLINE wide wide_pick(wide_mask mask, wide yes, wide no) {
  return _mm512_mask_blend_ps(mask, no, yes);
}
/* With the intrinsic, GCC 12 copies every sum from register to register twice in each loop. */
WIDE_INLINE wide wide_add_where(wide_mask mask, wide sum, wide term) {
  __asm__("vaddps %2, %0, %0%{%1%}" : "+v"(sum) : "Yk"(mask), "v"(term));
  return sum;
}
/* The same bits as + and -, but from the multipliers, for loops that keep the adders busy. */
WIDE_INLINE wide wide_plus(wide a, wide b) { return _mm512_fmadd_ps(b, wide_of(1), a); }
WIDE_INLINE wide wide_minus(wide a, wide b) { return _mm512_fnmadd_ps(b, wide_of(1), a); }
WIDE_INLINE wide_int wide_count_where(wide_mask mask, wide_int count) {
  return (wide_int)_mm512_mask_add_epi32((__m512i)count, mask, (__m512i)count,
                                         _mm512_set1_epi32(1));
}

#else

typedef wide_int wide_mask;
WIDE_INLINE wide_mask wide_less(wide a, wide b) { return a < b; }
WIDE_INLINE wide_mask wide_at_most(wide a, wide b) { return a <= b; }
WIDE_INLINE wide_mask wide_equal(wide a, wide b) { return a == b; }
WIDE_INLINE wide_mask wide_int_less(wide_int a, wide_int b) { return a < b; }
WIDE_INLINE wide_mask wide_int_differs(wide_int a, wide_int b) { return a != b; }
WIDE_INLINE wide_mask wide_at_most_where(wide_mask mask, wide a, wide b) { return mask & (a <= b); }
WIDE_INLINE wide_mask wide_less_where(wide_mask mask, wide a, wide b) { return mask & (a < b); }
WIDE_INLINE wide_mask wide_not(wide_mask mask) { return ~mask; }
WIDE_INLINE wide wide_plus(wide a, wide b) { return a + b; }
WIDE_INLINE wide wide_minus(wide a, wide b) { return a - b; }
WIDE_INLINE wide wide_pick(wide_mask mask, wide yes, wide no) {
  return (wide)((mask & (wide_int)yes) | (~mask & (wide_int)no));
}
WIDE_INLINE wide_int wide_count_where(wide_mask mask, wide_int count) { return count - mask; }
/* Adding +0 is the same as not adding, because a sum that starts at +0 never becomes -0. */
WIDE_INLINE wide wide_add_where(wide_mask mask, wide sum, wide term) {
  return sum + (wide)(mask & (wide_int)term);
}

#endif

/* wide_min is a < b ? a : b, and wide_max is a > b ? a : b, with NaN and signed zeros too. */
#if LANES > 1 && defined __x86_64__

#if LANES == 16
#define X86(name) _mm512_##name
WIDE_INLINE bool wide_any(wide_mask mask) { return mask != 0; }
#elif LANES == 8
#define X86(name) _mm256_##name
#else
#define X86(name) _mm_##name
#endif
#if LANES < 16
WIDE_INLINE bool wide_any(wide_mask mask) { return X86(movemask_ps)((wide)mask) != 0; }
#endif
WIDE_INLINE wide wide_sqrt(wide value) { return X86(sqrt_ps)(value); }
WIDE_INLINE wide wide_min(wide a, wide b) { return X86(min_ps)(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return X86(max_ps)(a, b); }

#else

#if LANES == 1
WIDE_INLINE bool wide_any(wide_mask mask) { return mask[0] != 0; }
WIDE_INLINE wide wide_sqrt(wide value) { return wide_of(sqrtf(value[0])); }
#elif defined __aarch64__
WIDE_INLINE bool wide_any(wide_mask mask) { return vmaxvq_u32((uint32x4_t)mask) != 0; }
WIDE_INLINE wide wide_sqrt(wide value) { return (wide)vsqrtq_f32((float32x4_t)value); }
#else
WIDE_INLINE bool wide_any(wide_mask mask) { return wasm_v128_any_true((v128_t)mask); }
WIDE_INLINE wide wide_sqrt(wide value) { return (wide)wasm_f32x4_sqrt((v128_t)value); }
#endif

#if LANES > 1 && defined __wasm__
WIDE_INLINE wide wide_min(wide a, wide b) { return (wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
WIDE_INLINE wide wide_max(wide a, wide b) { return (wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
#else
WIDE_INLINE wide wide_min(wide a, wide b) { return wide_pick(a < b, a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return wide_pick(a > b, a, b); }
#endif

#endif

WIDE_INLINE wide wide_clamp(wide value, wide least, wide most) {
  return wide_min(wide_max(value, least), most);
}

WIDE_INLINE wide_int wide_pick_int(wide_mask mask, wide_int yes, wide_int no) {
  return (wide_int)wide_pick(mask, (wide)yes, (wide)no);
}

WIDE_INLINE wide_mask wide_first_lanes(int count) {
  return wide_int_less(wide_lane_numbers(), wide_int_of(count));
}

WIDE_INLINE wide_mask wide_not_finite(wide value) {
  return wide_int_less(wide_int_of(0x7f7fffff), (wide_int)wide_abs(value));
}

/* A bit for each lane. */
WIDE_INLINE unsigned wide_lanes_of(wide_mask mask) {
#if LANES == 16
  return mask;
#elif LANES > 1 && defined __x86_64__
  return (unsigned)X86(movemask_ps)((wide)mask);
#elif LANES > 1 && defined __wasm__
  return wasm_i32x4_bitmask((v128_t)mask);
#else
  unsigned lanes = 0;
  for (int lane = 0; lane < LANES; lane++) lanes |= (unsigned)(mask[lane] & 1) << lane;
  return lanes;
#endif
}

/* Not every processor with narrow vectors can count bits, so those look up each four. */
WIDE_INLINE int wide_how_many(wide_mask mask) {
  unsigned lanes = wide_lanes_of(mask);
#if LANES == 16
  return __builtin_popcount(lanes);
#else
  static const uint8_t bits[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return bits[lanes % 16] + bits[lanes / 16];
#endif
}

WIDE_INLINE bool wide_holds_in(wide_mask mask, int lane) { return wide_lanes_of(mask) >> lane & 1; }

WIDE_INLINE wide_int wide_load_bytes(const uint8_t *from) {
#if LANES == 16
  return (wide_int)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
#else
  wide_int values = {0};
  for (int lane = 0; lane < LANES; lane++) values[lane] = from[lane];
  return values;
#endif
}

WIDE_INLINE wide wide_gather(const float *from, wide_int rows) {
  wide values = {0};
#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++) values[lane] = from[rows[lane]];
  return values;
}

/* Stores the lanes of `mask` side by side, and returns how many. It may write a whole vector. */
WIDE_INLINE int wide_pack(void *to, wide_mask mask, wide value) {
#if LANES == 16
  wide_store(to, _mm512_maskz_compress_ps(mask, value));
  return __builtin_popcount(mask);
#elif LANES > 1 && defined __wasm__
  /* By mask, the first byte of each lane that it keeps. */
  static const uint32_t firsts[] = {0,   0,     0x4,   0x400,   0x8,   0x800,   0x804,   0x80400,
                                    0xc, 0xc00, 0xc04, 0xc0400, 0xc08, 0xc0800, 0xc0804, 0xc080400};
  unsigned lanes = wide_lanes_of(mask);
  v128_t own = wasm_v128_load32_splat(&firsts[lanes]);
  own = wasm_i8x16_shuffle(own, own, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
  wide_store(to, (wide)wasm_i8x16_swizzle((v128_t)value, own | wasm_i32x4_splat(0x03020100)));
  return __builtin_popcount(lanes);
#else
  int count = 0;
  for (int lane = 0; lane < LANES; lane++)
    ((int32_t *)to)[count] = ((wide_int)value)[lane], count -= mask[lane];
  return count;
#endif
}

/* The largest lane. Order makes no difference to a maximum, so neither does the width. */
WIDE_INLINE float wide_most(wide value) {
#if LANES == 16
  return _mm512_reduce_max_ps(value);
#elif LANES == 4
  value = wide_max((wide){value[2], value[3], value[0], value[1]}, value);
  return wide_max((wide){value[1], value[0], value[3], value[2]}, value)[0];
#else
  float most = value[0];
  for (int lane = 1; lane < LANES; lane++) most = value[lane] > most ? value[lane] : most;
  return most;
#endif
}

WIDE_INLINE float wide_least(wide value) { return -wide_most(-value); }

#endif
