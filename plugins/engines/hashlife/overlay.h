/* An overlay is a square given as two others of the same level, laid one on the other. Neither of
 * them holds an overlay. It keeps streams that pass each other apart until their cells are needed
 * together. */
#ifndef HASHLIFE_OVERLAY_H
#define HASHLIFE_OVERLAY_H

#include "space.h"

/* Smaller squares are never overlays, so equal ones always have one name. */
enum { MIN_OVERLAY_LEVEL = 8 };

/* Places in an overlay's `quad`. Its `result` is what overlay_open last gave. */
enum { LAYER_FORWARD, LAYER_BACKWARD, LAYERS };

/* These two give NO_REF if a table is full. */
Ref overlay_make(Maker *maker, Ref forward, Ref backward, unsigned level);
Ref overlay_open(Maker *maker, Ref overlay, unsigned level);

/* The same cells as a node that has four quadrants, or NO_REF if a table is full. */
ALWAYS_INLINE Ref with_quadrants(Maker *maker, Ref ref, unsigned level)
{
    const bool is_overlay = node_at(maker->space, ref)->kind == KIND_OVERLAY;
    return __builtin_expect(is_overlay, 0) ? overlay_open(maker, ref, level) : ref;
}

#endif
