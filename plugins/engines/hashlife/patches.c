/* Leaves of 16x16 bytes, advanced by the rule's own kernel. A batch of squares is laid side by side
 * in one strip, so that a generation of all of them is one call. What crosses from one square into
 * the next never reaches a centre. */
#include "leaf.h"

#include <string.h>

enum {
    LEVEL = 4,
    SIDE = 1 << LEVEL,
    SQUARE = 2 * SIDE,
    WIDEST = MAX_LEAF_BATCH * SQUARE,
    MARGIN = XG_PATCH_ALIGN, /* that a kernel may read at each end of a row */
    STRIDE = WIDEST + 2 * MARGIN
};

/* It only ever holds states that the rule has. */
typedef struct Strip {
    uint8_t rows[SQUARE][STRIDE];
} Strip;

typedef struct Scratch {
    Strip strips[2];
    uint8_t for_kernel[];
} Scratch;

static void lay_out(const LeafQuad *square, unsigned left, Strip *strip)
{
    for (unsigned i = 0; i < 4; i++) {
        const uint8_t *cells = (const uint8_t *)square->leaves[i];
#pragma GCC unroll 16
        for (size_t y = 0; y < SIDE; y++)
            memcpy(&strip->rows[i / 2 * SIDE + y][left + i % 2 * SIDE], cells + y * SIDE, SIDE);
    }
}

static void advance(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres)
{
    Scratch *scratch = rule->scratch;
    for (unsigned i = 0; i < count; i++)
        lay_out(&squares[i], MARGIN + i * SQUARE, &scratch->strips[0]);
    XgPatch patch = {.stride = STRIDE,
                     .next_stride = STRIDE,
                     .width = (count * SQUARE + XG_PATCH_ALIGN - 1) & ~(XG_PATCH_ALIGN - 1U),
                     .simd = (XgSimd)rule->kind->simd,
                     .scratch = scratch->for_kernel};
    for (unsigned done = 0; done < generations; done++) {
        const unsigned beyond = generations - 1 - done; /* rows outside the centre still needed */
        patch.cells = &scratch->strips[done % 2].rows[SIDE / 2 - beyond][MARGIN];
        patch.next = &scratch->strips[1 - done % 2].rows[SIDE / 2 - beyond][MARGIN];
        patch.height = SIDE + 2 * beyond;
        rule->kind->rule->next_patch(rule->kind->rule, &patch);
    }
    const Strip *last = &scratch->strips[generations % 2];
    uint8_t *cells = (uint8_t *)centres;
    for (unsigned i = 0; i < count; i++)
        for (unsigned y = 0; y < SIDE; y++, cells += SIDE)
            memcpy(cells, &last->rows[SIDE / 2 + y][MARGIN + i * SQUARE + SIDE / 2], SIDE);
}

void use_patches(LeafKind *kind)
{
    static const LeafOperations operations = {advance, pack_bytes, unpack_bytes, NULL};
    kind->operations = &operations;
    kind->level = LEVEL;
    kind->words = (size_t)SIDE * SIDE / sizeof(uint32_t);
    kind->scratch = sizeof(Scratch) + xg_scratch_size(kind->rule->scratch, 1, WIDEST, SQUARE);
}
