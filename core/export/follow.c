#include "export/follow.h"

/* Whether the pattern in each frame is as it was `period` frames before, and has moved by the same
 * distance. */
static bool repeats(const FrameOutline *outlines, size_t count, size_t period,
                    ViewVelocity *velocity)
{
    int64_t dx = outlines[period].box.left - outlines[0].box.left;
    int64_t dy = outlines[period].box.top - outlines[0].box.top;
    for (size_t i = period; i < count; i++) {
        XgBox now = outlines[i].box, then = outlines[i - period].box;
        if (now.left - then.left != dx || now.right - then.right != dx ||
            now.top - then.top != dy || now.bottom - then.bottom != dy ||
            outlines[i].population != outlines[i - period].population)
            return false;
    }
    *velocity = (ViewVelocity){dx, dy, (int64_t)period};
    return true;
}

ViewVelocity follow_velocity(const FrameOutline *outlines, size_t count)
{
    enum { LONGEST_PERIOD = 4096 };
    ViewVelocity velocity = {0};
    if (count < 2)
        return velocity;
    for (size_t period = 1; period < count && period <= LONGEST_PERIOD; period++)
        if (repeats(outlines, count, period, &velocity))
            return velocity;
    XgBox first = outlines[0].box, last = outlines[count - 1].box;
    return (ViewVelocity){(last.left - first.left + last.right - first.right) / 2,
                          (last.top - first.top + last.bottom - first.bottom) / 2,
                          (int64_t)count - 1};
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

XgBox follow_cover(ViewVelocity velocity, const FrameOutline *outlines, size_t count)
{
    XgBox cover = count > 0 ? outlines[0].box : (XgBox){0, 0, -1, -1};
    for (size_t i = 1; i < count; i++) {
        int64_t rest_x, rest_y;
        int64_t x = travelled(velocity.dx, velocity.frames, (int64_t)i, &rest_x);
        int64_t y = travelled(velocity.dy, velocity.frames, (int64_t)i, &rest_y);
        XgBox box = outlines[i].box;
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

View follow_view_at(ViewVelocity velocity, View view, uint32_t frame)
{
    move(&view, velocity.dx, velocity.frames, frame, &view.x, &view.offset_x);
    move(&view, velocity.dy, velocity.frames, frame, &view.y, &view.offset_y);
    return view;
}
