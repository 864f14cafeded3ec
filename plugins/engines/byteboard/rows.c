#include "rows.h"

#include "common/vector.h"
#include <endian.h>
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

/* ---- Moving cells ---- */

KERNEL_INLINE uint8_t *copy_piece(uint8_t *to, const uint8_t *from, int width)
{
    for (int x = 0; x < width; x += COPY_UNIT) {
#ifdef BUILD_AVX2
        vector_store(to + x, vector_load(from + x)); /* gcc would halve a memcpy */
#else
        memcpy(to + x, from + x, COPY_UNIT);
#endif
    }
    return to + width;
}

KERNEL_INLINE void gather_rows(uint8_t *to, ptrdiff_t to_stride, Pieces pieces, int height,
                               int left, int middle, int right)
{
    for (ptrdiff_t at = 0; height > 0; height--, to += to_stride, at += pieces.stride) {
        uint8_t *end = copy_piece(to, pieces.cells[0] + at, left);
        end = copy_piece(end, pieces.cells[1] + at, middle);
        copy_piece(end, pieces.cells[2] + at, right);
    }
}

static void gather(uint8_t *to, ptrdiff_t to_stride, const Pieces *pieces, int height)
{
    const int *widths = pieces->widths;
    if (pieces->stride == STRIP)
        gather_rows(to, to_stride, *pieces, height, COPY_UNIT, STRIP, COPY_UNIT);
    else
        gather_rows(to, to_stride, *pieces, height, widths[0], widths[1], widths[2]);
}

/* Copies a strip's row, and returns its marks. */
KERNEL_INLINE uint64_t commit_row(uint8_t *to, const uint8_t *from, Marking marking)
{
    uint64_t unmarked = 0;
    UNROLLED
    for (int x = 0; x < STRIP; x += VECTOR_BYTES) {
        const Vector old = vector_load(to + x), new = vector_load(from + x);
        unmarked |= zero_bits(marking == MARK_DIFFERENT ? old ^ new : old | new) << x;
        vector_store(to + x, new);
    }
    return marking == MARK_ALL ? UINT64_MAX : ~unmarked;
}

KERNEL_INLINE void commit_rows(ptrdiff_t width, int band_shift, uint8_t *to, const uint8_t *from,
                               Area area, Marking marking, uint64_t *marks)
{
    for (ptrdiff_t y = area.top; y <= area.bottom; y++) {
        uint64_t *mark = marks + area.left / STRIP * BANDS + (y >> band_shift);
        const bool starts_band = band_shift == 0 || y == area.top || !(y & ((1 << band_shift) - 1));
        const uint64_t kept = starts_band ? 0 : UINT64_MAX;
        for (ptrdiff_t x = area.left; x <= area.right; x += STRIP, mark += BANDS)
            *mark = (*mark & kept) | commit_row(to + y * width + x, from + y * width + x, marking);
    }
}

static void commit(const Tiles *tiles, uint8_t *to, const uint8_t *from, Area area, Marking marking,
                   uint64_t *marks)
{
    if (marking != MARK_DIFFERENT)
        commit_rows(tiles->width, tiles->band_shift, to, from, area, marking, marks);
    else if (tiles->width == STRIP && tiles->band_shift == 0)
        commit_rows(STRIP, 0, to, from, (Area){0, area.top, 0, area.bottom}, MARK_DIFFERENT, marks);
    else
        commit_rows(tiles->width, tiles->band_shift, to, from, area, MARK_DIFFERENT, marks);
}

/* Those beside a mark, and those along the tile's edges, since marks beyond it are being rewritten.
 */
