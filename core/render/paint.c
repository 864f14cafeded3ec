/* The tree is walked down to tiles: nodes of 32 by 32 blocks. A tile that lies wholly in the frame
 * is painted in place, with no clipping, and one at an edge goes through a scratch tile.
 *
 * The walk counts blocks from -2^63, in unsigned numbers, so that no sum overflows. */
#include "render/paint.h"

#include "render/state_blocks.h"
#include "tree/walk.h"
#include <math.h>
#include <string.h>

enum {
    TILE_LEVELS = 5,
    TILE_SIDE = 1 << TILE_LEVELS,
    MEMO_SIZE = 512,
    /* The shades span this many halvings of density, or as many as a block allows. */
    SHADED_HALVINGS = 10,
    /* Densities are graded in quarters of a halving, downwards from full. */
    GRADES = 4 * SHADED_HALVINGS + 1
};

/* Below 1, so that the low densities of ash still differ. */
#define DENSITY_GAMMA 0.8
#define ORIGIN (UINT64_C(1) << 63)

/* A byte for each bit, the lowest first. */
#define SPREAD(n)                                                                                  \
    {                                                                                              \
        (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1,             \
            (n) >> 6 & 1, (n) >> 7                                                                 \
    }
#define SPREAD4(n) SPREAD(n), SPREAD((n) + 1), SPREAD((n) + 2), SPREAD((n) + 3)
#define SPREAD16(n) SPREAD4(n), SPREAD4((n) + 4), SPREAD4((n) + 8), SPREAD4((n) + 12)
#define SPREAD64(n) SPREAD16(n), SPREAD16((n) + 16), SPREAD16((n) + 32), SPREAD16((n) + 48)
static const uint8_t spread[256][8] = {SPREAD64(0), SPREAD64(64), SPREAD64(128), SPREAD64(192)};
_Static_assert(INK_BACKGROUND == 0 && INK_CELL == 1, "a spread bit is its own ink");

typedef struct Painter {
    Frame *frame;
    unsigned level;
    uint64_t left, top, right, bottom; /* the frame's blocks */
    uint8_t over;                      /* the ink of paint_over, or 0 */
    const uint8_t *by_state;
    bool shaded; /* blocks show their density, not a state */
    uint8_t by_grade[GRADES];
    uint8_t by_count[XG_LEAF_SIDE * XG_LEAF_SIDE / 4 + 1]; /* for blocks smaller than a leaf */
    /* Where tiles were painted: large patterns repeat them, and copying beats walking. */
    struct Memo {
        const XgNode *node;
        const uint8_t *blocks;
    } memo[MEMO_SIZE];
} Painter;

/* The ink for a density. A float's exponent and next two bits serve as its logarithm. */
static uint8_t shade(const Painter *painter, float density)
{
    enum { ONE = 127 << 2 };
    uint32_t bits;
    memcpy(&bits, &density, sizeof bits);
    uint32_t grade = ONE - (bits >> 21);
    return painter->by_grade[grade < GRADES ? grade : GRADES - 1];
}

static void prepare_shades(Painter *painter, uint8_t first_ink, double crowding)
{
    unsigned level = painter->level;
    unsigned range = level < SHADED_HALVINGS / 2 ? 8 * level : GRADES - 1;
    for (unsigned grade = 0; grade < GRADES; grade++) {
        double height = grade < range ? (double)(range - grade) / range : 0;
        double bold = BOLD_SHADE + height * (DENSITY_SHADES - 1 - BOLD_SHADE);
        double true_shade = (DENSITY_SHADES - 1) * pow(exp2(grade / -4.0), DENSITY_GAMMA);
        painter->by_grade[grade] =
            (uint8_t)(first_ink + lround(bold + crowding * (true_shade - bold)));
    }
    if (level >= XG_LEAF_LEVEL)
        return;
    unsigned cells = 1U << 2 * level;
    for (unsigned count = 1; count <= cells; count++)
        painter->by_count[count] = shade(painter, (float)count / (float)cells);
}

static void paint_bits(const XgNode *leaf, uint8_t *to, size_t stride)
{
    for (unsigned y = 0; y < XG_LEAF_SIDE; y++, to += stride) {
        uint32_t row = node_rows(leaf)[y];
        memcpy(to, spread[row & 0xFFU], 8);
        memcpy(to + 8, spread[row >> 8 & 0xFFU], 8);
        memcpy(to + 16, spread[row >> 16 & 0xFFU], 8);
        memcpy(to + 24, spread[row >> 24], 8);
    }
}

/* Paints every 2^level-th cell of the first rows of a leaf's planes. It is inlined for each
 * level, so that the loops unroll. */
static inline __attribute__((always_inline)) void paint_states(const uint32_t *rows,
                                                               unsigned planes, unsigned level,
                                                               const uint8_t *by_state, uint8_t *to,
                                                               size_t stride)
{
    const unsigned blocks = XG_LEAF_SIDE >> level;
    for (unsigned y = 0; y < blocks; y++, to += stride) {
        uint64_t words[4] = {0};
        for (unsigned plane = 0; plane < planes; plane++) {
            uint32_t row = rows[plane * XG_LEAF_SIDE + y];
#pragma GCC unroll 4
            for (unsigned i = 0; i < 4; i++) {
                uint64_t bytes;
                memcpy(&bytes, spread[row >> 8 * i & 0xFFU], sizeof bytes);
                words[i] |= bytes << plane;
            }
        }
        const uint8_t *states = (const uint8_t *)words;
#pragma GCC unroll 32
        for (unsigned x = 0; x < blocks; x++)
            to[x] = by_state[states[x << level]];
    }
}

static void paint_merged_states(const Painter *painter, const XgNode *leaf, uint8_t *to,
                                size_t stride)
{
    uint32_t rows[XG_MAX_PLANES * XG_LEAF_SIDE];
    merge_leaf_states(leaf, painter->level, rows);
    if (painter->level == 1)
        paint_states(rows, leaf->planes, 1, painter->by_state, to, stride);
    else if (painter->level == 2)
        paint_states(rows, leaf->planes, 2, painter->by_state, to, stride);
    else if (painter->level == 3)
        paint_states(rows, leaf->planes, 3, painter->by_state, to, stride);
    else
        paint_states(rows, leaf->planes, 4, painter->by_state, to, stride);
}

/* Counts the cells in each block of a leaf, a row at a time. The even blocks add up in one word
 * and the odd ones in another, which leaves each sum twice a block's width in bits. It is inlined
 * for each level, so that the loops unroll. */
static inline __attribute__((always_inline)) void paint_counts(const uint32_t *rows, unsigned level,
                                                               const uint8_t *by_count, uint8_t *to,
                                                               size_t stride)
{
    static const uint32_t low_halves[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0xFFFF};
    const unsigned side = 1U << level, blocks = XG_LEAF_SIDE >> level;
    const uint32_t sum_mask = UINT32_MAX >> (32 - 2 * side);

    for (unsigned y = 0; y < blocks; y++, to += stride) {
        uint32_t even = 0, odd = 0;
        for (unsigned i = 0; i < side; i++) {
            uint32_t sums = rows[y * side + i];
#pragma GCC unroll 4
            for (unsigned k = 0; k < level; k++)
                sums = (sums & low_halves[k]) + (sums >> (1U << k) & low_halves[k]);
            even += sums & low_halves[level];
            odd += sums >> side & low_halves[level];
        }
#pragma GCC unroll 8
        for (unsigned x = 0; x < blocks; x += 2) {
            to[x] = by_count[even >> x * side & sum_mask];
            to[x + 1] = by_count[odd >> x * side & sum_mask];
        }
    }
}

static void paint_leaf(const Painter *painter, const XgNode *leaf, uint8_t *to, size_t stride)
{
    const uint32_t *rows = node_rows(leaf);
    if (painter->level == 0 && leaf->planes == 1)
        paint_bits(leaf, to, stride);
    else if (painter->level == 0)
        paint_states(rows, leaf->planes, 0, painter->by_state, to, stride);
    else if (!painter->shaded)
        paint_merged_states(painter, leaf, to, stride);
    else if (painter->level == 1)
        paint_counts(rows, 1, painter->by_count, to, stride);
    else if (painter->level == 2)
        paint_counts(rows, 2, painter->by_count, to, stride);
    else if (painter->level == 3)
        paint_counts(rows, 3, painter->by_count, to, stride);
    else
        paint_counts(rows, 4, painter->by_count, to, stride);
}

/* The ink of a block that holds this node and nothing else. */
static inline uint8_t node_ink(const Painter *painter, const XgNode *node, float density)
{
    return painter->shaded ? shade(painter, density) : painter->by_state[node_shown_state(node)];
}

/* Paints a node no larger than a tile onto the background. */
static void paint_node(const Painter *painter, const XgNode *node, uint8_t *to, size_t stride)
{
    if (node->level <= painter->level) {
        *to =
            node_ink(painter, node, ldexpf(node->density, 2 * (node->level - (int)painter->level)));
        return;
    }
    if (node->level == XG_LEAF_LEVEL) {
        paint_leaf(painter, node, to, stride);
        return;
    }
    const XgNode *const *children = node_children(node);
    size_t half = (size_t)1 << (node->level - painter->level - 1);
    for (unsigned i = 0; i < 4; i++)
        __builtin_prefetch(children[i]);
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        uint8_t *corner = to + half * (i / 2 * stride + i % 2);
        if (children[i] != NULL && half == 1)
            *corner = node_ink(painter, children[i], children[i]->density);
        else if (children[i] != NULL)
            paint_node(painter, children[i], corner, stride);
    }
}

