#include "steps.h"

#include "overlay.h"

unsigned result_kind(const Space *space, unsigned level, Pace pace)
{
    const unsigned slowness = at_full_pace(level, pace.exponent) ? 0 : pace.exponent + 1;
    return tree_kind(space, level) | (pace.phase ? KIND_ODD : 0) | slowness << KIND_PACE_SHIFT;
}

static bool advance_leaves(Worker *worker, const LeafQuad *squares, unsigned count,
                           unsigned generations, Ref *centres)
{
    worker->maker.space->leaves->operations->advance(&worker->leaf_rule, squares, count,
                                                     generations, worker->centres);
    return intern_leaves(&worker->maker, worker->centres, count, centres);
}

bool work_out_leaves(Worker *worker, const Ref *nodes, unsigned count, Ref *results)
{
    const Space *space = worker->maker.space;
    const unsigned exponent = worker->attempt->pace.exponent, most = space->leaves->level - 1;
    LeafQuad squares[MAX_LEAF_BATCH];
    for (unsigned i = 0; i < count; i++)
        squares[i] = leaves_of(space, node_at(space, nodes[i])->quad);
    return advance_leaves(worker, squares, count, 1U << (exponent < most ? exponent : most),
                          results);
}

/* Asks for the node of each square of four in a grid, unless `given` has its bit. */
ALWAYS_INLINE Lookup *ask_for_squares(const Index *index, Lookup *next, const Ref *grid,
                                      unsigned side, unsigned kind, unsigned given, Ref *nodes)
{
    const unsigned across = side - 1;
#pragma GCC unroll 9
    for (unsigned i = 0; i < across * across; i++) {
        if (given >> i & 1)
            continue;
        Ref quad[4];
        take_quad(grid, side, i % across, i / across, quad);
        next = lookup_ask(index, next, quad, kind, &nodes[i]);
    }
    return next;
}

bool find_nines(Worker *worker, const Ref *nodes, unsigned count, unsigned level, Ref *nine)
{
    enum { CORNERS = 1 << 0 | 1 << 2 | 1 << 6 | 1 << 8 };
    const Space *space = worker->maker.space;
    const unsigned kind = result_kind(space, level - 1, worker->attempt->pace);
    const Index index = space->tables[NODES].index;
    Lookup *next = worker->lookups;
    for (const Ref *end = nodes + count; nodes < end; nodes++, nine += 9) {
        const Node *node = node_at(space, *nodes);
        Ref grid[16];
#pragma GCC unroll 4
        for (unsigned i = 0; i < 4; i++) {
            const Ref quadrant = with_quadrants(&worker->maker, node->quad[i], level - 1);
            if (quadrant == NO_REF)
                return false;
            put_quad(grid, i, node_at(space, quadrant)->quad);
            nine[i / 2 * 6 + i % 2 * 2] = quadrant;
        }
        /* At full pace, the quadrants themselves hold the results for the corners. */
        next = kind != tree_kind(space, level - 1)
                   ? ask_for_squares(&index, next, grid, 4, kind, 0, nine)
                   : ask_for_squares(&index, next, grid, 4, kind, CORNERS, nine);
    }
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

bool find_fours(Worker *worker, const Batch *nines, unsigned level, Ref *four)
{
    const Space *space = worker->maker.space;
    const unsigned kind = result_kind(space, level - 1, worker->attempt->pace);
    const Index index = space->tables[NODES].index;
    Lookup *next = worker->lookups;
    for (unsigned i = 0; i < nines->count; i += 9, four += 4)
        next = ask_for_squares(&index, next, nines->results + i, 3, kind, 0, four);
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

/* The nine results are of this level. */
static bool take_node_centres(Worker *worker, const Batch *nines, unsigned level, Ref *centre)
{
    const Space *space = worker->maker.space;
    const unsigned kind = tree_kind(space, level);
    const Index index = space->tables[NODES].index;
    Lookup *next = worker->lookups;
    for (unsigned first = 0; first < nines->count; first += 9) {
        for (unsigned i = 0; i < 4; i++) {
            Ref quad[4];
            take_quad(nines->results + first, 3, i % 2, i / 2, quad);
            for (unsigned corner = 0; corner < 4; corner++) {
                const Ref square = with_quadrants(&worker->maker, quad[corner], level);
                if (square == NO_REF)
                    return false;
                quad[corner] = node_at(space, square)->quad[3 - corner];
            }
            next = lookup_ask(&index, next, quad, kind, centre++);
        }
    }
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}

static bool take_leaf_centres(Worker *worker, const Batch *nines, Ref *centres)
{
    for (unsigned first = 0; first < nines->count; first += 9, centres += 4) {
        LeafQuad squares[4];
        for (unsigned i = 0; i < 4; i++) {
            Ref quad[4];
            take_quad(nines->results + first, 3, i % 2, i / 2, quad);
            squares[i] = leaves_of(worker->maker.space, quad);
        }
        if (!advance_leaves(worker, squares, 4, 0, centres))
            return false;
    }
    return true;
}

bool take_centres(Worker *worker, const Batch *nines, unsigned level, Ref *centres)
{
    return level - 2 == worker->maker.space->leaves->level
               ? take_leaf_centres(worker, nines, centres)
               : take_node_centres(worker, nines, level - 2, centres);
}

bool join_fours(Worker *worker, const Batch *fours, unsigned level, Ref *results)
{
    const Space *space = worker->maker.space;
    const unsigned kind = tree_kind(space, level - 1);
    const Index index = space->tables[NODES].index;
    Lookup *next = worker->lookups;
    for (unsigned i = 0; i < fours->count; i += 4)
        next = lookup_ask(&index, next, fours->results + i, kind, results++);
    return lookups_finish(&worker->maker, worker->lookups, next, kind);
}
