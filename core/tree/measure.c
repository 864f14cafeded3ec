#include "tree/measure.h"

#include "base/array.h"
#include "base/number.h"
#include "tree/memo.h"

/* A frontier up to this long is not worth sorting for repeats. */
enum { SHORT_FRONTIER = 256 };

void extent_init(Extent *extent)
{
    mpz_inits(extent->left, extent->top, NULL);
    mpz_init_set_si(extent->right, -1);
    mpz_init_set_si(extent->bottom, -1);
}

void extent_clear(Extent *extent)
{
    mpz_clears(extent->left, extent->top, extent->right, extent->bottom, NULL);
}

void extent_size(const Extent *extent, mpz_t width, mpz_t height)
{
    mpz_sub(width, extent->right, extent->left);
    mpz_add_ui(width, width, 1);
    mpz_sub(height, extent->bottom, extent->top);
    mpz_add_ui(height, height, 1);
}

bool extent_to_box(const Extent *extent, unsigned level, XgBox *box)
{
    const mpz_srcptr edges[4] = {extent->left, extent->top, extent->right, extent->bottom};
    int64_t scaled[4] = {0};
    bool fits = true;
    mpz_t edge;
    mpz_init(edge);
    for (unsigned i = 0; i < 4 && fits; i++) {
        mpz_fdiv_q_2exp(edge, edges[i], level);
        fits =
            number_get_signed(edge, &scaled[i]) && scaled[i] >= -XG_REACH && scaled[i] <= XG_REACH;
    }
    mpz_clear(edge);
    if (fits)
        *box = (XgBox){scaled[0], scaled[1], scaled[2], scaled[3]};
    return fits;
}

/* ---- Population: only nodes too full for their own counter need adding up ---- */

typedef struct Census {
    Memo memo;
    mpz_t *counts;
    size_t count;
    const bool *skipped; /* by state: not counted; NULL counts every state above 0 */
} Census;

static bool add_population(Census *census, const XgNode *node, mpz_t sum);

static unsigned long count_leaf(const XgNode *leaf, const bool *skipped)
{
    uint32_t rows[XG_LEAF_SIDE] = {0};
    for (unsigned state = 1; state <= leaf->top_state; state++)
        for (unsigned y = 0; y < XG_LEAF_SIDE && !skipped[state]; y++)
            rows[y] |= node_state_row(leaf, y, state);
    unsigned long count = 0;
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++)
        count += (unsigned)__builtin_popcount(rows[y]);
    return count;
}

static bool count_children(Census *census, const XgNode *node, mpz_t total)
{
    for (unsigned i = 0; i < 4; i++)
        if (!add_population(census, node_child(node, i), total))
            return false;
    mpz_t *counts = array_grow(census->counts, census->count, sizeof *counts);
    if (!counts)
        return false;
    census->counts = counts;
    mpz_init_set(counts[census->count], total);
    const uintptr_t key = (uintptr_t)node;
    return memo_add(&census->memo, &key, (MemoValue){.index = census->count++});
}

static bool add_population(Census *census, const XgNode *node, mpz_t sum)
{
    if (!node)
        return true;
    const uintptr_t key = (uintptr_t)node;
    const MemoValue *known = census->counts ? memo_find(&census->memo, &key) : NULL;
    bool counted = true;
    mpz_t part;
    mpz_init(part);
    if (known)
        mpz_set(part, census->counts[known->index]);
    else if (census->skipped && node->level == XG_LEAF_LEVEL)
        mpz_set_ui(part, count_leaf(node, census->skipped));
    else if (!census->skipped && node->population < UINT64_MAX)
        number_set_unsigned(part, node->population);
    else
        counted = count_children(census, node, part);
    mpz_add(sum, sum, part);
    mpz_clear(part);
    return counted;
}

XgStatus tree_population(const XgNode *root, Task *task, mpz_t population)
{
    return tree_population_without(root, NULL, task, population);
}

XgStatus tree_population_without(const XgNode *root, const bool *skipped, Task *task,
                                 mpz_t population)
{
    Census census = {.memo = {.width = 1}, .skipped = skipped};
    mpz_set_ui(population, 0);
    const bool counted = add_population(&census, root, population);
    for (size_t i = 0; i < census.count; i++)
        mpz_clear(census.counts[i]);
    free(census.counts);
    memo_free(&census.memo);
    return counted ? XG_OK : task_out_of_memory(task);
}

/* ---- Extent: each edge is found by descending through the squares that could hold it ---- */

typedef struct Side {
    bool horizontal; /* top or bottom */
    unsigned half;   /* 0 for left and top, 1 for right and bottom */
} Side;

typedef struct Frontier {
    const XgNode **nodes;
    size_t count;
} Frontier;

