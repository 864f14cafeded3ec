/* A Larger than Life rule, and Golly's three notations for it:
 *
 *     R5,C0,M1,S34..58,B34..45,NM    MCell's
 *     5,34,45,34,58                  Kellie Evans's, for two states and a square
 *     R5,C0,S33-57,B34-45            HROT, with lists of counts, and the middle cell left out */
#ifndef LARGER_NOTATION_H
#define LARGER_NOTATION_H

#include "rules/fields.h"
#include "shape.h"

typedef struct Interval {
    int first, last;
} Interval;

/* Sorted, and neither overlapping nor touching. Each takes two characters or more to write. */
typedef struct Intervals {
    unsigned count;
    Interval items[XG_LONG_RULE_NAME_SIZE / 2];
} Intervals;

/* A cell's count is the sum over its neighbourhood of the shape's weight times the state's weight,
 * plus `own_extra` if it is live. */
typedef struct Larger {
    Shape shape;
    unsigned states;
    uint8_t state_weights[XG_MAX_STATES];
    int own_extra;
    int least_sum, most_sum; /* without own_extra */
    Intervals birth, survival;
    Spelling name;
} Larger;

bool looks_like_larger(const char *text);
/* `rule` starts as all zeros. */
XgStatus read_larger(XgHost *host, const char *text, Larger *rule);

#endif
