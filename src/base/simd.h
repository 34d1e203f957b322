/* The instruction sets that this build has kernels for, and the choice among them at run time.
 *
 * A file named *_wide.c is compiled once for each. It defines its kernels as ECO_WIDE(name);
 * its header declares them all with ECO_DECLARE_KERNEL; a caller picks one with ECO_KERNEL. */
#ifndef ECO_BASE_SIMD_H
#define ECO_BASE_SIMD_H

#include "base/error.h"

/* Narrowest first. cmake/core.cmake lists the same. */
#if defined __x86_64__
#define ECO_EACH_SIMD(X, a, b) X(scalar, a, b) X(sse2, a, b) X(avx2, a, b) X(avx512, a, b)
#elif defined __aarch64__
#define ECO_EACH_SIMD(X, a, b) X(scalar, a, b) X(neon, a, b)
#elif defined __wasm__
#define ECO_EACH_SIMD(X, a, b) X(scalar, a, b) X(simd128, a, b)
#else
#define ECO_EACH_SIMD(X, a, b) X(scalar, a, b)
#endif

#define ECO_SIMD_ENUMERATOR(set, a, b) ECO_SIMD_##set,
typedef enum { ECO_EACH_SIMD(ECO_SIMD_ENUMERATOR, , ) ECO_SIMD_COUNT } eco_simd;

#define ECO_KERNEL_PROTOTYPE(set, type, name) type name##_##set;
#define ECO_KERNEL_ADDRESS(set, type, name) name##_##set,
#define ECO_DECLARE_KERNEL(type, name)                                                             \
  ECO_EACH_SIMD(ECO_KERNEL_PROTOTYPE, type, name)                                                  \
  static inline type *name##_for(eco_simd simd) {                                                  \
    static type *const kernels[] = {ECO_EACH_SIMD(ECO_KERNEL_ADDRESS, type, name)};                \
    return kernels[simd];                                                                          \
  }
#define ECO_KERNEL(name, simd) name##_for(simd)

/* Kernels read and write whole vectors, so every array they touch has this many spare entries. */
enum { ECO_MAX_LANES = 16 };

const char *eco_simd_name(eco_simd simd);
bool eco_simd_supported(eco_simd simd);

/* The set called `name`, or the widest that this processor has when `name` is NULL or empty. */
bool eco_simd_choose(const char *name, eco_simd *simd, eco_error *error);

#endif
