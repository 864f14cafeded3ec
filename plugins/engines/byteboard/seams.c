/* What a tile sees beyond the edges of a grid. The host says it cell by cell. Here its answers are
 * joined into rectangles, once for each tile, so the engine itself knows no topology. */
#include "tiles.h"

#include <stdlib.h>

typedef struct Finder {
    XgHost *host;
    Tiles *tiles;
    Tile *tile;
    uint32_t capacity;
} Finder;

static XgPoint source_of(const Finder *finder, int x, int y)
{
    const XgPoint corner = finder->tile->corner;
    XgPoint source = {0, 0};
    finder->host->grid_source(finder->tiles->grid, corner.x + x, corner.y + y, &source);
    return source;
}

/* Makes a seam of an area, if that shows an unbroken rectangle of one tile. A break displaces all
 * that lies beyond it, so the corners are enough to ask about. */
static bool try_seam(const Finder *finder, Area area, Seam *seam)
{
    const int wide = area.right - area.left, high = area.bottom - area.top;
    const XgPoint first = source_of(finder, area.left, area.top);
    XgPoint steps[2] = {source_of(finder, area.left + (wide > 0), area.top),
                        source_of(finder, area.left, area.top + (high > 0))};
    for (int i = 0; i < 2; i++) {
        steps[i] = (XgPoint){steps[i].x - first.x, steps[i].y - first.y};
        if (llabs(steps[i].x) + llabs(steps[i].y) != ((i ? high : wide) > 0))
            return false;
    }
    const Tiles *tiles = finder->tiles;
    const XgPoint home = tiles_corner(tiles, first.x, first.y);
    for (int i = 1; i < 4; i++) {
        const int dx = i % 2 * wide, dy = i / 2 * high;
        const XgPoint seen = source_of(finder, area.left + dx, area.top + dy);
        const XgPoint corner = tiles_corner(tiles, seen.x, seen.y);
        if (seen.x != first.x + dx * steps[0].x + dy * steps[1].x ||
            seen.y != first.y + dx * steps[0].y + dy * steps[1].y || corner.x != home.x ||
            corner.y != home.y)
            return false;
    }
    *seam = (Seam){area, home, (int)((first.y - home.y) * tiles->width + (first.x - home.x)),
                   (int)(steps[0].y * tiles->width + steps[0].x),
                   (int)(steps[1].y * tiles->width + steps[1].x)};
    return true;
}

/* Moves a seam's right or bottom edge as far towards `most` as it can go. */
static void stretch(const Finder *finder, Seam *seam, bool downwards, int most)
{
    Area area = seam->area;
    int *edge = downwards ? &area.bottom : &area.right;
    for (int reached = *edge, trial = most; reached < most; trial = most - (most - reached) / 2) {
        *edge = trial;
        if (try_seam(finder, area, seam))
            reached = trial;
        else
            most = trial - 1;
    }
}

static bool add_seam(Finder *finder, Seam seam)
{
    Tile *tile = finder->tile;
    if (tile->seam_count == finder->capacity) {
        finder->capacity += finder->capacity / 8 + 4;
        Seam *seams = realloc(tile->seams, finder->capacity * sizeof *seams);
        if (!seams)
            return false;
        tile->seams = seams;
    }
    if (!tiles_charge(finder->tiles, sizeof seam))
        return false;
    tile->seams[tile->seam_count++] = seam;
    return true;
}

/* The recursion is no deeper than the area is wide. */
static bool cover(Finder *finder, Area area)
{
    while (!area_is_empty(area)) {
        Seam seam = {0};
        try_seam(finder, (Area){area.left, area.top, area.left, area.top}, &seam);
        stretch(finder, &seam, false, area.right);
        stretch(finder, &seam, true, area.bottom);
        const Area beside = {seam.area.right + 1, area.top, area.right, seam.area.bottom};
        if (!add_seam(finder, seam) || !cover(finder, beside))
            return false;
        area.top = seam.area.bottom + 1;
    }
    return true;
}

/* A coordinate of the grid's, counted from a tile's corner, and kept between two bounds. */
static int relative(int64_t coordinate, int64_t corner, int low, int high)
{
    return coordinate < corner + low    ? low
           : coordinate > corner + high ? high
                                        : (int)(coordinate - corner);
}

bool seams_find(XgHost *host, Tiles *tiles, Tile *tile)
{
    const XgGrid *grid = tiles->grid;
    if (grid->topology == XG_UNBOUNDED || grid->topology == XG_PLANE)
        return true;
    /* The grid's edges cut what the tile sees into nine parts, and the middle one is inside. */
    const Area seen = area_grown(tile->inside, tiles->range);
    int xs[4] = {seen.left, seen.left, seen.right + 1, seen.right + 1};
    int ys[4] = {seen.top, seen.top, seen.bottom + 1, seen.bottom + 1};
    if (grid->width) {
        xs[1] = relative(grid->box.left, tile->corner.x, xs[0], xs[3]);
        xs[2] = relative(grid->box.right + 1, tile->corner.x, xs[0], xs[3]);
    }
    if (grid->height) {
        ys[1] = relative(grid->box.top, tile->corner.y, ys[0], ys[3]);
        ys[2] = relative(grid->box.bottom + 1, tile->corner.y, ys[0], ys[3]);
    }
    Finder finder = {host, tiles, tile, 0};
    for (int i = 0; i < 9; i++)
        if (i != SELF &&
            !cover(&finder, (Area){xs[i % 3], ys[i / 3], xs[i % 3 + 1] - 1, ys[i / 3 + 1] - 1}))
            return false;
    return true;
}
