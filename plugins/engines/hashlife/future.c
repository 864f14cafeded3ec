#include "future.h"

enum { BATCH = 9, POLL_INTERVAL = 64 };

/* The nodes that one half of a step works on: nine that overlap, then four. */
typedef struct Batch {
    Ref nodes[BATCH];
    Ref results[BATCH];
} Batch;

static Ref work_out(Worker *worker, Ref ref, unsigned level);

static bool at_full_pace(unsigned level, unsigned exponent)
{
    return exponent + 2 >= level;
}

unsigned future_kind(const Space *space, unsigned level, unsigned exponent)
{
    const unsigned pace = at_full_pace(level, exponent) ? 0 : exponent + 1;
    return tree_kind(space, level) | pace << KIND_PACE_SHIFT;
}

void attempt_end(Attempt *attempt, AttemptState reason)
{
    AttemptState on = ATTEMPT_RUNNING;
    atomic_compare_exchange_strong(&attempt->state, &on, reason);
}

static Ref result_of(const Node *node)
{
    return atomic_load_explicit(&node->result, memory_order_acquire);
}

static void set_result(Node *node, Ref result)
{
    atomic_store_explicit(&node->result, result, memory_order_release);
}

/* One node in four lies across two cache lines. */
ALWAYS_INLINE void prefetch_node(const Space *space, Ref ref)
{
    __builtin_prefetch(node_at(space, ref));
    __builtin_prefetch(&node_at(space, ref)->result);
}

/* The four squares from (x, y) in a grid of the given side. */
ALWAYS_INLINE void take_quad(const Ref *grid, unsigned side, unsigned x, unsigned y, Ref quad[4])
{
    memcpy(quad, grid + y * side + x, 2 * sizeof(Ref));
    memcpy(quad + 2, grid + (y + 1) * side + x, 2 * sizeof(Ref));
}

/* Finds the node for each square of four in a grid, unless `given` has its bit. All the index
 * slots are asked for first and then all the nodes, so that their cache misses overlap. */
ALWAYS_INLINE bool find_nodes(Maker *maker, const Ref *grid, unsigned side, unsigned kind,
                              unsigned given, Ref *nodes)
{
    const Table *table = &maker->space->tables[NODES];
    const unsigned across = side - 1;
    uint64_t hashes[BATCH];
    Ref quads[BATCH][4];
    unsigned wanted = 0;
#pragma GCC unroll 9
    for (unsigned i = 0; i < across * across; i++) {
        if (given >> i & 1)
            continue;
        take_quad(grid, side, i % across, i / across, quads[i]);
        hashes[i] = node_hash(quads[i], kind);
        __builtin_prefetch(table_home(table, hashes[i]));
        wanted |= (unsigned)(hashes[i] != 0) << i;
        nodes[i] = EMPTY;
    }
#pragma GCC unroll 9
    for (unsigned i = 0; i < across * across; i++)
        if (!(given >> i & 1))
            prefetch_node(maker->space, table_guess(table, hashes[i]));
    for (; wanted; wanted &= wanted - 1) {
        const unsigned i = (unsigned)__builtin_ctz(wanted);
        nodes[i] = intern_node(maker, quads[i], kind, hashes[i]);
        if (nodes[i] == NO_REF) {
            nodes[i] = EMPTY;
            return false;
        }
    }
    return true;
}

/* ---- The base case ---- */

static void advance_leaves(Worker *worker, const Ref quad[4], unsigned generations,
                           uint32_t *centre)
{
    const Space *space = worker->maker.space;
    const uint32_t *const leaves[4] = {leaf_at(space, quad[0]), leaf_at(space, quad[1]),
                                       leaf_at(space, quad[2]), leaf_at(space, quad[3])};
    space->leaves->advance(&worker->leaf_rule, leaves, generations, centre);
}

/* Works out the nodes of leaves that `unknown` has bits for. Each new leaf's slot is fetched while
 * the next is being computed. */
OWN_FRAME bool solve_leaves(Worker *worker, Batch *batch, unsigned unknown)
{
    const Space *space = worker->maker.space;
    const unsigned exponent = worker->attempt->exponent, most = space->leaves->level - 1;
    const unsigned generations = 1U << (exponent < most ? exponent : most);
    alignas(CACHE_LINE) uint32_t centres[BATCH][BIT_LEAF_WORDS];
    uint64_t hashes[BATCH];
    for (unsigned left = unknown; left; left &= left - 1) {
        const unsigned i = (unsigned)__builtin_ctz(left);
        advance_leaves(worker, node_at(space, batch->nodes[i])->quad, generations, centres[i]);
        hashes[i] = leaf_hash(space, centres[i]);
        __builtin_prefetch(table_home(&space->tables[LEAVES], hashes[i]));
    }
    for (unsigned left = unknown; left; left &= left - 1) {
        const unsigned i = (unsigned)__builtin_ctz(left);
        __builtin_prefetch(leaf_at(space, table_guess(&space->tables[LEAVES], hashes[i])));
    }
    for (unsigned left = unknown; left; left &= left - 1) {
        const unsigned i = (unsigned)__builtin_ctz(left);
        batch->results[i] = intern_leaf(&worker->maker, centres[i], hashes[i]);
        if (batch->results[i] == NO_REF)
            return false;
        set_result(node_at(space, batch->nodes[i]), batch->results[i]);
    }
    return true;
}

