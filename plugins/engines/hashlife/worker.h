/* What one thread has while it works towards a result, and how it is told to stop. */
#ifndef HASHLIFE_WORKER_H
#define HASHLIFE_WORKER_H

#include "lookups.h"

typedef struct Worker Worker;

typedef enum AttemptState { ATTEMPT_RUNNING, ATTEMPT_STOPPED, ATTEMPT_TABLE_FULL } AttemptState;

/* How far results look ahead. */
typedef struct Pace {
    unsigned exponent; /* 2^exponent generations, or as many as a square's size allows */
    unsigned phase;    /* of the first */
} Pace;

/* One attempt at a node's result. It ends when that is known, a table is full or it is stopped. */
typedef struct Attempt {
    Tree goal;
    Pace pace;
    unsigned threads;
    bool streams; /* streams.h may be used */
    _Atomic AttemptState state;
} Attempt;

enum { STREAM_LEVELS = 30, TRACKED_LEVELS = 24, POLL_INTERVAL = 64 };

/* How far a worker is through the nodes that one half of a step has to work out. */
typedef struct Position {
    uint16_t done, in_hand, count;
    bool second_half;
} Position;

struct Worker {
    alignas(CACHE_LINE) Maker maker;
    LeafRule leaf_rule;
    Attempt *attempt;
    bool backwards;  /* takes squares from the south-east, to keep out of the others' way */
    unsigned budget; /* results until the next poll */
    /* Called now and then, if not NULL. It may end the attempt. */
    void (*poll)(Worker *worker);

    unsigned level;                         /* of the batch that a poll comes from */
    Position positions[TRACKED_LEVELS + 1]; /* from the goal down; the last takes all the rest */

    /* By level, how often streams.c has looked in vain, less an allowance for each find. */
    uint16_t misses[STREAM_LEVELS];

    unsigned width; /* of a batch, at most */
    Pages stack;    /* the arrays of the batches under way */
    Ref *top;
    Lookup lookups[MAX_LOOKUPS];
    alignas(CACHE_LINE) uint32_t centres[MAX_LEAF_BATCH * MAX_LEAF_WORDS];
};

/* Stops all workers. The first reason given stands. */
static inline void attempt_end(Attempt *attempt, AttemptState reason)
{
    AttemptState running = ATTEMPT_RUNNING;
    atomic_compare_exchange_strong(&attempt->state, &running, reason);
}

static inline bool worker_may_go_on(const Worker *worker)
{
    return atomic_load_explicit(&worker->attempt->state, memory_order_relaxed) == ATTEMPT_RUNNING;
}

/* Only finished results count towards a poll, so even an attempt that is cancelled at its first
 * poll makes progress. */
static inline void worker_count_results(Worker *worker, unsigned count)
{
    if (worker->budget > count) {
        worker->budget -= count;
        return;
    }
    worker->budget = POLL_INTERVAL;
    worker->maker.now = space_clock(worker->maker.space);
    if (worker->poll)
        worker->poll(worker);
}

#endif