static unsigned find_stale(const Tile *tile, Area area, uint64_t *stale)
{
    const Area inside = tile->inside;
    const uint64_t *marks = tile->marks;
    const uint64_t sides = UINT64_C(1) << inside.left | UINT64_C(1) << inside.right;
    unsigned count = 0;
    for (int y = area.top; y <= area.bottom; y++) {
        const uint64_t near = y == inside.top || y == inside.bottom
                                  ? UINT64_MAX
                                  : marks[y - 1] | marks[y] | marks[y + 1];
        *stale = near | near << 1 | near >> 1 | sides;
        count += (unsigned)__builtin_popcountll(*stale++);
    }
    return count;
}

static Marked survey(const uint64_t marks[BANDS], const uint64_t edges[2])
{
#define LANE_BIT(lane, unused) (UINT64_C(1) << (lane))
    Vector bits = {EACH_LANE(LANE_BIT, 0)};
    Vector columns = {0}, clear = {0}, clear_left = {0}, clear_right = {0};
    for (int band = 0; band < BANDS; band += VECTOR_WORDS, bits <<= VECTOR_WORDS) {
        const Vector words = vector_load(marks + band);
        columns |= words;
        clear |= (Vector)(words == 0) & bits;
        clear_left |= (Vector)((words & edges[0]) == 0) & bits;
        clear_right |= (Vector)((words & edges[1]) == 0) & bits;
    }
    Marked marked = {UINT64_MAX, 0, {UINT64_MAX, UINT64_MAX}};
    UNROLLED
    for (int lane = 0; lane < VECTOR_WORDS; lane++) {
        marked.columns |= columns[lane];
        marked.bands ^= clear[lane];
        marked.edge_bands[0] ^= clear_left[lane];
        marked.edge_bands[1] ^= clear_right[lane];
    }
    return marked;
}

/* ---- Leaves ---- */

static bool to_planes(uint32_t *rows, unsigned planes, const uint8_t *cells, ptrdiff_t stride)
{
    enum { PIECE = VECTOR_BYTES < XG_LEAF_SIDE ? VECTOR_BYTES : XG_LEAF_SIDE };
    uint32_t any = 0;
    for (unsigned plane = 0; plane < planes; plane++)
        for (int y = 0; y < XG_LEAF_SIDE; y++) {
            uint32_t zeros = 0;
            for (int x = 0; x < XG_LEAF_SIDE; x += PIECE) {
                Vector piece = {0};
                memcpy(&piece, cells + y * stride + x, PIECE);
                zeros |= (uint32_t)zero_bits(piece & UINT64_C(0x0101010101010101) << plane) << x;
            }
            any |= *rows++ = ~zeros;
        }
    return any != 0;
}

static void from_planes(uint8_t *cells, ptrdiff_t stride, const uint32_t *rows, unsigned planes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++, cells += stride) {
        uint64_t words[XG_LEAF_SIDE / 8] = {0};
        for (unsigned plane = 0; plane < planes; plane++) {
            UNROLLED
            for (int i = 0; i < XG_LEAF_SIDE / 8; i++) {
                /* Byte n keeps bit n of eight cells, and the addition carries that to its top. */
                const uint64_t eight = rows[plane * XG_LEAF_SIDE + y] >> 8 * i & 0xFF;
                const uint64_t spread = (eight * ones & UINT64_C(0x8040201008040201)) + 0x7F * ones;
                words[i] |= (spread >> 7 & ones) << plane;
            }
        }
        for (int i = 0; i < XG_LEAF_SIDE / 8; i++)
            words[i] = htole64(words[i]);
        memcpy(cells, words, sizeof words);
    }
}

/* ---- A rule of sums ---- */

#if defined(BUILD_AVX2) || defined(BUILD_AVX512)
/* Entries of a row of 16. An index with its top bit set gives 0. */
KERNEL_INLINE Bytes shuffle(const uint8_t *row, Bytes index)
{
    const __m128i entries = _mm_loadu_si128((const void *)row);
#ifdef BUILD_AVX512
    return (Bytes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), (__m512i)index);
#else
    return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), (__m256i)index);
#endif
}

