#include "common/logic.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Clang's check of indirect calls reads the bytes before a function. */
enum { ENTRY = 64 };

/* The pages are never writable and executable at once. */
static void make_native(Logic *logic, const VectorOps *ops, bool avx512)
{
    const size_t size = ENTRY + x86_size_limit(ops);
    uint8_t *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return;
    uint8_t *entry = pages + ENTRY;
    if (!x86_assemble(ops, avx512, entry) || mprotect(pages, size, PROT_READ | PROT_EXEC) != 0) {
        munmap(pages, size);
        return;
    }
    logic->pages = pages;
    logic->size = size;
    memcpy(&logic->native, &entry, sizeof entry); /* ISO C has no cast for this */
}

void logic_compile(Logic *logic, const uint8_t table[512], Simd simd)
{
    *logic = (Logic){0};
    circuit_compile(&logic->circuit, table);
    if (simd == SIMD_PORTABLE)
        return;
    const bool avx512 = simd == SIMD_AVX512;
    VectorOps ops;
    if (vector_ops_write(&ops, &logic->circuit, avx512 ? 8 : 16, avx512))
        make_native(logic, &ops, avx512);
    free(ops.operations);
}

void logic_free(Logic *logic)
{
    if (logic->pages)
        munmap(logic->pages, logic->size);
    *logic = (Logic){0};
}
