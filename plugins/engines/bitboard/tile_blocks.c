#include "tile_blocks.h"

#include "common/vector.h"
#include <endian.h>

enum { TILE_BYTES = TILE_SIDE / 8 }; /* across a row */

/* ---- Counts ---- */

/* Each byte of the result counts the cells in that byte of eight rows. */
KERNEL_INLINE uint64_t count_bytes(const uint64_t rows[8])
{
    const uint64_t bits = UINT64_MAX / 3, pairs = UINT64_MAX / 5, nibbles = UINT64_MAX / 17;
    Vector sums[2] = {{0}, {0}};
    UNROLLED
    for (unsigned i = 0; i < 8 / VECTOR_WORDS; i++) {
        Vector cells = vector_load(rows + i * VECTOR_WORDS);
        cells -= cells >> 1 & bits;
        sums[i % 2] += (cells & pairs) + (cells >> 2 & pairs);
    }
    const Vector bytes = (sums[0] & nibbles) + (sums[0] >> 4 & nibbles) + (sums[1] & nibbles) +
                         (sums[1] >> 4 & nibbles);
    return bytes[0] + bytes[1];
}
_Static_assert(VECTOR_WORDS == 2, "count_bytes adds two lanes");

uint64_t count_parts(const uint64_t rows[PART_SIDE])
{
    const uint64_t even = UINT64_MAX / 257;
    const uint64_t bytes = (count_bytes(rows) + count_bytes(rows + 8)) >> HALO;
    return (bytes & even) + (bytes >> 8 & even);
}

/* Writes one row of blocks smaller than 8x8. Each is the sum of its cells in `count` words: rows
 * of a tile, or if `as_planes` the bits of a state. */
KERNEL_INLINE void draw_sums(const BlockDrawer *drawer, const uint64_t *words, size_t count,
                             bool as_planes, unsigned level, uint8_t *to)
{
    const size_t per_byte = 8U >> level;
    uint64_t blocks[TILE_BYTES] = {0};
    for (size_t i = 0; i < count; i++) {
        UNROLLED
        for (size_t x = 0; x < TILE_BYTES; x++)
            blocks[x] += drawer->blocks_of_byte[words[i] >> (HALO + 8 * x) & 0xFF]
                         << (as_planes ? i : 0);
    }
    UNROLLED
    for (size_t x = 0; x < TILE_BYTES; x++)
        memcpy(to + x * per_byte, &blocks[x], per_byte);
}

KERNEL_INLINE void draw_counts(const BlockDrawer *drawer, const uint64_t *rows, unsigned level,
                               uint8_t *to)
{
    if (level < XG_VIEW_BYTE_LEVEL) {
        draw_sums(drawer, rows, 1U << level, false, level, to);
    } else {
        const uint64_t counts = htole64(count_bytes(rows) >> HALO);
        memcpy(to, &counts, TILE_BYTES);
    }
}

/* ---- States ----
 * A block shows the cell that the host would pick from the stored tree, so that a pause does not
 * change the picture: the lowest live state of a 2x2 square, and of those squares the first that
 * has any, going down each column of them from the left. */

#define EVEN_COLUMNS (UINT64_MAX / 3)

/* Gives each dead cell the state in `other`. With `lowest`, a live one takes it if it is lower. */
KERNEL_INLINE void merge_states(uint64_t *state, const uint64_t *other, unsigned shift,
                                size_t planes, bool lowest)
{
    uint64_t live = 0, other_live = 0, lower = 0;
    for (size_t i = 0; i < planes; i++) {
        const uint64_t theirs = other[i] >> shift;
        live |= state[i];
        other_live |= theirs;
        lower ^= (lower ^ state[i]) & (state[i] ^ theirs);
    }
    const uint64_t taken = other_live & (lowest ? ~live | lower : ~live);
    for (size_t i = 0; i < planes; i++)
        state[i] ^= (state[i] ^ other[i] >> shift) & taken;
}

