#include "future.h"

#include "steps.h"
#include "streams.h"

enum {
    /* The Refs that one node of a batch takes on a worker's stack: itself, its result, and for each
     * of the thirteen nodes below it a name, a result and a place in a list. */
    STACK_REFS = 2 + 3 * 13,
    /* A batch may have a node for each so many bytes of the memory cap. A collection must keep
     * all that the batches under way are using, so a small cap needs narrow ones. */
    BYTES_PER_WIDTH = 256 << 10
};

static bool work_out(Worker *worker, Ref *nodes, unsigned count, unsigned level);

static Ref *push(Worker *worker, unsigned count)
{
    worker->top += count;
    return worker->top - count;
}

static Batch push_batch(Worker *worker, unsigned count)
{
    Ref *refs = push(worker, 2 * count);
    return (Batch){refs, refs + count, count, false};
}

/* ---- Sharing out the nodes that have no result yet ---- */

static Position *position_at(Worker *worker, unsigned level)
{
    const unsigned depth = worker->attempt->goal.level - 1 - level;
    return &worker->positions[depth < TRACKED_LEVELS ? depth : TRACKED_LEVELS];
}

ALWAYS_INLINE void prefetch_quadrants(const Space *space, const Node *node)
{
    for (unsigned i = 0; i < 4; i++) {
        if (node->kind & KIND_OF_LEAVES)
            prefetch_leaf(space, node->quad[i]);
        else
            prefetch_node(node_at(space, node->quad[i]));
    }
}

static bool is_among(const Ref *refs, unsigned count, Ref ref)
{
    for (unsigned i = 0; i < count; i++)
        if (refs[i] == ref)
            return true;
    return false;
}

/* Flags a node that has no result, and tells whether this thread is to work it out. */
static bool claim(Node *node, bool helping)
{
    Ref result = result_of(node);
    if (result == UNKNOWN) {
        set_result(node, BUSY); /* at worst over a new result, which is then found again */
        return true;
    }
    if (helping && result == BUSY)
        atomic_compare_exchange_strong(&node->result, &result, SHARED);
    return helping && result >= BUSY;
}

/* As many as possible go together, but a thread leaves the others their share. */
static unsigned widest(const Worker *worker, const Batch *batch, unsigned count, unsigned level)
{
    const bool of_leaves = tree_kind(worker->maker.space, level) == KIND_OF_LEAVES;
    const unsigned most =
        of_leaves && worker->width > MAX_LEAF_BATCH ? MAX_LEAF_BATCH : worker->width;
    const unsigned share = batch->shared ? (count - 1) / worker->attempt->threads + 1 : count;
    return share < most ? share : most;
}

/* Works out the nodes at these places in a batch, several at a time. It passes over those
 * that another thread is busy with, unless it is `helping`. */
static bool work_through(Worker *worker, const Batch *batch, const uint32_t *places, unsigned count,
                         unsigned level, bool helping)
{
    const Space *space = worker->maker.space;
    const unsigned most = widest(worker, batch, count, level);
    Ref *taken = worker->top;
    for (unsigned done = 0; done < count;) {
        unsigned width = 0, end = done;
        for (; end < count && width < most; end++) {
            const Ref ref = batch->nodes[places[worker->backwards ? count - 1 - end : end]];
            Node *node = node_at(space, ref);
            if (!claim(node, helping) || (helping && is_among(taken, width, ref)))
                continue;
            prefetch_quadrants(space, node);
            taken[width++] = ref;
        }
        Position *position = position_at(worker, level);
        position->done = (uint16_t)done;
        position->in_hand = (uint16_t)(end - done);
        position->count = (uint16_t)count;
        if (width && !work_out(worker, push(worker, width), width, level))
            return false;
        worker->top = taken;
        done = end;
    }
    return true;
}

/* Fills in a batch's results. Nodes that another thread is busy with are left until last. If it is
 * busy with them even then, this one goes in too, and the two divide the nodes below in the same
 * way. Nobody waits. */
static bool solve(Worker *worker, const Batch *batch, unsigned level, bool second_half)
{
    Node *all = node_at(worker->maker.space, EMPTY);
    const uint8_t now = worker->maker.now;
    const Batch own = *batch;
    uint32_t *unknown = push(worker, batch->count);
    unsigned count = 0;
    for (unsigned i = 0; i < own.count; i++) {
        Node *node = &all[own.nodes[i]];
        const Ref result = own.results[i] = result_of(node);
        node_stamp(node, now);
        unknown[count] = i;
        count += result >= BUSY;
    }
    position_at(worker, level)->second_half = second_half;
    for (bool helping = false; count; helping = true) {
        if (!work_through(worker, batch, unknown, count, level, helping))
            return false;
        const unsigned before = count;
        count = 0;
        for (unsigned i = 0; i < before; i++) {
            const uint32_t place = unknown[i];
            const Ref result = own.results[place] = result_of(&all[own.nodes[place]]);
            unknown[count] = place;
            count += result >= BUSY;
        }
    }
    return true;
}

/* ---- The recursion ---- */

static bool second_half(Worker *worker, const Batch *nines, unsigned level, const Batch *fours)
{
    if (at_full_pace(level, worker->attempt->pace.exponent))
        return find_fours(worker, nines, level, fours->nodes) &&
               solve(worker, fours, level - 1, true);
    return take_centres(worker, nines, level, fours->results);
}

