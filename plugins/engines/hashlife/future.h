/* The recursion that works out the future of a square, as any number of threads run it. */
#ifndef HASHLIFE_FUTURE_H
#define HASHLIFE_FUTURE_H

#include "space.h"

typedef struct Worker Worker;

typedef enum AttemptState { ATTEMPT_RUNNING, ATTEMPT_STOPPED, ATTEMPT_TABLE_FULL } AttemptState;

/* One attempt at a node's result. It ends when that is known, a table is full or it is stopped. */
typedef struct Attempt {
    Tree goal;
    unsigned exponent;
    _Atomic AttemptState state;
} Attempt;

enum { TRACKED_LEVELS = 24 };

/* How far a worker is through the nodes that one step of the recursion has to work out. */
typedef struct Position {
    uint8_t done, count;
    bool second_half;
} Position;

struct Worker {
    alignas(CACHE_LINE) Maker maker;
    LeafRule leaf_rule;
    Attempt *attempt;
    bool backwards;  /* takes squares from the south-east, to keep out of the others' way */
    unsigned budget; /* results until the next poll */
    /* Called now and then, if not NULL. It may end the attempt. */
    void (*poll)(Worker *worker, unsigned level);
    Position positions[TRACKED_LEVELS + 1]; /* from the goal down; the last takes all the rest */
};

/* Stops all workers. The first reason given stands. */
void attempt_end(Attempt *attempt, AttemptState reason);
/* The kind of the node that holds the result of a square after 2^exponent generations, or after
 * as many as its size allows. */
unsigned future_kind(const Space *space, unsigned level, unsigned exponent);
/* The result of the attempt's goal, or NO_REF if it was broken off, which stops all workers. */
Ref future_solve(Worker *worker);
/* Roughly, the share of the attempt that is done, for a poll at this level. */
double future_progress(const Worker *worker, unsigned level);

#endif
