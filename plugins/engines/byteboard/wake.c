/* Between passes, on one thread: all cells within range of a change become due. */
#include "board.h"

enum {
    POLL_INTERVAL = 256,
    FEW_TILES = 16,
    BUSY_PASSES = 16 /* after so many, a busy tile is looked at again */
};

static uint64_t bands_of_rows(const Tiles *tiles, int top, int bottom)
{
    return bottom < 0
               ? 0
               : bits_between(greatest(top, 0) >> tiles->band_shift, bottom >> tiles->band_shift);
}

/* The smallest area that holds these bands, between the columns of a part. */
static Area area_of_bands(const Tiles *tiles, uint64_t bands, Part part)
{
    return (Area){part.left, __builtin_ctzll(bands) << tiles->band_shift, part.right,
                  ((BANDS - __builtin_clzll(bands)) << tiles->band_shift) - 1};
}

static uint64_t spread_bands(const Tiles *tiles, uint64_t bands)
{
    const int reach = ((tiles->range - 1) >> tiles->band_shift) + 1;
    for (int spread = 0, by = 1; spread < reach;
         spread += by, by = least(spread + 1, reach - spread))
        bands |= bands << by | bands >> by;
    return bands;
}

static void make_due(Tiles *tiles, Tile *tile, Part part)
{
    part.bands &= bands_of_rows(tiles, tile->inside.top, tile->inside.bottom);
    part.left = greatest(part.left, tile->inside.left);
    part.right = least(part.right, tile->inside.right);
    if (!part.bands || part.right < part.left)
        return;
    const Part due = tile->due;
    tile->due = due.bands ? (Part){due.bands | part.bands, least(due.left, part.left),
                                   greatest(due.right, part.right)}
                          : part;
    tiles->awake[tile->index / 64] |= UINT64_C(1) << tile->index % 64;
}

static bool overlaps_grid(const Tiles *tiles, XgPoint corner)
{
    const XgGrid *grid = tiles->grid;
    return (!grid->width ||
            (corner.x <= grid->box.right && corner.x + tiles->width > grid->box.left)) &&
           (!grid->height ||
            (corner.y <= grid->box.bottom && corner.y + tiles->height > grid->box.top));
}

static XgStatus wake_neighbour(XgHost *host, Tiles *tiles, const Tile *tile, int side, Part part)
{
    Tile *other = tile->around[side];
    if (other == tiles->blank) {
        const XgPoint corner = {tile->corner.x + (side % 3 - 1) * tiles->width,
                                tile->corner.y + (side / 3 - 1) * tiles->height};
        if (!overlaps_grid(tiles, corner))
            return XG_OK;
        const XgStatus status = tiles_get(host, tiles, corner, &other);
        if (status != XG_OK)
            return status;
    }
    make_due(tiles, other, part);
    return XG_OK;
}

/* Wakes one of the three columns of tiles around a job's, for the changed bands that it sees. */
static XgStatus wake_column(XgHost *host, Tiles *tiles, const Job *job, int column, uint64_t bands)
{
    const Area reach = area_grown(area_of_bands(tiles, bands, job->changed), tiles->range);
    const int shift = (column - 1) * tiles->width;
    const uint64_t due[3] = {
        reach.top < 0 ? bands_of_rows(tiles, reach.top + tiles->height, tiles->height - 1) : 0,
        spread_bands(tiles, bands), bands_of_rows(tiles, 0, reach.bottom - tiles->height)};
    XgStatus status = XG_OK;
    for (int row = 0; row < 3 && status == XG_OK; row++)
        if (due[row])
            status = wake_neighbour(host, tiles, job->tile, 3 * row + column,
                                    (Part){due[row], reach.left - shift, reach.right - shift});
    return status;
}

/* On every grid two cells see each other or neither does. So the cells that see a change across
 * an edge are those that the changed cells see there. */
