/* Making lone pixels, such as escaping gliders, easy to see in a zoomed-out view. */
#ifndef CORE_RENDER_SPECKS_H
#define CORE_RENDER_SPECKS_H

#include "render/frame.h"

/* Enlarges to 3x3 each block that has few others near it, and every block of a nearly empty frame.
 * They are painted in `ink`, or in their own if that is 0. False if memory ran out. */
bool enlarge_specks(Frame *frame, uint8_t ink);

#endif
