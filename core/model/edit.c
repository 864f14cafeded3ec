/* Every operation here is a recursion with a memo. That works because all squares of one level
 * meet an offset or a box's edge in the same way, so no square needs to know where it is. */
#include "model/edit.h"

#include "model/memo.h"
#include <string.h>

enum { LEAF_WORDS = XG_MAX_PLANES * XG_LEAF_SIDE, FULL_LEVEL = 64 };

/* The edges of a box that pass through a square. */
enum { EDGE_LEFT = 1, EDGE_RIGHT = 2, EDGE_TOP = 4, EDGE_BOTTOM = 8, ALL_EDGES = 15 };

typedef struct Edit {
    XgBuilder *builder;
    Memo memo;
    union {
        XgPoint offset;
        unsigned orientation;
        Combine how;
        XgBox box;
        unsigned states;
    };
    bool keep_inside;
} Edit;

/* True if there is nothing to work out: the result is known, or the builder has failed. */
static bool recall(const Edit *edit, const uintptr_t *key, const XgNode **result)
{
    const MemoValue *known = memo_find(&edit->memo, key);
    *result = known ? known->pointer : NULL;
    return known || builder_status(edit->builder) != XG_OK;
}

static const XgNode *remember(Edit *edit, const uintptr_t *key, const XgNode *result)
{
    if (!memo_add(&edit->memo, key, (MemoValue){.pointer = result}))
        builder_out_of_memory(edit->builder);
    return result;
}

static const XgNode *finish(Edit *edit, const XgNode *root)
{
    memo_free(&edit->memo);
    return tree_shrink(edit->builder, root);
}

/* Two's complement goes on for ever. */
static unsigned bit_of(int64_t value, unsigned bit)
{
    return (uint64_t)value >> (bit < 63 ? bit : 63) & 1U;
}

static uint32_t plane_row(const XgNode *leaf, unsigned plane, unsigned y)
{
    return leaf && plane < leaf->planes ? node_rows(leaf)[plane * XG_LEAF_SIDE + y] : 0;
}

/* ---- Roots ---- */

static bool has_blank_rim(const XgNode *const quadrants[4])
{
    for (unsigned i = 0; i < 4; i++) {
        if (quadrants[i] && quadrants[i]->level == XG_LEAF_LEVEL)
            return false;
        for (unsigned j = 0; j < 4; j++)
            if (j != XG_SE - i && node_child(quadrants[i], j))
                return false;
    }
    return true;
}

const XgNode *tree_shrink(XgBuilder *builder, const XgNode *root)
{
    if (!root || builder_status(builder) != XG_OK)
        return NULL;
    if (!has_blank_rim(node_children(root)))
        return root;
    const XgNode *quadrants[4];
    memcpy(quadrants, node_children(root), sizeof quadrants);
    do {
        for (unsigned i = 0; i < 4; i++)
            quadrants[i] = node_child(quadrants[i], XG_SE - i);
    } while (has_blank_rim(quadrants));
    return builder_node(builder, quadrants);
}

static const XgNode *grow_to(XgBuilder *builder, const XgNode *root, unsigned level)
{
    while (root && root->level < level) {
        const XgNode *quadrants[4];
        for (unsigned i = 0; i < 4; i++) {
            const XgNode *padded[4] = {NULL, NULL, NULL, NULL};
            padded[XG_SE - i] = node_child(root, i);
            quadrants[i] = builder_node(builder, padded);
        }
        root = builder_node(builder, quadrants);
    }
    return root;
}

/* ---- Moving ---- */

