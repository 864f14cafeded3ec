/* Choosing an instruction set at run time.
 *
 * A kernel is one source file over vector.h, compiled once for each instruction set (local.mk has
 * the flags). It exports one table of functions, named SIMD_NAME(table). */
#ifndef COMMON_SIMD_H
#define COMMON_SIMD_H

#include <xglider/host.h>

typedef enum Simd { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512 } Simd;

/* An entry for the XgSetting array of each plugin that calls simd_select. */
#define SIMD_SETTING                                                                               \
    {                                                                                              \
        .name = "simd", .description = "Instruction set of the vector kernels",                    \
        .type = XG_SETTING_TEXT, .text = "auto", .choices = "auto portable avx2 avx512"            \
    }

/* The instruction set that the setting asks for. Fails if this processor lacks it. */
XgStatus simd_select(XgHost *host, Simd *simd);
bool simd_available(Simd simd);
const char *simd_name(Simd simd);

/* SIMD_DECLARE declares every build of a table, and SIMD_PICK gives the address of one. */
#ifdef __x86_64__
#define SIMD_DECLARE(Type, table) extern const Type table##_portable, table##_avx2, table##_avx512
#define SIMD_PICK(simd, table)                                                                     \
    ((simd) == SIMD_AVX512 ? &table##_avx512                                                       \
     : (simd) == SIMD_AVX2 ? &table##_avx2                                                         \
                           : &table##_portable)
#else
#define SIMD_DECLARE(Type, table) extern const Type table##_portable
#define SIMD_PICK(simd, table) ((void)(simd), &table##_portable)
#endif

#endif
