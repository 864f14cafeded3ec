/* What edit.c and move.c share. Each of their operations is a recursion with a memo. That works
 * because all squares of one level meet an offset or a box's edge in the same way, so no square
 * needs to know where it is. */
#ifndef CORE_TREE_EDIT_PASS_H
#define CORE_TREE_EDIT_PASS_H

#include "tree/edit.h"
#include "tree/memo.h"

enum { LEAF_WORDS = XG_MAX_PLANES * XG_LEAF_SIDE };

typedef struct Edit {
    XgBuilder *builder;
    Memo memo;
    union {
        struct {
            mpz_srcptr x, y;
        } offset;
        unsigned orientation;
        Combine how;
        XgBox box;
        const uint8_t *map;
    };
    bool keep_inside;
} Edit;

/* The same cells in a root of at least this level. */
const XgNode *tree_grow(XgBuilder *builder, const XgNode *root, unsigned level);

/* True if there is nothing to work out: the result is known, or the builder has failed. */
static inline bool recall(const Edit *edit, const uintptr_t *key, const XgNode **result)
{
    const MemoValue *known = memo_find(&edit->memo, key);
    *result = known ? known->pointer : NULL;
    return known || builder_status(edit->builder) != XG_OK;
}

static inline const XgNode *remember(Edit *edit, const uintptr_t *key, const XgNode *result)
{
    if (!memo_add(&edit->memo, key, (MemoValue){.pointer = result}))
        builder_out_of_memory(edit->builder);
    return result;
}

static inline const XgNode *finish(Edit *edit, const XgNode *root)
{
    memo_free(&edit->memo);
    return tree_shrink(edit->builder, root);
}

static inline uint32_t plane_row(const XgNode *leaf, unsigned plane, unsigned y)
{
    return leaf && plane < leaf->planes ? node_rows(leaf)[plane * XG_LEAF_SIDE + y] : 0;
}

#endif
