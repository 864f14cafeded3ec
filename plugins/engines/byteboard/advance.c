/* Advancing one tile: gather its cells and their halo, apply the rule, and commit the result. */
#include "board.h"

#include <string.h>

/* A call of a wide rule's kernel is sized to take between this long and four times as long. */
static const int64_t SLICE_NANOSECONDS = 5000000;

/* ---- Gathering ---- */

static void gather_from_neighbours(const Board *board, const Desk *desk, const Tile *tile,
                                   Area area)
{
    const Tiles *tiles = &board->tiles;
    const ptrdiff_t width = tiles->width;
    const int left = area.left - board->margin, right = area.right + board->margin;
    const int top = area.top - tiles->range, bottom = area.bottom + tiles->range;
    for (int row = 0, y = -tiles->height; row < 3; row++, y += tiles->height) {
        const int first = greatest(top, y), rows = least(bottom + 1, y + tiles->height) - first;
        for (int column = 0, x = -tiles->width; column < 3 && rows > 0;
             column++, x += tiles->width) {
            const int start = greatest(left, x), end = least(right + 1, x + tiles->width);
            const uint8_t *from = tile->around[3 * row + column]->cells[tiles->now];
            if (start < end)
                board->loops->copy(desk->cells + first * board->stride + start, board->stride,
                                   from + (first - y) * width + (start - x), width, end - start,
                                   rows);
        }
    }
}

static void gather_from_seam(const Board *board, const Desk *desk, const Seam *seam, Area part)
{
    const Tiles *tiles = &board->tiles;
    const uint8_t *from =
        tiles_find(tiles, seam->source)->cells[tiles->now] + seam_index(seam, part.left, part.top);
    uint8_t *to = desk->cells + part.top * board->stride + part.left;
    const ptrdiff_t width = part.right - part.left + 1, height = part.bottom - part.top + 1;
    const ptrdiff_t stride = board->stride, step_x = seam->step_x, step_y = seam->step_y;
    if (width == 1) {
        for (ptrdiff_t y = 0; y < height; y++)
            to[y * stride] = from[y * step_y];
    } else if (step_x == 1) {
        for (ptrdiff_t y = 0; y < height; y++)
            memcpy(to + y * stride, from + y * step_y, (size_t)width);
    } else {
        for (ptrdiff_t y = 0; y < height; y++)
            for (ptrdiff_t x = 0; x < width; x++)
                to[y * stride + x] = from[y * step_y + x * step_x];
    }
}

static void gather(const Board *board, const Desk *desk, const Tile *tile, Area area)
{
    gather_from_neighbours(board, desk, tile, area);
    for (uint32_t i = 0; i < tile->seam_count; i++) {
        const Area part = area_overlap(tile->seams[i].area, area_grown(area, board->tiles.range));
        if (!area_is_empty(part))
            gather_from_seam(board, desk, &tile->seams[i], part);
    }
}

/* ---- Applying the rule ---- */

XgPatch desk_patch(const Board *board, const Desk *desk, XgPoint corner, Area area)
{
    const ptrdiff_t width = board->tiles.width;
    return (XgPatch){.cells = desk->cells + area.top * board->stride + area.left,
                     .stride = board->stride,
                     .next = desk->next + area.top * width + area.left,
                     .next_stride = width,
                     .width = (unsigned)(area.right - area.left + 1),
                     .height = (unsigned)(area.bottom - area.top + 1),
                     .x = corner.x + area.left,
                     .y = corner.y + area.top,
                     .phase = board->phase,
                     .generation = board->generation,
                     .seed = board->rule->seed,
                     .simd = board->simd,
                     .scratch = desk->scratch};
}

/* A wide rule may take a million loads for a cell, or ten. So that it can be cancelled, it gets
 * small slices of the area until those prove quick. */
static bool apply_wide_rule(XgHost *host, const Board *board, Desk *desk, XgPoint corner, Area area)
{
    for (int x = area.left, y = area.top; y <= area.bottom;) {
        const int64_t room = area.right - x + 1;
        const int64_t width = desk->slice < room ? desk->slice : room;
        const int64_t rows = x == area.left ? desk->slice / width : 1;
        const Area slice = {x, y, x + (int)width - 1, least(y + (int)rows - 1, area.bottom)};
        const XgPatch patch = desk_patch(board, desk, corner, slice);
        const int64_t began = nanoseconds_now();
        board->rule->next_patch(board->rule, &patch);
        const int64_t taken = nanoseconds_now() - began;
        if (taken < SLICE_NANOSECONDS && 2 * patch.width * patch.height > desk->slice)
            desk->slice *= 2;
        else if (taken > 4 * SLICE_NANOSECONDS && desk->slice > STRIP)
            desk->slice /= 2;
        x = slice.right < area.right ? slice.right + 1 : area.left;
        y = slice.right < area.right ? y : slice.bottom + 1;
        if (y <= area.bottom && host->cancelled(host))
            return false;
    }
    return true;
}

/* The cells whose neighbourhood may have changed: those beside a mark, and those along the tile's
 * edges, since marks beyond it are being rewritten. Returns their number. */
