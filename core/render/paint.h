/* Painting the blocks of a tree into a frame. */
#ifndef CORE_RENDER_PAINT_H
#define CORE_RENDER_PAINT_H

#include "render/inks.h"

/* Paints by state, or by density above level 0, onto a frame of INK_BACKGROUND. */
void paint_tree(Frame *frame, const XgNode *root, const Inks *inks);
/* Paints in one ink over what is there, with the root's origin at a cell. */
void paint_over(Frame *frame, const XgNode *root, XgPoint origin, uint8_t ink);

#endif
