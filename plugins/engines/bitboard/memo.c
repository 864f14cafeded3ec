#include "memo.h"

#include <stdatomic.h>
#include <string.h>

/* Gives an unknown object a slot, and that a fate to fill in. */
static unsigned admit(Memo *memo, uint64_t object)
{
    const uint8_t fate = memo->next_fate++;
    const unsigned owner = memo->slot_of_fate[fate];
    if (memo->fate_of_slot[owner] == fate)
        memo->objects[owner] = 0;
    unsigned slot = memo_slot(memo, object);
    slot ^= memo->objects[slot] != 0;
    memo->objects[slot] = object;
    memo->fate_of_slot[slot] = fate;
    memo->slot_of_fate[fate] = (uint16_t)slot;
    return slot;
}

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
    memcpy(memo_fate(memo, admit(memo, object)), results + TILE_SIDE, FATE_ROWS * sizeof *results);
}
