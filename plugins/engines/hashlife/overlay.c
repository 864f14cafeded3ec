#include "overlay.h"

OWN_FRAME Ref merge_leaves(Maker *maker, Ref first, Ref second)
{
    const Space *space = maker->space;
    uint32_t leaf[PLANE_WORDS];
    for (unsigned i = 0; i < PLANE_WORDS; i++)
        leaf[i] = leaf_at(space, first)[i] | leaf_at(space, second)[i];
    return intern_leaf(maker, leaf, leaf_hash(space, leaf));
}

/* A node whose quadrants are those of two nodes, laid one on the other. */
static Ref overlay_quadrants(Maker *maker, Ref forward, Ref backward, unsigned level)
{
    const Space *space = maker->space;
    Ref quad[4];
    for (unsigned i = 0; i < 4; i++) {
        quad[i] = overlay_make(maker, node_at(space, forward)->quad[i],
                               node_at(space, backward)->quad[i], level - 1);
        if (quad[i] == NO_REF)
            return NO_REF;
    }
    return make_node(maker, quad, tree_kind(space, level));
}

Ref overlay_make(Maker *maker, Ref forward, Ref backward, unsigned level)
{
    if (forward == EMPTY || backward == EMPTY)
        return forward | backward;
    if (level == maker->space->leaves->level)
        return merge_leaves(maker, forward, backward);
    if (level < MIN_OVERLAY_LEVEL)
        return overlay_quadrants(maker, forward, backward, level);
    return make_node(maker, (Ref[4]){forward, backward}, KIND_OVERLAY);
}

Ref overlay_open(Maker *maker, Ref overlay, unsigned level)
{
    Node *node = node_at(maker->space, overlay);
    node_stamp(node, maker->now);
    Ref opened = result_of(node);
    if (opened == UNKNOWN) {
        opened =
            overlay_quadrants(maker, node->quad[LAYER_FORWARD], node->quad[LAYER_BACKWARD], level);
        if (opened != NO_REF)
            set_result(node, opened);
    }
    return opened;
}
