/* Painting the blocks of a tree into a frame. */
#ifndef CORE_RENDER_PAINT_H
#define CORE_RENDER_PAINT_H

#include "render/inks.h"

/* Paints onto a frame of INK_BACKGROUND: by density if the inks have shades for it, and otherwise
 * by state. With a `crowding` of 0 even the sparsest block is bold, so that a glider shows. With 1
 * the shades follow the true density, so that a soup does not look solid. */
void paint_tree(Frame *frame, const XgNode *root, const Inks *inks, double crowding);
/* The same for what an engine has drawn. */
void paint_preview(Frame *frame, const EnginePreview *preview, const Inks *inks, double crowding);
/* Paints in one ink over what is there, with the root's origin at a cell. */
void paint_over(Frame *frame, const XgNode *root, XgPoint origin, uint8_t ink);

#endif
