/* Self-constructing machines keep their recipes in long streams of gliders. Where one stream flies
 * out and another back beside it, they pass in ever new alignments, so no square comes twice and
 * remembering results is of no use. Adam Goucher's StreamLife (2018) keeps such streams in separate
 * trees. Here that is a short cut within the usual recursion, so other patterns lose little by it.
 *
 * A survey (survey.h) shows that a square holds only streams along one axis, in bands of lanes too
 * far apart to touch. The square is split into two layers, one for each way of flying. The result
 * of a layer is the same cells moved along, which takes a few look-ups however long the stream is.
 * The two results are returned as an overlay (overlay.h), so the next step finds them split
 * already.
 *
 * The split may rest on a guess. The cells never do: each layer is surveyed again by itself, and
 * unless both are streams and their bands are apart, the square goes to the recursion. */
#include "streams.h"

enum { GRID_LEVELS = 3, GRID = 1 << GRID_LEVELS, LEAF_SIDE = XG_LEAF_SIDE };

/* Looking costs up to a sixth of a pattern's time. After PATIENCE misses at a level, only one
 * square in SAMPLE is looked at there, and each find makes up for WORTH misses. */
enum { PATIENCE = 1024, SAMPLE = 16, WORTH = 8 };

/* A result, as GRID x GRID smaller squares. It is as many generations on as GRID / 2 of them have
 * cells along a side, so a stream has moved by its axis_step, counted in those squares. */
typedef struct Grid {
    Ref squares[GRID * GRID];
} Grid;

_Static_assert(GRID / 2 == STREAM_PERIOD, "a stream moves by whole squares");
_Static_assert(MIN_STREAM_LEVEL - 1 - GRID_LEVELS >= XG_LEAF_LEVEL, "none is less than a leaf");

/* ---- Splitting: a plan is a square's lanes with one way chosen for each band ---- */

static Finding split(Worker *worker, Tree tree, Axis axis, const Lanes *plan, Ref layers[LAYERS]);

static Finding were_made(const Ref layers[LAYERS])
{
    const bool made = layers[LAYER_FORWARD] != NO_REF && layers[LAYER_BACKWARD] != NO_REF;
    return made ? FOUND_STREAMS : BROKEN_OFF;
}

OWN_FRAME Finding split_leaf(Maker *maker, Ref ref, Axis axis, const Lanes *plan, int32_t shift,
                             Ref layers[LAYERS])
{
    const Space *space = maker->space;
    uint32_t rows[LAYERS][LEAF_SIDE] = {{0}};
    space->leaves->operations->unpack(space->leaves, leaf_at(space, ref), 0, 0,
                                      rows[LAYER_FORWARD]);
    for (int y = 0; y < LEAF_SIDE; y++) {
        for (uint32_t left = rows[LAYER_FORWARD][y]; left; left &= left - 1) {
            const int x = __builtin_ctz(left);
            if (lanes_ways_at(plan, shift + lane_at(axis, x, y)) == BACKWARD)
                rows[LAYER_BACKWARD][y] |= UINT32_C(1) << x;
        }
        rows[LAYER_FORWARD][y] ^= rows[LAYER_BACKWARD][y];
    }
    for (unsigned layer = 0; layer < LAYERS; layer++) {
        uint32_t leaf[PLANE_WORDS];
        space->leaves->operations->pack(space->leaves, rows[layer], 1, 0, 0, leaf);
        layers[layer] = intern_leaf(maker, leaf, leaf_hash(space, leaf));
    }
    return were_made(layers);
}

/* A quadrant's first lane is `shift` in the plan. Its own plan has only its own bands, so that
 * equal quadrants have equal plans wherever they are. */