KERNEL_INLINE Bytes at_most(Bytes bytes, Bytes limit)
{
#ifdef BUILD_AVX512
    return (Bytes)_mm512_min_epu8((__m512i)bytes, (__m512i)limit);
#else
    return (Bytes)_mm256_min_epu8((__m256i)bytes, (__m256i)limit);
#endif
}

KERNEL_INLINE bool any_above_15(Bytes bytes)
{
#ifdef BUILD_AVX512
    return vector_any((Vector)(bytes & 0xF0));
#else
    return _mm256_movemask_epi8((__m256i)(bytes + (0x80 - SHUFFLE_ROW))) != 0;
#endif
}

KERNEL_INLINE Bytes look_up(const ShuffleTable *table, unsigned rows, Bytes index)
{
    Bytes entry = shuffle(table->entries, index);
    for (unsigned row = 1; row < rows; row++) {
        index -= SHUFFLE_ROW;
        entry ^= shuffle(table->entries + row * SHUFFLE_ROW, index);
    }
    return entry;
}

/* What a column of vectors carries down, so that a row is weighed once for the three that see it.
 */
typedef struct Carried {
    Bytes centre;  /* the row before */
    Bytes partial; /* its sum, but for the row below it */
    Bytes above;   /* what it gives to the row below it */
} Carried;

/* Takes in a row, and returns the sum for the one before. */
KERNEL_INLINE Bytes carry(Carried *carried, const Sums *sums, const uint8_t *row, bool corners)
{
    const Bytes cells = load_bytes(row);
    const Bytes sides =
        shuffle(sums->weights, load_bytes(row - 1)) + shuffle(sums->weights, load_bytes(row + 1));
    const Bytes across = shuffle(sums->weights, cells) + (corners ? sides : (Bytes){0});
    const Bytes sum = carried->partial + across;
    *carried = (Carried){cells, carried->above + sides, across};
    return at_most(sum, (Bytes){0} + sums->limit);
}

/* Large sums are rare in most patterns, so the tables' first rows usually do. */
KERNEL_INLINE void sum_rows(const Sums *given, const XgPatch *patch, bool corners,
                            unsigned common_rows)
{
    const Sums sums = *given;
    const ptrdiff_t stride = patch->stride, next_stride = patch->next_stride;
    const uint8_t *row = patch->cells + stride;
    uint8_t *next = patch->next;
    Carried carried[STRIP_VECTORS] = {0};
    UNROLLED
    for (int i = 0; i < STRIP_VECTORS; i++) {
        carry(&carried[i], &sums, row - 2 * stride + i * VECTOR_BYTES, corners);
        carry(&carried[i], &sums, row - stride + i * VECTOR_BYTES, corners);
    }
    for (unsigned left = patch->height; left > 0; left--, row += stride, next += next_stride) {
        UNROLLED
        for (int i = 0; i < STRIP_VECTORS; i++) {
            const Bytes centre = carried[i].centre;
            const Bytes sum = carry(&carried[i], &sums, row + i * VECTOR_BYTES, corners);
            Bytes states;
            if (__builtin_expect(common_rows && !any_above_15(sum), 1))
                states =
                    look_up(&sums.results, common_rows, look_up(&sums.columns, 1, sum) + centre);
            else
                states = look_up(&given->results, sums.results.rows,
                                 look_up(&given->columns, sums.columns.rows, sum) + centre);
            vector_store(next + i * VECTOR_BYTES, (Vector)states);
        }
    }
}

static void by_sums(const Sums *sums, const XgPatch *patch)
{
    if (!sums->corners)
        sum_rows(sums, patch, false, 0);
    else if (sums->common_rows == 1)
        sum_rows(sums, patch, true, 1);
    else if (sums->common_rows == 2)
        sum_rows(sums, patch, true, 2);
    else
        sum_rows(sums, patch, true, 0);
}
#define BY_SUMS by_sums
#else
#define BY_SUMS NULL
#endif

