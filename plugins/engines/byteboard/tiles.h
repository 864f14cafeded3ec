/* The byteboard's tiles: their shape, their memory, and finding them by place. */
#ifndef BYTEBOARD_TILES_H
#define BYTEBOARD_TILES_H

#include <xglider/engine.h>

enum {
    STRIP = XG_PATCH_ALIGN, /* columns that one word has a bit for */
    BANDS = 64,             /* a tile's rows are in so many bands, again a bit for each */
    MAX_TILE_WIDTH = 1024,
    MAX_TILE_HEIGHT = 512,
    SELF = 4 /* in Tile.around */
};
_Static_assert(XG_MAX_RANGE <= MAX_TILE_HEIGHT, "a cell sees no further than the next tile");

/* Cells counted from a tile's corner. All four edges are inclusive. */
typedef struct Area {
    int left, top, right, bottom;
} Area;

/* The part of a tile that is to be worked out: some bands, between two columns. */
typedef struct Part {
    uint64_t bands;
    int left, right;
} Part;

/* A rectangle beyond the grid's edge that shows cells of one tile, perhaps mirrored or turned. */
typedef struct Seam {
    Area area;
    XgPoint source;     /* that tile's corner */
    int first;          /* the index in it of the cell at the area's top left */
    int step_x, step_y; /* and how that index changes along the area */
} Seam;

typedef struct Census {
    uint32_t population;
    Area live; /* the box around them, if there are any */
} Census;

typedef struct Tile {
    struct Tile *around[9]; /* three rows from the top; Tiles.blank where there is none */
    XgPoint corner;
    Area inside; /* its cells that are inside the grid; the others are always 0 */
    Seam *seams;
    uint32_t seam_count;
    uint8_t *cells[2]; /* the present and the future: see Tiles.now */
    uint64_t *marks;   /* by strip, then band: the columns that changed when it last ran */
    struct Tile *next_in_bucket;

    /* Worker threads read nothing from here on, so it has a cache line of its own. */
    _Alignas(64) Part due;
    uint32_t index;
    bool busy;       /* its last pass changed it from edge to edge */
    bool counted[2]; /* `census` is right for that buffer */
    Census census[2];
    bool stored;            /* `leaves` are its cells, at the last store */
    bool still;             /* and both of its buffers held the same then */
    const XgNode *leaves[]; /* by rows */
} Tile;

/* A tile's turn in a pass. */
typedef struct Job {
    _Alignas(64) Tile *tile;
    bool busy;    /* it is not worth finding out what changes */
    Part due;     /* no bands once it is done */
    Part changed; /* where its cells now differ */
    uint64_t
        edge_bands[2]; /* those of the bands that differ within range of its left, right edge */
} Job;

typedef struct Tiles {
    const XgGrid *grid;
    int range;
    int width, height;           /* powers of two */
    int width_shift, band_shift; /* log2 of the width, and of the rows in a band */
    XgPoint origin;              /* the corner of one tile */
    unsigned now;                /* which of a tile's buffers is the present */
    Tile *blank;

    uint32_t count, capacity; /* the capacity is a power of two, and that of all four arrays */
    Tile **all;
    Tile **buckets;
    uint64_t *awake; /* a bit for each of `all` that has something due */
    Job *jobs;
    uint32_t job_count;

    uint64_t memory, memory_limit; /* of the whole engine */
} Tiles;

/* False without memory. Call tiles_close in either case. */
bool tiles_open(Tiles *tiles, const XgRule *rule, uint64_t memory_limit);
void tiles_close(Tiles *tiles);
void tiles_clear(Tiles *tiles);

/* Counts bytes against the cap, unless they would pass it. */
bool tiles_charge(Tiles *tiles, uint64_t bytes);
/* Zeroed memory, aligned for any vector and counted against the cap; or NULL. */
void *tiles_allocate(Tiles *tiles, size_t bytes);
void tiles_release(Tiles *tiles, void *memory, size_t bytes);
/* How many more tiles might fit. */
uint64_t tiles_room(const Tiles *tiles);

/* The corner of the tile that holds a cell. */
XgPoint tiles_corner(const Tiles *tiles, int64_t x, int64_t y);
/* The blank tile if there is none at this corner. */
Tile *tiles_find(const Tiles *tiles, XgPoint corner);
/* Finds or adds a tile that overlaps the grid. Adding one may move the four arrays. */
XgStatus tiles_get(XgHost *host, Tiles *tiles, XgPoint corner, Tile **tile);
/* Removes the tiles that are empty and have nothing due. The jobs must have no changes left. */
void tiles_sweep(XgHost *host, Tiles *tiles);

/* Drops what was stored or counted of the tiles that the jobs have changed. */
void tiles_forget_changed(const Tiles *tiles);

/* seams.c: works out a new tile's seams. False without memory. */
bool seams_find(XgHost *host, Tiles *tiles, Tile *tile);

static inline size_t tiles_buffer_size(const Tiles *tiles)
{
    return (size_t)tiles->width * (size_t)tiles->height;
}

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline int greatest(int a, int b)
{
    return a > b ? a : b;
}

static inline Area area_overlap(Area a, Area b)
{
    return (Area){greatest(a.left, b.left), greatest(a.top, b.top), least(a.right, b.right),
                  least(a.bottom, b.bottom)};
}

static inline Area area_grown(Area area, int by)
{
    return (Area){area.left - by, area.top - by, area.right + by, area.bottom + by};
}

static inline bool area_is_empty(Area area)
{
    return area.right < area.left || area.bottom < area.top;
}

/* The bits from `first` to `last`, as far as a word has them. */
static inline uint64_t bits_between(int first, int last)
{
    if (last < 0 || first > 63 || last < first)
        return 0;
    return UINT64_MAX << greatest(first, 0) & UINT64_MAX >> (63 - least(last, 63));
}

/* The index in the source tile of the cell that a seam shows at (x, y). */
static inline int seam_index(const Seam *seam, int x, int y)
{
    return seam->first + (x - seam->area.left) * seam->step_x + (y - seam->area.top) * seam->step_y;
}

#endif