static int compare_nodes(const void *left, const void *right)
{
    const uintptr_t one = (uintptr_t) * (const XgNode *const *)left;
    const uintptr_t other = (uintptr_t) * (const XgNode *const *)right;
    return (one > other) - (one < other);
}

static void drop_repeats(Frontier *frontier)
{
    if (frontier->count <= SHORT_FRONTIER)
        return;
    qsort(frontier->nodes, frontier->count, sizeof *frontier->nodes, compare_nodes);
    size_t kept = 1;
    for (size_t i = 1; i < frontier->count; i++)
        if (frontier->nodes[i] != frontier->nodes[kept - 1])
            frontier->nodes[kept++] = frontier->nodes[i];
    frontier->count = kept;
}

static void gather_half(const Frontier *from, bool horizontal, unsigned half, Frontier *to)
{
    for (size_t i = 0; i < from->count; i++) {
        for (unsigned j = 0; j < 2; j++) {
            const XgNode *child =
                node_child(from->nodes[i], horizontal ? half * 2 + j : j * 2 + half);
            if (child)
                to->nodes[to->count++] = child;
        }
    }
    drop_repeats(to);
}

static unsigned edge_in_leaves(const Frontier *leaves, Side side)
{
    uint32_t occupied = 0;
    for (size_t i = 0; i < leaves->count; i++) {
        for (unsigned y = 0; y < XG_LEAF_SIDE; y++) {
            const uint32_t row = node_live_row(leaves->nodes[i], y);
            occupied |= side.horizontal ? (uint32_t)(row != 0) << y : row;
        }
    }
    return (unsigned)(side.half ? 31 - __builtin_clz(occupied) : __builtin_ctz(occupied));
}

static bool find_edge(const XgNode *root, Side side, mpz_t edge)
{
    Frontier frontier = {&root, 1};
    const XgNode **allocated = NULL;
    mpz_set_si(edge, -1);
    mpz_mul_2exp(edge, edge, root->level - 1U);
    for (unsigned level = root->level; level > XG_LEAF_LEVEL; level--) {
        Frontier next = {calloc(frontier.count + 1, 2 * sizeof *next.nodes), 0};
        unsigned half = side.half;
        if (next.nodes)
            gather_half(&frontier, side.horizontal, half, &next);
        if (next.nodes && next.count == 0)
            gather_half(&frontier, side.horizontal, half ^= 1U, &next);
        free(allocated);
        if (!next.nodes)
            return false;
        if (half && level == root->level)
            mpz_set_ui(edge, 0);
        else if (half)
            mpz_setbit(edge, level - 1);
        frontier = next;
        allocated = next.nodes;
    }
    mpz_add_ui(edge, edge, edge_in_leaves(&frontier, side));
    free(allocated);
    return true;
}

XgStatus tree_extent(const XgNode *root, Task *task, Extent *extent)
{
    const mpz_ptr edges[4] = {extent->left, extent->top, extent->right, extent->bottom};
    for (unsigned i = 0; i < 4; i++) {
        if (!root)
            mpz_set_si(edges[i], i < 2 ? 0 : -1);
        else if (!find_edge(root, (Side){i % 2 == 1, i / 2}, edges[i]))
            return task_out_of_memory(task);
    }
    return XG_OK;
}

XgStatus tree_bounds(const XgNode *root, Task *task, XgBox *box)
{
    Extent extent;
    extent_init(&extent);
    XgStatus status = tree_extent(root, task, &extent);
    if (status == XG_OK && !extent_to_box(&extent, 0, box)) {
        task_fail(task, "the pattern reaches more than 2^62 cells from the origin");
        status = XG_FULL;
    }
    extent_clear(&extent);
    return status;
}

/* ---- Size ---- */

static bool add_size(Memo *seen, const XgNode *node, TreeSize *size, double *leaves)
{
    if (!node)
        return true;
    const uintptr_t key = (uintptr_t)node;
    const MemoValue *known = memo_find(seen, &key);
    if (known) {
        *leaves += known->number;
        return true;
    }
    const bool is_leaf = node->level == XG_LEAF_LEVEL;
    double own = is_leaf;
    for (unsigned i = 0; !is_leaf && i < 4; i++)
        if (!add_size(seen, node_child(node, i), size, &own))
            return false;
    size->bytes += node_bytes(node);
    size->distinct_leaves += is_leaf;
    *leaves += own;
    return memo_add(seen, &key, (MemoValue){.number = own});
}

XgStatus tree_size(const XgNode *root, Task *task, TreeSize *size)
{
    Memo seen = {.width = 1};
    *size = (TreeSize){0};
    const bool measured = add_size(&seen, root, size, &size->leaves);
    memo_free(&seen);
    return measured ? XG_OK : task_out_of_memory(task);
}
