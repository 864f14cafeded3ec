/* Works out a patch of a marked rule, a vector of cells at a time (see common/simd.h). It walks
 * down each column of vectors, so that what a row gives is worked out once for three rows. */
#include "common/vector.h"
#include "marks.h"

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t SignedBytes __attribute__((vector_size(VECTOR_BYTES)));

KERNEL_INLINE Bytes load(const uint8_t *from)
{
    return (Bytes)vector_load(from);
}

/* A table of 16 entries, made ready for look_up. */
KERNEL_INLINE Bytes table_of(const uint8_t entries[16])
{
#if defined(BUILD_AVX512)
    return (Bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)entries));
#elif defined(BUILD_AVX2)
    return (Bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)entries));
#else
    return load(entries);
#endif
}

/* Indexes are below 128, and only their low four bits count. */
KERNEL_INLINE Bytes look_up(Bytes table, Bytes indexes)
{
#if defined(BUILD_AVX512)
    return (Bytes)_mm512_shuffle_epi8((__m512i)table, (__m512i)indexes);
#elif defined(BUILD_AVX2)
    return (Bytes)_mm256_shuffle_epi8((__m256i)table, (__m256i)indexes);
#elif defined(__clang__)
    Bytes found = {0};
    for (unsigned i = 0; i < VECTOR_BYTES; i++)
        found[i] = table[indexes[i] % 16];
    return found;
#else
    return __builtin_shuffle(table, indexes);
#endif
}

/* Each byte of the condition is 0xFF or 0. */
KERNEL_INLINE Bytes choose(Bytes condition, Bytes yes, Bytes no)
{
    return (Bytes)vector_select((Vector)condition, (Vector)yes, (Vector)no);
}

KERNEL_INLINE Bytes has_bit(Bytes bytes, uint8_t bit)
{
    return (Bytes)((bytes & bit) == bit);
}

/* `many` says that the rule has more than 16 states. */
KERNEL_INLINE Bytes by_state(const uint8_t entries[MARK_STATES], Bytes states, bool many)
{
    Bytes low = look_up(table_of(entries), states);
    if (!many)
        return low;
    return choose((Bytes)((SignedBytes)states > 15), look_up(table_of(entries + 16), states), low);
}

/* ---- History on a totalistic base ---- */

/* Live cells add up in the low four bits, and walls in the high four. */
KERNEL_INLINE Bytes add_row(Bytes kinds, const uint8_t *cells)
{
    return look_up(kinds, load(cells - 1)) + look_up(kinds, load(cells)) +
           look_up(kinds, load(cells + 1));
}

static void run_by_counts(const Lookups *lookups, const XgPatch *patch)
{
    const Bytes kinds = table_of(lookups->kinds);
    const Bytes birth = table_of(lookups->birth), survival = table_of(lookups->survival);
    const Bytes if_dead = table_of(lookups->if_dead), if_live = table_of(lookups->if_live);
    const ptrdiff_t stride = patch->stride, next_stride = patch->next_stride;
    for (unsigned x = 0; x < patch->width; x += VECTOR_BYTES) {
        const uint8_t *cells = patch->cells + x;
        uint8_t *next = patch->next + x;
        Bytes above = add_row(kinds, cells - stride), level = add_row(kinds, cells);
        for (unsigned rows = patch->height; rows > 0; rows--) {
            const Bytes below = add_row(kinds, cells + stride);
            const Bytes sum = above + level + below, count = sum & 15, states = load(cells);
            const Bytes survives = look_up(survival, count) & (Bytes)(sum == count);
            const Bytes live = choose(has_bit(states, 1), survives, look_up(birth, count));
            vector_store(next,
                         (Vector)choose(live, look_up(if_live, states), look_up(if_dead, states)));
            above = level;
            level = below;
            cells += stride;
            next += next_stride;
        }
    }
}

/* ---- Any variant on any base ---- */

typedef struct Row {
    Bytes code;    /* of the live cells in bits 0 to 2, and of the walls in bits 4 to 6 */
    Bytes special; /* has KIND_SPECIAL if any of the three cells does */
} Row;

