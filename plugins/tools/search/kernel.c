/* A window is 32x32 cells in eight vectors, and each 16 bytes of a vector belong to another tile's
 * window. Row y is lane y / 8 of vector y % 8, so the rows above and below are the same lane of the
 * vectors before and after. What enters at the rim is wrong, and spreads inwards by one cell a
 * generation; after four, the middle 24x24 cells are still right. */
#include "tools/search/kernel.h"

#include "common/gates.h"

enum {
    AT_ONCE = VECTOR_BYTES / 16,
    OVERLAP = 2 * TILE_GENERATIONS,
    ROW_MASK = (1 << TILE_SIDE) - 1
};

typedef uint32_t Rows __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* In each window, lane i becomes lane A, B, C or D of x (0 to 3) or of y (4 to 7). */
#ifdef BUILD_AVX2
#define IN_HALF(lane, half) ((lane) + (lane) / 4 * 4 + 4 * (half))
#define LANE_LIST(a, b, c, d)                                                                      \
    IN_HALF(a, 0), IN_HALF(b, 0), IN_HALF(c, 0), IN_HALF(d, 0), IN_HALF(a, 1), IN_HALF(b, 1),      \
        IN_HALF(c, 1), IN_HALF(d, 1)
#else
#define LANE_LIST(a, b, c, d) a, b, c, d
#endif
#ifdef __clang__
#define PICK(x, y, ...) __builtin_shufflevector((Rows)(x), (Rows)(y), LANE_LIST(__VA_ARGS__))
#else
#define PICK(x, y, ...) __builtin_shuffle((Rows)(x), (Rows)(y), (Rows){LANE_LIST(__VA_ARGS__)})
#endif

/* These two join and part the 16 bytes at two addresses. The portable build has only the first. */
KERNEL_INLINE Rows rows_load(const uint32_t *first, const uint32_t *second)
{
#ifdef BUILD_AVX2
    return (Rows)_mm256_loadu2_m128i((const __m128i *)second, (const __m128i *)first);
#else
    (void)second;
    return (Rows)vector_load(first);
#endif
}

KERNEL_INLINE void rows_store(uint32_t *first, uint32_t *second, Rows rows)
{
#ifdef BUILD_AVX2
    _mm256_storeu2_m128i((__m128i *)second, (__m128i *)first, (__m256i)rows);
#else
    (void)second;
    vector_store(first, (Vector)rows);
#endif
}

KERNEL_INLINE Vector band_above(Vector rows)
{
    return (Vector)PICK(rows, rows, 0, 0, 1, 2);
}

KERNEL_INLINE Vector band_below(Vector rows)
{
    return (Vector)PICK(rows, rows, 1, 2, 3, 3);
}

KERNEL_INLINE void read_window(Vector window[BAND_ROWS], const Tile *tiles, const Tile *a,
                               const Tile *b, unsigned parity)
{
    const TileCells *from[2][READ_NEIGHBOURS + 1] = {{[READ_NEIGHBOURS] = &a->cells[parity]},
                                                     {[READ_NEIGHBOURS] = &b->cells[parity]}};
    UNROLLED
    for (unsigned n = 0; n < READ_NEIGHBOURS; n++) {
        from[0][n] = &tiles[a->neighbours[parity][n]].cells[parity];
        from[1][n] = &tiles[b->neighbours[parity][n]].cells[parity];
    }
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++) {
        Rows rows[READ_NEIGHBOURS + 1];
        UNROLLED
        for (unsigned n = 0; n <= READ_NEIGHBOURS; n++)
            rows[n] = rows_load(from[0][n]->rows[i], from[1][n]->rows[i]);
        const Rows own = rows[READ_NEIGHBOURS];
        if (parity == 0) {
            const Rows south = rows[ALONG] | rows[DIAGONAL] << TILE_SIDE;
            window[i] = (Vector)(own | rows[ACROSS] << TILE_SIDE | PICK(south, south, 3, 3, 3, 0));
        } else {
            const Rows north = rows[ALONG] << OVERLAP | rows[DIAGONAL] >> (TILE_SIDE - OVERLAP);
            const Rows level = own << OVERLAP | rows[ACROSS] >> (TILE_SIDE - OVERLAP);
            window[i] = (Vector)(PICK(level, level, 3, 0, 1, 2) | PICK(north, north, 2, 3, 3, 3));
        }
    }
}

/* sums[i + 1] is that of window[i]. */
KERNEL_INLINE void sum_rows(const Vector window[BAND_ROWS], RowSum sums[BAND_ROWS + 2])
{
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++)
        sums[i + 1] = row_sum(window[i]);
    sums[0] = (RowSum){band_above(sums[BAND_ROWS].ones), band_above(sums[BAND_ROWS].rest)};
    sums[BAND_ROWS + 1] = (RowSum){band_below(sums[1].ones), band_below(sums[1].rest)};
}

