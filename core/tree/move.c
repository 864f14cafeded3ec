/* The operations of edit.h that move, turn or mirror cells. */
#include "tree/edit_pass.h"

#include "base/number.h"
#include <string.h>

/* ---- Moving ---- */

static const XgNode *shift_leaves(const Edit *edit, const XgNode *const four[4])
{
    const unsigned dx = (unsigned)mpz_fdiv_ui(edit->offset.x, XG_LEAF_SIDE);
    const unsigned dy = (unsigned)mpz_fdiv_ui(edit->offset.y, XG_LEAF_SIDE);
    unsigned planes = 0;
    for (unsigned i = 0; i < 4; i++)
        planes = four[i] && four[i]->planes > planes ? four[i]->planes : planes;
    uint32_t rows[LEAF_WORDS];
    for (unsigned plane = 0; plane < planes; plane++) {
        for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
            const XgNode *const *pair = y + dy < XG_LEAF_SIDE ? four : four + 2;
            const unsigned from = (y + dy) % XG_LEAF_SIDE;
            const uint64_t both =
                (uint64_t)plane_row(pair[1], plane, from) << 32 | plane_row(pair[0], plane, from);
            rows[plane * XG_LEAF_SIDE + y] = (uint32_t)(both >> dx);
        }
    }
    return builder_leaf(edit->builder, rows, planes);
}

/* The square that starts at the offset, taken modulo the side, within four squares. */
static const XgNode *shift(Edit *edit, const XgNode *const given[4], unsigned level)
{
    const bool across = mpz_scan1(edit->offset.x, 0) < level;
    const bool down = mpz_scan1(edit->offset.y, 0) < level;
    const XgNode *const four[4] = {given[0], across ? given[1] : NULL, down ? given[2] : NULL,
                                   across && down ? given[3] : NULL};
    const uintptr_t key[4] = {(uintptr_t)four[0], (uintptr_t)four[1], (uintptr_t)four[2],
                              (uintptr_t)four[3]};
    const XgNode *result = four[0];
    if (!(across || down) || !(key[0] | key[1] | key[2] | key[3]) || recall(edit, key, &result))
        return result;
    if (level == XG_LEAF_LEVEL)
        return remember(edit, key, shift_leaves(edit, four));
    const unsigned left = (unsigned)mpz_tstbit(edit->offset.x, level - 1);
    const unsigned top = (unsigned)mpz_tstbit(edit->offset.y, level - 1);
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++) {
        const XgNode *parts[4];
        for (unsigned j = 0; j < 4; j++) {
            const unsigned x = left + i % 2 + j % 2;
            const unsigned y = top + i / 2 + j / 2;
            parts[j] = node_child(four[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2);
        }
        children[i] = shift(edit, parts, level - 1);
    }
    return remember(edit, key, builder_node(edit->builder, children));
}

const XgNode *tree_rebase(XgBuilder *builder, const XgNode *root, mpz_srcptr x, mpz_srcptr y)
{
    if (!root || (mpz_sgn(x) == 0 && mpz_sgn(y) == 0))
        return tree_shrink(builder, root);
    const unsigned roomy = 2 + (unsigned)mpz_sizeinbase(mpz_cmpabs(x, y) > 0 ? x : y, 2);
    const unsigned level = root->level + 1U > roomy ? root->level + 1U : roomy;
    const XgNode *four[4] = {NULL, NULL, NULL, NULL};
    four[(mpz_sgn(y) < 0) * 2 + (mpz_sgn(x) < 0)] = tree_grow(builder, root, level);
    Edit edit = {builder, {.width = 4}, .offset = {x, y}};
    return finish(&edit, shift(&edit, four, level));
}

const XgNode *tree_translate(XgBuilder *builder, const XgNode *root, int64_t dx, int64_t dy)
{
    mpz_t x;
    mpz_t y;
    mpz_inits(x, y, NULL);
    number_set_signed(x, dx);
    number_set_signed(y, dy);
    mpz_neg(x, x);
    mpz_neg(y, y);
    root = tree_rebase(builder, root, x, y);
    mpz_clears(x, y, NULL);
    return root;
}

/* ---- Turning ---- */

static uint32_t mirror_bits(uint32_t row)
{
    row = __builtin_bswap32(row);
    row = (row >> 4 & 0x0F0F0F0FU) | (row & 0x0F0F0F0FU) << 4;
    row = (row >> 2 & 0x33333333U) | (row & 0x33333333U) << 2;
    return (row >> 1 & 0x55555555U) | (row & 0x55555555U) << 1;
}

/* Swaps the off-diagonal quarters of ever smaller squares. */
static void transpose(uint32_t rows[XG_LEAF_SIDE])
{
    uint32_t low = 0x0000FFFFU;
    for (unsigned side = XG_LEAF_SIDE / 2; side > 0; side /= 2, low ^= low << side) {
        for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
            if (y & side)
                continue;
            const uint32_t differing = (rows[y] >> side ^ rows[y + side]) & low;
            rows[y] ^= differing << side;
            rows[y + side] ^= differing;
        }
    }
}

static const XgNode *orient_leaf(const Edit *edit, const XgNode *leaf)
{
    const unsigned flip = edit->orientation & ORIENT_MIRROR_Y ? XG_LEAF_SIDE - 1 : 0;
    uint32_t rows[LEAF_WORDS];
    for (unsigned plane = 0; plane < leaf->planes; plane++) {
        uint32_t square[XG_LEAF_SIDE];
        memcpy(square, node_rows(leaf) + plane * XG_LEAF_SIDE, sizeof square);
        if (edit->orientation & ORIENT_TRANSPOSE)
            transpose(square);
        for (unsigned y = 0; y < XG_LEAF_SIDE; y++)
            rows[plane * XG_LEAF_SIDE + (y ^ flip)] =
                edit->orientation & ORIENT_MIRROR_X ? mirror_bits(square[y]) : square[y];
    }
    return builder_leaf(edit->builder, rows, leaf->planes);
}

static const XgNode *orient(Edit *edit, const XgNode *node)
{
    const uintptr_t key = (uintptr_t)node;
    const XgNode *result = NULL;
    if (!node || recall(edit, &key, &result))
        return result;
    if (node->level == XG_LEAF_LEVEL)
        return remember(edit, &key, orient_leaf(edit, node));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++) {
        unsigned to = edit->orientation & ORIENT_TRANSPOSE ? i % 2 * 2 + i / 2 : i;
        to ^= edit->orientation & ORIENT_MIRROR_X ? XG_NE : 0U;
        to ^= edit->orientation & ORIENT_MIRROR_Y ? XG_SW : 0U;
        children[to] = orient(edit, node_child(node, i));
    }
    return remember(edit, &key, builder_node(edit->builder, children));
}

const XgNode *tree_orient(XgBuilder *builder, const XgNode *root, unsigned orientation)
{
    Edit edit = {builder, {.width = 1}, .orientation = orientation};
    return finish(&edit, orientation ? orient(&edit, root) : root);
}
