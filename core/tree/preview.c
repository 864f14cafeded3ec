#include "tree/preview.h"

#include "base/number.h"
#include <stdlib.h>

/* From this level on, every cell with 64-bit coordinates lies in block 0 or -1. */
enum { HIGHEST_DRAWN_LEVEL = 63 };

static void clip(int64_t *first, int64_t *last, int64_t low, int64_t high)
{
    *first = *first > low ? *first : low;
    *last = *last < high ? *last : high;
}

/* Leaving out what lies beyond the cells keeps the wide counts of a far view small. */
static bool allocate_view(XgView *view, BlockRegion region, unsigned states, XgBox cells)
{
    const unsigned level = region.level < HIGHEST_DRAWN_LEVEL ? region.level : HIGHEST_DRAWN_LEVEL;
    XgBox blocks = region.blocks;
    clip(&blocks.left, &blocks.right, cells.left >> level, cells.right >> level);
    clip(&blocks.top, &blocks.bottom, cells.top >> level, cells.bottom >> level);
    if (blocks.right < blocks.left || blocks.bottom < blocks.top)
        return true;
    const uint64_t columns = (uint64_t)blocks.right - (uint64_t)blocks.left + 1;
    const uint64_t rows = (uint64_t)blocks.bottom - (uint64_t)blocks.top + 1;
    size_t size;
    if (__builtin_mul_overflow(columns, rows, &size))
        return false;
    *view = (XgView){.level = level, .blocks = blocks, .stride = (size_t)columns};
    if (level <= XG_VIEW_BYTE_LEVEL || states > 2)
        view->bytes = calloc(size, sizeof *view->bytes);
    else
        view->counts = calloc(size, sizeof *view->counts);
    return view->bytes || view->counts;
}

EnginePreview *preview_new(BlockRegion region, unsigned states, mpz_srcptr generation,
                           uint64_t population, XgBox box)
{
    EnginePreview *preview = calloc(1, sizeof *preview);
    if (!preview || (population > 0 && !allocate_view(&preview->drawn, region, states, box))) {
        free(preview);
        return NULL;
    }
    preview->region = region;
    mpz_init_set(preview->generation, generation);
    mpz_init(preview->population);
    number_set_unsigned(preview->population, population);
    extent_init(&preview->extent);
    if (population > 0) {
        number_set_signed(preview->extent.left, box.left);
        number_set_signed(preview->extent.top, box.top);
        number_set_signed(preview->extent.right, box.right);
        number_set_signed(preview->extent.bottom, box.bottom);
    }
    return preview;
}

void preview_free(EnginePreview *preview)
{
    if (!preview)
        return;
    mpz_clears(preview->generation, preview->population, NULL);
    extent_clear(&preview->extent);
    free(preview->drawn.bytes);
    free(preview->drawn.counts);
    free(preview);
}

bool preview_covers(const EnginePreview *preview, BlockRegion region)
{
    const XgBox held = preview->region.blocks, wanted = region.blocks;
    return preview->region.level == region.level && held.left <= wanted.left &&
           held.top <= wanted.top && held.right >= wanted.right && held.bottom >= wanted.bottom;
}