static const XgNode *shift_leaves(const Edit *edit, const XgNode *const four[4])
{
    const unsigned dx = edit->offset.x & (XG_LEAF_SIDE - 1);
    const unsigned dy = edit->offset.y & (XG_LEAF_SIDE - 1);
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

static bool is_aligned(int64_t offset, unsigned level)
{
    return offset == 0 || (unsigned)__builtin_ctzll((uint64_t)offset) >= level;
}

/* The square that starts at the offset, taken modulo the side, within four squares. */
static const XgNode *shift(Edit *edit, const XgNode *const given[4], unsigned level)
{
    const bool across = !is_aligned(edit->offset.x, level);
    const bool down = !is_aligned(edit->offset.y, level);
    const XgNode *const four[4] = {given[0], across ? given[1] : NULL, down ? given[2] : NULL,
                                   across && down ? given[3] : NULL};
    const uintptr_t key[4] = {(uintptr_t)four[0], (uintptr_t)four[1], (uintptr_t)four[2],
                              (uintptr_t)four[3]};
    const XgNode *result = four[0];
    if (!(across || down) || !(key[0] | key[1] | key[2] | key[3]) || recall(edit, key, &result))
        return result;
    if (level == XG_LEAF_LEVEL)
        return remember(edit, key, shift_leaves(edit, four));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++) {
        const XgNode *parts[4];
        for (unsigned j = 0; j < 4; j++) {
            const unsigned x = bit_of(edit->offset.x, level - 1) + i % 2 + j % 2;
            const unsigned y = bit_of(edit->offset.y, level - 1) + i / 2 + j / 2;
            parts[j] = node_child(four[y / 2 * 2 + x / 2], y % 2 * 2 + x % 2);
        }
        children[i] = shift(edit, parts, level - 1);
    }
    return remember(edit, key, builder_node(edit->builder, children));
}

const XgNode *tree_translate(XgBuilder *builder, const XgNode *root, int64_t dx, int64_t dy)
{
    if (!root || (dx == 0 && dy == 0))
        return tree_shrink(builder, root);
    if (dx == INT64_MIN || dy == INT64_MIN) {
        root = tree_translate(builder, root, dx / 2, dy / 2);
        return tree_translate(builder, root, dx - dx / 2, dy - dy / 2);
    }
    const uint64_t distance = (uint64_t)(dx < 0 ? -dx : dx) | (uint64_t)(dy < 0 ? -dy : dy);
    const unsigned roomy = 66 - (unsigned)__builtin_clzll(distance);
    const unsigned level = root->level + 1U > roomy ? root->level + 1U : roomy;
    const XgNode *four[4] = {NULL, NULL, NULL, NULL};
    four[(dy > 0) * 2 + (dx > 0)] = grow_to(builder, root, level);
    Edit edit = {builder, {.width = 4}, .offset = {-dx, -dy}};
    return finish(&edit, shift(&edit, four, level));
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

/* ---- Combining ---- */

static const XgNode *combine_leaves(const Edit *edit, const XgNode *below, const XgNode *above)
{
    const unsigned planes = below->planes > above->planes ? below->planes : above->planes;
    uint32_t rows[LEAF_WORDS];
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
        const uint32_t covered = node_live_row(above, y);
        const uint32_t shown = edit->how == COMBINE_OVER  ? UINT32_MAX
                               : edit->how == COMBINE_XOR ? ~node_live_row(below, y)
                                                          : 0;
        for (unsigned plane = 0; plane < planes; plane++)
            rows[plane * XG_LEAF_SIDE + y] =
                (plane_row(below, plane, y) & ~covered) | (plane_row(above, plane, y) & shown);
    }
    return builder_leaf(edit->builder, rows, planes);
}

static const XgNode *combine(Edit *edit, const XgNode *below, const XgNode *above)
{
    if (!above)
        return below;
    if (!below)
        return edit->how == COMBINE_ERASE ? NULL : above;
    if (below == above)
        return edit->how == COMBINE_OVER ? above : NULL;
    const uintptr_t key[2] = {(uintptr_t)below, (uintptr_t)above};
    const XgNode *result = NULL;
    if (recall(edit, key, &result))
        return result;
    if (below->level == XG_LEAF_LEVEL)
        return remember(edit, key, combine_leaves(edit, below, above));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++)
        children[i] = combine(edit, node_child(below, i), node_child(above, i));
    return remember(edit, key, builder_node(edit->builder, children));
}

const XgNode *node_combine(XgBuilder *builder, const XgNode *below, const XgNode *above,
                           Combine how)
{
    Edit edit = {builder, {.width = 2}, .how = how};
    const XgNode *result = combine(&edit, below, above);
    memo_free(&edit.memo);
    return result;
}

const XgNode *tree_combine(XgBuilder *builder, const XgNode *below, const XgNode *above,
                           Combine how)
{
    if (below && above) {
        const unsigned level = below->level > above->level ? below->level : above->level;
        below = grow_to(builder, below, level);
        above = grow_to(builder, above, level);
    }
    return tree_shrink(builder, node_combine(builder, below, above, how));
}

/* ---- Cutting ---- */

