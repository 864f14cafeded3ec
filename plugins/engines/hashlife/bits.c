/* Two-state leaves, built once for each instruction set.
 *
 * Four leaves make 64 rows of 64 bits. Row y is lane y / VECTORS of vector y % VECTORS, so the
 * rows above and below are the same lane of the vectors before and after, and only the first and
 * last vectors need their lanes moved. A leaf keeps its rows in the order that this reads them.
 * What enters at the edges is wrong, but spreads one cell a generation and never reaches the
 * centre. */
#include "common/gates.h"
#include "leaf.h"

enum {
    SIDE = XG_LEAF_SIDE,
    VECTORS = 2 * SIDE / VECTOR_WORDS,
    LEAF_LANES = VECTOR_WORDS / 2 /* of each vector, that one leaf fills */
};

_Static_assert(BIT_LEAF_WORDS == XG_LEAF_SIDE, "a word is a row");

KERNEL_INLINE unsigned word_of_row(unsigned y)
{
    return y % VECTORS * LEAF_LANES + y / VECTORS;
}

/* LEAF_LANES words from each, widened to a lane each. */
KERNEL_INLINE Vector stack_rows(const uint32_t *north, const uint32_t *south)
{
#if defined(BUILD_AVX512)
    return (Vector)_mm512_cvtepu32_epi64(_mm256_set_m128i(_mm_loadu_si128((const void *)south),
                                                          _mm_loadu_si128((const void *)north)));
#elif defined(BUILD_AVX2)
    return (Vector)_mm256_cvtepu32_epi64(_mm_unpacklo_epi64(_mm_loadl_epi64((const void *)north),
                                                            _mm_loadl_epi64((const void *)south)));
#else
    return (Vector){*north, *south};
#endif
}

/* Each lane takes the one before it. */
KERNEL_INLINE Vector from_above(Vector rows)
{
#if defined(BUILD_AVX512)
    return (Vector)_mm512_alignr_epi64((__m512i)rows, (__m512i)rows, 7);
#elif defined(BUILD_AVX2)
    return (Vector)_mm256_permute4x64_epi64((__m256i)rows, _MM_SHUFFLE(2, 1, 0, 3));
#else
    return (Vector){rows[1], rows[0]};
#endif
}

KERNEL_INLINE Vector from_below(Vector rows)
{
#if defined(BUILD_AVX512)
    return (Vector)_mm512_alignr_epi64((__m512i)rows, (__m512i)rows, 1);
#elif defined(BUILD_AVX2)
    return (Vector)_mm256_permute4x64_epi64((__m256i)rows, _MM_SHUFFLE(0, 3, 2, 1));
#else
    return from_above(rows);
#endif
}

KERNEL_INLINE RowSum sum_of(Vector rows)
{
    return row_sum(rows + rows, rows, rows >> 1);
}

KERNEL_INLINE void step_life(Vector rows[VECTORS])
{
    const RowSum first = sum_of(rows[0]), last = sum_of(rows[VECTORS - 1]);
    const RowSum beyond = {from_below(first.ones), from_below(first.twos)};
    RowSum above = {from_above(last.ones), from_above(last.twos)}, own = first;
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i += 2) {
        const RowSum second = i + 2 == VECTORS ? last : sum_of(rows[i + 1]);
        const RowSum below = i + 2 == VECTORS ? beyond : sum_of(rows[i + 2]);
        life_pair(above, own, second, below, &rows[i], &rows[i + 1]);
        above = second;
        own = below;
    }
}

KERNEL_INLINE void step_circuit(const Circuit *circuit, Vector rows[VECTORS], Vector *slots)
{
    Vector above = from_above(rows[VECTORS - 1]);
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        const Vector own = rows[i], below = i + 1 == VECTORS ? from_below(rows[0]) : rows[i + 1];
        circuit_put_sums(slots, VECTORS, i, sum_of(above), sum_of(own), sum_of(below), own);
        if (circuit->reads_neighbours) {
            circuit_put_row(slots, VECTORS, i, 0, above << 1, above, above >> 1);
            circuit_put_row(slots, VECTORS, i, 1, own << 1, own, own >> 1);
            circuit_put_row(slots, VECTORS, i, 2, below << 1, below, below >> 1);
        }
        above = own;
    }
    memcpy(rows, circuit_run(circuit, slots, VECTORS), VECTORS * sizeof(Vector));
}

KERNEL_INLINE void gather(const uint32_t *const quad[4], Vector rows[VECTORS])
{
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        const unsigned word = i * LEAF_LANES;
        rows[i] = stack_rows(quad[XG_NW] + word, quad[XG_SW] + word) |
                  stack_rows(quad[XG_NE] + word, quad[XG_SE] + word) << SIDE;
    }
}

KERNEL_INLINE void take_centre(const Vector rows[VECTORS], uint32_t *centre)
{
    UNROLLED
    for (unsigned y = SIDE / 2; y < SIDE + SIDE / 2; y++)
        centre[word_of_row(y - SIDE / 2)] = (uint32_t)(rows[y % VECTORS][y / VECTORS] >> SIDE / 2);
}

/* Not inlined, to keep its large frame out of Life's way. */
__attribute__((noinline)) static void advance_circuit(const Circuit *circuit,
                                                      const uint32_t *const quad[4],
                                                      unsigned generations, uint32_t *centre)
{
    Vector rows[VECTORS], slots[CIRCUIT_MAX_SLOTS * VECTORS];
    gather(quad, rows);
    while (generations--)
        step_circuit(circuit, rows, slots);
    take_centre(rows, centre);
}

static void advance(const Physics *physics, const uint32_t *const quad[4], unsigned generations,
                    uint32_t *centre)
{
    if (physics->circuit) {
        advance_circuit(physics->circuit, quad, generations, centre);
        return;
    }
    Vector rows[VECTORS];
    gather(quad, rows);
    while (generations--)
        step_life(rows);
    take_centre(rows, centre);
}

static void pack(const uint32_t *rows, unsigned planes, unsigned x, unsigned y, uint32_t *leaf)
{
    (void)planes, (void)x, (void)y;
    for (unsigned row = 0; row < SIDE; row++)
        leaf[word_of_row(row)] = rows[row];
}

static void unpack(const uint32_t *leaf, unsigned x, unsigned y, uint32_t *rows)
{
    (void)x, (void)y;
    for (unsigned row = 0; row < SIDE; row++)
        rows[row] = leaf[word_of_row(row)];
}

const LeafKind SIMD_NAME(bit_leaves) = {XG_LEAF_LEVEL, BIT_LEAF_WORDS, advance, pack, unpack};
