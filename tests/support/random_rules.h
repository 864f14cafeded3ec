/* Seeded rules of every kind for the byteboard's tests, and a naive stepper for any rule on any
 * grid. */
#ifndef TESTS_SUPPORT_RANDOM_RULES_H
#define TESTS_SUPPORT_RANDOM_RULES_H

#include "support/fixture.h"

typedef enum RuleKind {
    /* A hash of a few cells within range. Most keep their state or blink, so changes run through a
     * soup in avalanches, between parts that sleep. */
    KIND_HASH,
    KIND_SUMS,           /* of the cell and a sum of its neighbours' weights */
    KIND_SUMS_DIAGRAM,   /* the same, with a diagram */
    KIND_SPOILT_DIAGRAM, /* the same, but for one neighbour's state after one sum */
    KIND_ANY_DIAGRAM
} RuleKind;

/* A count that is left at 0 means 1. */
typedef struct RuleSpec {
    RuleKind kind;
    unsigned states, range, period, period_x, period_y;
    bool random, fills;
    bool cross; /* four neighbours, for the kinds after the first */
    uint64_t seed;
} RuleSpec;

/* A soup in `box`, under this rule on this grid, such as ":T64,64". */
Pattern *random_rule_soup(Fixture *fixture, RuleSpec spec, const char *grid, XgBox box,
                          double density, uint64_t generation);
/* Asks XgRule.next_at about every cell of a plain array. */
Pattern *naive_site_run(Fixture *fixture, const Pattern *start, uint64_t generations);

#endif
