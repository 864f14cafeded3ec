/* A list of vector operations as AVX2 or AVX-512 instructions. */
#ifndef COMMON_X86_H
#define COMMON_X86_H

#include "common/vector_ops.h"
#include <stddef.h>

/* Vectors of memory for values that the registers cannot hold. */
enum { X86_SPILLS = 160 };

/* The most bytes that x86_assemble writes. */
size_t x86_size_limit(const VectorOps *ops);

/* Writes a function of the System V ABI that takes the square and room for X86_SPILLS vectors, both
 * aligned. `avx512` needs operations written as `ternary`, and AVX2 the other kind. Fails if memory
 * runs out, or that room would. */
bool x86_assemble(const VectorOps *ops, bool avx512, uint8_t *code);

#endif