/* Each sum is made just before its first use, so that few are in registers at once. */
KERNEL_INLINE void step_life(Vector window[BAND_ROWS])
{
    const RowSum first = row_sum(window[0]), last = row_sum(window[BAND_ROWS - 1]);
    RowSum above = {band_above(last.ones), band_above(last.rest)}, upper = first;
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i += 2) {
        const bool final = i + 2 == BAND_ROWS;
        const RowSum lower = final ? last : row_sum(window[i + 1]);
        const RowSum below = final ? (RowSum){band_below(first.ones), band_below(first.rest)}
                                   : row_sum(window[i + 2]);
        life_pair(above, upper, lower, below, &window[i], &window[i + 1]);
        above = lower;
        upper = below;
    }
}

/* Not inlined, to keep its large frame out of its callers' way. */
__attribute__((noinline)) static void step_circuit(Vector window[BAND_ROWS], const Circuit *circuit)
{
    Vector slots[CIRCUIT_MAX_SLOTS * BAND_ROWS];
    RowSum sums[BAND_ROWS + 2];
    sum_rows(window, sums);
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++)
        circuit_put_sums(slots, BAND_ROWS, i, sums[i], sums[i + 1], sums[i + 2], window[i]);
    for (unsigned i = 0; circuit->reads_neighbours && i < BAND_ROWS; i++) {
        circuit_put_row(slots, BAND_ROWS, i, 0,
                        i > 0 ? window[i - 1] : band_above(window[BAND_ROWS - 1]));
        circuit_put_row(slots, BAND_ROWS, i, 1, window[i]);
        circuit_put_row(slots, BAND_ROWS, i, 2,
                        i + 1 < BAND_ROWS ? window[i + 1] : band_below(window[0]));
    }
    memcpy(window, circuit_run(circuit, slots, BAND_ROWS), BAND_ROWS * sizeof *window);
}

/* Overwrites the cells of two steps ago, and leaves in the window how they differ. */
KERNEL_INLINE void write_window(Vector window[BAND_ROWS], TileCells *a, TileCells *b)
{
    const Rows mask = PICK((Rows){0} + ROW_MASK, (Rows){0}, 0, 0, 0, 4);
    Vector differences[BAND_ROWS];
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++) {
        const unsigned y = i + TILE_GENERATIONS;
        const Vector middle = y < BAND_ROWS ? window[y] : band_below(window[y - BAND_ROWS]);
        const Rows rows = (Rows)middle >> TILE_GENERATIONS & mask;
        differences[i] = (Vector)(rows ^ rows_load(a->rows[i], b->rows[i]));
        rows_store(a->rows[i], b->rows[i], rows);
    }
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++)
        window[i] = differences[i];
}

/* Adds up the bits of the eight vectors byte by byte, which cannot overflow. */
KERNEL_INLINE uint32_t count_cells(const Vector window[BAND_ROWS], size_t tiles)
{
    Vector bytes = {0};
    UNROLLED
    for (unsigned i = 0; i < BAND_ROWS; i++) {
        const Vector twos = window[i] - (window[i] >> 1 & 0x5555555555555555);
        const Vector fours = (twos & 0x3333333333333333) + (twos >> 2 & 0x3333333333333333);
        bytes += (fours + (fours >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const Vector pairs = (bytes & 0x00FF00FF00FF00FF) + (bytes >> 8 & 0x00FF00FF00FF00FF);
    const uint64_t second = tiles > 1 ? pairs[VECTOR_WORDS - 2] + pairs[VECTOR_WORDS - 1] : 0;
    return (uint32_t)((pairs[0] + pairs[1] + second) * 0x0001000100010001 >> 48);
}

/* A tile without a partner is run twice over, to the same result. */
KERNEL_INLINE uint32_t step_tiles(const KernelStep *step, unsigned parity, const Circuit *circuits)
{
    uint32_t changed_cells = 0;
    for (size_t i = 0; i < step->count; i += AT_ONCE) {
        const size_t tiles = i + AT_ONCE <= step->count ? AT_ONCE : 1;
        Tile *a = &step->tiles[step->awake[i]], *b = &step->tiles[step->awake[i + tiles - 1]];
        Vector window[BAND_ROWS], columns = {0};
        read_window(window, step->tiles, a, b, parity);
        for (unsigned generation = 0; generation < TILE_GENERATIONS; generation++) {
            if (circuits)
                step_circuit(window, &circuits[generation % 2]);
            else
                step_life(window);
        }
        write_window(window, &a->cells[!parity], &b->cells[!parity]);
        UNROLLED
        for (unsigned row = 0; row < BAND_ROWS; row++)
            columns |= window[row];
        vector_store(&step->changes[i], columns);
        if (parity && step->counts_changes)
            changed_cells += count_cells(window, tiles);
    }
    return changed_cells;
}

static uint32_t step_any(const KernelStep *step)
{
    if (step->circuits)
        return step_tiles(step, step->parity, step->circuits);
    return step->parity ? step_tiles(step, 1, NULL) : step_tiles(step, 0, NULL);
}

const SoupKernel SIMD_NAME(soup_kernel) = {step_any};
