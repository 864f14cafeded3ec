#include "tree/soup.h"

#include "base/mix.h"
#include <math.h>
#include <unistd.h>

enum { DENSITY_BITS = 24, SEED_LIMIT = 1000000 };

XgBox soup_field(int64_t width, int64_t height)
{
    return (XgBox){-(width / 2), -(height / 2), width - 1 - width / 2, height - 1 - height / 2};
}

/* 64 cells at once. From the lowest binary digit of the probability up, a 1 ors in fair random
 * bits and a 0 ands them in, which halves the probability so far and adds that digit. */
static uint64_t random_cells(uint64_t *state, uint32_t threshold)
{
    if (threshold >> DENSITY_BITS)
        return UINT64_MAX;
    uint64_t cells = 0;
    for (int digit = __builtin_ctz(threshold); digit < DENSITY_BITS; digit++) {
        const uint64_t fair = mix_finish(*state += MIX_GOLDEN);
        cells = threshold >> digit & 1U ? cells | fair : cells & fair;
    }
    return cells;
}

const XgNode *soup_make(XgBuilder *builder, XgBox box, double density, uint64_t seed)
{
    if (box.right < box.left || box.bottom < box.top)
        return NULL;
    const uint64_t width = (uint64_t)box.right - (uint64_t)box.left + 1;
    const uint64_t height = (uint64_t)box.bottom - (uint64_t)box.top + 1;
    if (width > SOUP_MAX_SIDE || height > SOUP_MAX_SIDE) {
        builder_note(builder,
                     task_fail(builder_task(builder),
                               "a random fill is at most %d cells wide and high", SOUP_MAX_SIDE));
        return NULL;
    }
    const uint32_t threshold = (uint32_t)lround(ldexp(fmin(fmax(density, 0), 1), DENSITY_BITS));
    uint64_t state = mix_finish(seed);
    for (int64_t y = box.top; threshold && y <= box.bottom; y++) {
        uint64_t row[SOUP_MAX_SIDE / 64];
        for (size_t i = 0; i * 64 < width; i++)
            row[i] = random_cells(&state, threshold);
        if (builder_put_bits(builder, box.left, y, row, (size_t)width) != XG_OK)
            break;
    }
    return builder_take_root(builder);
}

uint64_t soup_fresh_seed(void)
{
    return mix_finish(mix_in((uint64_t)(clock_now() * 1e9), (uint64_t)getpid())) % SEED_LIMIT;
}
