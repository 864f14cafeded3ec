/* Leaves of 32x32 cells in bit planes, one plane after another. They are for rules that have a
 * table, and are built once for each instruction set.
 *
 * Four leaves make a square (common/square.h), whose wrong rim never reaches the centre. A leaf
 * keeps its rows in the order that the square's vectors read them. */
#include "common/square.h"
#include "leaf.h"

enum {
    SIDE = XG_LEAF_SIDE,
    LEAF_LANES = VECTOR_WORDS / 2 /* of each vector, that one leaf fills */
};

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

KERNEL_INLINE void gather(const LeafQuad *square, unsigned plane, Vector rows[VECTORS])
{
    const uint32_t *const *quad = square->leaves;
    UNROLLED
    for (unsigned i = 0; i < VECTORS; i++) {
        const unsigned word = plane * PLANE_WORDS + i * LEAF_LANES;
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

/* The square never leaves the registers. */
__attribute__((noinline)) static void advance_life(const LeafQuad *square, unsigned generations,
                                                   uint32_t *centre)
{
    Vector rows[VECTORS];
    gather(square, 0, rows);
    while (generations--)
        square_step_life(rows);
    take_centre(rows, centre);
}

static void step_by_table(const LeafKind *kind, unsigned phase, Vector rows[VECTORS])
{
    if (kind->logic)
        square_step(rows, &kind->logic[phase & (kind->rule->phases - 1)]);
    else
        square_step_life(rows);
}

/* The planes hold each cell's state in binary. engine.h says how states decay. */
KERNEL_INLINE void step_decaying(const LeafKind *kind, unsigned planes, Vector cells[][VECTORS])
{
    const unsigned last_state = kind->rule->states - 1;
    Vector live[VECTORS], dying[VECTORS];
    for (unsigned i = 0; i < VECTORS; i++) {
        dying[i] = cells[1][i];
        for (unsigned plane = 2; plane < planes; plane++)
            dying[i] |= cells[plane][i];
        live[i] = cells[0][i] & ~dying[i];
    }
    step_by_table(kind, 0, live);
    for (unsigned i = 0; i < VECTORS; i++) {
        Vector carry = cells[0][i] | dying[i], not_last = vector_of(0);
        for (unsigned plane = 0; plane < planes; plane++)
            not_last |= cells[plane][i] ^ vector_of(-(uint64_t)(last_state >> plane & 1));
        const Vector lives = live[i] & ~dying[i], ages = not_last & ~lives;
        for (unsigned plane = 0; plane < planes; plane++) {
            const Vector before = cells[plane][i];
            cells[plane][i] = (before ^ carry) & ages;
            carry &= before;
        }
        cells[0][i] |= lives;
    }
}

__attribute__((noinline)) static void advance_planes(const LeafRule *rule, const LeafQuad *square,
                                                     unsigned generations, uint32_t *centre)
{
    const LeafKind *kind = rule->kind;
    Vector cells[XG_MAX_PLANES][VECTORS];
    for (unsigned plane = 0; plane < kind->planes; plane++)
        gather(square, plane, cells[plane]);
    for (unsigned i = 0; i < generations; i++) {
        if (kind->planes == 1)
            step_by_table(kind, rule->phase + i, cells[0]);
        else if (kind->planes == 2) /* the commonest, which gains from a constant */
            step_decaying(kind, 2, cells);
        else
            step_decaying(kind, kind->planes, cells);
    }
    for (size_t plane = 0; plane < kind->planes; plane++)
        take_centre(cells[plane], centre + plane * PLANE_WORDS);
}

static void advance(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres)
{
    const LeafKind *kind = rule->kind;
    for (unsigned i = 0; i < count; i++, centres += kind->words) {
        if (kind->planes == 1 && !kind->logic)
            advance_life(&squares[i], generations, centres);
        else
            advance_planes(rule, &squares[i], generations, centres);
    }
}

static void trace(const LeafKind *kind, const LeafQuad *square, Trace *traced)
{
    Vector rows[VECTORS];
    gather(square, 0, rows);
    for (unsigned generation = 0; generation <= STREAM_PERIOD; generation++) {
        if (generation)
            step_by_table(kind, 0, rows);
        for (unsigned i = 0; i < VECTORS; i++)
            for (unsigned lane = 0; lane < VECTOR_WORDS; lane++)
                traced->rows[generation][lane * VECTORS + i] = rows[i][lane];
    }
}

static void pack(const LeafKind *kind, const uint32_t *rows, unsigned planes, unsigned x,
                 unsigned y, uint32_t *leaf)
{
    (void)x, (void)y;
    for (unsigned first = 0; first < kind->words; first += PLANE_WORDS)
        for (unsigned row = 0; row < SIDE; row++)
            leaf[first + word_of_row(row)] = first < planes * PLANE_WORDS ? rows[first + row] : 0;
}

static void unpack(const LeafKind *kind, const uint32_t *leaf, unsigned x, unsigned y,
                   uint32_t *rows)
{
    (void)x, (void)y;
    for (unsigned first = 0; first < kind->words; first += PLANE_WORDS)
        for (unsigned row = 0; row < SIDE; row++)
            rows[first + row] |= leaf[first + word_of_row(row)];
}

const LeafOperations SIMD_NAME(bit_leaves) = {advance, pack, unpack, trace};
