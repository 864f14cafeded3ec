#include "tools/identify/stepper.h"

/* The cells of one row that are still to be read. */
typedef struct Row {
    const XgPoint *next, *end;
} Row;

bool stepper_load(Stepper *stepper, const XgPoint *cells, size_t count)
{
    stepper->now.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!cell_list_add(&stepper->now, cells[i]))
            return false;
    return true;
}

static int64_t next_column(Row row)
{
    return row.next < row.end ? row.next->x : INT64_MAX;
}

static unsigned take_cell(Row *row, int64_t x)
{
    const bool live = next_column(*row) == x;
    if (live)
        row->next++;
    return live;
}

/* A window slides east over three rows, and jumps ahead whenever it is about to be empty. An octal
 * digit of it is a row. */
static bool step_row(Stepper *stepper, int64_t y, Row above, Row own, Row below)
{
    const uint8_t *table = stepper->rule->table[stepper->phase];
    unsigned window = 0;
    for (int64_t x = 0;; x++) {
        window = window << 1 & 0666;
        if (!window) {
            x = next_column(above) < next_column(own) ? next_column(above) : next_column(own);
            x = next_column(below) < x ? next_column(below) : x;
            if (x == INT64_MAX)
                return true;
        }
        window |= take_cell(&above, x) << 6 | take_cell(&own, x) << 3 | take_cell(&below, x);
        stepper->met[window] = true;
        if (table[window] && !cell_list_add(&stepper->spare, (XgPoint){x - 1, y}))
            return false;
    }
}

bool stepper_step(Stepper *stepper)
{
    stepper->spare.count = 0;
    const XgPoint *unread = stepper->now.cells;
    const XgPoint *end = unread ? unread + stepper->now.count : NULL;
    Row above = {0};
    Row own = {0};
    for (int64_t y = 0; unread != end || above.next != above.end || own.next != own.end; y++) {
        if (above.next == above.end && own.next == own.end && unread)
            y = unread->y - 1;
        Row below = {unread, unread};
        while (unread != end && unread->y == y + 1)
            below.end = ++unread;
        if (!step_row(stepper, y, above, own, below))
            return false;
        above = own;
        own = below;
    }
    const CellList before = stepper->now;
    stepper->now = stepper->spare;
    stepper->spare = before;
    stepper->phase = (stepper->phase + 1) % stepper->rule->phases;
    return true;
}

void stepper_free(Stepper *stepper)
{
    cell_list_free(&stepper->now);
    cell_list_free(&stepper->spare);
}

uint64_t cells_hash(const XgPoint *cells, size_t count, XgPoint origin)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += cell_hash(cells[i].x - origin.x, cells[i].y - origin.y);
    return sum;
}

uint64_t shape_hash(const XgPoint *cells, size_t count)
{
    return count ? cells_hash(cells, count, cells[0]) : 0;
}

bool same_shape(const XgPoint *cells, size_t count, const CellList *later, XgPoint *move)
{
    *move = (XgPoint){0, 0};
    if (count != later->count)
        return false;
    if (count)
        *move = (XgPoint){later->cells->x - cells->x, later->cells->y - cells->y};
    for (size_t i = 0; i < count; i++)
        if (later->cells[i].x - cells[i].x != move->x || later->cells[i].y - cells[i].y != move->y)
            return false;
    return true;
}
