#include "render/frame.h"

#include "render/ages.h"
#include "render/paint.h"
#include "render/specks.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool frame_reserve(Frame *frame, const View *view)
{
    int columns = 0, rows = 0;
    if (view->width > 0 && view->height > 0) {
        XgBox blocks = view_blocks(view);
        columns = (int)block_span(blocks.left, blocks.right);
        rows = (int)block_span(blocks.top, blocks.bottom);
    }
    size_t size;
    if (__builtin_mul_overflow((size_t)columns, (size_t)rows, &size))
        return false;
    if (size > frame->capacity) {
        uint8_t *blocks = malloc(size);
        if (blocks == NULL)
            return false;
        free(frame->blocks);
        frame->blocks = blocks;
        frame->capacity = size;
    }
    frame->view = *view;
    frame->columns = columns;
    frame->rows = rows;
    return true;
}

/* How many of the `count` blocks from `first` on come before `block`. */
static size_t blocks_before(int64_t block, int64_t first, int count)
{
    return block <= first ? 0 : (size_t)(block >= first + count ? count : block - first);
}

static void paint_outside(Frame *frame, const XgGrid *grid)
{
    const View *view = &frame->view;
    XgBox inside = blocks_of(grid->box, view->level);
    size_t columns = (size_t)frame->columns, rows = (size_t)frame->rows;
    size_t left = 0, right = columns, top = 0, bottom = rows;
    if (grid->width != 0) {
        left = blocks_before(inside.left, view->x, frame->columns);
        right = blocks_before(inside.right + 1, view->x, frame->columns);
    }
    if (grid->height != 0) {
        top = blocks_before(inside.top, view->y, frame->rows);
        bottom = blocks_before(inside.bottom + 1, view->y, frame->rows);
    }
    for (size_t y = 0; y < rows; y++) {
        uint8_t *row = frame->blocks + y * columns;
        memset(row, INK_OUTSIDE, y < top || y >= bottom ? columns : left);
        memset(row + right, INK_OUTSIDE, columns - right);
    }
}

static double extent_side(mpz_srcptr size, unsigned level)
{
    enum { LEAST_BLOCKS = 32 };
    return fmax(mpz_get_d(size), ldexp(LEAST_BLOCKS, (int)level));
}

/* What a frame shows: a tree, or else a preview. */
typedef struct Subject {
    const XgNode *root;
    const EnginePreview *preview;
    const Rule *rule;
    mpz_srcptr generation, population;
    const Extent *extent;
} Subject;

/* How much of the pattern's box is blocks with a live cell, judged by its density: from 0 for
 * scattered objects to 1 for a soup. A box of a few blocks counts as scattered. */
static double crowding(const Subject *subject, unsigned level)
{
    enum { LARGEST_BITS = 500 }; /* beyond this the box's area is too much for a double */
    mpz_t width, height;
    mpz_inits(width, height, NULL);
    extent_size(subject->extent, width, height);
    double density = 0;
    if (mpz_sizeinbase(width, 2) < LARGEST_BITS && mpz_sizeinbase(height, 2) < LARGEST_BITS)
        density =
            mpz_get_d(subject->population) / extent_side(width, level) / extent_side(height, level);
    mpz_clears(width, height, NULL);
    /* Larger blocks count as 8x8, since a sparser pattern is mostly lines with space between. */
    const double cells_a_block = ldexp(density, 2 * (int)(level < 3 ? level : 3));
    return fmin(fmax(cells_a_block - 0.75, 0), 1);
}

static bool render(Frame *frame, const Subject *subject, const View *view, const FrameStyle *style)
{
    Inks inks;
    if (!frame_reserve(frame, view))
        return false;
    inks_choose(subject->rule, view->level, style, &frame->palette, &inks);
    frame->grid_lines = style->grid_lines && view->scale >= FRAME_GRID_SCALE;
    frame->bold_lines = style->bold_lines && frame->grid_lines;
    if (frame->columns == 0)
        return true;

    memset(frame->blocks, INK_BACKGROUND, (size_t)frame->columns * (size_t)frame->rows);
    const double crowded = inks.densities ? crowding(subject, view->level) : 0;
    if (subject->preview)
        paint_preview(frame, subject->preview, &inks, crowded);
    else
        paint_tree(frame, subject->root, &inks, crowded);
    if (style->mark_specks && view->level > 0 && view->scale == 1 && inks.trails == 0 &&
        !enlarge_specks(frame, inks.densities ? INK_CELL : 0))
        return false;
    if ((inks.ages != 0 || inks.trails != 0) &&
        !ages_apply(style->ages, frame, subject->generation, &inks))
        return false;
    if (subject->rule->grid.topology != XG_UNBOUNDED)
        paint_outside(frame, &subject->rule->grid);
    if (style->paste != NULL)
        paint_over(frame, style->paste, style->paste_at, INK_PASTE);
    return true;
}

bool frame_render(Frame *frame, const Pattern *pattern, const View *view, const FrameStyle *style)
{
    const Subject subject = {pattern->root,       NULL,
                             pattern->rule,       pattern->generation,
                             pattern->population, &pattern->extent};
    return render(frame, &subject, view, style);
}

bool frame_render_preview(Frame *frame, const EnginePreview *preview, const Rule *rule,
                          const View *view, const FrameStyle *style)
{
    const Subject subject = {
        NULL, preview, rule, preview->generation, preview->population, &preview->extent};
    return render(frame, &subject, view, style);
}

void frame_free(Frame *frame)
{
    free(frame->blocks);
    *frame = (Frame){0};
}

bool frame_is_blank(const Frame *frame)
{
    const size_t count = (size_t)frame->columns * (size_t)frame->rows;
    const uint8_t *blocks = frame->blocks;
    return count > 0 && (*blocks == INK_BACKGROUND || *blocks == INK_OUTSIDE) &&
           memcmp(blocks, blocks + 1, count - 1) == 0;
}

void frame_pixel_row(const Frame *frame, int y, uint8_t *pixels)
{
    const View *view = &frame->view;
    int scale = view->scale, width = view->width, down = view->offset_y + y;
    const uint8_t *block = frame->blocks + (size_t)(down / scale) * (size_t)frame->columns;

    if (frame->grid_lines && down % scale == scale - 1) {
        memset(pixels, INK_GRID, (size_t)width);
        return;
    }
    if (scale == 1) {
        memcpy(pixels, block, (size_t)width);
        return;
    }
    for (int x = 0, end = scale - view->offset_x; x < width; x = end, end += scale, block++) {
        /* A fixed size is a single store, and the next block overwrites the excess. */
        if (scale <= 8 && x + 8 <= width)
            memset(pixels + x, *block, 8);
        else
            memset(pixels + x, *block, (size_t)((end < width ? end : width) - x));
    }
    for (int x = scale - view->offset_x - 1; frame->grid_lines && x < width; x += scale)
        pixels[x] = INK_GRID;
}
