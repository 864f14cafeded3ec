/* The squares at the bottom of the tree, and the base case that advances them. The faster a rule
 * runs by the cell, the larger its leaves can be, and the fewer levels of nodes it needs.
 *
 *   bits.c         32x32 in bit planes: two states, and rules that decay
 *   patches.c      16x16 bytes, for a rule whose kernel uses vectors
 *   small_bytes.c  4x4 bytes, for any other, a cell at a time */
#ifndef HASHLIFE_LEAF_H
#define HASHLIFE_LEAF_H

#include "common/logic.h"
#include <xglider/engine.h>

enum {
    PLANE_WORDS = XG_LEAF_SIDE,
    SMALL_LEAF_WORDS = 4,
    LEAF_BLOCK_WORDS = 16, /* any larger leaf is a whole number of these */
    MAX_LEAF_WORDS = XG_MAX_PLANES * PLANE_WORDS,
    MAX_LEAF_BATCH = 32, /* squares that are advanced together */
    TRACE_SIDE = 64,
    STREAM_PERIOD = 4 /* generations */
};

typedef struct LeafKind LeafKind;

/* What one thread needs to apply the rule. */
typedef struct LeafRule {
    const LeafKind *kind;
    unsigned phase; /* at the start of a leap, and so of every result */
    void *scratch;  /* of the kind's size, aligned to XG_PATCH_ALIGN, and at first all zero */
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

typedef struct LeafOperations {
    /* The centres of up to MAX_LEAF_BATCH squares, end to end, after some generations: from none to
     * half a leaf's side. */
    void (*advance)(const LeafRule *rule, const LeafQuad *squares, unsigned count,
                    unsigned generations, uint32_t *centres);
    /* From and to the place (x, y) in the planes of a host leaf, to which `unpack` adds. */
    void (*pack)(const LeafKind *kind, const uint32_t *rows, unsigned planes, unsigned x,
                 unsigned y, uint32_t *leaf);
    void (*unpack)(const LeafKind *kind, const uint32_t *leaf, unsigned x, unsigned y,
                   uint32_t *rows);
    void (*trace)(const LeafKind *kind, const LeafQuad *square, Trace *trace); /* or NULL */
} LeafOperations;

struct LeafKind {
    const LeafOperations *operations;
    const XgRule *rule;
    unsigned level;
    unsigned words;
    unsigned planes; /* that the rule's states need */
    size_t scratch;  /* bytes for each thread */
    Simd simd;
    Logic *logic; /* by phase, for a table other than Life's */
};

/* Chooses the leaves for a rule. Takes a zeroed kind, which must be closed even after a failure. */
XgStatus leaf_kind_open(XgHost *host, const XgRule *rule, LeafKind *kind);
void leaf_kind_close(LeafKind *kind);
/* The caller frees it. NULL without memory. */
void *leaf_scratch_new(const LeafKind *kind);

SIMD_DECLARE(LeafOperations, bit_leaves);
/* These two complete a kind that has its rule and instruction set. */
void use_small_bytes(LeafKind *kind);
void use_patches(LeafKind *kind);

/* For both kinds of byte leaves, which list their cells row by row. */
void pack_bytes(const LeafKind *kind, const uint32_t *rows, unsigned planes, unsigned x, unsigned y,
                uint32_t *leaf);
void unpack_bytes(const LeafKind *kind, const uint32_t *leaf, unsigned x, unsigned y,
                  uint32_t *rows);

#endif
