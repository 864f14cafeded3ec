/* A two-state rule other than Life, ready for square.h to run.
 *
 * Interpreting a circuit sends every gate's result through memory, and stores are what limit it.
 * So for AVX2 and AVX-512 the circuit becomes machine code that keeps them in registers. Where the
 * system refuses executable memory, and in the portable build, the interpreter does the work. */
#ifndef COMMON_LOGIC_H
#define COMMON_LOGIC_H

#include "common/simd.h"
#include "common/x86.h"

typedef struct Logic {
    Circuit circuit;
    void (*native)(void *square, void *spills); /* or NULL */
    void *pages;
    size_t size;
} Logic;

/* Takes one phase of XgRule.table. */
void logic_compile(Logic *logic, const uint8_t table[512], Simd simd);
/* Harmless on one that is all zero. */
void logic_free(Logic *logic);

#endif
