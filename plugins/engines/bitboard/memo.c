#include "memo.h"

#include <stdatomic.h>
#include <string.h>

void memo_learn(Memo *memo, const Kernel *kernel, const Program *program)
{
    static const uint32_t alone[AROUND] = {[SELF] = 1};
    const uint64_t object = atomic_load_explicit(&memo->missed, memory_order_relaxed);
    if (!object)
        return;
    atomic_store_explicit(&memo->missed, 0, memory_order_relaxed);

    _Alignas(64) uint64_t cells[2 * TILE_SIDE] = {0}, results[2 * TILE_SIDE];
    for (unsigned y = 0; y < OBJECT_SIDE; y++)
        cells[TILE_SIDE + HALO + y] = (object >> 8 * y & 0xFF) << FATE_COLUMN;
    const Job job = {program, HALO, 0, cells, results, TILE_SIDE, NULL};
    Batch batch;
    batch_begin(&batch, &(Report){0});
    kernel->any(&job, &batch, alone, NULL);
    kernel->finish(&job, &batch);
    const unsigned slot = memo_slot(object);
    memo->objects[slot] = object;
    memcpy(memo_fate(memo, slot), results + TILE_SIDE, FATE_ROWS * sizeof *results);
}
