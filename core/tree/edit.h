/* Operations on whole trees. Their time depends on the number of distinct nodes, not of cells, so
 * they work at any size. Each returns the smallest root that holds its result, so equal results are
 * the same pointer. After a failure, which builder_status reports, it returns NULL. */
#ifndef CORE_TREE_EDIT_H
#define CORE_TREE_EDIT_H

#include "tree/builder.h"
#include <gmp.h>

typedef enum Combine {
    COMBINE_OVER,  /* live cells of `above` replace those below */
    COMBINE_XOR,   /* likewise, but where both are live the cell dies */
    COMBINE_ERASE, /* live cells of `above` kill those below */
} Combine;

/* Bits of an orientation, applied in this order. A mirror takes x to -1 - x. */
enum { ORIENT_TRANSPOSE = 1, ORIENT_MIRROR_X = 2, ORIENT_MIRROR_Y = 4, ORIENTATIONS = 8 };
enum {
    ORIENT_CLOCKWISE = ORIENT_TRANSPOSE | ORIENT_MIRROR_X,
    ORIENT_ANTICLOCKWISE = ORIENT_TRANSPOSE | ORIENT_MIRROR_Y
};

const XgNode *tree_shrink(XgBuilder *builder, const XgNode *root);
const XgNode *tree_translate(XgBuilder *builder, const XgNode *root, int64_t dx, int64_t dy);
/* Moves the cell (x, y), however far out it is, to the origin. */
const XgNode *tree_rebase(XgBuilder *builder, const XgNode *root, mpz_srcptr x, mpz_srcptr y);
const XgNode *tree_orient(XgBuilder *builder, const XgNode *root, unsigned orientation);
const XgNode *tree_combine(XgBuilder *builder, const XgNode *below, const XgNode *above,
                           Combine how);
/* Likewise for two nodes of one level, giving a node of that level. */
const XgNode *node_combine(XgBuilder *builder, const XgNode *below, const XgNode *above,
                           Combine how);
/* The cells inside a box, and those outside it. */
const XgNode *tree_crop(XgBuilder *builder, const XgNode *root, XgBox box);
const XgNode *tree_clear(XgBuilder *builder, const XgNode *root, XgBox box);
/* Gives each cell above state 0 the state map[its own]. */
const XgNode *tree_map_states(XgBuilder *builder, const XgNode *root, const uint8_t map[256]);
/* Turns every state of `states` or more into 1, for a change to a rule with fewer. */
const XgNode *tree_limit_states(XgBuilder *builder, const XgNode *root, unsigned states);

#endif
