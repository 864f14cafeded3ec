#include "forms.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_TABLE_SIZE = 1 << 22,
    TABLE_SHARE = 8,  /* the table takes at most this fraction of the memory cap */
    CACHE_SHARE = 32, /* and so does each thread's cache */
    MIN_CACHE_BITS = 8,
    MAX_CACHE_BITS = 18,
    ENTRY_SIZE = 9, /* of the cache: eight neighbours and the answer */
    TRIALS = 3,
    BATCH = 256 /* cells that go through a form together, so that their loads overlap */
};

/* Nanoseconds a cell, as measured on one machine. Only their ratios to a kernel's time matter. */
static const float SUMS_COST = 0.1F, TABLE_COST = 0.9F, CACHE_COST = 4;
static const float LISTING_COST = 1, TABLE_INPUT_COST = 0.3F, DIAGRAM_INPUT_COST = 0.5F;
/* A kernel that is faster than this is not worth the bookkeeping of single cells. */
static const float FAST_KERNEL_COST = 0.25F;

/* ---- Choosing ---- */

int64_t nanoseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static float time_kernel(const XgRule *rule, const XgPatch *trial)
{
    int64_t best = INT64_MAX;
    for (int i = 0; i < TRIALS; i++) {
        const int64_t began = nanoseconds_now();
        rule->next_patch(rule, trial);
        const int64_t taken = nanoseconds_now() - began;
        best = taken < best ? taken : best;
    }
    return (float)best / (float)(trial->width * trial->height);
}

static bool open_table(Forms *forms, ptrdiff_t stride, Tiles *tiles)
{
    const uint64_t share = tiles->memory_limit / TABLE_SHARE;
    Table *table = &forms->table;
    if (table_plan(table, forms->rule, stride, share < MAX_TABLE_SIZE ? share : MAX_TABLE_SIZE) &&
        tiles_charge(tiles, table->size))
        table->entries = calloc(table->size, sizeof *table->entries);
    return table->entries != NULL;
}

static void choose_sparse(Forms *forms, ptrdiff_t stride, Tiles *tiles)
{
    if (open_table(forms, stride, tiles)) {
        forms->sparse = EACH_BY_TABLE;
        forms->sparse_cost = LISTING_COST + TABLE_INPUT_COST * (float)forms->table.inputs;
    } else if (forms->rule->diagram) {
        forms->sparse = EACH_BY_DIAGRAM;
        forms->sparse_cost =
            LISTING_COST + DIAGRAM_INPUT_COST * (float)forms->rule->diagram->inputs;
    } else {
        forms->sparse = EACH_BY_CACHE;
        forms->sparse_cost = CACHE_COST;
        forms->cache_bits = MAX_CACHE_BITS;
        while (forms->cache_bits > MIN_CACHE_BITS &&
               forms_cache_size(forms) > tiles->memory_limit / CACHE_SHARE)
            forms->cache_bits--;
    }
}

void forms_open(Forms *forms, const XgRule *rule, const RowLoops *loops, const XgPatch *trial,
                Tiles *tiles)
{
    /* A wide rule is not timed: even one row of it may take long. */
    *forms = (Forms){rule, loops, .dense_cost = SUMS_COST * (float)rule->range};
    if (rule->range > 1)
        return;
    forms->dense_cost = time_kernel(rule, trial);
    if (rule->needs & ~XG_NEEDS_EVERY_CELL || rule->phases > 1 ||
        forms->dense_cost < FAST_KERNEL_COST)
        return;
    if (loops->by_sums && sums_find(&forms->sums, rule)) {
        forms->dense = BY_SUMS;
        forms->dense_cost = SUMS_COST;
        return;
    }
    choose_sparse(forms, trial->stride, tiles);
    if (forms->sparse == EACH_BY_TABLE && forms->dense_cost > TABLE_COST) {
        forms->dense = BY_TABLE;
        forms->dense_cost = TABLE_COST;
    }
}

void forms_close(Forms *forms)
{
    free(forms->table.entries);
}

void forms_advance_all(const Forms *forms, const XgPatch *patch)
{
    if (forms->dense == BY_SUMS)
        forms->loops->by_sums(&forms->sums, patch);
    else if (forms->dense == BY_TABLE)
        forms->loops->by_table(&forms->table, patch);
    else
        forms->rule->next_patch(forms->rule, patch);
}

/* ---- Single cells ---- */

typedef struct Batch {
    const uint8_t *cells;
    ptrdiff_t stride;
    unsigned count;
    uint16_t from[BATCH + STRIP]; /* where each is in the patch's cells */
    uint16_t to[BATCH + STRIP];   /* and in its next states */
} Batch;