/* Leaves the state of each block in its first column, for a level above 0. */
KERNEL_INLINE void pick_states(const uint64_t *rows, size_t planes, unsigned level, uint64_t *state)
{
    const unsigned side = 1U << level;
    uint64_t below[XG_MAX_PLANES] = {0}, found = 0;
    for (unsigned y = 0; y < side; y += 2) {
        uint64_t live = 0;
        for (size_t i = 0; i < planes; i++) {
            const uint64_t *pair = rows + i * TILE_SIDE + y;
            state[i] |= pair[0] & ~found;
            below[i] |= pair[1] & ~found;
            live |= pair[0] | pair[1];
        }
        found |= ((live | live >> 1) & EVEN_COLUMNS) * 3;
    }
    merge_states(state, below, 0, planes, true);
    UNROLLED
    for (unsigned distance = 1; distance < side; distance *= 2)
        merge_states(state, state, distance, planes, distance == 1);
    for (size_t i = 0; i < planes; i++)
        state[i] &= UINT64_MAX / ((UINT64_C(1) << side) - 1) << HALO;
}

KERNEL_INLINE void draw_states(const BlockDrawer *drawer, const uint64_t *rows, size_t planes,
                               unsigned level, uint8_t *to)
{
    uint64_t state[XG_MAX_PLANES] = {0};
    for (size_t i = 0; level == 0 && i < planes; i++)
        state[i] = rows[i * TILE_SIDE];
    if (level > 0)
        pick_states(rows, planes, level, state);
    if (level < XG_VIEW_BYTE_LEVEL) {
        draw_sums(drawer, state, planes, true, level, to);
        return;
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < planes; i++)
        bytes |= state[i] >> HALO << i;
    UNROLLED
    for (unsigned x = 0; x < (unsigned)TILE_SIDE >> level; x++)
        to[x] = (uint8_t)(bytes >> (x << level));
}

uint8_t first_live_state(const uint64_t *cells, size_t planes, XgBox box)
{
    const uint64_t columns = ((UINT64_C(2) << box.right) - (UINT64_C(1) << box.left)) << HALO;
    for (const uint64_t *row = cells + box.top; row <= cells + box.bottom; row++) {
        uint64_t live = 0;
        for (size_t i = 0; i < planes; i++)
            live |= row[i * TILE_SIDE] & columns;
        unsigned state = 0;
        for (size_t i = 0; live && i < planes; i++)
            state |= (row[i * TILE_SIDE] & live & -live ? 1U : 0U) << i;
        if (state)
            return (uint8_t)state;
    }
    return 0;
}

/* ---- Whole tiles ---- */

void block_drawer_init(BlockDrawer *drawer, unsigned level, size_t planes)
{
    *drawer = (BlockDrawer){.level = level, .planes = planes};
    for (unsigned byte = 0; byte < 256 && level < XG_VIEW_BYTE_LEVEL; byte++)
        for (unsigned x = 0; x < 8; x++)
            ((uint8_t *)&drawer->blocks_of_byte[byte])[x >> level] += byte >> x & 1;
}

/* It is compiled for each level, and for the usual numbers of planes, so that its loops unroll. */
KERNEL_INLINE void draw_at_level(const BlockDrawer *drawer, const uint64_t *cells, unsigned level,
                                 uint8_t *to, size_t stride)
{
    const size_t planes = drawer->planes;
    for (unsigned y = 0; y < TILE_SIDE; y += 1U << level, to += stride) {
        if (planes == 1)
            draw_counts(drawer, cells + y, level, to);
        else if (planes == 2)
            draw_states(drawer, cells + y, 2, level, to);
        else
            draw_states(drawer, cells + y, planes, level, to);
    }
}

void draw_tile_blocks(const BlockDrawer *drawer, const uint64_t *cells, uint8_t *to, size_t stride)
{
    if (drawer->level == 0)
        draw_at_level(drawer, cells, 0, to, stride);
    else if (drawer->level == 1)
        draw_at_level(drawer, cells, 1, to, stride);
    else if (drawer->level == 2)
        draw_at_level(drawer, cells, 2, to, stride);
    else if (drawer->level == 3)
        draw_at_level(drawer, cells, 3, to, stride);
    else
        draw_at_level(drawer, cells, PART_LEVEL, to, stride);
}
