/* How the kernel counts a neighbourhood without visiting its cells.
 *
 * Add the cells up into a table of running sums, first rightwards and then downwards, and the
 * count of any rectangle is two of its corners less the other two. The same holds for every shape
 * whose edges run along the directions that were summed: a diamond needs the two diagonals, and a
 * hexagon three directions. The entries to read, called taps here, are what is left of the weights
 * after taking their differences in each of those directions. A circle keeps four taps for each
 * step of its outline. Listed weights get whichever directions leave the least work.
 *
 * Sums may overflow. Only differences are used, and those are right modulo 2^bits, so a sum needs
 * just enough bits to tell the possible counts apart. For the same reason, whatever lies in the
 * table's margin cancels out.
 *
 * A square needs no table: the kernel slides a sum down each column, and takes the running sum of
 * that one row. */
#ifndef LARGER_PLAN_H
#define LARGER_PLAN_H

#include "notation.h"

enum {
    PLAN_MARGIN = 4, /* no tap lies further outside the shape */
    PLAN_STAGES = 3, /* the most directions that lead downwards */
    STAGE_ROWS = 3,  /* rows kept of each but the last of those */
    WORK_ROWS = 4,   /* rows that the kernel needs besides the tables */
    NO_TAP = INT16_MAX
};

typedef struct Offset {
    int16_t dx, dy;
} Offset;

/* Adds factor * (a + b + c + d) to the sum, or factor * (a + b - c - d). A tap whose dy is NO_TAP
 * reads as 0. */
typedef struct TapGroup {
    Offset taps[4];
    int factor;
    bool subtracts;
} TapGroup;

typedef struct Taps {
    TapGroup *groups;
    unsigned count;
} Taps;

/* A sum is in an interval if sum + bias < limit, taking both sides as signed numbers of the sum's
 * size. Each of these words repeats its value in every lane. */
typedef struct Test {
    uint64_t bias, limit;
} Test;

typedef struct TestPair {
    Test birth, survival;
} TestPair;

typedef struct Plan {
    const Larger *rule;
    unsigned size; /* of a sum: 1, 2 or 4 bytes */
    int reach;
    bool square;
    bool weighs_states; /* otherwise state 1 weighs 1, and the others nothing */
    unsigned directions;
    Offset stages[PLAN_STAGES]; /* those directions that lead downwards */
    unsigned stage_count;
    unsigned table_rows; /* kept of the finished table */
    Taps taps[2];        /* the second is for the flipped shape, if there is one */
    TestPair *tests;
    unsigned test_count;
    uint8_t biases[16], limits[16]; /* for sums of a byte: the first pair of tests, by state */
} Plan;

/* `plan` starts as all zeros. False if memory runs out; free the plan even so. */
bool plan_make(Plan *plan, const Larger *rule);
void plan_free(Plan *plan);
/* For XgRuleInfo.scratch. */
unsigned plan_scratch(const Plan *plan);

#endif
