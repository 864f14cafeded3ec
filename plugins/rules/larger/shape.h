/* The neighbourhoods of Larger than Life: how much each cell around a cell adds to its count. */
#ifndef LARGER_SHAPE_H
#define LARGER_SHAPE_H

#include <xglider/rule.h>

/* The ways in which a table of running sums can add cells up; plan.h explains their use. */
enum {
    SUM_RIGHT = 1 << 0,
    SUM_RIGHT_AGAIN = 1 << 1,
    SUM_RIGHT_BY_TWO = 1 << 2,
    SUM_DOWN = 1 << 3,
    SUM_DOWN_AGAIN = 1 << 4,
    SUM_DOWN_BY_TWO = 1 << 5,
    SUM_DOWN_RIGHT = 1 << 6,
    SUM_DOWN_LEFT = 1 << 7
};

typedef struct ShapeKind {
    char letter; /* after the N of a rule string */
    int max_range;
    unsigned directions; /* the SUM_ flags that run along its edges */
} ShapeKind;

/* Ends with a letter of 0. */
extern const ShapeKind shape_kinds[];

/* A rule string lists at most four cells for each of its characters. */
enum { MAX_LISTED_CELLS = 4 * XG_LONG_RULE_NAME_SIZE };

typedef struct Shape {
    const ShapeKind *kind;
    int range;       /* as the rule string gives it */
    bool flips;      /* a triangular grid: the shape is upside down where x + y is odd */
    unsigned corner; /* adds to x + y, which count from the corner of a bounded grid */
    int8_t listed[MAX_LISTED_CELLS]; /* for N@ and NW: the weights, row by row */
} Shape;

/* How far it looks to each side. Upwards and downwards it looks as far as its range. */
int shape_reach(const Shape *shape);
/* For a cell within that reach. The centre has the weight that keeps the shape regular, which
 * need not be what the rule counts for it. */
int shape_weight(const Shape *shape, int dx, int dy);
/* The sums of the negative and of the positive weights. */
void shape_totals(const Shape *shape, int *negative, int *positive);

#endif
