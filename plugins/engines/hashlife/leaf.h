/* The squares at the bottom of the tree, and the base case that advances them. */
#ifndef HASHLIFE_LEAF_H
#define HASHLIFE_LEAF_H

#include "common/logic.h"
#include <xglider/engine.h>

enum {
    BIT_LEAF_WORDS = 32, /* 32x32 cells of two states */
    BYTE_LEAF_WORDS = 4, /* 4x4 cells of any number of states */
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
    const Logic *logic;      /* for a two-state rule other than Life */
    Transition *transitions; /* for more states: recent answers of the rule, at first all zero */
} LeafRule;

typedef struct LeafKind {
    unsigned level;
    unsigned words;
    /* The centre of four leaves after some generations, from none to half a leaf's side. */
    void (*advance)(const LeafRule *leaf_rule, const uint32_t *const quad[4], unsigned generations,
                    uint32_t *centre);
    /* From and to the place (x, y) in the planes of a host leaf, which start blank for `unpack`. */
    void (*pack)(const uint32_t *rows, unsigned planes, unsigned x, unsigned y, uint32_t *leaf);
    void (*unpack)(const uint32_t *leaf, unsigned x, unsigned y, uint32_t *rows);
} LeafKind;

SIMD_DECLARE(LeafKind, bit_leaves);
extern const LeafKind byte_leaves;

#endif