static uint8_t *block_at(const Painter *painter, uint64_t x, uint64_t y)
{
    size_t row = (size_t)(y - painter->top), column = (size_t)(x - painter->left);
    return painter->frame->blocks + row * (size_t)painter->frame->columns + column;
}

static void paint_in_place(Painter *painter, const XgNode *node, uint8_t *to)
{
    size_t stride = (size_t)painter->frame->columns;
    struct Memo *memo = &painter->memo[node->hash % MEMO_SIZE];
    if (memo->node == node) {
        for (size_t y = 0; y < TILE_SIDE; y++)
            memcpy(to + y * stride, memo->blocks + y * stride, TILE_SIDE);
    } else {
        paint_node(painter, node, to, stride);
        *memo = (struct Memo){node, to};
    }
}

static void paint_clipped(Painter *painter, const XgNode *node, uint64_t x, uint64_t y,
                          uint64_t last)
{
    uint8_t tile[TILE_SIDE][TILE_SIDE] = {{0}};
    paint_node(painter, node, &tile[0][0], TILE_SIDE);

    uint64_t left = x > painter->left ? x : painter->left;
    uint64_t top = y > painter->top ? y : painter->top;
    uint64_t right = x + last < painter->right ? x + last : painter->right;
    uint64_t bottom = y + last < painter->bottom ? y + last : painter->bottom;
    size_t width = (size_t)(right - left + 1);
    for (uint64_t row = 0; row <= bottom - top; row++) {
        const uint8_t *from = &tile[top + row - y][left - x];
        uint8_t *to = block_at(painter, left, top + row);
        if (painter->over == 0)
            memcpy(to, from, width);
        else
            for (size_t i = 0; i < width; i++)
                to[i] = from[i] != 0 ? painter->over : to[i];
    }
}

