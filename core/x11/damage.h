/* The parts of the window that must be drawn again, found by comparing a scene with the last. */
#ifndef CORE_X11_DAMAGE_H
#define CORE_X11_DAMAGE_H

#include "widgets/scene.h"

enum { DAMAGE_MAX_AREAS = 32 };

typedef struct ShapeTrace ShapeTrace;

/* All zero is ready for use, as if the last scene had been empty. */
typedef struct Damage {
    Rect areas[DAMAGE_MAX_AREAS];
    int count;
    ShapeTrace *last;
    size_t last_count;
} Damage;

void damage_add(Damage *damage, Rect area);
/* Adds whatever differs from the last scene, cells aside. False if memory ran out. */
bool damage_compare(Damage *damage, const Scene *scene);
/* Adds an area in which the shape at `index` has changed, but not where panels hide it. */
void damage_add_beneath(Damage *damage, const Scene *scene, size_t index, Rect area);
void damage_free(Damage *damage);

/* The pixels that a shape can touch. */
Rect shape_reach(const Shape *shape);
/* Pixels through which nothing beneath the shape shows. */
Rect shape_cover(const Shape *shape);

#endif