/* If the cause of a failure is a full table, the nodes in use are pinned, so that the collector
 * keeps their results for the next attempt. */
static void pin(Worker *worker, const Batch *batch)
{
    attempt_end(worker->attempt, ATTEMPT_TABLE_FULL);
    if (atomic_load(&worker->attempt->state) != ATTEMPT_TABLE_FULL)
        return;
    for (unsigned i = 0; i < batch->count; i++)
        node_stamp(node_at(worker->maker.space, batch->nodes[i]), STAMP_PINNED);
}

/* Whether another thread has joined in, or finished, any of the nodes that this one claimed. */
static bool any_shared(const Worker *worker, const Ref *nodes, unsigned count)
{
    for (unsigned i = 0; i < count && worker->attempt->threads > 1; i++)
        if (result_of(node_at(worker->maker.space, nodes[i])) != BUSY)
            return true;
    return false;
}

/* The results of nodes above those of leaves. */
static bool work_out_nodes(Worker *worker, const Ref *nodes, unsigned count, unsigned level,
                           Ref *results)
{
    Batch nines = push_batch(worker, 9 * count), fours = push_batch(worker, 4 * count);
    memset(nines.nodes, 0, nines.count * sizeof(Ref));
    memset(fours.nodes, 0, fours.count * sizeof(Ref));
    if (find_nines(worker, nodes, count, level, nines.nodes)) {
        nines.shared = any_shared(worker, nodes, count);
        if (solve(worker, &nines, level - 1, false)) {
            fours.shared = any_shared(worker, nodes, count);
            if (second_half(worker, &nines, level, &fours) &&
                join_fours(worker, &fours, level, results))
                return true;
        }
    }
    pin(worker, &nines);
    pin(worker, &fours);
    return false;
}

/* Gives results to the nodes that hold only streams, and takes those off the list. */
OWN_FRAME bool take_short_cuts(Worker *worker, Ref *nodes, unsigned *count, unsigned level)
{
    const Attempt *attempt = worker->attempt;
    if (!attempt->streams || level > MAX_STREAM_LEVEL ||
        !at_full_pace(level, attempt->pace.exponent))
        return true;
    worker->level = level;
    for (unsigned i = 0; i < *count;) {
        Ref result = NO_REF;
        const Finding finding = streams_result(worker, (Tree){nodes[i], level}, &result);
        if (finding == BROKEN_OFF)
            return false;
        if (finding == FOUND_OTHER_CELLS) {
            i++;
            continue;
        }
        set_result(node_at(worker->maker.space, nodes[i]), result);
        nodes[i] = nodes[--*count];
        worker_count_results(worker, 1);
    }
    return true;
}

/* Gives each node its result. After a failure they are no longer BUSY. */
static bool work_out(Worker *worker, Ref *nodes, unsigned count, unsigned level)
{
    const Space *space = worker->maker.space;
    Ref *results = push(worker, count);
    const bool done = worker_may_go_on(worker) &&
                      (level < MIN_STREAM_LEVEL || take_short_cuts(worker, nodes, &count, level)) &&
                      (tree_kind(space, level) == KIND_OF_LEAVES
                           ? work_out_leaves(worker, nodes, count, results)
                           : work_out_nodes(worker, nodes, count, level, results));
    for (unsigned i = 0; i < count; i++) {
        Node *node = node_at(space, nodes[i]);
        Ref flag = result_of(node);
        if (done)
            set_result(node, results[i]);
        else if (flag >= BUSY)
            atomic_compare_exchange_strong(&node->result, &flag, UNKNOWN);
    }
    worker->level = level;
    if (done)
        worker_count_results(worker, count);
    return done;
}

bool future_prepare(Worker *worker)
{
    const uint64_t width = worker->maker.space->limit / BYTES_PER_WIDTH;
    worker->width = width < 1 ? 1 : width < MAX_BATCH ? (unsigned)width : MAX_BATCH;
    const size_t size = sizeof(Ref) * STACK_REFS * worker->width * worker->attempt->goal.level;
    return size <= worker->stack.size || pages_resize(&worker->stack, size);
}

Ref future_solve(Worker *worker)
{
    const Tree *goal = &worker->attempt->goal;
    Node *node = node_at(worker->maker.space, goal->ref);
    worker->leaf_rule.phase = worker->attempt->pace.phase;
    worker->budget = POLL_INTERVAL;
    worker->maker.now = space_clock(worker->maker.space);
    node_stamp(node, worker->maker.now);
    for (Ref result = result_of(node);; result = result_of(node)) {
        worker->top = worker->stack.base;
        if (result < BUSY)
            return result;
        Ref only = goal->ref;
        if (!work_out(worker, &only, 1, goal->level)) {
            attempt_end(worker->attempt, ATTEMPT_TABLE_FULL);
            return NO_REF;
        }
    }
}

double future_progress(const Worker *worker)
{
    const Attempt *attempt = worker->attempt;
    double done = 0, span = 1;
    for (unsigned depth = 0; depth < TRACKED_LEVELS && depth < attempt->goal.level - worker->level;
         depth++) {
        const Position *position = &worker->positions[depth];
        if (at_full_pace(attempt->goal.level - depth, attempt->pace.exponent))
            span /= 2;
        done += span * (position->second_half + (double)position->done / position->count);
        span *= (double)position->in_hand / position->count;
    }
    return done;
}