/* ---- A flat table ---- */

typedef uint16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));

typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES)));

/* Reads some of the inputs of a vector of cells as the digits of numbers. The cells are taken in
 * pairs, so numbers[0] has the low byte of each pair, and numbers[1] the high one. */
KERNEL_INLINE void read_digits(const Table *table, const uint8_t *cells, unsigned first,
                               unsigned end, Shorts base, Shorts numbers[2])
{
    numbers[0] = numbers[1] = (Shorts){0};
    UNROLLED
    for (unsigned input = first; input < end; input++) {
        const Shorts pairs = (Shorts)vector_load(cells + table->offsets[input]);
        numbers[0] = numbers[0] * base + (pairs & 0xFF);
        numbers[1] = numbers[1] * base + (pairs >> 8);
    }
}

/* The indexes of a vector of cells. Those in indexes[i] are for byte i of each word of cells. */
KERNEL_INLINE void find_indexes(const Table *table, const uint8_t *cells, unsigned high_inputs,
                                unsigned inputs, Words indexes[4])
{
    const Shorts base = (Shorts){0} + (uint16_t)table->states;
    const uint32_t low_size = (uint32_t)table->low_size;
    Shorts high[2], low[2];
    read_digits(table, cells, 0, high_inputs, base, high);
    read_digits(table, cells, high_inputs, inputs, base, low);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        const int shift = i / 2 * 16;
        indexes[BYTE_ORDER == LITTLE_ENDIAN ? i : 3 - i] =
            ((Words)high[i % 2] >> shift & 0xFFFF) * low_size +
            ((Words)low[i % 2] >> shift & 0xFFFF);
    }
}

/* No branch waits for an entry, so that many loads can miss the cache at once. */
KERNEL_INLINE void look_up_rows(const Table *given, const XgPatch *patch, unsigned high_inputs,
                                unsigned inputs)
{
    const Table table = *given;
    for (ptrdiff_t y = 0; y < patch->height; y++) {
        union {
            Words vectors[4];
            uint32_t each[4][VECTOR_BYTES / 4];
        } indexes[STRIP_VECTORS];
        UNROLLED
        for (int i = 0; i < STRIP_VECTORS; i++)
            find_indexes(&table, patch->cells + y * patch->stride + i * VECTOR_BYTES, high_inputs,
                         inputs, indexes[i].vectors);
        uint8_t *next = patch->next + y * patch->next_stride;
        for (int i = 0; i < STRIP_VECTORS; i++)
            for (int word = 0; word < VECTOR_BYTES / 4; word++) {
                UNROLLED
                for (int byte = 0; byte < 4; byte++)
                    *next++ = atomic_load_explicit(&table.entries[indexes[i].each[byte][word]],
                                                   memory_order_relaxed);
            }
    }
}

static void by_table(const Table *table, const XgPatch *patch)
{
    if (table->inputs == 5 && table->high_inputs == 0)
        look_up_rows(table, patch, 0, 5);
    else if (table->inputs == 9 && table->high_inputs == 3)
        look_up_rows(table, patch, 3, 9);
    else
        look_up_rows(table, patch, table->high_inputs, table->inputs);
    for (ptrdiff_t y = 0; y < patch->height; y++)
        for (int x = 0; x < STRIP; x += VECTOR_BYTES) {
            uint8_t *next = patch->next + y * patch->next_stride + x;
            const Bytes found = load_bytes(next);
            vector_store(next, (Vector)(found - 1));
            for (uint64_t unknown = zero_bits((Vector)found); unknown; unknown &= unknown - 1) {
                const int at = __builtin_ctzll(unknown);
                next[at] = table_learn(table, patch->cells + y * patch->stride + x + at);
            }
        }
}

const RowLoops SIMD_NAME(row_loops) = {gather,    commit,      find_stale, survey,
                                       to_planes, from_planes, BY_SUMS,    by_table};