static unsigned find_stale(const Tile *tile, Area area, uint64_t *stale)
{
    const Area inside = tile->inside;
    const uint64_t sides = UINT64_C(1) << inside.left | UINT64_C(1) << inside.right;
    unsigned count = 0;
    for (int y = area.top; y <= area.bottom; y++) {
        const uint64_t near = y == inside.top || y == inside.bottom
                                  ? UINT64_MAX
                                  : tile->marks[y - 1] | tile->marks[y] | tile->marks[y + 1];
        *stale = near | near << 1 | near >> 1 | sides;
        count += (unsigned)__builtin_popcountll(*stale++);
    }
    return count;
}

static void apply_narrow_rule(const Board *board, const Desk *desk, const Tile *tile, Area area)
{
    const Forms *forms = &board->forms;
    const XgPatch patch = desk_patch(board, desk, tile->corner, area);
    uint64_t stale[BANDS];
    if (forms->sparse == NEVER_SPARSE || (float)find_stale(tile, area, stale) * forms->sparse_cost >
                                             (float)(patch.height * STRIP) * forms->dense_cost) {
        forms_advance_all(forms, &patch);
        return;
    }
    memcpy(patch.next, tile->cells[!board->tiles.now] + area.top * STRIP, patch.height * STRIP);
    forms_advance_some(forms, desk->cache, &patch, stale);
}

/* ---- Committing ---- */

static void clear_outside(const Board *board, const Desk *desk, Area inside, Area area)
{
    if (area.left >= inside.left && area.right <= inside.right)
        return;
    for (ptrdiff_t y = area.top; y <= area.bottom; y++) {
        uint8_t *row = desk->next + y * board->tiles.width;
        if (area.left < inside.left)
            memset(row + area.left, 0, (size_t)(inside.left - area.left));
        if (area.right > inside.right)
            memset(row + inside.right + 1, 0, (size_t)(area.right - inside.right));
    }
}

static void clear_marks(const Tiles *tiles, const Tile *tile, Area area)
{
    const int first = area.top >> tiles->band_shift, last = area.bottom >> tiles->band_shift;
    for (int x = area.left; x <= area.right; x += STRIP)
        memset(tile->marks + x / STRIP * BANDS + first, 0,
               (size_t)(last - first + 1) * sizeof *tile->marks);
}

void note_changes(const Board *board, Job *job)
{
    const Tile *tile = job->tile;
    const int range = board->tiles.range;
    for (int x = job->due.left & -STRIP; x <= job->due.right; x += STRIP) {
        const uint64_t edges[2] = {bits_between(0, tile->inside.left + range - 1 - x),
                                   bits_between(tile->inside.right - range + 1 - x, STRIP - 1)};
        const Marked marked = board->loops->survey(tile->marks + x / STRIP * BANDS, edges);
        if (!marked.bands)
            continue;
        const Part before = job->changed;
        const int left = x + __builtin_ctzll(marked.columns);
        const int right = x + STRIP - 1 - __builtin_clzll(marked.columns);
        job->changed =
            (Part){before.bands | marked.bands, before.bands ? least(before.left, left) : left,
                   before.bands ? greatest(before.right, right) : right};
        job->edge_bands[0] |= marked.edge_bands[0];
        job->edge_bands[1] |= marked.edge_bands[1];
    }
}

/* Takes the first run of bands from a set. A gap is bridged if it costs less than two halos. */
static Area take_run(const Tiles *tiles, uint64_t *bands, Part due)
{
    const int bridge = (2 * tiles->range >> tiles->band_shift) + 1;
    const int first = __builtin_ctzll(*bands);
    int end = first;
    do {
        end = __builtin_ctzll(*bands);
        const uint64_t beyond = ~(*bands >> end);
        end += beyond ? __builtin_ctzll(beyond) : BANDS;
        *bands &= bits_between(end, BANDS - 1);
    } while (*bands & bits_between(end, end + bridge));
    return (Area){due.left & -STRIP, first << tiles->band_shift, due.right | (STRIP - 1),
                  (end << tiles->band_shift) - 1};
}

bool advance_tile(XgHost *host, const Board *board, Desk *desk, Job *job)
{
    const Tiles *tiles = &board->tiles;
    const Tile *tile = job->tile;
    uint64_t bands = job->due.bands;
    while (bands) {
        Area area = take_run(tiles, &bands, job->due);
        area.top = greatest(area.top, tile->inside.top);
        area.bottom = least(area.bottom, tile->inside.bottom);
        gather(board, desk, tile, area);
        if (tiles->range == 1)
            apply_narrow_rule(board, desk, tile, area);
        else if (!apply_wide_rule(host, board, desk, tile->corner, area))
            return false;
        clear_outside(board, desk, tile->inside, area);
        clear_marks(tiles, tile, area);
        board->loops->commit(tiles, tile->cells[!tiles->now], desk->next, area, board->marking,
                             tile->marks);
        job->due.bands = bands;
    }
    note_changes(board, job);
    return true;
}