static XgStatus wake_seam(XgHost *host, Tiles *tiles, const Job *job, const Seam *seam)
{
    const Area inside = job->tile->inside;
    uint64_t bands = seam->area.right < inside.left   ? job->edge_bands[0]
                     : seam->area.left > inside.right ? job->edge_bands[1]
                                                      : job->changed.bands;
    bands &= bands_of_rows(tiles, seam->area.top - tiles->range, seam->area.bottom + tiles->range);
    if (!bands)
        return XG_OK;
    const Area seen = area_overlap(
        seam->area, area_grown(area_of_bands(tiles, bands, job->changed), tiles->range));
    if (area_is_empty(seen))
        return XG_OK;
    const int from = seam_index(seam, seen.left, seen.top);
    const int to = seam_index(seam, seen.right, seen.bottom);
    const int from_x = from & (tiles->width - 1), to_x = to & (tiles->width - 1);
    Tile *other = NULL;
    const XgStatus status = tiles_get(host, tiles, seam->source, &other);
    if (status == XG_OK)
        make_due(tiles, other,
                 (Part){bands_of_rows(tiles, least(from, to) >> tiles->width_shift,
                                      greatest(from, to) >> tiles->width_shift),
                        least(from_x, to_x), greatest(from_x, to_x)});
    return status;
}

static XgStatus wake_around(XgHost *host, Tiles *tiles, const Job *job)
{
    const uint64_t bands[3] = {job->edge_bands[0], job->changed.bands, job->edge_bands[1]};
    XgStatus status = XG_OK;
    for (int column = 0; column < 3 && status == XG_OK; column++)
        if (bands[column])
            status = wake_column(host, tiles, job, column, bands[column]);
    for (uint32_t i = 0; i < job->tile->seam_count && status == XG_OK; i++)
        status = wake_seam(host, tiles, job, &job->tile->seams[i]);
    return status;
}

/* Only a tile of whole strips counts, since nothing else clears the cells beyond the grid. */
static bool is_all_of(const Tiles *tiles, Area inside, Part part)
{
    return part.left <= inside.left + tiles->range && part.right >= inside.right - tiles->range &&
           inside.left % STRIP == 0 && inside.right % STRIP == STRIP - 1 &&
           part.bands == bands_of_rows(tiles, inside.top, inside.bottom);
}

/* Doing a job's part again after a failure does no harm. */
static XgStatus wake_all(XgHost *host, Tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->job_count; i++) {
        const Job job = tiles->jobs[i]; /* a copy, since the array may move */
        if (!job.changed.bands)
            continue;
        if (i % POLL_INTERVAL == POLL_INTERVAL - 1 && host->cancelled(host))
            return XG_CANCELLED;
        job.tile->busy = is_all_of(tiles, job.tile->inside, job.changed);
        const XgStatus status = wake_around(host, tiles, &job);
        if (status != XG_OK)
            return status;
    }
    tiles->job_count = 0;
    return XG_OK;
}

/* A tile that has changes is due itself, which keeps it through a sweep. Other jobs are dropped. */
static void make_room(XgHost *host, Tiles *tiles)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tiles->job_count; i++) {
        const Job job = tiles->jobs[i];
        if (job.changed.bands) {
            make_due(tiles, job.tile, job.changed);
            tiles->jobs[kept++] = job;
        }
    }
    tiles->job_count = kept;
    tiles_sweep(host, tiles);
}

/* In the order of the tiles, so that each thread gets much the same ones every time. */
static void list_jobs(Tiles *tiles, bool may_be_busy)
{
    for (uint32_t word = 0; 64 * word < tiles->count; word++) {
        for (uint64_t bits = tiles->awake[word]; bits; bits &= bits - 1) {
            Tile *tile = tiles->all[64 * word + (uint32_t)__builtin_ctzll(bits)];
            tiles->jobs[tiles->job_count++] =
                (Job){.tile = tile, .busy = tile->busy && may_be_busy, .due = tile->due};
            tile->busy = false;
            tile->due.bands = 0;
        }
        tiles->awake[word] = 0;
    }
}

XgStatus plan_pass(XgHost *host, Board *board)
{
    Tiles *tiles = &board->tiles;
    tiles_forget_changed(tiles);
    XgStatus status = wake_all(host, tiles);
    if (status == XG_FULL) {
        make_room(host, tiles);
        status = host->cancelled(host) ? XG_CANCELLED : wake_all(host, tiles);
    }
    if (status != XG_OK)
        return status;
    if (tiles->count >= board->sweep_at) {
        tiles_sweep(host, tiles);
        board->sweep_at = tiles->count + tiles->count / 2 + FEW_TILES;
    }
    /* A busy tile has no marks, which the forms for single cells would need. */
    list_jobs(tiles, board->forms.sparse == NEVER_SPARSE && board->generation % BUSY_PASSES != 0);
    return XG_OK;
}
