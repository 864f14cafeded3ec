#include "tree/walk.h"

#include "tree/measure.h"
#include <stdlib.h>
#include <string.h>

/* The largest squares whose corners fit 64-bit coordinates. */
enum { WALK_LEVEL = 63 };
enum { POLL_INTERVAL = 1024, WIDEST_STRIP = 1 << 24 };

unsigned tree_quadrants(const XgNode *root, unsigned max_level, const XgNode *quadrants[4])
{
    unsigned level = root ? root->level - 1U : XG_LEAF_LEVEL;
    for (unsigned i = 0; i < 4; i++)
        quadrants[i] = node_child(root, i);
    for (; level > max_level; level--)
        for (unsigned i = 0; i < 4; i++)
            quadrants[i] = node_child(quadrants[i], XG_SE - i);
    return level;
}

/* The near edge of the quadrants on the negative side. */
static int64_t negative_edge(unsigned level)
{
    return -(INT64_C(1) << (level - 1)) * 2;
}

uint8_t tree_cell(const XgNode *root, int64_t x, int64_t y)
{
    const XgNode *quadrants[4];
    unsigned level = tree_quadrants(root, WALK_LEVEL, quadrants);
    if ((uint64_t)((x < 0 ? ~x : x) | (y < 0 ? ~y : y)) >> level)
        return 0;
    const XgNode *node = quadrants[(y >= 0) * 2 + (x >= 0)];
    while (node && level-- > XG_LEAF_LEVEL)
        node = node_child(
            node, (unsigned)(((uint64_t)y >> level & 1U) * 2 + ((uint64_t)x >> level & 1U)));
    return node ? node_state(node, x & (XG_LEAF_SIDE - 1), y & (XG_LEAF_SIDE - 1)) : 0;
}

static XgStatus check_reach(const XgNode *root, Task *task)
{
    XgBox box;
    return root && root->level > WALK_LEVEL ? tree_bounds(root, task, &box) : XG_OK;
}

typedef struct LeafWalk {
    Task *task;
    XgLeafVisitor visit;
    void *user;
    unsigned visits;
} LeafWalk;

static XgStatus visit_leaves(LeafWalk *walk, const XgNode *node, int64_t x, int64_t y)
{
    if (!node)
        return XG_OK;
    if (node->level == XG_LEAF_LEVEL) {
        if (++walk->visits % POLL_INTERVAL == 0 && task_cancelled(walk->task))
            return XG_CANCELLED;
        return walk->visit(walk->user, x, y, node);
    }
    for (unsigned i = 0; i < 4; i++)
        __builtin_prefetch(node_child(node, i));
    const int64_t half = INT64_C(1) << (node->level - 1);
    XgStatus status = XG_OK;
    for (unsigned i = 0; i < 4 && status == XG_OK; i++)
        status =
            visit_leaves(walk, node_child(node, i), i % 2 ? x + half : x, i / 2 ? y + half : y);
    return status;
}

XgStatus tree_each_leaf(const XgNode *root, Task *task, XgLeafVisitor visit, void *user)
{
    LeafWalk walk = {task, visit, user, 0};
    const XgNode *quadrants[4];
    const int64_t edge = negative_edge(tree_quadrants(root, WALK_LEVEL, quadrants));
    XgStatus status = check_reach(root, task);
    for (unsigned i = 0; i < 4 && status == XG_OK; i++)
        status = visit_leaves(&walk, quadrants[i], i % 2 ? 0 : edge, i / 2 ? 0 : edge);
    return status;
}

/* A strip is a list of squares of one level that cover the same rows. Halving strips again and
 * again gives the runs in row order. */
typedef struct Square {
    int64_t x;
    const XgNode *node;
} Square;

typedef struct Strip {
    Square *squares;
    size_t count, capacity;
} Strip;

typedef struct RunWalk {
    Task *task;
    XgRunVisitor visit;
    void *user;
    XgStatus status;
    Strip strips[WALK_LEVEL + 1];
    XgPoint start; /* of the run that may yet grow */
    uint64_t length;
    uint8_t state;
} RunWalk;