static Finding split_quadrant(Worker *worker, Tree quadrant, Axis axis, const Lanes *plan,
                              int32_t shift, Ref layers[LAYERS])
{
    layers[LAYER_FORWARD] = layers[LAYER_BACKWARD] = EMPTY;
    if (quadrant.ref == EMPTY)
        return FOUND_STREAMS;
    if (quadrant.level == XG_LEAF_LEVEL)
        return split_leaf(&worker->maker, quadrant.ref, axis, plan, shift, layers);
    const Node *node = node_at(worker->maker.space, quadrant.ref);
    if (node->kind == KIND_OVERLAY) {
        memcpy(layers, node->quad, LAYERS * sizeof(Ref));
        return FOUND_STREAMS;
    }
    Lanes own;
    const Finding finding = survey(worker, quadrant, axis, &own);
    if (finding != FOUND_STREAMS)
        return finding;
    for (Band *band = own.bands; band < own.bands + own.count; band++)
        band->ways = lanes_ways_at(plan, shift + band->first);
    return split(worker, quadrant, axis, &own, layers);
}

static Finding split_anew(Worker *worker, Tree tree, Axis axis, const Lanes *plan,
                          Ref layers[LAYERS])
{
    Maker *maker = &worker->maker;
    const int32_t half = INT32_C(1) << (tree.level - 1);
    Ref quads[LAYERS][4];
    for (int turn = 0; turn < 4; turn++) {
        const int i = worker->backwards ? 3 - turn : turn;
        const Tree quadrant = {node_at(maker->space, tree.ref)->quad[i], tree.level - 1};
        const int32_t shift = lane_at(axis, i % 2 * half, i / 2 * half);
        const Finding finding = split_quadrant(worker, quadrant, axis, plan, shift, layers);
        if (finding != FOUND_STREAMS)
            return finding;
        for (unsigned layer = 0; layer < LAYERS; layer++)
            quads[layer][i] = layers[layer];
    }
    for (unsigned layer = 0; layer < LAYERS; layer++)
        layers[layer] = make_node(maker, quads[layer], tree_kind(maker->space, tree.level));
    return were_made(layers);
}

/* Two trees without overlays that together have the tree's cells. */
static Finding split(Worker *worker, Tree tree, Axis axis, const Lanes *plan, Ref layers[LAYERS])
{
    if (plan->has_overlays)
        return split_anew(worker, tree, axis, plan, layers);
    const unsigned ways = lanes_common_ways(plan);
    if (ways) {
        layers[LAYER_FORWARD] = ways == BACKWARD ? EMPTY : tree.ref;
        layers[LAYER_BACKWARD] = ways == BACKWARD ? tree.ref : EMPTY;
        return FOUND_STREAMS;
    }
    Maker *maker = &worker->maker;
    const Ref name = lanes_intern(maker, plan);
    const Ref question =
        name == NO_REF ? NO_REF
                       : make_node(maker, (Ref[4]){tree.ref, name}, axis_kind(KIND_SPLIT, axis));
    if (question == NO_REF)
        return BROKEN_OFF;
    Node *memo = node_at(maker->space, question);
    node_stamp(memo, maker->now);
    if (result_of(memo) != UNKNOWN) {
        memcpy(layers, node_at(maker->space, result_of(memo))->quad, LAYERS * sizeof(Ref));
        return FOUND_STREAMS;
    }
    const Finding finding = split_anew(worker, tree, axis, plan, layers);
    if (finding != FOUND_STREAMS)
        return finding;
    const Ref pair =
        make_node(maker, (Ref[4]){layers[LAYER_FORWARD], layers[LAYER_BACKWARD]}, KIND_OVERLAY);
    if (pair == NO_REF)
        return BROKEN_OFF;
    set_result(memo, pair);
    worker_count_results(worker, 1);
    return FOUND_STREAMS;
}

/* ---- Moving ---- */

