/* The kernels of the games that have their own. They are built once for each instruction set. */
#ifndef MCELL_KERNEL_H
#define MCELL_KERNEL_H

#include "common/simd.h"
#include "game.h"

typedef struct McellKernels {
    void (*cyclic)(const Game *game, const XgPatch *patch);
    void (*table)(const Game *game, const XgPatch *patch);
    void (*walls)(const Game *game, const XgPatch *patch);
} McellKernels;

SIMD_DECLARE(McellKernels, mcell_kernels);

#endif
