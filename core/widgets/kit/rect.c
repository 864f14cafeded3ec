#include "widgets/kit/rect.h"

Rect cut_top(Rect *from, int size, int gap)
{
    Rect strip = {from->x, from->y, from->width, clamp(size, 0, from->height)};
    int taken = smaller(strip.height + gap, from->height);
    from->y += taken;
    from->height -= taken;
    return strip;
}

Rect cut_bottom(Rect *from, int size, int gap)
{
    int height = clamp(size, 0, from->height);
    Rect strip = {from->x, from->y + from->height - height, from->width, height};
    from->height = larger(0, from->height - height - gap);
    return strip;
}

Rect cut_left(Rect *from, int size, int gap)
{
    Rect strip = {from->x, from->y, clamp(size, 0, from->width), from->height};
    int taken = smaller(strip.width + gap, from->width);
    from->x += taken;
    from->width -= taken;
    return strip;
}

Rect cut_right(Rect *from, int size, int gap)
{
    int width = clamp(size, 0, from->width);
    Rect strip = {from->x + from->width - width, from->y, width, from->height};
    from->width = larger(0, from->width - width - gap);
    return strip;
}

Rect cut_share(Rect *from, int parts, int gap)
{
    return cut_left(from, (from->width - gap * (parts - 1)) / parts, gap);
}

Rect rect_inset(Rect rect, int dx, int dy)
{
    dx = smaller(dx, rect.width / 2);
    dy = smaller(dy, rect.height / 2);
    return (Rect){rect.x + dx, rect.y + dy, rect.width - 2 * dx, rect.height - 2 * dy};
}

Rect rect_centred(Rect outer, int width, int height)
{
    width = clamp(width, 0, outer.width);
    height = clamp(height, 0, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}

Rect rect_overlap(Rect a, Rect b)
{
    int x = larger(a.x, b.x);
    int y = larger(a.y, b.y);
    return (Rect){x, y, larger(0, smaller(a.x + a.width, b.x + b.width) - x),
                  larger(0, smaller(a.y + a.height, b.y + b.height) - y)};
}

bool rect_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}
