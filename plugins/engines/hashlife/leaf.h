/* The squares at the bottom of the tree, and the base case that advances them. */
#ifndef HASHLIFE_LEAF_H
#define HASHLIFE_LEAF_H

#include "common/logic.h"
#include <xglider/engine.h>

enum {
    BIT_LEAF_WORDS = 32, /* 32x32 cells of two states */
    BYTE_LEAF_WORDS = 4, /* 4x4 cells of any number of states */
    MAX_BATCH = 32,      /* squares that are worked out together */
    TRACE_SIDE = 64,
    STREAM_PERIOD = 4, /* generations */
    TRANSITIONS = 4096
};

typedef struct Transition {
    uint64_t ring; /* the first eight cells of a neighbourhood */
    uint8_t last;
    uint8_t next;
} Transition;

/* What one thread needs to apply the rule. */
typedef struct LeafRule {
    const XgRule *rule;
    unsigned phase;          /* at the start of a leap, and so of every result */
    const Logic *logic;      /* by phase, for a two-state rule other than Life */
    Transition *transitions; /* for more states: recent answers of the rule, at first all zero */
} LeafRule;

/* Four leaves that make a square. */
typedef struct LeafQuad {
    const uint32_t *leaves[4];
} LeafQuad;

/* Four two-state leaves in successive generations, a word to a row. What is wrong at the rim
 * spreads inwards by a cell a generation. */
typedef struct Trace {
    uint64_t rows[STREAM_PERIOD + 1][TRACE_SIDE];
} Trace;

typedef struct LeafKind {
    unsigned level;
    unsigned words;
    /* The centres of up to MAX_BATCH squares, end to end, after some generations: from none to
     * half a leaf's side. */
    void (*advance)(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres);
    /* From and to the place (x, y) in the planes of a host leaf, to which `unpack` adds. */
    void (*pack)(const uint32_t *rows, unsigned planes, unsigned x, unsigned y, uint32_t *leaf);
    void (*unpack)(const uint32_t *leaf, unsigned x, unsigned y, uint32_t *rows);
    void (*trace)(const LeafRule *rule, const LeafQuad *square, Trace *trace); /* or NULL */
} LeafKind;

SIMD_DECLARE(LeafKind, bit_leaves);
extern const LeafKind byte_leaves;

#endif