static const XgNode *cut_leaf(const Edit *edit, const XgNode *leaf, unsigned edges)
{
    const unsigned last = XG_LEAF_SIDE - 1;
    const unsigned left = edges & EDGE_LEFT ? (unsigned)edit->box.left & last : 0;
    const unsigned right = edges & EDGE_RIGHT ? (unsigned)edit->box.right & last : last;
    const unsigned top = edges & EDGE_TOP ? (unsigned)edit->box.top & last : 0;
    const unsigned bottom = edges & EDGE_BOTTOM ? (unsigned)edit->box.bottom & last : last;
    const uint32_t columns = UINT32_MAX << left & UINT32_MAX >> (last - right);
    uint32_t rows[LEAF_WORDS];
    for (unsigned i = 0; i < leaf->planes * (unsigned)XG_LEAF_SIDE; i++) {
        const uint32_t inside = (i & last) >= top && (i & last) <= bottom ? columns : 0;
        rows[i] = node_rows(leaf)[i] & (edit->keep_inside ? inside : ~inside);
    }
    return builder_leaf(edit->builder, rows, leaf->planes);
}

/* Drops the edges that miss a child. False if the child lies outside the box. In a root the bit
 * that picks a half is the sign, which `flip` turns round. */
static bool narrow(XgBox box, unsigned bit, unsigned flip, unsigned child, unsigned *edges)
{
    const int64_t places[4] = {box.left, box.right, box.top, box.bottom};
    for (unsigned edge = 0; edge < 4; edge++) {
        const unsigned half = edge < 2 ? child % 2 : child / 2;
        if (!(*edges >> edge & 1U) || (bit_of(places[edge], bit) ^ flip) == half)
            continue;
        if (half == edge % 2)
            return false;
        *edges &= ~(1U << edge);
    }
    return true;
}

static const XgNode *cut(Edit *edit, const XgNode *node, unsigned edges, unsigned flip)
{
    if (!node || !edges)
        return edit->keep_inside ? node : NULL;
    const uintptr_t key[2] = {(uintptr_t)node, edges};
    const XgNode *result = NULL;
    if (recall(edit, key, &result))
        return result;
    if (node->level == XG_LEAF_LEVEL)
        return remember(edit, key, cut_leaf(edit, node, edges));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++) {
        unsigned crossing = edges;
        if (narrow(edit->box, node->level - 1U, flip, i, &crossing))
            children[i] = cut(edit, node_child(node, i), crossing, 0);
        else
            children[i] = edit->keep_inside ? NULL : node_child(node, i);
    }
    return remember(edit, key, builder_node(edit->builder, children));
}

static const XgNode *cut_root(XgBuilder *builder, const XgNode *root, XgBox box, bool keep_inside)
{
    Edit edit = {builder, {.width = 2}, .box = box, .keep_inside = keep_inside};
    if (box.right < box.left || box.bottom < box.top)
        return finish(&edit, keep_inside ? NULL : root);
    return finish(&edit, cut(&edit, grow_to(builder, root, FULL_LEVEL), ALL_EDGES, 1));
}

const XgNode *tree_crop(XgBuilder *builder, const XgNode *root, XgBox box)
{
    return cut_root(builder, root, box, true);
}

const XgNode *tree_clear(XgBuilder *builder, const XgNode *root, XgBox box)
{
    return cut_root(builder, root, box, false);
}

/* ---- States ---- */

static const XgNode *limit_leaf(const Edit *edit, const XgNode *leaf)
{
    uint32_t rows[LEAF_WORDS] = {0};
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
        for (unsigned x = 0; x < XG_LEAF_SIDE; x++) {
            const unsigned old = node_state(leaf, x, y);
            const unsigned state = old < edit->states ? old : 1;
            for (unsigned plane = 0; state >> plane; plane++)
                rows[plane * XG_LEAF_SIDE + y] |= (state >> plane & 1U) << x;
        }
    }
    return builder_leaf(edit->builder, rows, leaf->planes);
}

static const XgNode *limit(Edit *edit, const XgNode *node)
{
    const uintptr_t key = (uintptr_t)node;
    const XgNode *result = node;
    if (!node || node->top_state < edit->states || recall(edit, &key, &result))
        return result;
    if (node->level == XG_LEAF_LEVEL)
        return remember(edit, &key, limit_leaf(edit, node));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++)
        children[i] = limit(edit, node_child(node, i));
    return remember(edit, &key, builder_node(edit->builder, children));
}

const XgNode *tree_limit_states(XgBuilder *builder, const XgNode *root, unsigned states)
{
    Edit edit = {builder, {.width = 1}, .states = states};
    return finish(&edit, limit(&edit, root));
}
