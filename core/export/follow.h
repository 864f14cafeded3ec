/* The course of a picture that follows a pattern: a straight line at a constant speed, since a
 * spaceship's own box wobbles from phase to phase. */
#ifndef CORE_EXPORT_FOLLOW_H
#define CORE_EXPORT_FOLLOW_H

#include "render/view.h"

/* Sightings must lie within this, which keeps every sum below from overflowing. */
#define COURSE_REACH (INT64_C(1) << 59)

/* All zero stands still. */
typedef struct Course {
    int64_t dx, dy; /* cells, */
    int64_t frames; /* in so many frames */
} Course;

/* The pattern in one frame. */
typedef struct Sighting {
    XgBox box;
    uint64_t population;
} Sighting;

/* A spaceship's exact speed if the sightings show a whole period, or else the mean speed. */
Course course_through(const Sighting *sightings, size_t count);
/* The cells of the first frame that, carried along the course, cover all the sightings. */
XgBox course_cover(Course course, const Sighting *sightings, size_t count);
/* The first frame's view, moved on to another frame, to the pixel. */
View course_view(Course course, View view, uint32_t frame);

#endif