/* ---- The recursion ---- */

static Position *position_at(Worker *worker, unsigned level)
{
    const unsigned depth = worker->attempt->goal.level - 1 - level;
    return &worker->positions[depth < TRACKED_LEVELS ? depth : TRACKED_LEVELS];
}

/* Nodes that another thread is busy with are left until last. If it is busy with them even then,
 * this one goes in too, and the two divide the nodes below in the same way. Nobody waits. */
static bool solve_nodes(Worker *worker, Batch *batch, unsigned unknown, unsigned level)
{
    unsigned postponed = 0;
    for (unsigned left = unknown; left | postponed;) {
        const bool helping = !left;
        const unsigned choice = helping ? postponed : left;
        const unsigned i =
            (unsigned)(worker->backwards ? 31 - __builtin_clz(choice) : __builtin_ctz(choice));
        left &= ~(1U << i);
        postponed &= ~(1U << i);
        Node *node = node_at(worker->maker.space, batch->nodes[i]);
        Ref result = result_of(node);
        if (result == BUSY && !helping) {
            postponed |= 1U << i;
            continue;
        }
        if (result >= BUSY)
            result = work_out(worker, batch->nodes[i], level);
        if (result == NO_REF)
            return false;
        batch->results[i] = result;
        position_at(worker, level)->done++;
    }
    return true;
}

ALWAYS_INLINE void prefetch_quadrants(const Space *space, const Node *node)
{
    for (unsigned i = 0; i < 4; i++) {
        if (node->kind & KIND_OF_LEAVES) {
            __builtin_prefetch(leaf_at(space, node->quad[i]));
            __builtin_prefetch(leaf_at(space, node->quad[i]) + space->leaves->words - 1);
        } else {
            prefetch_node(space, node->quad[i]);
        }
    }
}

/* Fills in the results of the first `count` nodes, which are of this level. */
ALWAYS_INLINE bool solve(Worker *worker, Batch *batch, unsigned count, unsigned level)
{
    const Space *space = worker->maker.space;
    unsigned unknown = 0;
#pragma GCC unroll 9
    for (unsigned i = 0; i < count; i++) {
        Node *node = node_at(space, batch->nodes[i]);
        node_stamp(node, worker->maker.now);
        batch->results[i] = result_of(node);
        unknown |= (unsigned)(batch->results[i] >= BUSY) << i;
    }
    if (!unknown)
        return true;
    uint8_t unknown_count = 0;
    for (unsigned left = unknown; left; left &= left - 1, unknown_count++)
        prefetch_quadrants(space, node_at(space, batch->nodes[__builtin_ctz(left)]));
    if (tree_kind(space, level) == KIND_OF_LEAVES)
        return solve_leaves(worker, batch, unknown);
    *position_at(worker, level) = (Position){0, unknown_count, count < BATCH};
    return solve_nodes(worker, batch, unknown, level);
}

/* At a slower pace the nine results, which are of this level, have had all their generations. The
 * second half then only takes the centre of each square of four. */
OWN_FRAME bool take_centres(Worker *worker, const Ref nine[BATCH], unsigned level, Ref centres[4])
{
    Maker *maker = &worker->maker;
    const Space *space = maker->space;
    for (unsigned i = 0; i < 4; i++) {
        Ref quad[4];
        take_quad(nine, 3, i % 2, i / 2, quad);
        if (quad_is_empty(quad)) {
            centres[i] = EMPTY;
        } else if (level == space->leaves->level) {
            uint32_t leaf[BIT_LEAF_WORDS];
            advance_leaves(worker, quad, 0, leaf);
            centres[i] = intern_leaf(maker, leaf, leaf_hash(space, leaf));
        } else {
            for (unsigned corner = 0; corner < 4; corner++)
                quad[corner] = node_at(space, quad[corner])->quad[3 - corner];
            centres[i] = make_node(maker, quad, tree_kind(space, level));
        }
        if (centres[i] == NO_REF)
            return false;
    }
    return true;
}

