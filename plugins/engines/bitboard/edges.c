#include "edges.h"

static const XgBox REACH = {-XG_REACH, -XG_REACH, XG_REACH, XG_REACH};

static uint64_t bit_range(int64_t first, int64_t last)
{
    return (UINT64_MAX << first) & (UINT64_MAX >> (AREA_SIDE - 1 - last));
}

static AreaMask mask_of(XgPoint place, XgBox box)
{
    const XgBox area = box_grown(tile_box(place), HALO), part = box_overlap(area, box);
    if (box_is_empty(part))
        return (AreaMask){0, 0};
    return (AreaMask){bit_range(part.top - area.top, part.bottom - area.top),
                      bit_range(part.left - area.left, part.right - area.left)};
}

Edges edges_new(const XgGrid *grid)
{
    Edges edges = {grid, box_grown(REACH, 8 * TILE_SIDE), grid->topology > XG_PLANE};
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
    const XgBox core = tile_box(tile->place);
    tile->at_edge = !box_contains(edges->box, box_grown(core, HALO));
    tile->at_reach = !box_contains(REACH, core);
    tile->sides = CHANGED_AROUND;
    for (unsigned side = 0; tile->at_edge && side < AROUND; side++)
        if (box_is_empty(box_overlap(tile_box(place_around(tile->place, side)), edges->box)))
            tile->sides &= (uint16_t) ~(1U << side);
}

void edges_describe(const Edges *edges, XgPoint place, Edge *edge)
{
    edge->inside = mask_of(place, edges->box);
    edge->seen = mask_of(place, edges_seen_box(edges, place));
    edge->walls = !edges->wraps;
}

bool cells_in_reach(XgPoint place, const uint64_t *cells, size_t words)
{
    const AreaMask reach = mask_of(place, REACH);
    for (size_t i = 0; i < words; i++)
        if (cells[i] & ~(reach.rows >> (HALO + i % TILE_SIDE) & 1 ? reach.columns : 0))
            return false;
    return true;
}