/* The node's top-left block is (x, y), and it is 2^levels blocks wide. */
static void walk(Painter *painter, const XgNode *node, uint64_t x, uint64_t y, unsigned levels)
{
    uint64_t last = (UINT64_C(1) << levels) - 1, half = last / 2 + 1;
    if (node == NULL || x > painter->right || y > painter->bottom || x + last < painter->left ||
        y + last < painter->top)
        return;
    if (levels > TILE_LEVELS)
        for (unsigned i = 0; i < 4; i++)
            walk(painter, node_children(node)[i], x + i % 2 * half, y + i / 2 * half, levels - 1);
    else if (levels == TILE_LEVELS && painter->over == 0 && x >= painter->left &&
             y >= painter->top && x + last <= painter->right && y + last <= painter->bottom)
        paint_in_place(painter, node, block_at(painter, x, y));
    else
        paint_clipped(painter, node, x, y, last);
}

/* Where the frame's first block is for a tree with its origin at block `origin`. False if the
 * frame is farther from it than the walk can count. */
static bool frame_start(int64_t first, int64_t origin, int count, uint64_t *start)
{
    int64_t distance;
    if (__builtin_sub_overflow(first, origin, &distance) || distance > INT64_MAX - count)
        return false;
    *start = (uint64_t)distance + ORIGIN;
    return true;
}