OWN_FRAME bool find_nine(Worker *worker, const Node *node, unsigned level, Batch *nine)
{
    enum { CORNERS = 1 << 0 | 1 << 2 | 1 << 6 | 1 << 8 };
    const Space *space = worker->maker.space;
    Ref grid[16];
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        const Ref *quad = node_at(space, node->quad[i])->quad;
        memcpy(grid + i / 2 * 8 + i % 2 * 2, quad, 2 * sizeof(Ref));
        memcpy(grid + i / 2 * 8 + i % 2 * 2 + 4, quad + 2, 2 * sizeof(Ref));
        nine->nodes[i / 2 * 6 + i % 2 * 2] = node->quad[i];
    }
    /* At full pace, the quadrants themselves hold the results for the corners. */
    const unsigned kind = future_kind(space, level - 1, worker->attempt->exponent);
    return kind >> KIND_PACE_SHIFT
               ? find_nodes(&worker->maker, grid, 4, kind, 0, nine->nodes)
               : find_nodes(&worker->maker, grid, 4, kind, CORNERS, nine->nodes);
}

OWN_FRAME bool find_four(Worker *worker, const Batch *nine, unsigned level, Batch *four)
{
    const unsigned kind = tree_kind(worker->maker.space, level - 1);
    return find_nodes(&worker->maker, nine->results, 3, kind, 0, four->nodes);
}

ALWAYS_INLINE bool second_half(Worker *worker, const Batch *nine, unsigned level, Batch *four)
{
    if (!at_full_pace(level, worker->attempt->exponent))
        return take_centres(worker, nine->results, level - 2, four->results);
    return find_four(worker, nine, level, four) && solve(worker, four, 4, level - 1);
}

/* Leaves a node unfinished. If the cause is a full table, the nodes that it was using are pinned,
 * so that the collector keeps their results for the next attempt. */
static void break_off(Worker *worker, Node *node, const Batch *nine, const Batch *four)
{
    Ref busy = BUSY;
    atomic_compare_exchange_strong(&node->result, &busy, UNKNOWN);
    attempt_end(worker->attempt, ATTEMPT_TABLE_FULL);
    if (atomic_load(&worker->attempt->state) != ATTEMPT_TABLE_FULL)
        return;
    for (unsigned i = 0; i < BATCH + 4; i++) {
        const Ref ref = i < BATCH ? nine->nodes[i] : four->nodes[i - BATCH];
        node_stamp(node_at(worker->maker.space, ref), STAMP_PINNED);
    }
}

/* Only finished results count towards a poll, so even an attempt that is cancelled at its first
 * poll makes progress. */
static void count_result(Worker *worker, unsigned level)
{
    if (--worker->budget)
        return;
    worker->budget = POLL_INTERVAL;
    worker->maker.now = space_clock(worker->maker.space);
    if (worker->poll)
        worker->poll(worker, level);
}

/* The result of a node above those of leaves. */
static Ref work_out(Worker *worker, Ref ref, unsigned level)
{
    if (atomic_load_explicit(&worker->attempt->state, memory_order_relaxed) != ATTEMPT_RUNNING)
        return NO_REF;
    const Space *space = worker->maker.space;
    Node *node = node_at(space, ref);
    /* At worst this hides a result that has just come in, which is then found again. */
    set_result(node, BUSY);
    Batch nine, four;
    memset(four.nodes, 0, 4 * sizeof(Ref));
    Ref result = NO_REF;
    if (find_nine(worker, node, level, &nine) && solve(worker, &nine, BATCH, level - 1) &&
        second_half(worker, &nine, level, &four))
        result = make_node(&worker->maker, four.results, tree_kind(space, level - 1));
    if (result == NO_REF) {
        break_off(worker, node, &nine, &four);
        return NO_REF;
    }
    set_result(node, result);
    count_result(worker, level);
    return result;
}

Ref future_solve(Worker *worker)
{
    const Attempt *attempt = worker->attempt;
    Node *goal = node_at(worker->maker.space, attempt->goal.ref);
    worker->budget = POLL_INTERVAL;
    worker->maker.now = space_clock(worker->maker.space);
    node_stamp(goal, worker->maker.now);
    const Ref result = result_of(goal);
    return result < BUSY ? result : work_out(worker, attempt->goal.ref, attempt->goal.level);
}

double future_progress(const Worker *worker, unsigned level)
{
    const Attempt *attempt = worker->attempt;
    double done = 0, span = 1;
    for (unsigned depth = 0; depth < TRACKED_LEVELS && depth < attempt->goal.level - level;
         depth++) {
        const Position *position = &worker->positions[depth];
        if (at_full_pace(attempt->goal.level - depth, attempt->exponent))
            span /= 2;
        done += span * (position->second_half + (double)position->done / position->count);
        span /= position->count;
    }
    return done;
}
