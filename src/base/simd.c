/* Choosing an instruction set at run time. */
#include "base/simd.h"

#include "base/text.h"

#define NAME(set, a, b) #set,

const char *eco_simd_name(eco_simd simd) {
  static const char *const names[] = {ECO_EACH_SIMD(NAME, , )};
  return names[simd];
}

bool eco_simd_supported(eco_simd simd) {
#if defined __x86_64__
  if (simd == ECO_SIMD_avx2) return __builtin_cpu_supports("avx2");
  if (simd == ECO_SIMD_avx512)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl");
#endif
  return simd < ECO_SIMD_COUNT;
}

bool eco_simd_choose(const char *name, eco_simd *simd, eco_error *error) {
  eco_hint hint = eco_hint_for("");
  for (int set = ECO_SIMD_COUNT - 1; set >= 0; set--) {
    *simd = (eco_simd)set;
    if (!eco_simd_supported(*simd)) continue;
    if (!name || !*name || eco_same_ignoring_case(name, eco_simd_name(*simd))) return true;
    eco_hint_offer(&hint, eco_simd_name(*simd));
  }
  return eco_reject(error, ECO_NOWHERE, "this processor has no vector width called `%.40s`%s", name,
                    eco_hint_text(&hint));
}
