/* The steps from a batch of nodes to their results, between which future.c recurses. Each takes the
 * level of those nodes, and gives false if a table is full. */
#ifndef HASHLIFE_STEPS_H
#define HASHLIFE_STEPS_H

#include "worker.h"

/* Nodes of one level, and the place for their results. */
typedef struct Batch {
    Ref *nodes, *results;
    unsigned count;
    bool shared; /* other threads want the same results */
} Batch;

static inline bool at_full_pace(unsigned level, unsigned exponent)
{
    return exponent + 2 >= level;
}

/* The kind of the node that holds the result of a square at this pace. */
unsigned result_kind(const Space *space, unsigned level, Pace pace);

/* The only step for nodes of leaves, of which it takes up to MAX_LEAF_BATCH. */
bool work_out_leaves(Worker *worker, const Ref *nodes, unsigned count, Ref *results);

/* For each node, the nine overlapping squares of the level below. */
bool find_nines(Worker *worker, const Ref *nodes, unsigned count, unsigned level, Ref *nine);
/* For each nine, the four squares that their results make. */
bool find_fours(Worker *worker, const Batch *nines, unsigned level, Ref *four);
/* At a slower pace the nine results have had all their generations. The centres of those four
 * squares then stand in for their results. */
bool take_centres(Worker *worker, const Batch *nines, unsigned level, Ref *centres);
/* For each four, the square that their results make. */
bool join_fours(Worker *worker, const Batch *fours, unsigned level, Ref *results);

#endif
