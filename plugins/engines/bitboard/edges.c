#include "edges.h"

#include "common/vector.h"

static const XgBox REACH = {-XG_REACH, -XG_REACH, XG_REACH, XG_REACH};

static XgBox grown(XgBox box, int64_t margin)
{
    return (XgBox){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static XgBox moved(XgBox box, XgPoint by)
{
    return (XgBox){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static XgBox overlap(XgBox a, XgBox b)
{
    return (XgBox){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                   a.right < b.right ? a.right : b.right,
                   a.bottom < b.bottom ? a.bottom : b.bottom};
}

static bool is_empty(XgBox box)
{
    return box.right < box.left || box.bottom < box.top;
}

static bool contains(XgBox outer, XgBox inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static XgBox core_box(XgPoint place)
{
    return moved((XgBox){0, 0, TILE_SIDE - 1, TILE_SIDE - 1},
                 (XgPoint){place.x * TILE_SIDE, place.y * TILE_SIDE});
}

static XgBox seen_box(const Edges *edges, XgPoint place)
{
    return grown(overlap(core_box(place), edges->box), HALO);
}

static uint64_t bit_range(int64_t first, int64_t last)
{
    return (UINT64_MAX << first) & (UINT64_MAX >> (AREA_SIDE - 1 - last));
}

static AreaMask mask_of(XgPoint place, XgBox box)
{
    const XgBox area = grown(core_box(place), HALO), part = overlap(area, box);
    if (is_empty(part))
        return (AreaMask){0, 0};
    return (AreaMask){bit_range(part.top - area.top, part.bottom - area.top),
                      bit_range(part.left - area.left, part.right - area.left)};
}

Edges edges_new(const XgGrid *grid)
{
    Edges edges = {grid, grown(REACH, 8 * TILE_SIDE), grid->topology == XG_TORUS};
    if (grid->width) {
        edges.box.left = grid->box.left;
        edges.box.right = grid->box.right;
    }
    if (grid->height) {
        edges.box.top = grid->box.top;
        edges.box.bottom = grid->box.bottom;
    }
    return edges;
}

void edges_classify(const Edges *edges, Tile *tile)
{
    const XgBox core = core_box(tile->place);
    tile->at_edge = !contains(edges->box, grown(core, HALO));
    tile->at_reach = !contains(REACH, core);
    tile->sides = CHANGED_AROUND;
    for (unsigned side = 0; tile->at_edge && side < AROUND; side++)
        if (is_empty(overlap(core_box(place_around(tile->place, side)), edges->box)))
            tile->sides &= (uint16_t) ~(1U << side);
}

typedef struct ImageWalk {
    const Edges *edges;
    XgPoint place;
    XgBox seen;
    ImageVisitor visit;
    void *user;
} ImageWalk;

/* Visits the tiles that a copy of the grid shows. A cell of the copy plus `back` is the cell. */
static void visit_copy(const ImageWalk *walk, XgPoint back)
{
    if (back.x == 0 && back.y == 0)
        return;
    const XgBox source = overlap(moved(walk->seen, back), walk->edges->box);
    for (int64_t y = floor_divide(source.top, TILE_SIDE); y * TILE_SIDE <= source.bottom; y++)
        for (int64_t x = floor_divide(source.left, TILE_SIDE); x * TILE_SIDE <= source.right; x++)
            walk->visit(walk->user, (XgPoint){x, y},
                        (XgPoint){(x - walk->place.x) * TILE_SIDE - back.x,
                                  (y - walk->place.y) * TILE_SIDE - back.y});
}

/* Copies of the grid along one axis, numbered from 0 for the grid itself. */
typedef struct Axis {
    int64_t start, size; /* of the grid */
    int64_t first, last; /* of the cells wanted */
} Axis;

static int64_t copy_at(const Axis *axis, int64_t coordinate)
{
    return axis->size ? floor_divide(coordinate - axis->start, axis->size) : 0;
}

/* The copies lie in bands like bricks, each band shifted against the last. */
void edges_each_image(const Edges *edges, XgPoint place, ImageVisitor visit, void *user)
{
    const ImageWalk walk = {edges, place, seen_box(edges, place), visit, user};
    const XgGrid *grid = edges->grid;
    const Axis x = {edges->box.left, grid->width, walk.seen.left, walk.seen.right};
    const Axis y = {edges->box.top, grid->height, walk.seen.top, walk.seen.bottom};
    const bool upright = grid->shift_y != 0;
    const Axis *across = upright ? &x : &y, *along = upright ? &y : &x;
    const int64_t last_band = copy_at(across, across->last);
    for (int64_t band = copy_at(across, across->first); band <= last_band; band++) {
        const int64_t shift = band * (upright ? grid->shift_y : grid->shift_x);
        const int64_t last_copy = copy_at(along, along->last + shift);
        for (int64_t copy = copy_at(along, along->first + shift); copy <= last_copy; copy++) {
            const int64_t a = shift - copy * along->size, b = -band * across->size;
            visit_copy(&walk, upright ? (XgPoint){b, a} : (XgPoint){a, b});
        }
    }
}

typedef struct Collage {
    const Tiles *tiles;
    Edge *edge;
} Collage;

static void add_image(void *user, XgPoint place, XgPoint offset)
{
    const Collage *collage = user;
    const uint32_t index = tiles_find(collage->tiles, place);
    if (!index)
        return;
    const int64_t top = offset.y + HALO;
    const int64_t first = top < 0 ? -top : 0;
    const int64_t end = AREA_SIDE - top < TILE_SIDE ? AREA_SIDE - top : TILE_SIDE;
    const int64_t rightwards = offset.x > 0 ? offset.x : 0, leftwards = rightwards - offset.x;
    for (size_t plane = 0; plane < collage->tiles->words / TILE_SIDE; plane++) {
        const uint64_t *rows = tiles_present(collage->tiles, index) + plane * TILE_SIDE;
        uint64_t *image = collage->edge->images[plane];
        int64_t y = first;
        for (; y + VECTOR_WORDS <= end; y += VECTOR_WORDS)
            vector_store(image + top + y, vector_load(image + top + y) |
                                              vector_load(rows + y) << rightwards >> leftwards);
        for (; y < end; y++)
            image[top + y] |= rows[y] << rightwards >> leftwards;
    }
}

void edges_describe(const Edges *edges, const Tiles *tiles, XgPoint place, Edge *edge)
{
    edge->inside = mask_of(place, edges->box);
    edge->seen = mask_of(place, seen_box(edges, place));
    edge->walls = !edges->wraps;
    if (edge->walls)
        return;
    memset(edge->images, 0, tiles->words / TILE_SIDE * sizeof *edge->images);
    edges_each_image(edges, place, add_image, &(Collage){tiles, edge});
}

bool cells_in_reach(XgPoint place, const uint64_t *cells, size_t words)
{
    const AreaMask reach = mask_of(place, REACH);
    for (size_t i = 0; i < words; i++)
        if (cells[i] & ~(reach.rows >> (HALO + i % TILE_SIDE) & 1 ? reach.columns : 0))
            return false;
    return true;
}
