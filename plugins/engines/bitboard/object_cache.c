#include "object_cache.h"

#include <stdatomic.h>
#include <string.h>

/* Gives a new object a slot and the storage of the oldest outcome. Returns the slot. */
static unsigned admit(ObjectCache *cache, uint64_t object)
{
    const uint8_t outcome = cache->next_outcome++;
    const unsigned owner = cache->slot_of_outcome[outcome];
    if (cache->outcome_of_slot[owner] == outcome)
        cache->objects[owner] = 0;
    unsigned slot = object_cache_slot(cache, object);
    slot ^= cache->objects[slot] != 0;
    cache->objects[slot] = object;
    cache->outcome_of_slot[slot] = outcome;
    cache->slot_of_outcome[outcome] = (uint16_t)slot;
    return slot;
}

void object_cache_learn(ObjectCache *cache, const Kernel *kernel, const Program *program)
{
    static const uint32_t alone[AROUND] = {[SELF] = 1};
    const uint64_t object = atomic_load_explicit(&cache->missed, memory_order_relaxed);
    if (!object)
        return;
    atomic_store_explicit(&cache->missed, 0, memory_order_relaxed);

    _Alignas(64) uint64_t cells[2 * TILE_SIDE] = {0}, results[2 * TILE_SIDE];
    for (unsigned y = 0; y < OBJECT_SIDE; y++)
        cells[TILE_SIDE + HALO + y] = (object >> 8 * y & 0xFF) << OUTCOME_COLUMN;
    const KernelJob job = {program, HALO, 0, cells, results, TILE_SIDE, NULL};
    Batch batch;
    batch_begin(&batch, &(TileResult){0});
    kernel->any(&job, &batch, alone, NULL);
    kernel->finish(&job, &batch);
    memcpy(object_cache_outcome(cache, admit(cache, object)), results + TILE_SIDE,
           OUTCOME_ROWS * sizeof *results);
}