/* Fills in the squares of the result's grid that come from a square at (x, y) in it. */
static void spread(const Space *space, Ref ref, int x, int y, int side, Grid *grid)
{
    const Ref *quad = node_at(space, ref)->quad;
    const int half = side / 2;
    for (int i = 0; i < 4; i++) {
        const int left = x + i % 2 * half, top = y + i / 2 * half;
        if (quad[i] == EMPTY || left >= GRID || top >= GRID || left + half <= 0 || top + half <= 0)
            continue;
        if (half == 1)
            grid->squares[top * GRID + left] = quad[i];
        else
            spread(space, quad[i], left, top, half, grid);
    }
}

/* Joins the squares of each layer's grid in fours, which leaves grids of half the side. */
static bool join_squares(Worker *worker, Grid grids[LAYERS], unsigned side, unsigned level)
{
    const Space *space = worker->maker.space;
    const unsigned kind = tree_kind(space, level), half = side / 2;
    Lookup *next = worker->lookups;
    for (Grid *grid = grids; grid < grids + LAYERS; grid++) {
        for (unsigned y = 0; y < half; y++) {
            for (unsigned x = 0; x < half; x++) {
                Ref quad[4];
                take_quad(grid->squares, side, 2 * x, 2 * y, quad);
                next = lookup_ask(&space->tables[NODES].index, next, quad, kind,
                                  &grid->squares[y * half + x]);
            }
        }
    }
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

OWN_FRAME Ref move_layers(Worker *worker, const Ref layers[LAYERS], unsigned level, Axis axis)
{
    const Offset step = axis_step(axis);
    Grid grids[LAYERS] = {{{EMPTY}}};
    for (unsigned i = 0; i < LAYERS; i++) {
        const int sign = i == LAYER_FORWARD ? 1 : -1;
        spread(worker->maker.space, layers[i], sign * step.x - GRID / 2, sign * step.y - GRID / 2,
               2 * GRID, &grids[i]);
    }
    for (unsigned side = GRID, joined = level - GRID_LEVELS; side > 1; side /= 2, joined++)
        if (!join_squares(worker, grids, side, joined))
            return NO_REF;
    return overlay_make(&worker->maker, grids[LAYER_FORWARD].squares[0],
                        grids[LAYER_BACKWARD].squares[0], level - 1);
}

static Finding result_along(Worker *worker, Tree square, Axis axis, Ref *result)
{
    Lanes lanes;
    Finding finding = survey(worker, square, axis, &lanes);
    if (finding != FOUND_STREAMS)
        return finding;
    const unsigned common = lanes_common_ways(&lanes);
    for (Band *band = lanes.bands; band < lanes.bands + lanes.count; band++)
        if (band->ways == EITHER_WAY)
            band->ways = common == BACKWARD ? BACKWARD : FORWARD;
    Ref layers[LAYERS];
    finding = split(worker, square, axis, &lanes, layers);
    if (finding == FOUND_STREAMS)
        finding = survey_layers(worker, layers, square.level, axis, &lanes);
    if (finding != FOUND_STREAMS)
        return finding;
    *result = move_layers(worker, layers, square.level, axis);
    return *result == NO_REF ? BROKEN_OFF : FOUND_STREAMS;
}

static Finding result_along_any_axis(Worker *worker, Tree square, Ref *result)
{
    /* Streams that all fly one way keep their alignment, and cost the recursion little. */
    unsigned axes = guess_passing_axes(survey_guess(worker, square.ref));
    Finding finding = FOUND_OTHER_CELLS;
    for (; axes && finding == FOUND_OTHER_CELLS; axes &= axes - 1)
        finding = result_along(worker, square, (Axis)__builtin_ctz(axes), result);
    return finding;
}

Finding streams_result(Worker *worker, Tree square, Ref *result)
{
    uint16_t *misses = &worker->misses[square.level];
    if (++*misses > PATIENCE) {
        if (*misses < PATIENCE + SAMPLE)
            return FOUND_OTHER_CELLS;
        *misses = PATIENCE;
    }
    const Finding finding = result_along_any_axis(worker, square, result);
    if (finding == FOUND_STREAMS)
        *misses = *misses > WORTH ? *misses - WORTH : 0;
    return finding;
}