static inline void look_up_each(const Table *table, const Batch *batch, uint8_t *next,
                                unsigned inputs)
{
    const Table own = *table;
    const size_t base = own.rule->states;
    for (unsigned i = 0, count = batch->count; i < count; i++) {
        const uint8_t *cell = batch->cells + batch->from[i];
        size_t index = 0;
#pragma GCC unroll 9
        for (unsigned input = 0; input < inputs; input++)
            index = index * base + cell[own.offsets[input]];
        const uint8_t entry = atomic_load_explicit(&own.entries[index], memory_order_relaxed);
        next[batch->to[i]] = entry ? (uint8_t)(entry - 1) : table_learn(table, cell);
    }
}

static void each_by_table(const Table *table, const Batch *batch, uint8_t *next)
{
    if (table->inputs == 5)
        look_up_each(table, batch, next, 5);
    else if (table->inputs == 9)
        look_up_each(table, batch, next, 9);
    else
        look_up_each(table, batch, next, table->inputs);
}

static void each_by_diagram(const XgDiagram *diagram, const Batch *batch, uint8_t *next)
{
    const unsigned count = batch->count;
    uint32_t nodes[BATCH + STRIP];
    for (unsigned i = 0; i < count; i++)
        nodes[i] = diagram->root;
    for (unsigned input = 0; input < diagram->inputs; input++) {
        const uint8_t *cells =
            batch->cells + neighbour_offset(diagram->cells[input], batch->stride);
        for (unsigned i = 0; i < count; i++)
            nodes[i] = diagram->nodes[nodes[i] + cells[batch->from[i]]];
    }
    for (unsigned i = 0; i < count; i++)
        next[batch->to[i]] = (uint8_t)nodes[i];
}

/* An entry of the cache holds only the eight neighbours. They and the centre decide its place, so
 * the place tells the centre. Zeros are therefore a true entry at the first places alone. */
size_t forms_cache_size(const Forms *forms)
{
    return forms->sparse == EACH_BY_CACHE ? (size_t)ENTRY_SIZE << forms->cache_bits : 0;
}

void forms_start_cache(const Forms *forms, uint8_t *cache)
{
    uint8_t cells[9] = {0};
    for (size_t state = 0; cache && state < forms->rule->states; state++) {
        cells[XG_CELL_CENTRE] = (uint8_t)state;
        cache[state * ENTRY_SIZE + 8] = ask_rule(forms->rule, cells + XG_CELL_CENTRE, 3);
    }
}

static uint64_t neighbours_of(const uint8_t *cell, ptrdiff_t stride)
{
    uint16_t above, below;
    memcpy(&above, cell - stride - 1, sizeof above);
    memcpy(&below, cell + stride - 1, sizeof below);
    const uint32_t sides = (uint32_t)cell[-1] | (uint32_t)cell[1] << 8 |
                           (uint32_t)cell[1 - stride] << 16 | (uint32_t)cell[1 + stride] << 24;
    return (uint64_t)sides << 32 | (uint32_t)below << 16 | above;
}

static void each_by_cache(const Forms *forms, uint8_t *cache, const Batch *batch, uint8_t *next)
{
    const unsigned count = batch->count, shift = 64 - forms->cache_bits;
    uint64_t keys[BATCH + STRIP];
    uint8_t *entries[BATCH + STRIP];
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *cell = batch->cells + batch->from[i];
        keys[i] = neighbours_of(cell, batch->stride);
        const uint64_t hash = (keys[i] ^ keys[i] >> 29) * UINT64_C(0x9E3779B97F4A7C15);
        entries[i] = cache + (hash >> shift ^ *cell) * ENTRY_SIZE;
        __builtin_prefetch(entries[i]);
    }
    for (unsigned i = 0; i < count; i++) {
        uint8_t *entry = entries[i];
        if (memcmp(entry, &keys[i], sizeof keys[i]) != 0) {
            memcpy(entry, &keys[i], sizeof keys[i]);
            entry[8] = ask_rule(forms->rule, batch->cells + batch->from[i], batch->stride);
        }
        next[batch->to[i]] = entry[8];
    }
}

void forms_advance_some(const Forms *forms, uint8_t *cache, const XgPatch *patch,
                        const uint64_t *stale)
{
    Batch batch;
    batch.cells = patch->cells;
    batch.stride = patch->stride;
    for (ptrdiff_t y = 0; y < patch->height;) {
        unsigned count = 0;
        for (; y < patch->height && count < BATCH; y++)
            for (uint64_t bits = stale[y]; bits; bits &= bits - 1, count++) {
                const int x = __builtin_ctzll(bits);
                batch.from[count] = (uint16_t)(y * patch->stride + x);
                batch.to[count] = (uint16_t)(y * patch->next_stride + x);
            }
        batch.count = count;
        if (forms->sparse == EACH_BY_TABLE)
            each_by_table(&forms->table, &batch, patch->next);
        else if (forms->sparse == EACH_BY_DIAGRAM)
            each_by_diagram(forms->rule->diagram, &batch, patch->next);
        else
            each_by_cache(forms, cache, &batch, patch->next);
    }
}
