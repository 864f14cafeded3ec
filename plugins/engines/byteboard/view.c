/* Counting and drawing the cells where they lie, so that a frame needs no store. */
#include "board.h"

#include <string.h>

enum { POLL_CELLS = 1 << 20, MAX_PIECE = XG_LEAF_SIDE };

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint16_t Pairs __attribute__((vector_size(16)));

/* Asks whether to stop before one tile in so many. */
static bool is_cancelled(XgHost *host, const Tiles *tiles, uint32_t index)
{
    return index % (uint32_t)(POLL_CELLS / tiles->width / tiles->height) == 0 &&
           host->cancelled(host);
}

static XgBox box_of(const Tile *tile, Area area)
{
    return (XgBox){tile->corner.x + area.left, tile->corner.y + area.top,
                   tile->corner.x + area.right, tile->corner.y + area.bottom};
}

XgStatus board_measure(XgHost *host, void *self, uint64_t *population, XgBox *box)
{
    const Board *board = self;
    const Tiles *tiles = &board->tiles;
    tiles_forget_changed(tiles);
    *population = 0;
    *box = (XgBox){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (is_cancelled(host, tiles, i))
            return XG_CANCELLED;
        Tile *tile = tiles->all[i];
        Census *census = &tile->census[tiles->now];
        if (!tile->counted[tiles->now])
            *census = board->loops->count(tiles, tile->cells[tiles->now]);
        tile->counted[tiles->now] = true;
        if (census->population == 0)
            continue;
        *population += census->population;
        const XgBox live = box_of(tile, census->live);
        *box = (XgBox){live.left < box->left ? live.left : box->left,
                       live.top < box->top ? live.top : box->top,
                       live.right > box->right ? live.right : box->right,
                       live.bottom > box->bottom ? live.bottom : box->bottom};
    }
    return XG_OK;
}

/* ---- Drawing ---- */

/* A tile is drawn in square pieces, none of which lies in two blocks. */
typedef struct Drawing {
    const XgView *view;
    const Tiles *tiles;
    bool counts; /* of live cells; or else a state */
    int piece;   /* its side */
} Drawing;

static Bytes lowest_live(Bytes a, Bytes b)
{
    const Bytes lower = (Bytes)(a - 1 < b - 1);
    return (a & lower) | (b & ~lower);
}

/* Reduces the rows of a piece to one, for all columns from `left` to `right`. States are chosen as
 * the host does, so that a picture does not change when it pauses: the lowest above 0 of each 2x2
 * cells, and then the first of those. */
static void merge_rows(const Drawing *drawing, const uint8_t *cells, int left, int right,
                       uint8_t *merged)
{
    const ptrdiff_t width = drawing->tiles->width;
    for (int x = left & -(int)sizeof(Bytes); x <= right; x += (int)sizeof(Bytes)) {
        Bytes result = {0};
        for (ptrdiff_t y = 0; y < drawing->piece; y += 2) {
            Bytes upper, lower;
            memcpy(&upper, cells + y * width + x, sizeof upper);
            memcpy(&lower, cells + (y + 1) * width + x, sizeof lower);
            if (drawing->counts) {
                result += upper + lower;
                continue;
            }
            const Pairs pairs = (Pairs)lowest_live(upper, lower);
            result |=
                lowest_live((Bytes)pairs, (Bytes)(pairs << 8 | pairs >> 8)) & (Bytes)(result == 0);
        }
        memcpy(merged + x, &result, sizeof result);
    }
}

static void draw_piece(const Drawing *drawing, const uint8_t *columns, size_t block)
{
    const XgView *view = drawing->view;
    if (!drawing->counts) {
        uint8_t state = 0;
        for (int x = drawing->piece - 2; x >= 0; x -= 2)
            state = columns[x] ? columns[x] : state;
        view->bytes[block] = view->bytes[block] ? view->bytes[block] : state;
        return;
    }
    unsigned sum = 0;
    for (int x = 0; x < drawing->piece; x++)
        sum += columns[x];
    if (view->bytes)
        view->bytes[block] = (uint8_t)sum;
    else
        view->counts[block] += sum;
}

/* The pieces that hold live cells from `*first` to `*last`, and lie in the blocks wanted. */
static void clip(const Drawing *drawing, int64_t corner, int64_t first_block, int64_t last_block,
                 int *first, int *last)
{
    const unsigned level = drawing->view->level;
    *first &= -drawing->piece;
    *last |= drawing->piece - 1;
    if ((corner + *last) >> level < first_block || (corner + *first) >> level > last_block)
        *last = *first - 1;
    while (*first <= *last && (corner + *first) >> level < first_block)
        *first += drawing->piece;
    while (*first <= *last && (corner + *last) >> level > last_block)
        *last -= drawing->piece;
}

static void draw_tile(const Drawing *drawing, const Tile *tile)
{
    const XgView *view = drawing->view;
    const Tiles *tiles = drawing->tiles;
    const XgPoint corner = tile->corner;
    Area area = tile->census[tiles->now].live;
    clip(drawing, corner.x, view->blocks.left, view->blocks.right, &area.left, &area.right);
    clip(drawing, corner.y, view->blocks.top, view->blocks.bottom, &area.top, &area.bottom);
    for (; !area_is_empty(area); area.top += drawing->piece) {
        const uint8_t *cells = tile->cells[tiles->now] + area.top * tiles->width;
        const size_t row =
            (size_t)(((corner.y + area.top) >> view->level) - view->blocks.top) * view->stride;
        if (view->level == 0) {
            memcpy(view->bytes + row + (corner.x + area.left - view->blocks.left),
                   cells + area.left, (size_t)(area.right - area.left) + 1);
            continue;
        }
        uint8_t merged[MAX_TILE_WIDTH];
        merge_rows(drawing, cells, area.left, area.right, merged);
        for (int x = area.left; x <= area.right; x += drawing->piece)
            draw_piece(drawing, merged + x,
                       row + (size_t)(((corner.x + x) >> view->level) - view->blocks.left));
    }
}

XgStatus board_draw(XgHost *host, void *self, const XgView *view)
{
    const Board *board = self;
    const Tiles *tiles = &board->tiles;
    const Drawing drawing = {view, tiles, board->rule->states == 2,
                             view->level < XG_LEAF_LEVEL ? 1 << view->level : MAX_PIECE};
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (is_cancelled(host, tiles, i))
            return XG_CANCELLED;
        if (tiles->all[i]->census[tiles->now].population != 0)
            draw_tile(&drawing, tiles->all[i]);
    }
    return XG_OK;
}
