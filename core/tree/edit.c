/* Roots, and the operations of edit.h that change cells where they stand. */
#include "tree/edit_pass.h"

#include <string.h>

enum { FULL_LEVEL = 64 };

/* The edges of a box that pass through a square. */
enum { EDGE_LEFT = 1, EDGE_RIGHT = 2, EDGE_TOP = 4, EDGE_BOTTOM = 8, ALL_EDGES = 15 };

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

const XgNode *tree_grow(XgBuilder *builder, const XgNode *root, unsigned level)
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
        below = tree_grow(builder, below, level);
        above = tree_grow(builder, above, level);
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

/* A bit of a signed number. Bits above the highest repeat the sign. */
static unsigned bit_of(int64_t value, unsigned bit)
{
    return (uint64_t)value >> (bit < 63 ? bit : 63) & 1U;
}

/* Removes from `edges` those that do not pass through a child. False if the child lies outside the
 * box. A root's halves are told apart by the sign bit, which `flip` inverts. */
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
    return finish(&edit, cut(&edit, tree_grow(builder, root, FULL_LEVEL), ALL_EDGES, 1));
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

static const XgNode *map_leaf(const Edit *edit, const XgNode *leaf)
{
    uint32_t rows[LEAF_WORDS] = {0};
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
        /* All cells of a row that share a state are mapped at once. */
        for (uint32_t left = node_live_row(leaf, y); left != 0;) {
            const uint8_t old = node_state(leaf, (unsigned)__builtin_ctz(left), y);
            const uint32_t cells = node_state_row(leaf, y, old);
            for (unsigned plane = 0, state = edit->map[old]; state >> plane; plane++)
                rows[plane * XG_LEAF_SIDE + y] |= state >> plane & 1U ? cells : 0;
            left &= ~cells;
        }
    }
    return builder_leaf(edit->builder, rows, XG_MAX_PLANES);
}

static const XgNode *map_node(Edit *edit, const XgNode *node, unsigned first_changed)
{
    const uintptr_t key = (uintptr_t)node;
    const XgNode *result = node;
    if (!node || node->top_state < first_changed || recall(edit, &key, &result))
        return result;
    if (node->level == XG_LEAF_LEVEL)
        return remember(edit, &key, map_leaf(edit, node));
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++)
        children[i] = map_node(edit, node_child(node, i), first_changed);
    return remember(edit, &key, builder_node(edit->builder, children));
}

const XgNode *tree_map_states(XgBuilder *builder, const XgNode *root, const uint8_t map[256])
{
    unsigned first_changed = 1;
    while (first_changed <= UINT8_MAX && map[first_changed] == first_changed)
        first_changed++;
    Edit edit = {builder, {.width = 1}, .map = map};
    return finish(&edit, map_node(&edit, root, first_changed));
}

const XgNode *tree_limit_states(XgBuilder *builder, const XgNode *root, unsigned states)
{
    uint8_t map[UINT8_MAX + 1];
    for (unsigned state = 0; state <= UINT8_MAX; state++)
        map[state] = (uint8_t)(state < states ? state : 1);
    return tree_map_states(builder, root, map);
}
