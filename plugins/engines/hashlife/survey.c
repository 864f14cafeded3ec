/* Whether cells are a stream shows within four cells of each, so it is enough to measure squares of
 * four leaves that overlap by half. The nine overlapping squares of each level lead to those. */
#include "survey.h"

enum {
    NO_AXES = ALL_AXES + 1, /* in Node.guess, where 0 means that there is no guess yet */
    HALVES = 9
};

typedef union LanesAsLeaves {
    Lanes lanes;
    uint32_t leaves[4][PLANE_WORDS];
} LanesAsLeaves;

_Static_assert(sizeof(Lanes) == sizeof(uint32_t[4][PLANE_WORDS]), "lanes fill four leaves");

static size_t size_in_use(uint32_t bands)
{
    return offsetof(Lanes, bands) + bands * sizeof(Band);
}

Ref lanes_intern(Maker *maker, const Lanes *lanes)
{
    LanesAsLeaves both = {.leaves = {{0}}};
    memcpy(&both, lanes, size_in_use(lanes->count));
    Ref quad[4] = {EMPTY};
    for (unsigned i = 0; i * sizeof *both.leaves < size_in_use(lanes->count); i++) {
        quad[i] = intern_leaf(maker, both.leaves[i], leaf_hash(maker->space, both.leaves[i]));
        if (quad[i] == NO_REF)
            return NO_REF;
    }
    return make_node(maker, quad, KIND_OF_LEAVES);
}

static void lanes_fetch(const Space *space, Ref name, Lanes *lanes)
{
    enum { LEAF_BYTES = sizeof(uint32_t[PLANE_WORDS]) };
    const Ref *quad = node_at(space, name)->quad;
    size_t done = 0;
    do {
        memcpy((char *)lanes + done, leaf_at(space, *quad++), LEAF_BYTES);
        done += LEAF_BYTES;
    } while (done < size_in_use(lanes->count));
}

static void trace_node(const Worker *worker, const Node *node, Trace *trace)
{
    const Space *space = worker->maker.space;
    const LeafQuad square = leaves_of(space, node->quad);
    space->leaves->operations->trace(space->leaves, &square, trace);
}

/* ---- The quick test, which makes no nodes ---- */

static unsigned stored_guess(const Node *node)
{
    return atomic_load_explicit(&node->guess, memory_order_relaxed);
}

static unsigned guess_so_far(const Node *node)
{
    const unsigned guess = stored_guess(node);
    return guess ? guess : ALL_AXES;
}

static void set_guess(Node *node, unsigned guess)
{
    atomic_store_explicit(&node->guess, (uint8_t)(guess ? guess : NO_AXES), memory_order_relaxed);
}

OWN_FRAME unsigned guess_from_leaves(const Worker *worker, const Node *node)
{
    Trace trace;
    trace_node(worker, node, &trace);
    return lanes_guess(&trace);
}

/* What is known already comes first, since it often saves going further down. */
static unsigned guess_from_quadrants(Worker *worker, const Node *node)
{
    unsigned axes = ALL_AXES, seen = 0;
    for (unsigned i = 0; i < 4; i++)
        axes &= guess_so_far(node_at(worker->maker.space, node->quad[i]));
    for (unsigned i = 0; i < 4 && axes; i++) {
        const unsigned guess = survey_guess(worker, node->quad[i]);
        axes &= guess;
        seen |= guess & ~(unsigned)ALL_AXES;
    }
    return axes | seen;
}

unsigned survey_guess(Worker *worker, Ref ref)
{
    Node *node = node_at(worker->maker.space, ref);
    if (ref == EMPTY || stored_guess(node))
        return guess_so_far(node);
    const unsigned guess = node->kind & KIND_OF_LEAVES ? guess_from_leaves(worker, node)
                                                       : guess_from_quadrants(worker, node);
    if (!worker_may_go_on(worker))
        return 0;
    set_guess(node, guess);
    worker_count_results(worker, 1);
    return guess;
}

/* ---- The exact one ---- */

OWN_FRAME Finding survey_leaves(const Worker *worker, const Node *node, Axis axis, Lanes *lanes)
{
    Trace trace;
    trace_node(worker, node, &trace);
    return lanes_measure(&trace, axis, lanes) ? FOUND_STREAMS : FOUND_OTHER_CELLS;
}

static Finding survey_with(Worker *worker, Tree tree, Ref memo, Axis axis, Lanes *lanes);