static void end_run(RunWalk *walk)
{
    if (walk->length && walk->status == XG_OK)
        walk->status =
            walk->visit(walk->user, walk->start.x, walk->start.y, walk->length, walk->state);
    walk->length = 0;
}

static void add_cells(RunWalk *walk, XgPoint start, unsigned length, uint8_t state)
{
    if (walk->state != state || walk->start.x + (int64_t)walk->length != start.x)
        end_run(walk);
    if (walk->length == 0) {
        walk->start = start;
        walk->state = state;
    }
    walk->length += length;
}

static void add_leaf_row(RunWalk *walk, Square square, int64_t top, unsigned y)
{
    const XgNode *leaf = square.node;
    for (uint64_t live = node_live_row(leaf, y); live;) {
        const unsigned x = (unsigned)__builtin_ctzll(live);
        const unsigned length = leaf->planes == 1 ? (unsigned)__builtin_ctzll(~(live >> x)) : 1;
        add_cells(walk, (XgPoint){square.x + x, top + y}, length,
                  leaf->planes == 1 ? 1 : node_state(leaf, x, y));
        live &= UINT64_MAX << (x + length);
    }
}

static bool reserve(RunWalk *walk, Strip *strip, size_t count)
{
    if (count <= strip->capacity)
        return true;
    if (count > WIDEST_STRIP) {
        task_fail(walk->task, "the pattern is too large to list cell by cell");
        walk->status = XG_FULL;
        return false;
    }
    Square *squares = reallocarray(strip->squares, count, sizeof *squares);
    if (!squares) {
        walk->status = task_out_of_memory(walk->task);
        return false;
    }
    *strip = (Strip){squares, 0, count};
    return true;
}

static void append_pair(Strip *strip, const XgNode *const pair[2], int64_t left, int64_t right)
{
    if (pair[0])
        strip->squares[strip->count++] = (Square){left, pair[0]};
    if (pair[1])
        strip->squares[strip->count++] = (Square){right, pair[1]};
}

static void visit_strip(RunWalk *walk, unsigned level, int64_t top)
{
    const Strip *strip = &walk->strips[level];
    if (strip->count == 0 || walk->status != XG_OK)
        return;
    if (level == XG_LEAF_LEVEL) {
        for (unsigned y = 0; y < XG_LEAF_SIDE && walk->status == XG_OK; y++) {
            for (size_t i = 0; i < strip->count; i++)
                add_leaf_row(walk, strip->squares[i], top, y);
            end_run(walk);
        }
        if (walk->status == XG_OK && task_cancelled(walk->task))
            walk->status = XG_CANCELLED;
        return;
    }
    const int64_t side = INT64_C(1) << (level - 1);
    Strip *half = &walk->strips[level - 1];
    for (unsigned lower = 0; lower < 2 && reserve(walk, half, 2 * strip->count); lower++) {
        half->count = 0;
        for (size_t i = 0; i < strip->count; i++) {
            const Square square = strip->squares[i];
            append_pair(half, node_children(square.node) + 2 * lower, square.x, square.x + side);
        }
        visit_strip(walk, level - 1, lower ? top + side : top);
    }
}

XgStatus tree_each_run(const XgNode *root, Task *task, XgRunVisitor visit, void *user)
{
    RunWalk walk = {.task = task, .visit = visit, .user = user, .status = check_reach(root, task)};
    const XgNode *quadrants[4];
    const unsigned level = tree_quadrants(root, WALK_LEVEL, quadrants);
    Strip *strip = &walk.strips[level];
    for (unsigned lower = 0; lower < 2 && reserve(&walk, strip, 2); lower++) {
        strip->count = 0;
        append_pair(strip, quadrants + 2 * lower, negative_edge(level), 0);
        visit_strip(&walk, level, lower ? 0 : negative_edge(level));
    }
    for (unsigned i = 0; i <= WALK_LEVEL; i++)
        free(walk.strips[i].squares);
    return walk.status;
}
