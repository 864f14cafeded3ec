/* Joining nodes at known places into one root. Only builders use this. */
#ifndef CORE_TREE_ASSEMBLE_H
#define CORE_TREE_ASSEMBLE_H

#include "tree/builder.h"

typedef struct Piece {
    XgPoint corner; /* a multiple of the node's side */
    const XgNode *node;
} Piece;

/* Reorders the pieces. */
const XgNode *assemble(XgBuilder *builder, Piece *pieces, size_t count);

#endif