/* For each square, the node whose result is the name of its lanes. */
static bool find_memos(Worker *worker, const Ref *squares, unsigned count, Axis axis, Ref *memos)
{
    const Index *index = &worker->maker.space->tables[NODES].index;
    const unsigned kind = axis_kind(KIND_SURVEY, axis);
    Lookup *next = worker->lookups;
    for (unsigned i = 0; i < count; i++)
        next = lookup_ask(index, next, (Ref[4]){squares[i]}, kind, &memos[i]);
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

static Finding add_part(Worker *worker, Tree part, Ref memo, Axis axis, int32_t shift,
                        unsigned ways, Lanes *lanes)
{
    if (part.ref == EMPTY)
        return FOUND_STREAMS;
    Lanes own;
    const Finding finding = survey_with(worker, part, memo, axis, &own);
    if (finding != FOUND_STREAMS)
        return finding;
    return lanes_add(lanes, axis, &own, shift, ways) ? FOUND_STREAMS : FOUND_OTHER_CELLS;
}

Finding survey_layers(Worker *worker, const Ref layers[LAYERS], unsigned level, Axis axis,
                      Lanes *lanes)
{
    Ref memos[LAYERS];
    Finding finding = find_memos(worker, layers, LAYERS, axis, memos) ? FOUND_STREAMS : BROKEN_OFF;
    lanes->count = lanes->has_overlays = 0;
    for (unsigned i = 0; i < LAYERS && finding == FOUND_STREAMS; i++)
        finding = add_part(worker, (Tree){layers[i], level}, memos[i], axis, 0,
                           i == LAYER_FORWARD ? FORWARD : BACKWARD, lanes);
    return finding;
}

/* Where the squares of half a node's side start, in quarters of it: first its quadrants, and then
 * those across the seams. */
static const Offset HALF_PLACES[HALVES] = {{0, 0}, {2, 0}, {0, 2}, {2, 2}, {1, 1},
                                           {1, 0}, {0, 1}, {2, 1}, {1, 2}};

OWN_FRAME bool find_seams(Worker *worker, const Node *node, unsigned level, Ref halves[HALVES])
{
    const Space *space = worker->maker.space;
    const unsigned kind = tree_kind(space, level - 1);
    Ref grid[16];
    for (unsigned i = 0; i < 4; i++)
        put_quad(grid, i, node_at(space, node->quad[i])->quad);
    Lookup *next = worker->lookups;
    for (unsigned i = 4; i < HALVES; i++) {
        Ref quad[4];
        take_quad(grid, 4, (unsigned)HALF_PLACES[i].x, (unsigned)HALF_PLACES[i].y, quad);
        next = lookup_ask(&space->tables[NODES].index, next, quad, kind, &halves[i]);
    }
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

static Finding add_halves(Worker *worker, const Ref halves[HALVES], unsigned first, unsigned end,
                          unsigned level, Axis axis, Lanes *lanes)
{
    Ref memos[HALVES];
    if (!find_memos(worker, halves + first, end - first, axis, memos + first))
        return BROKEN_OFF;
    const int32_t quarter = INT32_C(1) << (level - 2);
    Finding finding = FOUND_STREAMS;
    for (unsigned turn = 0; turn < end - first && finding == FOUND_STREAMS; turn++) {
        const unsigned i = worker->backwards ? end - 1 - turn : first + turn;
        const int32_t shift = lane_at(axis, HALF_PLACES[i].x * quarter, HALF_PLACES[i].y * quarter);
        finding = add_part(worker, (Tree){halves[i], level - 1}, memos[i], axis, shift, EITHER_WAY,
                           lanes);
    }
    return finding;
}

/* If the quadrants hold overlays, the squares across their seams are left out: each is a new
 * mixture of two streams, which is what overlays are there to avoid. */
static Finding survey_halves(Worker *worker, const Node *node, unsigned level, Axis axis,
                             Lanes *lanes)
{
    Ref halves[HALVES];
    memcpy(halves, node->quad, sizeof node->quad);
    for (unsigned i = 0; i < 4; i++)
        prefetch_node(node_at(worker->maker.space, halves[i]));
    lanes->count = lanes->has_overlays = 0;
    const Finding finding = add_halves(worker, halves, 0, 4, level, axis, lanes);
    if (finding != FOUND_STREAMS || lanes->has_overlays)
        return finding;
    return find_seams(worker, node, level, halves)
               ? add_halves(worker, halves, 4, HALVES, level, axis, lanes)
               : BROKEN_OFF;
}

static Finding survey_anew(Worker *worker, const Node *node, unsigned level, Axis axis,
                           Lanes *lanes)
{
    if (node->kind & KIND_OF_LEAVES)
        return survey_leaves(worker, node, axis, lanes);
    if (node->kind != KIND_OVERLAY)
        return survey_halves(worker, node, level, axis, lanes);
    const Finding finding = survey_layers(worker, node->quad, level, axis, lanes);
    lanes->has_overlays = true;
    return finding;
}

static Finding survey_with(Worker *worker, Tree tree, Ref memo, Axis axis, Lanes *lanes)
{
    Maker *maker = &worker->maker;
    Node *answer = node_at(maker->space, memo), *node = node_at(maker->space, tree.ref);
    node_stamp(answer, maker->now);
    if (result_of(answer) != UNKNOWN) {
        lanes_fetch(maker->space, result_of(answer), lanes);
        return FOUND_STREAMS;
    }
    if (!worker_may_go_on(worker))
        return BROKEN_OFF;
    if (!(guess_so_far(node) >> axis & 1))
        return FOUND_OTHER_CELLS;
    const Finding finding = survey_anew(worker, node, tree.level, axis, lanes);
    if (finding == FOUND_OTHER_CELLS)
        set_guess(node, guess_so_far(node) & ~(1U << axis));
    if (finding != FOUND_STREAMS)
        return finding;
    const Ref name = lanes_intern(maker, lanes);
    if (name == NO_REF)
        return BROKEN_OFF;
    set_result(answer, name);
    worker_count_results(worker, 1);
    return FOUND_STREAMS;
}

Finding survey(Worker *worker, Tree tree, Axis axis, Lanes *lanes)
{
    Ref memo = EMPTY;
    return find_memos(worker, &tree.ref, 1, axis, &memo)
               ? survey_with(worker, tree, memo, axis, lanes)
               : BROKEN_OFF;
}
