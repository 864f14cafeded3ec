#include "tree/assemble.h"

#include "tree/edit.h"

/* Moves to the front the pieces whose coordinate has this bit clear, and counts them. It has no
 * branch, which would be mispredicted. */
static size_t split(Piece *pieces, size_t count, bool by_row, unsigned bit)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const Piece piece = pieces[i];
        pieces[i] = pieces[front];
        pieces[front] = piece;
        front += ~(uint64_t)(by_row ? piece.corner.y : piece.corner.x) >> bit & 1U;
    }
    return front;
}

/* Nodes are asked for this many levels before they are joined, so that their loads overlap. */
enum { PREFETCH_LEVELS = 3 };

typedef struct Assembly {
    XgBuilder *builder;
    unsigned largest; /* the highest level of any piece: above it no node need be read */
} Assembly;

static const XgNode *join(const Assembly *assembly, Piece *pieces, size_t count, unsigned level);

/* A root is split by the sign bit, and pieces with that bit clear belong to its right or lower
 * half. `flip` swaps the quadrants for that case. */
static const XgNode *join_quadrants(const Assembly *assembly, Piece *pieces, size_t count,
                                    unsigned level, unsigned flip)
{
    size_t starts[5] = {0, 0, split(pieces, count, true, level - 1), 0, count};
    starts[1] = split(pieces, starts[2], false, level - 1);
    starts[3] = starts[2] + split(pieces + starts[2], count - starts[2], false, level - 1);
    const XgNode *children[4];
    for (unsigned i = 0; i < 4; i++)
        children[i ^ flip] =
            join(assembly, pieces + starts[i], starts[i + 1] - starts[i], level - 1);
    return builder_node(assembly->builder, children);
}

static const XgNode *join(const Assembly *assembly, Piece *pieces, size_t count, unsigned level)
{
    XgBuilder *builder = assembly->builder;
    if (count == 0 || builder_status(builder) != XG_OK)
        return NULL;
    for (size_t i = 0; level == assembly->largest + PREFETCH_LEVELS && i < count; i++)
        __builtin_prefetch(pieces[i].node, 1);
    if (level > assembly->largest)
        return join_quadrants(assembly, pieces, count, level, 0);
    const XgNode *whole = NULL;
    size_t smaller = 0;
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].node->level < level)
            pieces[smaller++] = pieces[i];
        else
            whole = node_combine(builder, whole, pieces[i].node, COMBINE_OVER);
    }
    if (smaller == 0)
        return whole;
    const XgNode *parts = join_quadrants(assembly, pieces, smaller, level, 0);
    return node_combine(builder, whole, parts, COMBINE_OVER);
}

const XgNode *assemble(XgBuilder *builder, Piece *pieces, size_t count)
{
    if (count == 0)
        return NULL;
    Assembly assembly = {builder, 0};
    uint64_t span = 0;
    for (size_t i = 0; i < count; i++) {
        const XgPoint at = pieces[i].corner;
        span |= (uint64_t)(at.x < 0 ? ~at.x : at.x) | (uint64_t)(at.y < 0 ? ~at.y : at.y);
        if (pieces[i].node->level > assembly.largest)
            assembly.largest = pieces[i].node->level;
    }
    span |= (UINT64_C(1) << assembly.largest) - 1;
    const unsigned level = 65 - (unsigned)__builtin_clzll(span);
    return join_quadrants(&assembly, pieces, count, level, XG_SE);
}
