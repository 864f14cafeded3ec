/* A rule in which the next state depends only on the cell and on a sum of weights, one for the
 * state of each neighbour. WireWorld and most variants of Life are like that. A vector of such
 * cells takes a few byte shuffles. */
#ifndef BYTEBOARD_SUMS_H
#define BYTEBOARD_SUMS_H

#include <xglider/engine.h>

enum { SHUFFLE_ROW = 16, SHUFFLE_ENTRIES = 128 };

/* A shuffle looks up in one row. Each row is held as its difference, by exclusive or, from the one
 * before, so that an entry is all the rows up to its own together. */
typedef struct ShuffleTable {
    uint8_t entries[SHUFFLE_ENTRIES];
    unsigned rows;
} ShuffleTable;

/* The next state is results[columns[the sum, or `limit` if that is less] + the cell]. */
typedef struct Sums {
    bool corners; /* eight neighbours, or else four */
    uint8_t weights[SHUFFLE_ROW];
    uint8_t limit;
    ShuffleTable columns, results;
    unsigned common_rows; /* those of the results that the first row of columns leads to */
} Sums;

/* True only if the sums are proved to give the rule's answer in every neighbourhood. */
bool sums_find(Sums *sums, const XgRule *rule);

#endif
