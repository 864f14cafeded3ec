/* Prints, for each instruction set of this processor, the billions of cell updates a second that
 * the bitboard's Life kernel reaches on a few tiles in cache, with no scheduling around it. Cells
 * of the halo do not count. */
#include "engines/bitboard/kernel.h"
#include <stdio.h>
#include <time.h>

enum { TILES = 16, ROUNDS = 100000 };

static double updates_a_second(const Kernel *kernel)
{
    _Alignas(64) uint64_t cells[TILES * TILE_SIDE], results[TILES * TILE_SIDE];
    uint64_t seed = 1;
    for (unsigned i = 0; i < TILES * TILE_SIDE; i++) {
        seed = seed * UINT64_C(6364136223846793005) + 1;
        cells[i] = seed & CORE_COLUMNS;
    }
    uint32_t ring[TILES + AROUND];
    for (unsigned i = 0; i < TILES + AROUND; i++)
        ring[i] = i % TILES;
    const Program life = {.is_life = true, .states = 2, .planes = 1, .phases = 1};
    const KernelJob job = {&life, HALO, 0, cells, results, TILE_SIDE, NULL};

    const clock_t start = clock();
    for (unsigned round = 0; round < ROUNDS; round++) {
        TileResult tile_results[TILES];
        Batch batch;
        batch_begin(&batch, tile_results);
        for (unsigned tile = 0; tile < TILES; tile++)
            kernel->life(&job, &batch, ring + tile, NULL);
        kernel->finish(&job, &batch);
    }
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    return (double)ROUNDS * TILES * TILE_SIDE * TILE_SIDE * HALO / seconds;
}

int main(void)
{
    for (Simd simd = SIMD_PORTABLE; simd <= SIMD_AVX512; simd++)
        if (simd_available(simd))
            printf("%s %.0f\n", simd_name(simd),
                   updates_a_second(SIMD_PICK(simd, bitboard_kernel)) / 1e9);
    return 0;
}
