/* A small picture of a whole pattern, in one colour. */
#ifndef CORE_RENDER_THUMBNAIL_H
#define CORE_RENDER_THUMBNAIL_H

#include "render/frame.h"

/* Fills in a byte for each pixel, which is 1 where there are cells. A cell takes `max_scale` pixels
 * at most. False if memory ran out. */
bool thumbnail_draw(const Pattern *pattern, const Theme *theme, int width, int height,
                    int max_scale, uint8_t *pixels);

#endif
