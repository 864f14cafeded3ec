/* Exact sizes of a tree, however large. */
#ifndef CORE_TREE_MEASURE_H
#define CORE_TREE_MEASURE_H

#include "base/task.h"
#include "tree/node.h"
#include <gmp.h>

/* Inclusive edges. With no live cell it is 0, 0, -1, -1. */
typedef struct Extent {
    mpz_t left, top, right, bottom;
} Extent;

void extent_init(Extent *extent);
void extent_clear(Extent *extent);
void extent_size(const Extent *extent, mpz_t width, mpz_t height);
/* The extent in squares of 2^level cells. False if that is beyond XG_REACH. */
bool extent_to_box(const Extent *extent, unsigned level, XgBox *box);

XgStatus tree_population(const XgNode *root, Task *task, mpz_t population);
/* Leaves out the cells whose states are marked in `skipped`. */
XgStatus tree_population_without(const XgNode *root, const bool *skipped, Task *task,
                                 mpz_t population);
XgStatus tree_extent(const XgNode *root, Task *task, Extent *extent);
/* As XgHost.bounds. */
XgStatus tree_bounds(const XgNode *root, Task *task, XgBox *box);

typedef struct TreeSize {
    uint64_t bytes;           /* in its distinct nodes */
    uint64_t distinct_leaves; /* each counted once */
    double leaves;            /* each counted wherever it stands */
} TreeSize;

XgStatus tree_size(const XgNode *root, Task *task, TreeSize *size);

#endif
