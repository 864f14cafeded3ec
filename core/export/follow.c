#include "export/follow.h"

/* Whether each sighting is the one `period` before it, moved by the same distance. */
static bool repeats(const Sighting *sightings, size_t count, size_t period, Course *course)
{
    int64_t dx = sightings[period].box.left - sightings[0].box.left;
    int64_t dy = sightings[period].box.top - sightings[0].box.top;
    for (size_t i = period; i < count; i++) {
        XgBox now = sightings[i].box, then = sightings[i - period].box;
        if (now.left - then.left != dx || now.right - then.right != dx ||
            now.top - then.top != dy || now.bottom - then.bottom != dy ||
            sightings[i].population != sightings[i - period].population)
            return false;
    }
    *course = (Course){dx, dy, (int64_t)period};
    return true;
}

Course course_through(const Sighting *sightings, size_t count)
{
    enum { LONGEST_PERIOD = 4096 };
    Course course = {0};
    if (count < 2)
        return course;
    for (size_t period = 1; period < count && period <= LONGEST_PERIOD; period++)
        if (repeats(sightings, count, period, &course))
            return course;
    XgBox first = sightings[0].box, last = sightings[count - 1].box;
    return (Course){(last.left - first.left + last.right - first.right) / 2,
                    (last.top - first.top + last.bottom - first.bottom) / 2, (int64_t)count - 1};
}

/* The whole cells travelled by a frame, rounded down. `*rest` is in parts of `frames`. */
static int64_t travelled(int64_t distance, int64_t frames, int64_t frame, int64_t *rest)
{
    *rest = 0;
    if (frames == 0)
        return 0;
    int64_t odd = (distance % frames + frames) % frames;
    *rest = odd * frame % frames;
    return (distance - odd) / frames * frame + odd * frame / frames;
}

XgBox course_cover(Course course, const Sighting *sightings, size_t count)
{
    XgBox cover = count > 0 ? sightings[0].box : (XgBox){0, 0, -1, -1};
    for (size_t i = 1; i < count; i++) {
        int64_t rest_x, rest_y;
        int64_t x = travelled(course.dx, course.frames, (int64_t)i, &rest_x);
        int64_t y = travelled(course.dy, course.frames, (int64_t)i, &rest_y);
        XgBox box = sightings[i].box;
        cover = box_union(cover, (XgBox){box.left - x - (rest_x != 0), box.top - y - (rest_y != 0),
                                         box.right - x, box.bottom - y});
    }
    return cover;
}

static void move(const View *view, int64_t distance, int64_t frames, int64_t frame, int64_t *block,
                 int *offset)
{
    int64_t rest;
    int64_t cells = travelled(distance, frames, frame, &rest);
    int pixels = *offset + (rest != 0 && view->level == 0 ? (int)(rest * view->scale / frames) : 0);
    *block += block_of(cells, view->level) + pixels / view->scale;
    *offset = pixels % view->scale;
}

View course_view(Course course, View view, uint32_t frame)
{
    move(&view, course.dx, course.frames, frame, &view.x, &view.offset_x);
    move(&view, course.dy, course.frames, frame, &view.y, &view.offset_y);
    return view;
}
