#include "formats/common/pen.h"

void pen_flush(Pen *pen)
{
    if (pen->used == 0)
        return;
    if (pen->colored) {
        pen->host->put_states(pen->cells, pen->start.x, pen->start.y, pen->states, pen->used);
    } else {
        pen->host->put_bits(pen->cells, pen->start.x, pen->start.y, pen->words, pen->used);
        memset(pen->words, 0, (pen->used / 64 + 1) * sizeof *pen->words);
    }
    pen->start.x += (int64_t)pen->used;
    pen->used = 0;
}

void pen_move(Pen *pen, XgPoint place)
{
    pen_flush(pen);
    pen->start = place;
}

/* Moves a coordinate on, as far as the place just beyond XG_REACH. */
static bool advance(int64_t *coordinate, uint64_t distance)
{
    if (distance > (uint64_t)XG_REACH + 1 - (uint64_t)*coordinate)
        return false;
    *coordinate = (int64_t)((uint64_t)*coordinate + distance);
    return true;
}

bool pen_new_row(Pen *pen, int64_t x, uint64_t rows)
{
    pen_flush(pen);
    pen->start.x = x;
    return advance(&pen->start.y, rows);
}

bool pen_long_run(Pen *pen, uint64_t length, uint8_t state)
{
    pen_flush(pen);
    const int64_t x = pen->start.x;
    if (!advance(&pen->start.x, length))
        return false;
    if (state != 0)
        pen->host->put_run(pen->cells, x, pen->start.y, length, state);
    return true;
}
