#include "tiles.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64,
    ALIGNMENT = 64,
    ALLOCATOR_OVERHEAD = 64, /* what malloc may lose on an aligned block */
    /* Sides of so many times the range keep the halo, which is read but not advanced, small. */
    WIDTH_IN_RANGES = 64,
    HEIGHT_IN_RANGES = 32,
    POLL_INTERVAL = 64
};

static size_t aligned_size(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

bool tiles_charge(Tiles *tiles, uint64_t bytes)
{
    if (bytes > tiles->memory_limit - tiles->memory)
        return false;
    tiles->memory += bytes;
    return true;
}

void *tiles_allocate(Tiles *tiles, size_t bytes)
{
    const size_t size = aligned_size(bytes);
    if (!tiles_charge(tiles, size + ALLOCATOR_OVERHEAD))
        return NULL;
    void *memory = aligned_alloc(ALIGNMENT, size);
    if (memory)
        return memset(memory, 0, size);
    tiles->memory -= size + ALLOCATOR_OVERHEAD;
    return NULL;
}

void tiles_release(Tiles *tiles, void *memory, size_t bytes)
{
    if (memory)
        tiles->memory -= aligned_size(bytes) + ALLOCATOR_OVERHEAD;
    free(memory);
}

/* ---- One tile: its header and leaves, then its marks, then its two buffers ---- */

static size_t header_size(const Tiles *tiles)
{
    return aligned_size(offsetof(Tile, leaves) +
                        tiles_buffer_size(tiles) / XG_LEAF_SIDE / XG_LEAF_SIDE * sizeof(XgNode *));
}

static size_t tile_size(const Tiles *tiles)
{
    return header_size(tiles) + (size_t)tiles->width / STRIP * BANDS * sizeof(uint64_t) +
           2 * tiles_buffer_size(tiles);
}

uint64_t tiles_room(const Tiles *tiles)
{
    return (tiles->memory_limit - tiles->memory) / tile_size(tiles);
}

static Tile *new_tile(Tiles *tiles)
{
    uint8_t *memory = tiles_allocate(tiles, tile_size(tiles));
    if (!memory)
        return NULL;
    Tile *tile = (void *)memory;
    tile->marks = (void *)(memory + header_size(tiles));
    tile->cells[1] = memory + tile_size(tiles) - tiles_buffer_size(tiles);
    tile->cells[0] = tile->cells[1] - tiles_buffer_size(tiles);
    return tile;
}

static void free_tile(Tiles *tiles, Tile *tile)
{
    if (!tile)
        return;
    tiles->memory -= tile->seam_count * sizeof *tile->seams;
    free(tile->seams);
    tiles_release(tiles, tile, tile_size(tiles));
}

/* ---- The four arrays, in one block ---- */

static size_t arrays_size(size_t capacity)
{
    return capacity * (sizeof(Job) + 2 * sizeof(Tile *)) + capacity / 8;
}

static Tile **bucket_of(const Tiles *tiles, XgPoint corner)
{
    const uint64_t mixed = (uint64_t)corner.x * UINT64_C(0x9E3779B97F4A7C15) +
                           (uint64_t)corner.y * UINT64_C(0xC2B2AE3D27D4EB4F);
    return &tiles->buckets[(mixed >> 32) * tiles->capacity >> 32];
}

static void enter(Tiles *tiles, Tile *tile)
{
    Tile **bucket = bucket_of(tiles, tile->corner);
    tile->next_in_bucket = *bucket;
    *bucket = tile;
    tile->index = tiles->count++;
    tiles->all[tile->index] = tile;
    tiles->awake[tile->index / 64] |= (uint64_t)(tile->due.bands != 0) << tile->index % 64;
}

static bool grow_arrays(Tiles *tiles)
{
    const Tiles old = *tiles;
    const uint32_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    Job *jobs = capacity ? tiles_allocate(tiles, arrays_size(capacity)) : NULL;
    if (!jobs)
        return false;
    tiles->capacity = capacity;
    tiles->jobs = jobs;
    tiles->all = (void *)(jobs + capacity);
    tiles->buckets = tiles->all + capacity;
    tiles->awake = (void *)(tiles->buckets + capacity);
    tiles->count = 0;
    for (uint32_t i = 0; i < old.count; i++)
        enter(tiles, old.all[i]);
    for (uint32_t i = 0; i < old.job_count; i++)
        jobs[i] = old.jobs[i];
    tiles_release(tiles, old.jobs, arrays_size(old.capacity));
    return true;
}

/* ---- The set of tiles ---- */

static int side_for(int wanted, int most)
{
    int side = STRIP;
    while (side < wanted && side < most)
        side *= 2;
    return side;
}

bool tiles_open(Tiles *tiles, const XgRule *rule, uint64_t memory_limit)
{
    const XgGrid *grid = rule->grid;
    const int range = (int)rule->range;
    *tiles = (Tiles){.grid = grid,
                     .range = range,
                     .width = side_for(WIDTH_IN_RANGES * range, MAX_TILE_WIDTH),
                     .height = side_for(HEIGHT_IN_RANGES * range, MAX_TILE_HEIGHT),
                     /* Tiles begin where the grid does, as nearly as whole leaves allow. */
                     .origin = {grid->width ? grid->box.left & -XG_LEAF_SIDE : 0,
                                grid->height ? grid->box.top & -XG_LEAF_SIDE : 0},
                     .memory_limit = memory_limit};
    tiles->width_shift = __builtin_ctz((unsigned)tiles->width);
    tiles->band_shift = __builtin_ctz((unsigned)tiles->height / BANDS);
    tiles->blank = new_tile(tiles);
    return tiles->blank != NULL;
}

void tiles_clear(Tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->count; i++)
        free_tile(tiles, tiles->all[i]);
    tiles_release(tiles, tiles->jobs, arrays_size(tiles->capacity));
    tiles->jobs = NULL;
    tiles->count = tiles->capacity = tiles->job_count = 0;
}

