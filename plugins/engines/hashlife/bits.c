/* Two-state leaves, built once for each instruction set.
 *
 * Four leaves make a square (common/square.h), whose wrong rim never reaches the centre. A leaf
 * keeps its rows in the order that the square's vectors read them. */
#include "common/square.h"
#include "leaf.h"

enum {
    SIDE = XG_LEAF_SIDE,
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

/* Apart from Life, whose square never leaves the registers. */
__attribute__((noinline)) static void advance_by_logic(const LeafRule *rule,
                                                       const uint32_t *const quad[4],
                                                       unsigned generations, uint32_t *centre)
{
    Vector rows[VECTORS];
    gather(quad, rows);
    for (unsigned i = 0; i < generations; i++)
        square_step(rows, &rule->logic[(rule->phase + i) & (rule->rule->phases - 1)]);
    take_centre(rows, centre);
}

static void advance_one(const LeafRule *leaf_rule, const uint32_t *const quad[4],
                        unsigned generations, uint32_t *centre)
{
    if (leaf_rule->logic) {
        advance_by_logic(leaf_rule, quad, generations, centre);
        return;
    }
    Vector rows[VECTORS];
    gather(quad, rows);
    while (generations--)
        square_step_life(rows);
    take_centre(rows, centre);
}

static void advance(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres)
{
    for (size_t i = 0; i < count; i++)
        advance_one(rule, squares[i].leaves, generations, centres + i * BIT_LEAF_WORDS);
}

static void trace(const LeafRule *rule, const LeafQuad *square, Trace *traced)
{
    Vector rows[VECTORS];
    gather(square->leaves, rows);
    for (unsigned generation = 0;; generation++) {
        for (unsigned i = 0; i < VECTORS; i++)
            for (unsigned lane = 0; lane < VECTOR_WORDS; lane++)
                traced->rows[generation][lane * VECTORS + i] = rows[i][lane];
        if (generation == STREAM_PERIOD)
            return;
        if (rule->logic)
            square_step(rows, rule->logic);
        else
            square_step_life(rows);
    }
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
        rows[row] |= leaf[word_of_row(row)];
}

const LeafKind SIMD_NAME(bit_leaves) = {XG_LEAF_LEVEL, BIT_LEAF_WORDS, advance,
                                        pack,          unpack,         trace};