KERNEL_INLINE Row read_row(const Lookups *lookups, const uint8_t *cells, bool many)
{
    const Bytes left = by_state(lookups->kinds, load(cells - 1), many);
    const Bytes middle = by_state(lookups->kinds, load(cells), many);
    const Bytes right = by_state(lookups->kinds, load(cells + 1), many);
    const Bytes pair = left + left + middle;
    return (Row){pair + pair + (many ? right & (uint8_t)~KIND_SPECIAL : right),
                 left | middle | right};
}

KERNEL_INLINE Bytes base_says_live(const Lookups *lookups, Bytes above, Bytes level, Bytes below)
{
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Bytes index = (above & 7) | (has_bit(level, 1) & 8);
    const Bytes centre = has_bit(level, 2);
    Bytes quarters[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        quarters[i] = look_up(table_of(lookups->by_rows + 16 * i), index);
    const Bytes answers = choose(has_bit(level, 4), choose(centre, quarters[3], quarters[2]),
                                 choose(centre, quarters[1], quarters[0]));
    const Bytes bit = look_up(table_of(bits), below);
    return (Bytes)((answers & bit) == bit);
}

/* Replaces each result that is flagged UNSURE. */
static void ask_variant(const Marks *marks, const uint8_t *cells, ptrdiff_t stride, uint8_t *next)
{
    for (unsigned x = 0; x < VECTOR_BYTES; x++) {
        if (!(next[x] & UNSURE))
            continue;
        uint8_t window[9];
        for (ptrdiff_t row = 0; row < 3; row++)
            memcpy(window + 3 * row, cells + (row - 1) * stride + x - 1, 3);
        next[x] = marks->variant->next(marks, window);
    }
}

KERNEL_INLINE void run_column(const Marks *marks, const Lookups *lookups, const XgPatch *patch,
                              unsigned x, bool many)
{
    const uint8_t walls_above = (uint8_t)((marks->neighbours >> 6 & 7) * KIND_WALL);
    const uint8_t walls_level = (uint8_t)((marks->neighbours >> 3 & 7) * KIND_WALL);
    const uint8_t walls_below = (uint8_t)((marks->neighbours & 7) * KIND_WALL);
    const ptrdiff_t stride = patch->stride, next_stride = patch->next_stride;
    const uint8_t *cells = patch->cells + x;
    uint8_t *next = patch->next + x;
    Row above = read_row(lookups, cells - stride, many), level = read_row(lookups, cells, many);
    for (unsigned rows = patch->height; rows > 0; rows--) {
        const Row below = read_row(lookups, cells + stride, many);
        const Bytes walls =
            (above.code & walls_above) | (level.code & walls_level) | (below.code & walls_below);
        const Bytes killed = has_bit(level.code, 2) & (Bytes)(walls != 0);
        const Bytes live = base_says_live(lookups, above.code, level.code, below.code) & ~killed;
        Bytes result = choose(live, by_state(lookups->if_live, load(cells), many),
                              by_state(lookups->if_dead, load(cells), many));
        if (many)
            result &= above.special | level.special | below.special | (uint8_t)~UNSURE;
        vector_store(next, (Vector)result);
        if (many && vector_any((Vector)(result & UNSURE)))
            ask_variant(marks, cells, stride, next);
        above = level;
        level = below;
        cells += stride;
        next += next_stride;
    }
}

static void run(const Marks *marks, const XgPatch *patch)
{
    if (marks->by_counts) {
        run_by_counts(&marks->lookups, patch);
        return;
    }
    /* The compiler knows that no store changes this copy, and keeps it in registers. */
    const Lookups lookups = marks->lookups;
    for (unsigned x = 0; x < patch->width; x += VECTOR_BYTES)
        if (marks->variant->special)
            run_column(marks, &lookups, patch, x, true);
        else
            run_column(marks, &lookups, patch, x, false);
}

extern const MarksKernel SIMD_NAME(marks_kernel);
const MarksKernel SIMD_NAME(marks_kernel) = {run};