void tiles_close(Tiles *tiles)
{
    tiles_clear(tiles);
    free_tile(tiles, tiles->blank);
}

XgPoint tiles_corner(const Tiles *tiles, int64_t x, int64_t y)
{
    return (XgPoint){x - ((x - tiles->origin.x) & (tiles->width - 1)),
                     y - ((y - tiles->origin.y) & (tiles->height - 1))};
}

Tile *tiles_find(const Tiles *tiles, XgPoint corner)
{
    for (Tile *tile = tiles->count ? *bucket_of(tiles, corner) : NULL; tile;
         tile = tile->next_in_bucket)
        if (tile->corner.x == corner.x && tile->corner.y == corner.y)
            return tile;
    return tiles->blank;
}

static void link_neighbours(const Tiles *tiles, Tile *tile)
{
    for (int i = 0; i < 9; i++) {
        Tile *other = tiles_find(tiles, (XgPoint){tile->corner.x + (i % 3 - 1) * tiles->width,
                                                  tile->corner.y + (i / 3 - 1) * tiles->height});
        tile->around[i] = other;
        if (other != tiles->blank)
            other->around[8 - i] = tile;
    }
}

static Area inside_grid(const Tiles *tiles, XgPoint corner)
{
    const XgBox box = tiles->grid->box;
    return (Area){
        box.left > corner.x ? (int)(box.left - corner.x) : 0,
        box.top > corner.y ? (int)(box.top - corner.y) : 0,
        box.right < corner.x + tiles->width ? (int)(box.right - corner.x) : tiles->width - 1,
        box.bottom < corner.y + tiles->height ? (int)(box.bottom - corner.y) : tiles->height - 1};
}

XgStatus tiles_get(XgHost *host, Tiles *tiles, XgPoint corner, Tile **tile)
{
    *tile = tiles_find(tiles, corner);
    if (*tile != tiles->blank)
        return XG_OK;
    if (corner.x < -XG_REACH || corner.x >= XG_REACH || corner.y < -XG_REACH ||
        corner.y >= XG_REACH) {
        host->fail(host, "it reaches too far from the origin");
        return XG_FULL;
    }
    Tile *added = tiles->count < tiles->capacity || grow_arrays(tiles) ? new_tile(tiles) : NULL;
    if (!added)
        return XG_FULL;
    added->corner = corner;
    added->inside = inside_grid(tiles, corner);
    if (!seams_find(host, tiles, added)) {
        free_tile(tiles, added);
        return XG_FULL;
    }
    enter(tiles, added);
    link_neighbours(tiles, added);
    *tile = added;
    return XG_OK;
}

void tiles_forget_changed(const Tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->job_count; i++) {
        Tile *tile = tiles->jobs[i].tile;
        if (tiles->jobs[i].changed.bands)
            tile->stored = tile->counted[0] = tile->counted[1] = false;
    }
}

static bool is_idle(const Tiles *tiles, const Tile *tile)
{
    return !tile->due.bands &&
           memcmp(tile->cells[0], tiles->blank->cells[0], 2 * tiles_buffer_size(tiles)) == 0;
}

void tiles_sweep(XgHost *host, Tiles *tiles)
{
    const uint32_t count = tiles->count;
    if (count == 0)
        return;
    memset(tiles->buckets, 0, tiles->capacity * sizeof(Tile *));
    memset(tiles->awake, 0, tiles->capacity / 8);
    tiles->count = 0;
    bool hurried = false;
    for (uint32_t i = 0; i < count; i++) {
        Tile *tile = tiles->all[i];
        hurried = hurried || (i % POLL_INTERVAL == POLL_INTERVAL - 1 && host->cancelled(host));
        if (hurried || !is_idle(tiles, tile)) {
            enter(tiles, tile);
            continue;
        }
        for (int side = 0; side < 9; side++)
            if (side != SELF && tile->around[side] != tiles->blank)
                tile->around[side]->around[8 - side] = tiles->blank;
        free_tile(tiles, tile);
    }
}
