/* How the view of an animation follows a pattern. It moves in a straight line at a constant speed,
 * since a spaceship's own box wobbles from phase to phase. */
#ifndef CORE_EXPORT_FOLLOW_H
#define CORE_EXPORT_FOLLOW_H

#include "render/view.h"

/* A followed pattern must stay within this many cells of the origin, so that no sum overflows. */
#define FOLLOW_REACH (INT64_C(1) << 59)

/* The view moves by dx and dy cells in so many frames. When all are zero it stands still. */
typedef struct ViewVelocity {
    int64_t dx, dy;
    int64_t frames;
} ViewVelocity;

/* The pattern in one frame. */
typedef struct FrameOutline {
    XgBox box;
    uint64_t population;
} FrameOutline;

/* A spaceship's exact velocity if the frames span a whole period, or else the mean velocity. */
ViewVelocity follow_velocity(const FrameOutline *outlines, size_t count);
/* The box in the first frame that, moving at this velocity, covers the pattern in every frame. */
XgBox follow_cover(ViewVelocity velocity, const FrameOutline *outlines, size_t count);
/* Moves the first frame's view to where it is in another frame, to the pixel. */
View follow_view_at(ViewVelocity velocity, View view, uint32_t frame);

#endif
