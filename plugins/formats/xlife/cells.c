/* The notations for cells. */
#include "formats/common/xlife_tags.h"
#include "formats/xlife/xlife.h"

static bool add(int64_t *sum, int64_t term)
{
    return !__builtin_add_overflow(*sum, term, sum) && *sum >= -XG_REACH && *sum <= XG_REACH;
}

bool xlife_place(const Placement *placement, XgPoint point, XgPoint *result)
{
    const XgPoint across = placement->across, down = placement->down;
    *result = placement->origin;
    return within_reach(point) && add(&result->x, point.x * across.x + point.y * down.x) &&
           add(&result->y, point.x * across.y + point.y * down.y);
}

static XgStatus put_cell(Part *part, const Placement *placement, XgPoint point, const char *place)
{
    Reader *reader = part->reader;
    XgPoint cell;
    if (!xlife_place(placement, point, &cell))
        return reader_beyond_reach(reader, place);
    if (--part->allowance->cells < 0)
        return reader_fail(reader, place, "runs and includes add over 2^22 cells, the limit");
    const XgStatus status = reader->host->put_run(reader->cells, cell.x, cell.y, 1, 1);
    return status == XG_OK ? XG_OK : reader_built(reader, place);
}

static XgStatus read_listed(Part *part, XgPoint cell, const char *place)
{
    Placement placement = part->placement;
    if (part->notation == NOTATION_ABSOLUTE)
        placement.origin = (XgPoint){0, 0};
    if (!add(&cell.x, part->next.x) || !add(&cell.y, part->next.y))
        return reader_beyond_reach(part->reader, place);
    if (part->notation == NOTATION_STEPS)
        part->next = cell;
    return put_cell(part, &placement, cell, place);
}

/* Every character but * is a dead cell, a blank too. */
static XgStatus read_row(Part *part, Span row)
{
    for (size_t i = 0; i < part->indent && !span_empty(row) && is_blank(*row.at); i++)
        row.at++;
    XgStatus status = XG_OK;
    for (const char *at = row.at; at < row.end && status == XG_OK; at++)
        if (*at == '*')
            status = put_cell(part, &part->placement,
                              (XgPoint){part->next.x + (at - row.at), part->next.y}, at);
    part->next.y++;
    return status;
}

static XgStatus read_run(Part *part, int64_t count, const char *symbol)
{
    XgPoint *next = &part->next;
    XgStatus status = XG_OK;
    bool reached = true;
    if (*symbol == 'o') {
        for (; count > 0 && status == XG_OK; count--, next->x++)
            status = put_cell(part, &part->placement, *next, symbol);
    } else if (*symbol == 'b') {
        reached = add(&next->x, count);
    } else if (*symbol == '$') {
        next->x = 0;
        reached = add(&next->y, count);
    } else if (*symbol == '!') {
        part->notation = NOTATION_CLOSED;
    } else {
        return reader_unexpected(part->reader, symbol, "among the cells of #M");
    }
    return reached ? status : reader_beyond_reach(part->reader, symbol);
}

static XgStatus read_runs(Part *part, Span line)
{
    if (span_has(line, '=')) {
        while (!span_empty(line) && !take_prefix(&line, "rule"))
            line.at++;
        return take_prefix(&line, "=") ? reader_set_rule(part->reader, line) : XG_OK;
    }
    XgStatus status = XG_OK;
    while (status == XG_OK && part->notation == NOTATION_RUNS && !span_empty(line)) {
        uint64_t count = 1;
        take_count(&line, &count);
        take_any(&line, BLANKS);
        if (span_empty(line) || count == 0)
            return reader_fail(part->reader, line.at,
                               "a number must be a count of what follows it");
        status = read_run(part, count > XG_REACH ? XG_REACH + 1 : (int64_t)count, line.at++);
    }
    return status;
}

static bool is_cell(Span line, XgPoint *cell)
{
    return take_point(&line, cell) && span_empty(line);
}

static bool is_data(Span line)
{
    XgPoint cell;
    return *line.at == '.' || *line.at == '*' || *line.at == '#' || is_cell(line, &cell);
}

XgStatus xlife_read_cells(Part *part, Span raw)
{
    const Span line = span_trim(raw);
    const bool pictured = span_empty(line) || *line.at == '.' || *line.at == '*';
    XgPoint cell;
    if (part->notation == NOTATION_PICTURE && pictured)
        return read_row(part, raw);
    if (span_empty(line))
        return XG_OK;
    if (part->notation == NOTATION_RUNS)
        return read_runs(part, line);
    if (part->notation == NOTATION_CLOSED)
        return reader_comment(part->reader, line);
    if (part->notation != NOTATION_PICTURE && is_cell(line, &cell))
        return read_listed(part, cell, line.at);
    return reader_stray_line(part->reader, line, &part->text, is_data,
                             part->notation == NOTATION_PICTURE ? "a row of . and *"
                                                                : "a cell \"X Y\"");
}