static void paint(Frame *frame, const XgNode *root, XgPoint origin, const Inks *inks, uint8_t over,
                  double crowding)
{
    const View *view = &frame->view;
    Painter painter = {.frame = frame,
                       .level = view->level,
                       .over = over,
                       .by_state = inks->states,
                       .shaded = inks->densities != 0};
    if (root == NULL || frame->columns == 0 || frame->rows == 0 ||
        !frame_start(view->x, block_of(origin.x, view->level), frame->columns, &painter.left) ||
        !frame_start(view->y, block_of(origin.y, view->level), frame->rows, &painter.top))
        return;
    painter.right = painter.left + (uint64_t)frame->columns - 1;
    painter.bottom = painter.top + (uint64_t)frame->rows - 1;
    if (painter.shaded)
        prepare_shades(&painter, inks->densities, crowding);

    const XgNode *quadrants[4];
    unsigned level = tree_quadrants(root, view->level + 63, quadrants);
    unsigned levels = level > view->level ? level - view->level : 0;
    uint64_t side = UINT64_C(1) << levels;
    for (unsigned i = 0; i < 4; i++)
        walk(&painter, quadrants[i], ORIGIN - side + i % 2 * side, ORIGIN - side + i / 2 * side,
             levels);
}

void paint_tree(Frame *frame, const XgNode *root, const Inks *inks, double crowding)
{
    paint(frame, root, (XgPoint){0, 0}, inks, 0, crowding);
}

void paint_over(Frame *frame, const XgNode *root, XgPoint origin, uint8_t ink)
{
    Inks any_but_background = {0};
    memset(any_but_background.states + 1, INK_CELL, XG_MAX_STATES - 1);
    paint(frame, root, origin, &any_but_background, ink, 0);
}

/* Paints `count` blocks of an engine's view, from the one at `first`. */
static void paint_drawn_row(const Painter *painter, const XgView *drawn, size_t first, size_t count,
                            uint8_t *to)
{
    if (drawn->bytes) {
        const uint8_t *ink = painter->shaded ? painter->by_count : painter->by_state;
        const uint8_t *values = drawn->bytes + first;
        for (size_t i = 0; i < count; i++)
            to[i] = ink[values[i]];
        return;
    }
    const float one_cell = ldexpf(1, -2 * (int)painter->level);
    for (size_t i = 0; i < count; i++)
        if (drawn->counts[first + i] > 0)
            to[i] = shade(painter, (float)drawn->counts[first + i] * one_cell);
}

void paint_preview(Frame *frame, const EnginePreview *preview, const Inks *inks, double crowding)
{
    const XgView *drawn = &preview->drawn;
    const XgBox held = drawn->blocks, shown = view_blocks(&frame->view);
    const XgBox both = box_intersection(held, shown);
    if (drawn->stride == 0 || preview->region.level != frame->view.level || both.right < both.left)
        return;
    Painter painter = {
        .level = frame->view.level, .by_state = inks->states, .shaded = inks->densities != 0};
    if (painter.shaded)
        prepare_shades(&painter, inks->densities, crowding);
    for (int64_t y = both.top; y <= both.bottom; y++)
        paint_drawn_row(&painter, drawn,
                        (size_t)(y - held.top) * drawn->stride + (size_t)(both.left - held.left),
                        block_span(both.left, both.right),
                        frame->blocks + (y - shown.top) * frame->columns +
                            (both.left - shown.left));
}
