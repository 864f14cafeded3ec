/* Vectors of cells, for the files that are built once for each instruction set. */
#ifndef BYTEBOARD_BYTES_H
#define BYTEBOARD_BYTES_H

#include "common/vector.h"
#include "tiles.h"
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
enum { STRIP_VECTORS = STRIP / VECTOR_BYTES };

KERNEL_INLINE Bytes load_bytes(const uint8_t *from)
{
    return (Bytes)vector_load(from);
}

/* A bit for each byte that is 0. */
KERNEL_INLINE uint64_t zero_bits(Vector vector)
{
#if defined(BUILD_AVX512)
    return _mm512_testn_epi8_mask((__m512i)vector, (__m512i)vector);
#elif defined(BUILD_AVX2)
    return (uint32_t)_mm256_movemask_epi8((__m256i)((Bytes)vector == 0));
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)((Bytes)vector == 0));
#else
    const Bytes bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const Vector sums = (Vector)((Bytes)((Bytes)vector == 0) & bits) * UINT64_C(0x0101010101010101);
    return sums[0] >> 56 | sums[1] >> 56 << 8;
#endif
}

#endif
