/* Steps a patch as its plan says. This is built once for each instruction set. */
#ifndef LARGER_KERNEL_H
#define LARGER_KERNEL_H

#include "common/simd.h"
#include "plan.h"

typedef struct LargerKernel {
    void (*step)(const Plan *plan, const XgPatch *patch);
} LargerKernel;

SIMD_DECLARE(LargerKernel, larger_kernel);

#endif
