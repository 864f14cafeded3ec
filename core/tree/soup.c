#include "tree/soup.h"

#include "base/mix.h"
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { DENSITY_BITS = 24, TABLE_BITS = 12, SEED_LIMIT = 1000000 };

XgBox soup_field(int64_t width, int64_t height)
{
    return (XgBox){-(width / 2), -(height / 2), width - 1 - width / 2, height - 1 - height / 2};
}

static uint32_t threshold_of(double density)
{
    return (uint32_t)lround(ldexp(fmin(fmax(density, 0), 1), DENSITY_BITS));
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

/* Each state has its share of the entries, so that twelve random bits choose one. */
typedef struct StateTable {
    uint8_t states[1 << TABLE_BITS];
} StateTable;

/* False if the mix has no state but 1. A state with any share gets at least one entry. */
static bool fill_state_table(const StateMix *mix, StateTable *table)
{
    uint64_t total = 0;
    size_t used = 0;
    for (unsigned state = 1; state < XG_MAX_STATES; state++) {
        total += mix->shares[state];
        used += mix->shares[state] != 0;
    }
    if (total == mix->shares[1])
        return false;
    uint64_t sum = 0;
    for (size_t state = 1, seen = 0, start = 0; state < XG_MAX_STATES; state++) {
        sum += mix->shares[state];
        seen += mix->shares[state] != 0;
        const size_t end = seen + (size_t)((sizeof table->states - used) * sum / total);
        memset(table->states + start, (int)state, end - start);
        start = end;
    }
    return true;
}

/* States have random numbers of their own, so the mix does not change which cells are live. */
static XgStatus put_mixed_row(XgBuilder *builder, XgPoint start, const uint64_t *live, size_t width,
                              const StateTable *table, uint64_t *random)
{
    uint8_t states[SOUP_MAX_SIDE];
    uint64_t bits = 0;
    for (size_t x = 0; x < width; x++, bits >>= TABLE_BITS) {
        if (x % 4 == 0)
            bits = mix_finish(*random += MIX_GOLDEN);
        const uint8_t state = table->states[bits % sizeof table->states];
        states[x] = (uint8_t)(state * (live[x / 64] >> x % 64 & 1));
    }
    return builder_put_states(builder, start.x, start.y, states, width);
}

const XgNode *soup_make(XgBuilder *builder, XgBox box, double density, uint64_t seed)
{
    return soup_make_mixed(builder, box, density, seed, &(StateMix){{0}});
}

const XgNode *soup_make_mixed(XgBuilder *builder, XgBox box, double density, uint64_t seed,
                              const StateMix *mix)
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
    const uint32_t threshold = threshold_of(density);
    uint64_t state = mix_finish(seed);
    uint64_t random_states = mix_finish(~state);
    StateTable table;
    const bool mixed = fill_state_table(mix, &table);
    for (int64_t y = box.top; threshold && y <= box.bottom; y++) {
        uint64_t row[SOUP_MAX_SIDE / 64];
        for (size_t i = 0; i * 64 < width; i++)
            row[i] = random_cells(&state, threshold);
        const XgStatus status = mixed ? put_mixed_row(builder, (XgPoint){box.left, y}, row,
                                                      (size_t)width, &table, &random_states)
                                      : builder_put_bits(builder, box.left, y, row, (size_t)width);
        if (status != XG_OK)
            break;
    }
    return builder_take_root(builder);
}

const XgNode *soup_make_symmetric(XgBuilder *builder, XgBox box, double density, uint64_t seed,
                                  const StateMix *mix, const SoupSymmetry *symmetry)
{
    const int64_t width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    const uint32_t threshold = threshold_of(density);
    const uint64_t start = mix_finish(seed);
    StateTable table;
    if (!fill_state_table(mix, &table))
        memset(table.states, 1, sizeof table.states);
    XgStatus status = XG_OK;
    for (int64_t y = 0; status == XG_OK && y < height; y++) {
        uint8_t states[SOUP_MAX_SIDE];
        for (int64_t x = 0; x < width; x++) {
            const uint64_t bits = mix_finish(
                start + MIX_GOLDEN * symmetry_class(symmetry, width, height, (XgPoint){x, y}));
            const bool live = bits >> (64 - DENSITY_BITS) < threshold;
            states[x] = live ? table.states[bits % sizeof table.states] : 0;
        }
        status = builder_put_states(builder, box.left, box.top + y, states, (size_t)width);
    }
    return builder_take_root(builder);
}

uint64_t soup_fresh_seed(void)
{
    return mix_finish(mix_in((uint64_t)(clock_now() * 1e9), (uint64_t)getpid())) % SEED_LIMIT;
}
