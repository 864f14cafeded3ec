#include "common/simd.h"

#include <string.h>

const char *simd_name(Simd simd)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[simd];
}

bool simd_available(Simd simd)
{
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (simd == SIMD_AVX2)
        return avx2;
    if (simd == SIMD_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
#endif
    return simd == SIMD_PORTABLE;
}

XgStatus simd_select(XgHost *host, Simd *simd)
{
    const char *wanted = host->setting_text(host, "simd");
    const bool automatic = strcmp(wanted, "auto") == 0;
    for (int candidate = SIMD_AVX512; candidate >= SIMD_PORTABLE; candidate--) {
        *simd = (Simd)candidate;
        if (simd_available(*simd) && (automatic || strcmp(wanted, simd_name(*simd)) == 0))
            return XG_OK;
    }
    return host->fail(host, "this processor cannot run simd = \"%s\"; set it to \"auto\"", wanted);
}
